/* Enter, leave, over, out and move. */
#include "rig.h"

#include <math.h>

static void hover_follows_a_camera_that_moves_under_a_still_pointer(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_destroy(r->scene, r->b));
    rig_log_only(r, TYPE(ENTER) | TYPE(LEAVE) | TYPE(MOVE));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    rig_move_camera(r, 3);
    assert_ok(octo_driver_wait(&r->mouse, 0));
    rig_move_camera(r, 0);
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nmove A\nleave A\nenter A\n");
}

static void hover_follows_an_object_that_moves_under_a_still_pointer(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(ENTER) | TYPE(LEAVE) | TYPE(MOVE));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-3, 0, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nmove A\nleave A\nenter A\n");
}

static void moving_to_a_neighbour_leaves_the_first_before_entering_the_second(void **state)
{
    rig *r = *state;
    const octo_object c = stage_cube(r->scene, "C", 1, 0, 0);
    heard out = {0};
    heard in = {0};
    rig_on(r, r->a, TYPE(LEAVE), note, &out);
    rig_on(r, c, TYPE(ENTER), note, &in);
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->mouse, 440, 300));
    assert_ok(octo_driver_move(&r->mouse, 460, 300));
    assert_log(r, "over A\nenter A\nmove A\nout A\nleave A\nover C\nenter C\nmove C\n");
    assert_int_equal(out.last.related, c);
    assert_int_equal(in.last.related, r->a);
}

static void a_parent_stays_entered_while_the_pointer_moves_between_its_parts(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, r->b);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter G\nenter A\n");
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_log(r, "leave A\nenter B\n");
    assert_true(octo_manager_is_hovered(r->manager, group));
    assert_false(octo_manager_is_hovered(r->manager, r->a));
    assert_ok(octo_driver_move(&r->mouse, 100, 100));
    assert_log(r, "leave B\nleave G\n");
}

static void all_but_enter_and_leave_bubble_up_to_the_scene(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    heard notes = {0};
    rig_on(r, OCTO_NONE, ALL_TYPES, note, &notes);
    rig_on(r, group, ALL_TYPES, note, &notes);
    rig_on(r, r->a, ALL_TYPES, note, &notes);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_int_equal(notes.last.target, r->a);
    assert_ok(octo_driver_move(&r->mouse, 100, 100));
    assert_string_equal(notes.trail, "over@A over@G over@scene enter@G enter@A move@A move@G move@scene "
                                     "out@A out@G out@scene leave@A leave@G move@scene ");
    assert_int_equal(notes.last.target, OCTO_NONE);
}

static void a_stopped_event_finishes_its_object_and_goes_no_further(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    heard notes = {0};
    rig_on(r, r->a, TYPE(MOVE), stop_bubbling, NULL);
    rig_on(r, r->a, TYPE(MOVE), note, &notes);
    rig_on(r, group, TYPE(MOVE) | TYPE(DOWN), note, &notes);
    rig_on(r, OCTO_NONE, TYPE(MOVE), note, &notes);
    assert_ok(octo_manager_watch(r->manager, stop_bubbling, NULL));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_string_equal(notes.trail, "move@A down@G ");
}

static void an_event_describes_the_pointer_and_the_pick(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(DOWN), note, &notes);
    octo_driver pen = {r->manager, OCTO_POINTER_PEN, 7, OCTO_BUTTON_RIGHT, OCTO_MODIFIER_SHIFT, .pressure = 0.25f};
    assert_ok(octo_driver_down(&pen, 410, 280));
    const octo_event *event = &notes.last;
    assert_ptr_equal(event->manager, r->manager);
    assert_ptr_equal(event->scene, r->scene);
    assert_int_equal(event->kind, OCTO_POINTER_PEN);
    assert_int_equal(event->pointer, 7);
    assert_int_equal(event->button, OCTO_BUTTON_RIGHT);
    assert_int_equal(event->buttons, BUTTON(RIGHT));
    assert_int_equal(event->modifiers, OCTO_MODIFIER_SHIFT);
    assert_int_equal(event->view, 0);
    assert_vec3_near(VEC3(event->x, event->y, event->pressure), VEC3(410, 280, 0.25f), 0);
    assert_vec3_near(event->ray.direction, VEC3(0, 0, -1), 1e-6);
    assert_vec3_near(event->hit.point, VEC3(0.1f, 0.2f, 0.5f), 1e-5);
}

static void leaving_the_window_ends_hover_until_the_next_input(void **state)
{
    rig *r = *state;
    stage_cube(r->scene, "Edge", 3.8f, 0, 0);
    assert_ok(octo_driver_move(&r->mouse, 795, 300));
    assert_ok(octo_driver_leave(&r->mouse));
    for (int frame = 0; frame < 10; frame++) {
        rig_move_camera(r, 0.01f * (float)frame);
        assert_ok(octo_driver_wait(&r->mouse, 0));
    }
    assert_log(r, "enter Edge\nleave Edge\n");
    assert_false(rig_mouse_info(r).is_active);
    assert_ok(octo_driver_move(&r->mouse, 795, 300));
    assert_log(r, "enter Edge\n");
}

