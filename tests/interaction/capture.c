/* Capture, fingers and cancels. */
#include "rig.h"

static void release_capture(octo_event *event, void *unused)
{
    (void)unused;
    octo_event_release_capture(event);
}

static void a_captured_press_gets_its_up_far_away_and_then_its_leave(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_up(&r->mouse, 700, 100));
    assert_log(r, "enter A\ndown A\nup A\nleave A\n");
}

static void a_captured_press_released_in_place_clicks_and_stays_hovered(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_log(r, "enter A\ndown A\nup A\nclick A\n");
    assert_true(octo_manager_is_hovered(r->manager, r->a));
}

static void a_captured_pointer_is_over_its_object_everywhere_but_reports_the_real_pick(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    rig_on(r, r->a, TYPE(MOVE), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->mouse, -50, 900));
    assert_ok(octo_driver_leave(&r->mouse));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_int_equal(notes.last.hit.object, r->b);
    assert_int_equal(rig_mouse_info(r).captured, r->a);
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "move A\nmove A\nup A\nout A\nleave A\nover B\nenter B\n");
}

static void a_click_under_capture_goes_to_the_capturing_object(void **state)
{
    rig *r = *state;
    rig_on(r, rig_group(r, "G", r->a, OCTO_NONE), TYPE(DOWN), capture_current, NULL);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "enter G\nenter A\ndown A\nleave A\nup A\nclick G\nenter A\n");
}

static void capture_lasts_until_the_last_button_comes_up(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    octo_driver right = {.manager = r->manager, .button = OCTO_BUTTON_RIGHT};
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&right, 600, 300));
    assert_true(right.handled);
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "enter A\ndown A\ndown A right\nup A\n");
    assert_ok(octo_driver_up(&right, 600, 300));
    assert_log(r, "up A right\nclick A right\nleave A\nenter B\n");
}

static void a_listener_can_release_a_capture(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    rig_on(r, r->a, TYPE(MOVE), release_capture, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\ndown A\nleave A\nenter B\n");
}

static void a_capture_ends_with_its_object_and_the_press_goes_on(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(DOWN), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_event_capture(&notes.last, r->b));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_int_equal(rig_mouse_info(r).captured, OCTO_NONE);
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nleave A\nenter B\nenter A\nup A\nclick A\n");
    assert_status(octo_event_capture(&notes.last, r->a), OCTO_ERROR_NOT_PRESSED);
    assert_status(octo_event_capture(&notes.last, r->b), OCTO_ERROR_DEAD_OBJECT);
}

static void a_finger_hovers_only_while_it_is_down(void **state)
{
    rig *r = *state;
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->finger, 400, 300));
    assert_ok(octo_driver_click(&r->finger, 400, 300));
    assert_ok(octo_driver_move(&r->finger, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 10.0f / 60));
    assert_log(r, "over A touch 1\nenter A touch 1\ndown A touch 1\nup A touch 1\nclick A touch 1\nout A touch "
                  "1\nleave A touch 1\n");
    assert_false(octo_manager_is_hovered(r->manager, r->a));
}

static void taps_with_new_ids_use_up_nothing(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(CLICK), note, &notes);
    rig_log_only(r, TYPE(CANCEL));
    assert_ok(octo_driver_click(&r->finger, 400, 300));
    assert_ok(octo_driver_click(&r->finger, 400, 300));
    const size_t bytes = r->memory.live_bytes;
    for (int tap = 2; tap < 2 * OCTO_MAX_POINTERS; tap++) {
        r->finger.pointer += 0x123456789;
        assert_ok(octo_driver_click(&r->finger, 400, 300));
    }
    assert_int_equal(notes.count, 2 * OCTO_MAX_POINTERS);
    assert_int_equal(r->memory.live_bytes, bytes);
}

static void a_finger_is_captured_by_what_it_pressed(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_drag(&r->finger, 400, 300, 600, 300));
    assert_log(r, "enter A touch 1\ndown A touch 1\nup A touch 1\nleave A touch 1\n");
    assert_ok(octo_driver_drag(&r->finger, 448, 300, 455, 300));
    assert_log(r, "enter A touch 1\ndown A touch 1\nup A touch 1\nclick A touch 1\nleave A touch 1\n");
}

static void a_finger_that_lands_on_empty_space_hovers_what_it_crosses(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_drag(&r->finger, 300, 300, 400, 300));
    assert_log(r, "down scene touch 1\nenter A touch 1\nup scene touch 1\nleave A touch 1\n");
}

static void fingers_are_independent(void **state)
{
    rig *r = *state;
    octo_driver second = {.manager = r->manager, .kind = OCTO_POINTER_TOUCH, .pointer = 2};
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_click(&second, 600, 300));
    assert_ok(octo_driver_up(&r->finger, 400, 300));
    assert_log(r, "click B touch 2\nclick A touch 1\n");
}

