/* Touch, and the copies that SDL makes between it and the mouse. SDL is never initialised. */
#include "desk.h"

#include <math.h>

static SDL_Event made_by_touch(SDL_Event event)
{
    event.motion.which = SDL_TOUCH_MOUSEID; /* The same field in each mouse event. */
    return event;
}

static SDL_Event made_by_mouse(SDL_Event event)
{
    event.tfinger.touchId = SDL_MOUSE_TOUCHID;
    return event;
}

static void a_touch_and_its_mouse_copy_click_once(void **state)
{
    desk *at = *state;
    feed(at, made_by_touch(motion_event(at, 400, 300)));
    feed(at, made_by_touch(button_event(at, SDL_MOUSEBUTTONDOWN, 400, 300)));
    feed(at, finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f));
    feed(at, made_by_touch(button_event(at, SDL_MOUSEBUTTONUP, 400, 300)));
    feed(at, finger_event(at, SDL_FINGERUP, 0, 0.5f, 0.5f));
    assert_log(at, "enter A touch 1\ndown A touch 1\nup A touch 1\nclick A touch 1\nleave A touch 1\n");
    assert_null(SDL_GetHint(SDL_HINT_TOUCH_MOUSE_EVENTS));
}

static void a_click_and_its_finger_copy_click_once(void **state)
{
    desk *at = *state;
    feed(at, made_by_mouse(finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f)));
    press(at, 400, 300);
    feed(at, made_by_mouse(finger_event(at, SDL_FINGERUP, 0, 0.5f, 0.5f)));
    release(at, 400, 300);
    assert_log(at, "enter A\ndown A\nup A\nclick A\n");
    assert_null(SDL_GetHint(SDL_HINT_MOUSE_TOUCH_EVENTS));
}

/* sdl2-compat gives both copies the id -2. */
static void tap_with_a_pen(const desk *at, bool has_mouse_copy)
{
    for (uint32_t is_up = 0; is_up < 2; is_up++) {
        SDL_Event mouse = button_event(at, SDL_MOUSEBUTTONDOWN + is_up, 400, 300);
        SDL_Event finger = finger_event(at, SDL_FINGERDOWN + is_up, 1, 0.5f, 0.5f);
        mouse.button.which = (Uint32)-2;
        finger.tfinger.touchId = -2;
        if (has_mouse_copy) {
            feed(at, mouse);
        }
        feed(at, finger);
    }
}

static void a_pen_clicks_once_with_or_without_its_mouse_copy(void **state)
{
    desk *at = *state;
    tap_with_a_pen(at, true);
    assert_log(at, "enter A\ndown A\nup A\nclick A\n");
    SDL_SetHint("SDL_PEN_MOUSE_EVENTS", "0");
    tap_with_a_pen(at, false);
    SDL_ClearHints();
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 2);
}

static void the_mouse_copy_of_a_dragging_finger_does_not_turn_the_camera(void **state)
{
    desk *at = *state;
    assert_ok(octo_draggable_attach(at->manager, at->a, NULL));
    assert_false(feed(at, finger_event(at, SDL_FINGERDOWN, 1, 0.1f, 0.1f)));
    assert_false(feed(at, made_by_touch(motion_event(at, 90, 60))));
    assert_true(feed(at, finger_event(at, SDL_FINGERDOWN, 2, 0.5f, 0.5f)));
    assert_true(feed(at, made_by_touch(motion_event(at, 500, 300))));
    assert_false(feed(at, made_by_touch(button_event(at, SDL_MOUSEBUTTONUP, 500, 300))));
    assert_true(feed(at, finger_event(at, SDL_FINGERUP, 2, 0.5f, 0.5f)));
    assert_false(feed(at, made_by_touch(motion_event(at, 90, 60))));
}

static void the_finger_copy_of_a_dragging_mouse_does_not_turn_the_camera(void **state)
{
    desk *at = *state;
    const SDL_Event copy = made_by_mouse(finger_event(at, SDL_FINGERMOTION, 0, 0.7f, 0.5f));
    drag_a(at, 500);
    assert_true(feed(at, copy));
    release(at, 500, 300);
    press(at, 10, 10);
    assert_false(feed(at, copy));
}

static void a_finger_drags_beyond_the_window(void **state)
{
    desk *at = *state;
    assert_ok(octo_draggable_attach(at->manager, at->a, NULL));
    feed(at, finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f));
    assert_true(feed(at, finger_event(at, SDL_FINGERMOTION, 0, 1.73f, -0.15f)));
    assert_near(x_of(at, at->a), 9.84, 1e-4);
}

static void fingers_are_told_apart_by_device_and_id_together(void **state)
{
    desk *at = *state;
    const Sint64 ids[][2] = {{0, 0}, {1, 0}, {0, 1}, {INT64_MIN, INT64_MAX}, {(Sint64)1 << 32, 0}, {0, -1}};
    for (size_t step = 0; step < 2 * COUNT_OF(ids); step++) {
        const Sint64 *pair = ids[step % COUNT_OF(ids)];
        SDL_Event event = finger_event(at, step < COUNT_OF(ids) ? SDL_FINGERDOWN : SDL_FINGERUP, pair[1], 0.5f, 0.5f);
        event.tfinger.touchId = pair[0];
        feed(at, event);
    }
    assert_int_equal(at->counts[OCTO_EVENT_CANCEL], 0);
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], COUNT_OF(ids));
}