static void a_pointer_outside_the_viewport_hovers_nothing(void **state)
{
    rig *r = *state;
    stage_cube(r->scene, "Edge", 4, 0, 0);
    assert_ok(octo_driver_move(&r->mouse, 799, 300));
    assert_ok(octo_driver_move(&r->mouse, 801, 300));
    assert_log(r, "enter Edge\nleave Edge\n");
    assert_int_equal(rig_mouse_info(r).view, OCTO_NO_INDEX);
}

static void a_minimised_window_is_a_miss_and_picking_resumes_after_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    rig_forget(r);
    const octo_rect viewports[] = {{0, 0, 0, 0}, {0, 0, NAN, 600}, {0, 0, INFINITY, 600}};
    for (size_t i = 0; i < COUNT_OF(viewports); i++) {
        octo_camera camera = stage_orthographic();
        camera.viewport = viewports[i];
        assert_ok(octo_manager_set_camera(r->manager, &camera));
        assert_ok(octo_driver_wait(&r->mouse, 0));
        assert_ok(octo_driver_move(&r->mouse, 400, 300));
        assert_log(r, "leave A\n");
        rig_move_camera(r, 0);
        assert_ok(octo_driver_wait(&r->mouse, 0));
        assert_log(r, "enter A\n");
    }
}

static void a_camera_that_gives_no_ray_picks_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_camera(r->manager, &(octo_camera){.viewport = {0, 0, 800, 600}}));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "down scene\nup scene\nclick scene\n");
}

static void an_update_in_which_nothing_changed_casts_no_ray(void **state)
{
    rig *r = *state;
    octo_query_stats stats = {0};
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.stats = &stats}));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    const uint64_t queries = stats.queries;
    for (int frame = 0; frame < 10; frame++) {
        rig_move_camera(r, 0);
        assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
        assert_true(octo_manager_is_idle(r->manager));
        assert_ok(octo_driver_wait(&r->mouse, 0.01f));
    }
    assert_int_equal(stats.queries, queries);
    assert_ok(octo_object_set_position(r->scene, r->b, VEC3(3, 0, 0)));
    assert_false(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_int_equal(stats.queries, queries + 1);
}

static void a_move_picks_once_and_allocates_nothing(void **state)
{
    rig *r = *state;
    octo_query_stats stats = {0};
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.stats = &stats}));
    rig_group(r, "G", r->a, OCTO_NONE);
    size_t requests = 0;
    for (int lap = 0; lap < 2; lap++) {
        requests = r->memory.requests;
        stats.queries = 0;
        for (int x = 0; x < 100; x++) {
            assert_ok(octo_driver_move(&r->mouse, 8 * (float)x, 300));
            rig_forget(r);
        }
    }
    assert_int_equal(stats.queries, 100);
    assert_int_equal(r->memory.requests, requests);
}

static void reparenting_a_hovered_object_leaves_and_enters_only_the_ancestors_that_changed(void **state)
{
    rig *r = *state;
    const octo_object inner = rig_group(r, "Inner", r->a, OCTO_NONE);
    rig_group(r, "Old", inner, OCTO_NONE);
    const octo_object other = rig_group(r, "New", OCTO_NONE, OCTO_NONE);
    rig_group(r, "Top", other, OCTO_NONE);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_object_set_parent(r->scene, inner, other));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "leave Old\nenter Top\nenter New\n");
    assert_ok(octo_driver_leave(&r->mouse));
    assert_log(r, "out A\nleave A\nleave Inner\nleave New\nleave Top\n");
}

static void two_pointers_keep_their_own_hover(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    octo_input first = {.kind = OCTO_POINTER_RAY, .pointer = 1, .ray = stage_ray(0.1f, 0.2f)};
    octo_input second = {.kind = OCTO_POINTER_RAY, .pointer = 2, .ray = stage_ray(3, 2)};
    for (int frame = 0; frame < 60; frame++) {
        rig_feed(r, first);
        rig_feed(r, second);
        assert_ok(octo_driver_wait(&r->mouse, 1.0f / 60));
    }
    assert_log(r, "enter A ray 1\n");
    second.ray = first.ray;
    rig_feed(r, second);
    first.type = OCTO_INPUT_LEAVE;
    rig_feed(r, first);
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_log(r, "enter A ray 2\nleave A ray 1\n");
    assert_true(octo_manager_is_hovered(r->manager, r->a));
    assert_near(octo_hover_amount(r->manager, r->a), 1, 0);
}

