/* A mouse whose state is given once a frame. */
#include "rig.h"

#include <math.h>
#include <string.h>

#define ON_A .x = 400, .y = 300
#define ON_B .x = 600, .y = 300
#define frame(r, ...) feed_frame(r, (octo_mouse_state){__VA_ARGS__})

/* Returns whether the scene handled it. */
static bool feed_frame(rig *r, octo_mouse_state mouse)
{
    bool handled = false;
    assert_ok(octo_manager_feed_mouse(r->manager, &mouse, &handled));
    assert_ok(octo_manager_update(r->manager, 1.0f / 60));
    return handled;
}

static void drag_a(rig *r)
{
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(UP) | TYPE(DOWN) | TYPE(CLICK) | TYPE(CANCEL) | TYPE(DRAG_END) | TYPE(LEAVE));
    assert_true(frame(r, ON_A, .buttons = BUTTON(LEFT)));
    assert_true(frame(r, .x = 400, .y = 200, .buttons = BUTTON(LEFT)));
    assert_position(r, r->a, 0, 1, 0);
    rig_forget(r);
}

static void only_changes_make_events(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(ENTER) | TYPE(MOVE) | TYPE(DOWN) | TYPE(UP) | TYPE(CLICK));
    const uint32_t buttons[] = {0, 0, BUTTON(LEFT), BUTTON(LEFT), 0, 0};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        frame(r, ON_A, .buttons = buttons[i]);
    }
    assert_log(r, "enter A\nmove A\ndown A\nup A\nclick A\n");
}

static void a_frame_moves_then_releases_then_presses_then_scrolls(void **state)
{
    rig *r = *state;
    heard record = {0};
    frame(r, ON_A, .buttons = BUTTON(FORWARD));
    rig_on(r, OCTO_NONE, TYPE(MOVE) | TYPE(UP) | TYPE(DOWN) | TYPE(WHEEL), note, &record);
    frame(r, ON_B, .buttons = BUTTON(RIGHT), .wheel = {1, -2}, .modifiers = OCTO_MODIFIER_ALT);
    assert_string_equal(record.trail, "move@scene up@scene down@scene wheel@scene ");
    assert_true(record.last.target == r->b && record.last.wheel[0] == 1 && record.last.wheel[1] == -2);
    assert_int_equal(record.last.modifiers, OCTO_MODIFIER_ALT);
    assert_int_equal(rig_mouse_info(r).buttons, BUTTON(RIGHT));
}

static void a_press_stays_handled_in_frames_without_input(void **state)
{
    rig *r = *state;
    assert_false(frame(r, .x = 10, .buttons = BUTTON(LEFT)));
    assert_false(frame(r, ON_A, .buttons = BUTTON(LEFT)));
    assert_false(frame(r, ON_A));
    drag_a(r);
    assert_true(frame(r, .x = 400, .y = 200, .buttons = BUTTON(LEFT), .wheel = {0, 1}));
    assert_true(frame(r, .x = 400, .y = 200, .buttons = BUTTON(LEFT)));
    assert_true(frame(r, .x = 400, .y = 200));
    assert_false(frame(r, .x = 400, .y = 200));
}

static void hover_ends_outside_and_returns_at_the_same_position(void **state)
{
    rig *r = *state;
    frame(r, ON_A);
    frame(r, ON_A, .is_outside = true);
    frame(r, .x = -INFINITY, .wheel = {0, 1}, .is_outside = true);
    assert_log(r, "enter A\nleave A\n");
    frame(r, ON_A);
    assert_log(r, "enter A\n");
}

static void a_press_that_begins_outside_is_not_seen(void **state)
{
    rig *r = *state;
    frame(r, ON_A, .buttons = BUTTON(LEFT), .is_outside = true);
    frame(r, ON_A, .buttons = BUTTON(LEFT));
    frame(r, ON_A);
    assert_log(r, "enter A\n");
}

static void a_drag_goes_on_and_ends_outside(void **state)
{
    rig *r = *state;
    drag_a(r);
    frame(r, .x = -100, .y = 300, .buttons = BUTTON(LEFT), .is_outside = true);
    frame(r, .x = -200, .y = 300, .is_outside = true);
    assert_log(r, "up A\ndrag_end A\nleave A\n");
    assert_position(r, r->a, -6, 0, 0);
    assert_false(rig_mouse_info(r).is_active);
}