static void a_pinch_clicks_nothing(void **state)
{
    rig *r = *state;
    rig_replace_manager(r, &(octo_manager_desc){.second_finger_voids_click = true});
    octo_driver second = {.manager = r->manager, .kind = OCTO_POINTER_TOUCH, .pointer = 2};
    rig_log_only(r, TYPE(CLICK) | TYPE(LONG_PRESS));
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_drag(&second, 500, 300, 700, 300));
    assert_ok(octo_driver_click(&second, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_up(&r->finger, 400, 300));
    assert_log(r, "");
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_ok(octo_driver_click(&r->finger, 400, 300));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "click A touch 1\nclick B\n");
}

static void a_cancel_ends_each_press_and_hover_until_the_next_input(void **state)
{
    rig *r = *state;
    octo_driver right = {.manager = r->manager, .button = OCTO_BUTTON_RIGHT};
    assert_ok(octo_driver_down(&r->mouse, 100, 100));
    assert_ok(octo_driver_down(&right, 400, 300));
    rig_forget(r);
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "cancel scene\ncancel A right\nleave A\n");
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter A\n");
}

static void losing_focus_cancels_every_pointer(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&r->finger, 600, 300));
    rig_forget(r);
    assert_ok(octo_manager_cancel_all(r->manager));
    assert_ok(octo_driver_move(&r->finger, 600, 300));
    assert_ok(octo_driver_up(&r->finger, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_log(r, "leave A\ncancel B touch 1\nleave B touch 1\n");
}

static void hiding_the_pressed_object_or_an_ancestor_cancels_the_press(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_forget(r);
    assert_ok(octo_object_set_visible(r->scene, group, false));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "cancel A\nleave A\nleave G\n");
}

static void making_the_pressed_object_unpickable_cancels_the_press(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_forget(r);
    assert_ok(octo_object_set_pickable(r->scene, r->a, false));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->finger, 600, 300));
    assert_log(r, "cancel A\nleave A\ncancel A touch 1\nleave A touch 1\n");
}

static void a_press_on_an_object_that_its_enter_hid_is_cancelled(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(ENTER), hide_object, &r->a);
    assert_ok(octo_driver_click(&r->finger, 400, 300));
    assert_log(r, "enter A touch 1\ndown A touch 1\ncancel A touch 1\nleave A touch 1\n");
}

static void leaving_the_window_does_not_end_a_press(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_leave(&r->mouse));
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_true(octo_manager_is_pressed(r->manager, r->a));
    assert_ok(octo_driver_up(&r->mouse, -10, 300));
    assert_log(r, "enter A\ndown A\nleave A\nup A\n");
}

static void cancel_all(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_manager_cancel_all(event->manager));
}

static void a_cancel_from_an_up_listener_stops_the_click(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(UP), cancel_all, NULL);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nup A\nleave A\n");
}

static void a_capturing_object_is_not_clicked_once_the_pressed_one_is_destroyed(void **state)
{
    rig *r = *state;
    rig_on(r, rig_group(r, "G", r->a, OCTO_NONE), TYPE(DOWN), capture_current, NULL);
    rig_on(r, r->a, TYPE(UP), destroy_object, &r->a);
    rig_log_only(r, TYPE(UP) | TYPE(CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "up A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_captured_press_gets_its_up_far_away_and_then_its_leave),
        rig_test(a_captured_press_released_in_place_clicks_and_stays_hovered),
        rig_test(a_captured_pointer_is_over_its_object_everywhere_but_reports_the_real_pick),
        rig_test(a_click_under_capture_goes_to_the_capturing_object),
        rig_test(capture_lasts_until_the_last_button_comes_up),
        rig_test(a_listener_can_release_a_capture),
        rig_test(a_capture_ends_with_its_object_and_the_press_goes_on),
        rig_test(a_finger_hovers_only_while_it_is_down),
        rig_test(taps_with_new_ids_use_up_nothing),
        rig_test(a_finger_is_captured_by_what_it_pressed),
        rig_test(a_finger_that_lands_on_empty_space_hovers_what_it_crosses),
        rig_test(fingers_are_independent),
        rig_test(a_pinch_clicks_nothing),
        rig_test(a_cancel_ends_each_press_and_hover_until_the_next_input),
        rig_test(losing_focus_cancels_every_pointer),
        rig_test(hiding_the_pressed_object_or_an_ancestor_cancels_the_press),
        rig_test(making_the_pressed_object_unpickable_cancels_the_press),
        rig_test(a_press_on_an_object_that_its_enter_hid_is_cancelled),
        rig_test(leaving_the_window_does_not_end_a_press),
        rig_test(a_cancel_from_an_up_listener_stops_the_click),
        rig_test(a_capturing_object_is_not_clicked_once_the_pressed_one_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