static void pointers_of_different_kinds_may_share_an_id(void **state)
{
    rig *r = *state;
    octo_driver pen = {.manager = r->manager, .kind = OCTO_POINTER_PEN};
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&pen, 600, 300));
    assert_log(r, "enter A\nenter B pen 0\n");
}

static void a_blocker_stops_the_ray_and_counts_as_empty_space(void **state)
{
    rig *r = *state;
    const octo_object wall = stage_quad(r->scene, "Wall", 2, 2, VEC3(0, 0, 2));
    heard notes = {0};
    rig_on(r, wall, ALL_TYPES, note, &notes);
    assert_ok(octo_manager_set_blocker(r->manager, wall, true));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "down scene\nup scene\nclick scene\n");
    assert_int_equal(notes.count, 0);
    assert_int_equal(rig_mouse_info(r).hit.object, wall);
    assert_ok(octo_manager_set_blocker(r->manager, wall, false));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter Wall\n");
}

static void listening_does_not_make_an_object_pickable(void **state)
{
    rig *r = *state;
    heard notes = {0};
    assert_ok(octo_object_set_pickable(r->scene, r->a, false));
    rig_on(r, r->a, ALL_TYPES, note, &notes);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_int_equal(notes.count, 0);
}

static void a_fat_finger_takes_the_nearest_object_only_where_its_ray_misses(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_TOUCH, 12));
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_click(&r->finger, 460, 300));
    assert_ok(octo_driver_click(&r->finger, 465, 300));
    assert_ok(octo_driver_click(&r->mouse, 460, 300));
    stage_quad(r->scene, "Floor", 8, 6, VEC3(0, 0, -2));
    assert_ok(octo_driver_click(&r->finger, 460, 300));
    assert_log(r, "click A touch 1\nclick scene touch 1\nclick scene\nclick Floor touch 1\n");
}

static void the_deepest_hierarchy_is_entered_reparented_clicked_and_left(void **state)
{
    rig *r = *state;
    heard notes = {0};
    octo_object root = rig_group(r, "Root", OCTO_NONE, OCTO_NONE);
    octo_object parent = root;
    for (int depth = 2; depth < OCTO_MAX_DEPTH; depth++) {
        assert_ok(octo_object_create(r->scene, &(octo_object_desc){.parent = parent}, &parent));
    }
    assert_ok(octo_object_set_parent(r->scene, r->a, parent));
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_manager_watch(r->manager, note, &notes));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_group(r, "Top", root, OCTO_NONE);
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_ok(octo_driver_leave(&r->mouse));
    assert_log(r, "click A\n");
    assert_int_equal(notes.count, 2 * (OCTO_MAX_DEPTH + 1) + 5);
}

static void over_precedes_enter_when_an_out_listener_destroys_the_new_target(void **state)
{
    rig *r = *state;
    (void)rig_group(r, "G", r->b, stage_cube(r->scene, "C", 2, 0, -2));
    rig_on(r, r->a, TYPE(OUT), destroy_object, &r->b);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "out A\nleave A\nover C\nenter G\nenter C\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(hover_follows_a_camera_that_moves_under_a_still_pointer),
        rig_test(hover_follows_an_object_that_moves_under_a_still_pointer),
        rig_test(moving_to_a_neighbour_leaves_the_first_before_entering_the_second),
        rig_test(a_parent_stays_entered_while_the_pointer_moves_between_its_parts),
        rig_test(all_but_enter_and_leave_bubble_up_to_the_scene),
        rig_test(a_stopped_event_finishes_its_object_and_goes_no_further),
        rig_test(an_event_describes_the_pointer_and_the_pick),
        rig_test(leaving_the_window_ends_hover_until_the_next_input),
        rig_test(a_pointer_outside_the_viewport_hovers_nothing),
        rig_test(a_minimised_window_is_a_miss_and_picking_resumes_after_it),
        rig_test(a_camera_that_gives_no_ray_picks_nothing),
        rig_test(an_update_in_which_nothing_changed_casts_no_ray),
        rig_test(a_move_picks_once_and_allocates_nothing),
        rig_test(reparenting_a_hovered_object_leaves_and_enters_only_the_ancestors_that_changed),
        rig_test(two_pointers_keep_their_own_hover),
        rig_test(pointers_of_different_kinds_may_share_an_id),
        rig_test(a_blocker_stops_the_ray_and_counts_as_empty_space),
        rig_test(listening_does_not_make_an_object_pickable),
        rig_test(a_fat_finger_takes_the_nearest_object_only_where_its_ray_misses),
        rig_test(the_deepest_hierarchy_is_entered_reparented_clicked_and_left),
        rig_test(over_precedes_enter_when_an_out_listener_destroys_the_new_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