static void losing_the_focus_cancels_once_and_hover_goes_on(void **state)
{
    rig *r = *state;
    drag_a(r);
    frame(r, .x = NAN, .is_outside = true, .is_unfocused = true);
    assert_position(r, r->a, 0, 0, 0);
    assert_null(strstr(octo_event_log_take(r->log), "up A"));
    frame(r, ON_B, .is_unfocused = true);
    frame(r, ON_B, .is_unfocused = true);
    assert_true(rig_mouse_info(r).hovered == r->b);
}

static void a_held_button_does_not_press_again_after_a_cancel_or_the_gui(void **state)
{
    rig *r = *state;
    drag_a(r);
    assert_ok(octo_manager_cancel_drag(r->manager, OCTO_NONE));
    rig_log_only(r, TYPE(DOWN) | TYPE(UP) | TYPE(CLICK));
    frame(r, ON_A, .buttons = BUTTON(LEFT));
    frame(r, ON_A);
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    frame(r, ON_A, .buttons = BUTTON(LEFT));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
    frame(r, ON_A, .buttons = BUTTON(LEFT));
    frame(r, ON_A);
    assert_log(r, "");
}

static void another_window_is_a_move(void **state)
{
    rig *r = *state;
    frame(r, ON_A);
    frame(r, ON_A, .window = 1);
    assert_log(r, "enter A\nleave A\n");
}

static void a_move_that_lacked_memory_is_fed_again(void **state)
{
    rig *r = *state;
    r->memory.fail_at = r->memory.requests + 1;
    assert_status(octo_manager_feed_mouse(r->manager, &(octo_mouse_state){ON_A}, NULL), OCTO_ERROR_OUT_OF_MEMORY);
    frame(r, ON_A);
    assert_log(r, "enter A\n");
}

static void destroy_manager(octo_event *event, void *user)
{
    ((rig *)user)->manager = NULL;
    octo_manager_destroy(event->manager);
}

static void a_listener_may_destroy_the_manager_in_the_middle_of_a_frame(void **state)
{
    rig *r = *state;
    heard record = {0};
    rig_on(r, r->a, TYPE(ENTER), destroy_manager, r);
    rig_on(r, r->a, TYPE(DOWN), note, &record);
    assert_ok(octo_manager_feed_mouse(r->manager, &(octo_mouse_state){ON_A, .buttons = BUTTON(LEFT)}, NULL));
    assert_null(r->manager);
    assert_int_equal(record.count, 0);
}

static void a_bad_state_is_refused_and_changes_nothing(void **state)
{
    rig *r = *state;
    bool handled = true;
    assert_status(octo_manager_feed_mouse(NULL, &(octo_mouse_state){0}, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_manager_feed_mouse(r->manager, NULL, &handled), OCTO_ERROR_NULL_ARGUMENT);
    assert_false(handled);
    const octo_mouse_state bad[] = {
        {ON_A, .buttons = 33}, {.x = NAN, .buttons = 1}, {ON_A, .buttons = 1, .wheel = {0, INFINITY}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_status(octo_manager_feed_mouse(r->manager, &bad[i], NULL),
                      i == 0 ? OCTO_ERROR_UNKNOWN_ENUM : OCTO_ERROR_NOT_FINITE);
    }
    assert_log(r, "");
    frame(r, ON_A, .buttons = BUTTON(LEFT));
    assert_log(r, "enter A\ndown A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(only_changes_make_events),
        rig_test(a_frame_moves_then_releases_then_presses_then_scrolls),
        rig_test(a_press_stays_handled_in_frames_without_input),
        rig_test(hover_ends_outside_and_returns_at_the_same_position),
        rig_test(a_press_that_begins_outside_is_not_seen),
        rig_test(a_drag_goes_on_and_ends_outside),
        rig_test(losing_the_focus_cancels_once_and_hover_goes_on),
        rig_test(a_held_button_does_not_press_again_after_a_cancel_or_the_gui),
        rig_test(another_window_is_a_move),
        rig_test(a_move_that_lacked_memory_is_fed_again),
        rig_test(a_listener_may_destroy_the_manager_in_the_middle_of_a_frame),
        rig_test(a_bad_state_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
