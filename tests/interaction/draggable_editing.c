/* What an editor asks of the draggable behavior: selections, surfaces, modes, copies and a following camera. */
#include "rig.h"

#include <math.h>
#include <string.h>

typedef struct editor {
    octo_object selection[4];
    size_t count;
    octo_object copy; /* takes over a drag that begins with Alt */
    octo_drag end;
    octo_transform_change changes[5];
    octo_object surface;
    int starts;
} editor;

static void start(const octo_drag *drag, void *user)
{
    editor *app = user;
    app->starts++;
    if ((drag->modifiers & OCTO_MODIFIER_ALT) != 0 && !drag->is_from_code) {
        assert_ok(octo_manager_start_drag(drag->manager, app->copy));
    } else if (app->count > 0) {
        assert_ok(octo_drag_set_selection(drag, app->selection, app->count));
    }
}

static void end(const octo_drag *drag, void *user)
{
    editor *app = user;
    app->end = *drag;
    app->surface = drag->surface->object;
    memcpy(app->changes, drag->changes, drag->change_count * sizeof *drag->changes);
}

/* The editor outlives the test, since the teardown detaches the behavior. */
static editor *attach(rig *r, octo_object object, octo_draggable_desc desc)
{
    static editor app;
    app = (editor){0};
    desc.on_start = start;
    desc.on_end = end;
    desc.user = &app;
    assert_ok(octo_draggable_attach(r->manager, object, &desc));
    return &app;
}

static void assert_origin(const rig *r, octo_object object, const float expected[3])
{
    float world[16];
    assert_ok(octo_object_get_world_matrix(r->scene, object, world));
    assert_vec3_near(&world[12], expected, 1e-4);
}

static void assert_same_transform(const rig *r, octo_object object, octo_transform expected)
{
    const octo_transform now = rig_transform(r, object);
    assert_memory_equal(&now, &expected, sizeof now);
}

static void a_selection_moves_once_under_any_parents_and_can_be_undone(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "Group", r->b, OCTO_NONE);
    const octo_object child = stage_cube(r->scene, "Child", 0, 1, 0);
    assert_ok(octo_object_set_parent(r->scene, child, r->b));
    assert_ok(octo_object_set_scale(r->scene, group, VEC3(-1, 2, 3)));
    editor *app = attach(r, r->a, (octo_draggable_desc){0});
    *app = (editor){{child, r->b, r->b}, .count = 3};
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 500, 400));
    assert_origin(r, r->a, VEC3(1, -1, 0));
    assert_origin(r, r->b, VEC3(-1, -1, 0));
    assert_origin(r, child, VEC3(-1, 1, 0));
    assert_int_equal(app->end.change_count, 3);
    assert_ok(octo_undo_changes(r->scene, app->changes, 3));
    assert_origin(r, r->a, VEC3(0, 0, 0));
    assert_origin(r, child, VEC3(-2, 2, 0));
    assert_ok(octo_redo_changes(r->scene, app->changes, 3));
    assert_origin(r, child, VEC3(-1, 1, 0));
}

static void a_selected_ancestor_moves_in_place_of_the_dragged_object(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "Group", r->a, r->b);
    editor *app = attach(r, r->a, (octo_draggable_desc){0});
    *app = (editor){{group}, .count = 1};
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 200));
    assert_position(r, group, 0, 1, 0);
    assert_position(r, r->a, 0, 0, 0);
    app->count = 0;
    assert_ok(octo_driver_drag(&r->mouse, 400, 200, 400, 100));
    assert_position(r, group, 0, 1, 0);
    assert_position(r, r->a, 0, 1, 0);
    assert_true(app->end.change_count == 1 && app->changes[0].object == r->a);
}

