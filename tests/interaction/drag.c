/* Drag events and drop targets. */
#include "rig.h"

static octo_object add_target(rig *r)
{
    return stage_quad(r->scene, "T", 6, 4, VEC3(0, 0, -2));
}

static void abort_drag(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_manager_cancel_drag(event->manager, OCTO_NONE));
}

static void a_drag_sends_its_events_in_order(void **state)
{
    rig *r = *state;
    add_target(r);
    assert_ok(octo_manager_set_drag_source(r->manager, rig_group(r, "G", r->a, OCTO_NONE), BUTTON(LEFT)));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->mouse, 410, 300));
    assert_log(r, "out A\nleave A\nover G\ndrag_start G\ndrag G\ndrag_enter T with G\ndrag_over T with G\nmove G\n");
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_log(r, "drag G\ndrag_leave T with G\ndrag_enter B with G\ndrag_over B with G\nmove G\n");
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "up A\ndrop B with G\ndrag_leave B with G\ndrag_end G\nout G\nleave G\nover B\nenter B\n");
}

static void a_click_on_a_draggable_object_drags_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    const octo_transform before = rig_transform(r, r->a);
    rig_log_only(r, ALL_TYPES & ~TYPE(MOVE));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 402, 301));
    assert_ok(octo_driver_up(&r->mouse, 402, 301));
    assert_log(r, "over A\nenter A\ndown A\nup A\nclick A\n");
    const octo_transform after = rig_transform(r, r->a);
    assert_memory_equal(&before, &after, sizeof before);
}

static void drag_start_has_the_position_and_hit_of_the_press(void **state)
{
    rig *r = *state;
    heard notes = {0};
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    rig_on(r, r->a, TYPE(DRAG_START), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 440, 270));
    assert_ok(octo_driver_move(&r->mouse, 700, 100));
    assert_vec3_near(notes.last.hit.point, VEC3(0.4f, 0.3f, 0.5f), 1e-5);
    assert_near(notes.last.x, 440, 0);
    assert_true(octo_manager_is_dragged(r->manager, r->a));
    assert_false(octo_manager_is_dragged(r->manager, OCTO_NONE));
    assert_int_equal(rig_mouse_info(r).dragged, r->a);
}

static void a_release_at_a_new_position_is_a_whole_drag(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_up(&r->mouse, 400, 100));
    assert_log(r, "drag_start A\ndrag A\nup A\ndrag_end A\n");
    assert_position(r, r->a, 0, 2, 0);
}

static void the_innermost_source_for_the_button_is_dragged(void **state)
{
    rig *r = *state;
    const octo_object inner = rig_group(r, "Inner", r->a, OCTO_NONE);
    const octo_object outer = rig_group(r, "Outer", inner, OCTO_NONE);
    assert_ok(octo_manager_set_drag_source(r->manager, inner, BUTTON(LEFT)));
    assert_ok(octo_manager_set_drag_source(r->manager, outer, BUTTON(LEFT) | BUTTON(RIGHT)));
    rig_log_only(r, TYPE(DRAG_START));
    for (r->mouse.button = OCTO_BUTTON_LEFT; r->mouse.button <= OCTO_BUTTON_RIGHT; r->mouse.button++) {
        assert_ok(octo_driver_drag(&r->mouse, 400, 300, 420, 300));
    }
    assert_log(r, "drag_start Inner\ndrag_start Outer right\n");
    assert_int_equal(rig_mouse_info(r).draggable, inner);
}

static void other_buttons_do_not_disturb_a_drag(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.buttons = BUTTON(LEFT) | BUTTON(RIGHT)}));
    octo_driver right = {.manager = r->manager, .button = OCTO_BUTTON_RIGHT};
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    rig_forget(r);
    assert_ok(octo_driver_down(&right, 400, 200));
    assert_ok(octo_driver_drag(&right, 400, 200, 300, 200));
    assert_ok(octo_driver_up(&r->mouse, 200, 200));
    assert_log(r, "down A right\ncancel A right\ndown A right\nup A right\nup A\ndrag_end A\n");
    assert_position(r, r->a, -2, 1, 0);
}

