/* Views, pick options, and pickers of the app's own. */
#include "rig.h"

/* The orthographic camera at a given x, in one half of the window. */
static octo_view half_view(float left, float camera_x)
{
    octo_view view = {.camera = {.viewport = {left, 0, 400, 600}}};
    assert_ok(octo_camera_look_at(&view.camera, VEC3(camera_x, 0, 10), VEC3(camera_x, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_camera_orthographic(&view.camera, &(octo_view_volume){-2, 2, -3, 3, 0.1f, 100}));
    return view;
}

static void split_screen(rig *r)
{
    const octo_view right = half_view(400, 0);
    const octo_view left = half_view(0, 2);
    assert_ok(octo_manager_set_view(r->manager, 0, &right));
    assert_ok(octo_manager_set_view(r->manager, 5, &left));
}

typedef struct scripted_picker {
    octo_object answer;
    octo_status status;
    int calls;
    octo_pick_request last;
    octo_object last_exclude;
} scripted_picker;

static octo_status pick_by_script(const octo_pick_request *request, octo_hit *hit, void *user)
{
    scripted_picker *script = user;
    script->calls++;
    script->last = *request;
    script->last_exclude = request->options->exclude;
    if (script->answer == OCTO_NONE) {
        return octo_default_picker(request, hit, NULL);
    }
    hit->outcome = OCTO_HIT;
    hit->object = script->answer;
    return script->status;
}

static bool is_not(octo_object object, void *unwanted)
{
    return object != *(const octo_object *)unwanted;
}

static void each_view_picks_with_its_own_camera_and_events_name_it(void **state)
{
    rig *r = *state;
    split_screen(r);
    heard notes = {0};
    rig_on(r, OCTO_NONE, TYPE(MOVE), note, &notes);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_int_equal(notes.last.view, 0);
    assert_ok(octo_driver_move(&r->mouse, 200, 300));
    assert_int_equal(notes.last.view, 5);
    assert_ok(octo_manager_remove_view(r->manager, 5));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nleave A\nenter B\nleave B\n");
}

static void a_drag_keeps_the_view_that_it_began_in(void **state)
{
    rig *r = *state;
    split_screen(r);
    heard notes = {0};
    rig_on(r, r->a, TYPE(DRAG_END), note, &notes);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 300, 300));
    assert_position(r, r->a, -3, 0, 0);
    assert_int_equal(notes.last.view, 0);
    assert_int_equal(rig_mouse_info(r).view, 5);
}

static void a_press_hovers_nothing_in_another_view_until_it_ends(void **state)
{
    rig *r = *state;
    split_screen(r);
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 200, 300));
    assert_log(r, "enter A\ndown A\nleave A\nup A\nenter B\n");
}

static void a_drag_holds_still_while_its_view_is_gone(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    assert_ok(octo_manager_remove_view(r->manager, 0));
    assert_ok(octo_driver_up(&r->mouse, 100, 100));
    assert_position(r, r->a, 0, 1, 0);
    assert_log(r, "enter A\ndown A\ndrag_start A\nup A\ndrag_end A\nleave A\n");
}

static void the_highest_view_wins_where_views_overlap(void **state)
{
    rig *r = *state;
    const octo_view inset = half_view(200, 2);
    assert_ok(octo_manager_set_view(r->manager, OCTO_MAX_VIEWS - 1, &inset));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter B\n");
}

static void a_view_takes_only_the_input_of_its_window(void **state)
{
    rig *r = *state;
    octo_view second = half_view(200, 2);
    second.window = 9;
    assert_ok(octo_manager_set_view(r->manager, 1, &second));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    r->mouse.view = 1;
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter A\nleave A\nenter B\n");
    assert_ok(octo_manager_set_view(r->manager, 0, &second));
    rig_move_camera(r, 0);
    assert_ok(octo_manager_get_view(r->manager, 0, &second));
    assert_int_equal(second.window, 9);
    assert_near(second.camera.viewport.width, 800, 0);
}

static void a_distorted_view_picks_what_it_displays(void **state)
{
    rig *r = *state;
    octo_distortion distortion = {stage_orthographic(), 800, 600, .strength = 0.5f};
    const octo_display display = {&distortion, {100, 50, 800, 600}};
    assert_ok(octo_manager_set_view(r->manager, 0, &(octo_view){.display = &display}));
    float shown[2];
    assert_ok(octo_distortion_world_to_screen(&distortion, VEC3(2.4f, 0.4f, 0.5f), shown));
    distortion.strength = 0;
    assert_ok(octo_driver_move(&r->mouse, shown[0] + 100, shown[1] + 50));
    assert_vec3_near(rig_mouse_info(r).hit.point, VEC3(2.4f, 0.4f, 0.5f), 1e-3);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, r->b));
    assert_position(r, r->a, 2, 0, 0);
}