static void reparented_members_keep_their_places_in_the_selection(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "Group", OCTO_NONE, OCTO_NONE);
    assert_ok(octo_object_set_transform(r->scene, group, &(octo_transform){{5, 1, 0}, {0, 0, 1, 1}, {2, 2, 2}}));
    editor *app = attach(r, r->a, (octo_draggable_desc){0});
    *app = (editor){{r->b}, .count = 1};
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    assert_ok(octo_object_set_parent(r->scene, r->b, group));
    assert_ok(octo_driver_move(&r->mouse, 300, 200));
    assert_origin(r, r->b, VEC3(1, 1, 0));
    assert_vec3_near(rig_transform(r, r->b).scale, VEC3(0.5f, 0.5f, 0.5f), 1e-5);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_origin(r, r->b, VEC3(2, 0, 0));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-50, 0, 0)));
    assert_ok(octo_object_set_position(r->scene, group, VEC3(-45, 1, 0)));
    rig_move_camera(r, -50);
    assert_ok(octo_driver_move(&r->mouse, 400, 100));
    assert_origin(r, r->b, VEC3(-48, 2, 0));
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_position(r, r->b, 2, 0, 0);
}

static void a_turned_selection_springs_back_exactly(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_rotation(r->scene, r->b, (float[]){0.1f, 0.2f, 0.3f, 0.4f}));
    const octo_transform a = rig_transform(r, r->a);
    const octo_transform b = rig_transform(r, r->b);
    editor *app = attach(r, r->a, (octo_draggable_desc){.turns = true, .scales = true});
    *app = (editor){{r->b}, .count = 1};
    assert_ok(octo_driver_pinch(&r->finger, 400, 300, &(octo_pinch){.scale = 0.5f, .twist = -1.5707963f}));
    assert_origin(r, r->a, VEC3(0.5f, -0.25f, 0.25f));
    assert_origin(r, r->b, VEC3(0.5f, 0.75f, 0.25f));
    assert_ok(octo_draggable_spring_back(r->manager, r->a));
    assert_ok(octo_driver_wait(&r->finger, 0.05f));
    assert_true(rig_transform(r, r->b).scale[0] > 0.55f && rig_transform(r, r->b).scale[0] < 0.95f);
    assert_ok(octo_driver_wait(&r->finger, 2));
    assert_same_transform(r, r->a, a);
    assert_same_transform(r, r->b, b);
}

static void a_selection_of_roots_shifts_with_the_world(void **state)
{
    rig *r = *state;
    editor *app = attach(r, r->a, (octo_draggable_desc){0});
    *app = (editor){{r->b}, .count = 1};
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-50, 1, 0)));
    assert_ok(octo_object_set_position(r->scene, r->b, VEC3(-48, 1, 0)));
    rig_move_camera(r, -50);
    assert_ok(octo_driver_move(&r->mouse, 400, 100));
    assert_position(r, r->b, -48, 2, 0);
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_position(r, r->b, -48, 0, 0);
}