static void lifted_fingers_free_their_places(void **state)
{
    desk *at = *state;
    for (SDL_FingerID id = 0; id < 2000; id++) {
        tap(at, id, 0.5f, 0.5f);
    }
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 2000);
    assert_false(octo_manager_is_hovered(at->manager, at->a));
}

static void one_finger_too_many_is_refused_and_the_rest_go_on(void **state)
{
    desk *at = *state;
    for (SDL_FingerID id = 0; id < OCTO_SDL_MAX_FINGERS; id++) {
        feed(at, finger_event(at, SDL_FINGERDOWN, id, 0.5f, 0.5f));
    }
    const SDL_Event extra = finger_event(at, SDL_FINGERDOWN, OCTO_SDL_MAX_FINGERS, 0.5f, 0.5f);
    assert_status(octo_sdl_feed(at->sdl, &extra, NULL), OCTO_ERROR_TOO_MANY_POINTERS);
    for (SDL_FingerID id = 0; id <= OCTO_SDL_MAX_FINGERS; id++) {
        feed(at, finger_event(at, SDL_FINGERUP, id, 0.5f, 0.5f));
    }
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], OCTO_SDL_MAX_FINGERS);
}

static void a_finger_that_lands_twice_cancels_its_first_press(void **state)
{
    desk *at = *state;
    feed(at, finger_event(at, SDL_FINGERDOWN, 3, 0.5f, 0.5f));
    tap(at, 3, 0.75f, 0.5f);
    assert_true(at->latest[OCTO_EVENT_CANCEL].target == at->a);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->b);
    assert_false(octo_manager_is_pressed(at->manager, at->a));
}

static void lost_focus_and_the_background_free_stuck_fingers(void **state)
{
    desk *at = *state;
    const SDL_Event causes[] = {window_event(at, SDL_WINDOWEVENT_FOCUS_LOST), {.type = SDL_APP_WILLENTERBACKGROUND}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        feed(at, finger_event(at, SDL_FINGERDOWN, 1, 0.5f, 0.5f));
        feed(at, finger_event(at, SDL_FINGERDOWN, 2, 0.75f, 0.5f));
        feed(at, causes[i]);
        feed(at, finger_event(at, SDL_FINGERMOTION, 1, 0.5f, 0.5f));
        feed(at, finger_event(at, SDL_FINGERUP, 1, 0.5f, 0.5f));
        assert_int_equal(at->counts[OCTO_EVENT_CANCEL], 2 * (i + 1));
        assert_false(octo_manager_is_hovered(at->manager, at->a));
    }
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 0);
}

static void a_finger_on_another_window_is_not_heard(void **state)
{
    desk *at = *state;
    at->window_id = OTHER_WINDOW_ID;
    tap(at, 0, 0.5f, 0.5f);
    assert_log(at, "");
}

static void pressure_is_passed_on_within_its_range(void **state)
{
    desk *at = *state;
    SDL_Event event = finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f);
    event.tfinger.pressure = 0.25f;
    feed(at, event);
    assert_near(at->latest[OCTO_EVENT_DOWN].pressure, 0.25, 0);
    event.type = SDL_FINGERMOTION;
    event.tfinger.pressure = 1.5f;
    feed(at, event);
    assert_near(at->latest[OCTO_EVENT_MOVE].pressure, 1, 0);
}

static void a_finger_without_a_position_is_refused_and_its_press_goes_on(void **state)
{
    desk *at = *state;
    feed(at, finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f));
    const SDL_Event bad = finger_event(at, SDL_FINGERUP, 0, NAN, 0.5f);
    assert_status(octo_sdl_feed(at->sdl, &bad, NULL), OCTO_ERROR_NOT_FINITE);
    feed(at, finger_event(at, SDL_FINGERUP, 0, 0.5f, 0.5f));
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 1);
}

static void with_no_window_at_all_fingers_span_the_view(void **state)
{
    desk *at = *state;
    replace_adapter(at, NULL);
    tap(at, 0, 0.75f, 0.5f);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->b);
    click(at, 400, 300);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->a);

    assert_ok(octo_manager_remove_view(at->manager, 0));
    const SDL_Event lost = finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f);
    assert_status(octo_sdl_feed(at->sdl, &lost, NULL), OCTO_ERROR_UNKNOWN_VIEW);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(a_touch_and_its_mouse_copy_click_once),
        desk_test(a_click_and_its_finger_copy_click_once),
        desk_test(a_pen_clicks_once_with_or_without_its_mouse_copy),
        desk_test(the_mouse_copy_of_a_dragging_finger_does_not_turn_the_camera),
        desk_test(the_finger_copy_of_a_dragging_mouse_does_not_turn_the_camera),
        desk_test(a_finger_drags_beyond_the_window),
        desk_test(fingers_are_told_apart_by_device_and_id_together),
        desk_test(lifted_fingers_free_their_places),
        desk_test(one_finger_too_many_is_refused_and_the_rest_go_on),
        desk_test(a_finger_that_lands_twice_cancels_its_first_press),
        desk_test(lost_focus_and_the_background_free_stuck_fingers),
        desk_test(a_finger_on_another_window_is_not_heard),
        desk_test(pressure_is_passed_on_within_its_range),
        desk_test(a_finger_without_a_position_is_refused_and_its_press_goes_on),
        desk_test(with_no_window_at_all_fingers_span_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