static void a_display_that_is_cropped_missing_or_of_another_size_picks_nothing(void **state)
{
    rig *r = *state;
    stage_quad(r->scene, "Floor", 20, 20, VEC3(0, 0, -2));
    const octo_distortion distortion = {stage_orthographic(), 800, 600, .strength = 0.5f};
    octo_display display = {&distortion, {0, 0, 800, 600}};
    const octo_view view = {.camera = stage_orthographic(), .display = &display};
    assert_ok(octo_manager_set_view(r->manager, 0, &view));
    assert_ok(octo_driver_move(&r->mouse, 2, 2));
    display.area.width = 801;
    assert_ok(octo_manager_set_view(r->manager, 0, &view));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    display = (octo_display){.area = {0, 0, 800, 600}};
    assert_ok(octo_manager_set_view(r->manager, 0, &view));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "");
    display.distortion = &distortion;
    assert_ok(octo_manager_set_view(r->manager, 0, &view));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\n");
    assert_ok(octo_manager_set_view(r->manager, 0, &view));
    assert_true(octo_manager_is_idle(r->manager));
}

static void layers_and_filters_apply_to_the_managers_picks(void **state)
{
    rig *r = *state;
    const octo_object floor = stage_quad(r->scene, "Floor", 8, 6, VEC3(0, 0, -2));
    assert_ok(octo_object_set_layers(r->scene, floor, 2));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.layers = 2}));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nleave A\nenter Floor\n");
    octo_object unwanted = floor;
    assert_ok(octo_manager_set_pick_options(r->manager,
                                            &(octo_pick_options){.object_filter = is_not, .filter_user = &unwanted}));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    unwanted = r->a;
    assert_ok(octo_manager_pick_again(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "leave Floor\nenter A\nleave A\nenter Floor\n");
}

static void section_planes_are_copied(void **state)
{
    rig *r = *state;
    octo_plane plane = {.normal = {0, 0, 1}};
    assert_ok(octo_manager_set_pick_options(r->manager,
                                            &(octo_pick_options){.section_planes = &plane, .section_plane_count = 1}));
    plane.normal[2] = -1;
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_near(rig_mouse_info(r).hit.point[2], -0.5, 1e-5);
    assert_ok(octo_manager_set_pick_options(r->manager, NULL));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_near(rig_mouse_info(r).hit.point[2], 0.5, 1e-5);
}

static void picks_miss_once_the_root_of_the_options_is_destroyed(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.root = r->b}));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_status(octo_driver_click_object(&r->mouse, r->a), OCTO_ERROR_OBJECT_OFF_SCREEN);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter B\n");
}

static void a_replaced_picker_decides_what_is_hovered(void **state)
{
    rig *r = *state;
    scripted_picker script = {.answer = r->b};
    assert_ok(octo_manager_set_picker(r->manager, pick_by_script, &script));
    assert_ok(octo_driver_move(&r->mouse, 100, 120));
    assert_false(script.last.is_decisive);
    assert_non_null(script.last.camera);
    assert_vec3_near(VEC3(script.last.x, script.last.y, script.last.ray.origin[0]), VEC3(100, 120, -3), 1e-5);
    assert_ok(octo_driver_click(&r->mouse, 100, 120));
    assert_true(script.last.is_decisive);
    assert_ok(octo_driver_move(&r->mouse, -1, 120));
    assert_int_equal(script.calls, 3);
    assert_log(r, "enter B\ndown B\nup B\nclick B\nleave B\n");
    assert_ok(octo_manager_set_picker(r->manager, NULL, NULL));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter A\n");
}