static void bad_selections_modes_and_limits_are_refused(void **state)
{
    rig *r = *state;
    const octo_drag drag = {.manager = r->manager, .source = r->a};
    assert_status(octo_drag_set_selection(&drag, &r->b, 1), OCTO_ERROR_NOT_ATTACHED);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_status(octo_drag_set_selection(NULL, &r->b, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_drag_set_selection(&drag, NULL, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_drag_set_selection(&drag, &r->b, 1), OCTO_ERROR_WRONG_ORDER);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_status(octo_drag_set_selection(&drag, &r->b, 1), OCTO_ERROR_WRONG_ORDER);
    assert_status(octo_draggable_set_mode(r->manager, r->a, (octo_drag_mode)4, NULL), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_AXIS, VEC3(NAN, 0, 0)), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_draggable_set_mode(r->manager, r->b, OCTO_DRAG_AXIS, NULL), OCTO_ERROR_NOT_ATTACHED);
    assert_status(octo_draggable_attach(r->manager, r->b, &(octo_draggable_desc){.scale_limits = {2, 1}}),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_attach(r->manager, r->b, &(octo_draggable_desc){.align_axis = {NAN}}),
                  OCTO_ERROR_NOT_FINITE);
}

static void a_copy_takes_over_the_drag_and_the_original_stays(void **state)
{
    rig *r = *state;
    const octo_object copy = stage_cube(r->scene, "Copy", 0, 0, 0);
    (void)attach(r, copy, (octo_draggable_desc){0});
    editor *app = attach(r, r->a, (octo_draggable_desc){0});
    app->copy = copy;
    r->mouse.modifiers = OCTO_MODIFIER_ALT;
    assert_ok(octo_driver_drag(&r->mouse, 430, 320, 330, 120));
    assert_position(r, r->a, 0, 0, 0);
    assert_position(r, copy, -1, 2, 0);
    assert_true(app->starts == 2 && app->end.object == copy && app->end.is_from_code && !app->end.cancelled);
}

static void a_copy_takes_over_in_mid_drag_with_no_jump(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(1, 2, 6), VEC3(0, 0, 0));
    (void)attach(r, r->a, (octo_draggable_desc){0});
    assert_ok(octo_driver_down(&r->mouse, 410, 300));
    assert_ok(octo_driver_move(&r->mouse, 300, 250));
    const octo_transform held = rig_transform(r, r->a);
    const octo_object copy = stage_cube(r->scene, "Copy", held.position[0], held.position[1], held.position[2]);
    (void)attach(r, copy, (octo_draggable_desc){0});
    assert_ok(octo_manager_start_drag(r->manager, copy));
    assert_origin(r, copy, held.position);
    assert_position(r, r->a, 0, 0, 0);
    assert_ok(octo_driver_up(&r->mouse, 410, 300));
    assert_position(r, copy, 0, 0, 0);
}

static void an_object_from_a_palette_comes_to_the_pointer(void **state)
{
    rig *r = *state;
    (void)attach(r, r->b, (octo_draggable_desc){0});
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_down(&r->mouse, 100, 100));
    assert_ok(octo_manager_start_drag(r->manager, r->b));
    assert_position(r, r->b, -3, 2, 0);
    assert_ok(octo_manager_cancel_drag(r->manager, OCTO_NONE));
    assert_position(r, r->b, 2, 0, 0);
}

static void an_object_reports_its_surface_and_aligns_to_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_rotation(r->scene, r->b, (float[]){0, sinf(0.25f), 0, cosf(0.25f)}));
    const editor *app = attach(r, r->a, (octo_draggable_desc){.mode = OCTO_DRAG_SURFACE, .align_axis = {0, 2, 0}});
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 620, 300));
    float world[16];
    assert_ok(octo_object_get_world_matrix(r->scene, r->a, world));
    assert_vec3_near(&world[4], VEC3(sinf(0.5f), 0, cosf(0.5f)), 1e-5);
    assert_true(app->surface == r->b);
    assert_ok(octo_driver_drag(&r->mouse, 620, 300, 100, 100));
    assert_true(app->surface == OCTO_NONE);
}

static void an_object_that_is_upside_down_aligns_too(void **state)
{
    rig *r = *state;
    (void)attach(r, r->a, (octo_draggable_desc){.mode = OCTO_DRAG_SURFACE, .align_axis = {0, 0, -1}});
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 600, 300));
    float world[16];
    assert_ok(octo_object_get_world_matrix(r->scene, r->a, world));
    assert_vec3_near(&world[8], VEC3(0, 0, -1), 1e-5);
}