static void one_pointer_at_a_time_drags_an_object(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DRAG_START) | TYPE(DRAG_END));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 410, 300));
    assert_ok(octo_driver_drag(&r->finger, 400, 300, 400, 100));
    assert_ok(octo_driver_up(&r->mouse, 410, 300));
    assert_log(r, "drag_start A\ndrag_end A\n");
    assert_position(r, r->a, 0.1f, 0, 0);
}

static void drag_fires_when_the_camera_moves_under_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_log(r, "");
    rig_move_camera(r, -1);
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_log(r, "drag A\n");
    assert_position(r, r->a, -1, 1, 0);
}

static void a_release_outside_the_window_ends_the_drag_unclamped(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DRAG_START) | TYPE(DRAG_END));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 850, 300));
    assert_ok(octo_driver_leave(&r->mouse));
    assert_ok(octo_driver_up(&r->mouse, 900, 300));
    assert_log(r, "drag_start A\ndrag_end A\n");
    assert_position(r, r->a, 5, 0, 0);
}

static void lost_focus_cancels_a_drag_once_and_a_lone_up_clicks_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 900, 300));
    rig_forget(r);
    assert_ok(octo_manager_cancel_all(r->manager));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "cancel A\ndrag_end A cancelled\nleave A\nenter B\n");
    assert_position(r, r->a, 0, 0, 0);
}

static void the_drop_target_is_found_behind_the_dragged_object_and_its_children(void **state)
{
    rig *r = *state;
    const octo_object target = add_target(r);
    assert_ok(octo_object_set_parent(r->scene, stage_cube(r->scene, "Child", 0, 0, -1), r->a));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    heard notes = {0};
    rig_on(r, OCTO_NONE, TYPE(DRAG_OVER), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_int_equal(notes.last.target, target);
    assert_int_equal(notes.last.related, r->a);
    assert_int_equal(rig_mouse_info(r).drop_target, target);
    assert_vec3_near(notes.last.hit.point, VEC3(1, 0, -2), 1e-5);
}

static void a_drop_reports_the_point_of_the_release(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, add_target(r), TYPE(DROP), note, &notes);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_ok(octo_driver_up(&r->mouse, 650, 200));
    assert_int_equal(notes.count, 1);
    assert_vec3_near(notes.last.hit.point, VEC3(2.5f, 1, -2), 1e-5);
}

static void drop_targets_follow_the_scene_under_a_still_drag(void **state)
{
    rig *r = *state;
    const octo_object target = add_target(r);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    rig_forget(r);
    heard notes = {0};
    rig_on(r, rig_group(r, "Tray", target, OCTO_NONE), TYPE(DRAG_ENTER) | TYPE(DRAG_LEAVE), note, &notes);
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "drag_leave T with A\ndrag_enter T with A\n");
    assert_ok(octo_object_destroy(r->scene, target));
    assert_ok(octo_driver_up(&r->mouse, 500, 300));
    assert_log(r, "drag_leave (destroyed) with A\nup A\ndrag_end A\n");
    assert_string_equal(notes.trail, "drag_enter@Tray drag_leave@Tray ");
}

static void an_aborted_drag_restores_the_object_and_ends_for_good(void **state)
{
    rig *r = *state;
    add_target(r);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    const octo_transform before = rig_transform(r, r->a);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 550, 400));
    rig_forget(r);
    assert_status(octo_manager_cancel_drag(r->manager, r->b), OCTO_ERROR_NOT_DRAGGED);
    assert_ok(octo_manager_cancel_drag(r->manager, r->a));
    assert_ok(octo_driver_move(&r->mouse, 650, 400));
    assert_ok(octo_driver_up(&r->mouse, 650, 400));
    assert_log(r, "cancel A\ndrag_leave T with A\ndrag_end A cancelled\nleave A\nenter T\n");
    const octo_transform after = rig_transform(r, r->a);
    assert_memory_equal(&before, &after, sizeof before);
    assert_status(octo_manager_cancel_drag(r->manager, OCTO_NONE), OCTO_ERROR_NOT_DRAGGED);
}