static void a_late_answer_reaches_a_still_pointer_when_the_picker_says_so(void **state)
{
    rig *r = *state;
    scripted_picker script = {0};
    assert_ok(octo_manager_set_picker(r->manager, pick_by_script, &script));
    assert_ok(octo_driver_move(&r->mouse, 100, 100));
    script.answer = r->a;
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_log(r, "");
    assert_ok(octo_manager_pick_again(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_log(r, "enter A\n");
    assert_int_equal(script.calls, 2);
    assert_ok(octo_object_destroy(r->scene, r->a));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_int_equal(rig_mouse_info(r).hit.outcome, OCTO_MISS);
}

static void a_picker_is_told_what_a_drop_pick_skips(void **state)
{
    rig *r = *state;
    scripted_picker script = {0};
    assert_ok(octo_manager_set_picker(r->manager, pick_by_script, &script));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_int_equal(script.last_exclude, OCTO_NONE);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_int_equal(script.last_exclude, r->a);
    assert_int_equal(rig_mouse_info(r).drop_target, r->b);
}

static void a_failed_pick_refuses_a_move_or_a_down_and_turns_an_up_into_a_cancel(void **state)
{
    rig *r = *state;
    scripted_picker script = {.answer = r->a};
    assert_ok(octo_manager_set_picker(r->manager, pick_by_script, &script));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_forget(r);
    script.status = OCTO_ERROR_GL_FAILED;
    assert_status(octo_driver_move(&r->mouse, 600, 300), OCTO_ERROR_GL_FAILED);
    assert_status(octo_driver_down(&r->finger, 600, 300), OCTO_ERROR_GL_FAILED);
    assert_status(octo_driver_click_object(&r->finger, r->b), OCTO_ERROR_GL_FAILED);
    assert_log(r, "");
    assert_near(rig_mouse_info(r).x, 400, 0);
    assert_status(octo_driver_up(&r->mouse, 400, 300), OCTO_ERROR_GL_FAILED);
    assert_log(r, "cancel A\n");
    script = (scripted_picker){.answer = r->b};
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "leave A\nenter B\n");
}

static void the_driver_finds_an_object_where_a_replaced_picker_sees_it(void **state)
{
    rig *r = *state;
    scripted_picker script = {.answer = r->a};
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(50, 0, 0)));
    assert_ok(octo_manager_set_picker(r->manager, pick_by_script, &script));
    assert_ok(octo_driver_hover_object(&r->mouse, r->a));
    assert_log(r, "enter A\n");
}

static void clicks_in_two_windows_make_no_double_click(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_view(r->manager, 1, &(octo_view){.camera = stage_orthographic(), .window = 1}));
    rig_log_only(r, TYPE(CLICK) | TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    r->mouse.view = 1;
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "click A\nclick A\n");
}

static void a_change_of_distortion_alone_reaches_a_still_pointer(void **state)
{
    rig *r = *state;
    const octo_distortion flat = {stage_orthographic(), 800, 600, .strength = 0};
    octo_distortion changed[] = {flat, flat, flat, flat};
    changed[0].strength = 2;
    changed[1].zoom = 2;
    changed[2].width = 801;
    changed[3].height = 601;
    octo_display display = {.area = {0, 0, 800, 600}};
    const octo_view view = {.display = &display};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        display.distortion = &flat;
        assert_ok(octo_manager_set_view(r->manager, 0, &view));
        assert_ok(octo_driver_move(&r->mouse, 640, 300));
        display.distortion = &changed[i];
        assert_ok(octo_manager_set_view(r->manager, 0, &view));
        assert_ok(octo_driver_wait(&r->mouse, 0));
        assert_log(r, "enter B\nleave B\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_view_picks_with_its_own_camera_and_events_name_it),
        rig_test(a_drag_keeps_the_view_that_it_began_in),
        rig_test(a_press_hovers_nothing_in_another_view_until_it_ends),
        rig_test(a_drag_holds_still_while_its_view_is_gone),
        rig_test(the_highest_view_wins_where_views_overlap),
        rig_test(a_view_takes_only_the_input_of_its_window),
        rig_test(a_distorted_view_picks_what_it_displays),
        rig_test(a_display_that_is_cropped_missing_or_of_another_size_picks_nothing),
        rig_test(layers_and_filters_apply_to_the_managers_picks),
        rig_test(section_planes_are_copied),
        rig_test(picks_miss_once_the_root_of_the_options_is_destroyed),
        rig_test(a_replaced_picker_decides_what_is_hovered),
        rig_test(a_late_answer_reaches_a_still_pointer_when_the_picker_says_so),
        rig_test(a_picker_is_told_what_a_drop_pick_skips),
        rig_test(a_failed_pick_refuses_a_move_or_a_down_and_turns_an_up_into_a_cancel),
        rig_test(the_driver_finds_an_object_where_a_replaced_picker_sees_it),
        rig_test(clicks_in_two_windows_make_no_double_click),
        rig_test(a_change_of_distortion_alone_reaches_a_still_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