static void the_mode_changes_in_mid_drag_with_no_jump(void **state)
{
    rig *r = *state;
    (void)attach(r, r->a, (octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {1, 0, 0}});
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 200));
    assert_ok(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_AXIS, NULL));
    assert_ok(octo_driver_move(&r->mouse, 500, 200));
    assert_position(r, r->a, 1, 0, 0);
    assert_ok(octo_driver_move(&r->mouse, 700, 150));
    assert_position(r, r->a, 1, 0.5f, 0);
    assert_ok(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_CAMERA_PLANE, NULL));
    assert_ok(octo_driver_move(&r->mouse, 690, 160));
    assert_position(r, r->a, 0.9f, 0.4f, 0);
    assert_ok(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_SURFACE, NULL));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_PLANE, VEC3(0, 0, 1)));
    assert_ok(octo_driver_move(&r->mouse, 610, 300));
    assert_position(r, r->a, 2.1f, 0, 0.5f);
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_position(r, r->a, 0, 0, 0);
}

static void a_camera_may_follow_an_object_that_ignores_it(void **state)
{
    rig *r = *state;
    (void)attach(r, r->a, (octo_draggable_desc){.ignores_camera = true, .grid = {0.5f}});
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    for (int step = 1; step <= 20; step++) {
        assert_ok(octo_driver_move(&r->mouse, 400 + 10 * (float)step, 300));
        for (int frame = 0; frame < step % 3; frame++) {
            rig_move_camera(r, rig_transform(r, r->a).position[0]);
            assert_ok(octo_driver_wait(&r->mouse, 0));
        }
        rig_move_camera(r, rig_transform(r, r->a).position[0]);
    }
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_position(r, r->a, 2, 0, 0);
}

static void two_fingers_scale_within_the_limits_and_turn_only_if_asked(void **state)
{
    rig *r = *state;
    heard pinches = {0};
    rig_on(r, OCTO_NONE, PINCHES | TYPE(CLICK), note, &pinches);
    const editor *app = attach(r, r->a, (octo_draggable_desc){.scales = true, .scale_limits = {0.5f, 2}});
    assert_ok(octo_driver_pinch(&r->finger, 400, 300, &(octo_pinch){.scale = 3, .twist = 1}));
    assert_vec3_near(rig_transform(r, r->a).scale, VEC3(2, 2, 2), 1e-5);
    assert_vec3_near(rig_transform(r, r->a).rotation, VEC3(0, 0, 0), 0);
    assert_true(app->starts == 1 && app->end.scale == 2 && pinches.count == 0);
}

static void a_second_finger_turns_an_object_under_a_first_that_stays_still(void **state)
{
    rig *r = *state;
    (void)attach(r, r->a, (octo_draggable_desc){.turns = true});
    octo_driver second = {.manager = r->manager, .kind = OCTO_POINTER_TOUCH, .pointer = 2};
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_drag(&second, 500, 300, 400, 200));
    assert_true(second.handled);
    assert_vec3_near(rig_transform(r, r->a).rotation, VEC3(0, 0, sqrtf(0.5f)), 1e-5);
    assert_ok(octo_driver_up(&r->finger, 400, 200));
    assert_position(r, r->a, 0, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_selection_moves_once_under_any_parents_and_can_be_undone),
        rig_test(a_selected_ancestor_moves_in_place_of_the_dragged_object),
        rig_test(reparented_members_keep_their_places_in_the_selection),
        rig_test(a_turned_selection_springs_back_exactly),
        rig_test(a_selection_of_roots_shifts_with_the_world),
        rig_test(bad_selections_modes_and_limits_are_refused),
        rig_test(a_copy_takes_over_the_drag_and_the_original_stays),
        rig_test(a_copy_takes_over_in_mid_drag_with_no_jump),
        rig_test(an_object_from_a_palette_comes_to_the_pointer),
        rig_test(an_object_reports_its_surface_and_aligns_to_it),
        rig_test(an_object_that_is_upside_down_aligns_too),
        rig_test(the_mode_changes_in_mid_drag_with_no_jump),
        rig_test(a_camera_may_follow_an_object_that_ignores_it),
        rig_test(two_fingers_scale_within_the_limits_and_turn_only_if_asked),
        rig_test(a_second_finger_turns_an_object_under_a_first_that_stays_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