static void a_listener_can_abort_a_drag_at_any_stage(void **state)
{
    rig *r = *state;
    add_target(r);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DRAG_END) | TYPE(CLICK));
    const octo_event_type stages[] = {OCTO_EVENT_DRAG_START, OCTO_EVENT_DRAG, OCTO_EVENT_DRAG_ENTER, OCTO_EVENT_UP,
                                      OCTO_EVENT_DROP};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        assert_ok(octo_manager_on(r->manager, OCTO_NONE, stages[i], abort_drag, NULL));
        assert_ok(octo_driver_down(&r->mouse, 400, 300));
        assert_ok(octo_driver_up(&r->mouse, 500, 300));
        assert_log(r, "drag_end A cancelled\n");
        assert_position(r, r->a, 0, 0, 0);
        assert_ok(octo_manager_off(r->manager, OCTO_NONE, stages[i], abort_drag, NULL));
    }
}

static void a_drag_is_cancelled_when_its_object_stops_being_a_source(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 420, 300));
    rig_forget(r);
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, 0));
    assert_false(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "cancel A\ndrag_end A cancelled\n");
}

static void a_second_down_cancels_the_drag_before_moving_on(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    rig_log_only(r, ALL_TYPES & ~CROSSINGS);
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_log(r, "cancel A\ndrag_end A cancelled\nleave A\nenter B\ndown B\n");
}

static void a_drop_listener_may_consume_what_was_dropped(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_on(r, r->b, TYPE(DROP), destroy_object, &r->a);
    rig_log_only(r, TYPE(DROP) | TYPE(DRAG_LEAVE) | TYPE(DRAG_END) | TYPE(CANCEL));
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, r->b));
    assert_log(r, "drop B with A\ndrag_leave B with (destroyed)\ndrag_end (destroyed)\n");
}

static void a_drag_that_leaves_the_window_leaves_its_drop_target(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    rig_forget(r);
    assert_ok(octo_driver_leave(&r->mouse));
    assert_log(r, "drag_leave B with A\n");
    assert_true(octo_manager_is_dragged(r->manager, r->a));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_drag_sends_its_events_in_order),
        rig_test(a_click_on_a_draggable_object_drags_nothing),
        rig_test(drag_start_has_the_position_and_hit_of_the_press),
        rig_test(a_release_at_a_new_position_is_a_whole_drag),
        rig_test(the_innermost_source_for_the_button_is_dragged),
        rig_test(other_buttons_do_not_disturb_a_drag),
        rig_test(one_pointer_at_a_time_drags_an_object),
        rig_test(drag_fires_when_the_camera_moves_under_it),
        rig_test(a_release_outside_the_window_ends_the_drag_unclamped),
        rig_test(lost_focus_cancels_a_drag_once_and_a_lone_up_clicks_nothing),
        rig_test(the_drop_target_is_found_behind_the_dragged_object_and_its_children),
        rig_test(a_drop_reports_the_point_of_the_release),
        rig_test(drop_targets_follow_the_scene_under_a_still_drag),
        rig_test(an_aborted_drag_restores_the_object_and_ends_for_good),
        rig_test(a_listener_can_abort_a_drag_at_any_stage),
        rig_test(a_drag_is_cancelled_when_its_object_stops_being_a_source),
        rig_test(a_second_down_cancels_the_drag_before_moving_on),
        rig_test(a_drop_listener_may_consume_what_was_dropped),
        rig_test(a_drag_that_leaves_the_window_leaves_its_drop_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
