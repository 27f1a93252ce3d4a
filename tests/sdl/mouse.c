/* The mouse, from hand-made events. SDL is never initialised. */
#include "desk.h"

#include <math.h>

static void a_click_reaches_the_object_under_it(void **state)
{
    desk *at = *state;
    assert_false(move(at, 400, 300));
    assert_false(press(at, 400, 300));
    assert_false(release(at, 400, 300));
    assert_log(at, "enter A\ndown A\nup A\nclick A\n");
    assert_int_equal(SDL_WasInit(0), 0);
}

static void each_of_five_buttons_has_its_name_and_others_are_ignored(void **state)
{
    desk *at = *state;
    const octo_button expected[] = {OCTO_BUTTON_LEFT, OCTO_BUTTON_MIDDLE, OCTO_BUTTON_RIGHT, OCTO_BUTTON_BACK,
                                    OCTO_BUTTON_FORWARD};
    for (int number = 0; number <= UINT8_MAX; number++) {
        SDL_Event event = button_event(at, SDL_MOUSEBUTTONDOWN, 400, 300);
        event.button.button = (Uint8)number;
        feed(at, event);
        event.type = SDL_MOUSEBUTTONUP;
        feed(at, event);
        if (number >= 1 && number <= 5) {
            assert_int_equal(at->latest[OCTO_EVENT_CLICK].button, expected[number - 1]);
        }
    }
    assert_int_equal(at->counts[OCTO_EVENT_DOWN], 5);
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 5);
}

static void hover_ends_for_good_when_the_mouse_leaves_the_window(void **state)
{
    desk *at = *state;
    stage_cube(at->scene, "Edge", 3.8f, 0, 0);
    move(at, 795, 300);
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    for (int frame = 0; frame < 10; frame++) {
        assert_ok(octo_manager_update(at->manager, 0.016f));
        assert_ok(octo_sdl_update(at->sdl));
    }
    assert_log(at, "enter Edge\nleave Edge\n");
}

static void a_captured_drag_ends_unclamped_outside_the_window(void **state)
{
    desk *at = *state;
    drag_a(at, 900);
    assert_true(release(at, 900, 300));
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    assert_log(at, "up A\ndrag_end A\nleave A\n");
    assert_near(x_of(at, at->a), 5, 1e-4);
}

static void an_uncaptured_release_outside_ends_the_drag_and_hovers_nothing(void **state)
{
    desk *at = *state;
    drag_a(at, 799);
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    at->window_id = 0;
    assert_true(release(at, 799, 300));
    assert_log(at, "up A\ndrag_end A\nleave A\n");

    at->window_id = WINDOW_ID;
    feed(at, window_event(at, SDL_WINDOWEVENT_ENTER));
    move(at, 799, 300);
    move(at, 799, 330);
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    assert_log(at, "");

    move(at, 799, 300);
    assert_log(at, "enter A\n");
}

static void a_true_return_after_a_release_outside_hovers_at_once(void **state)
{
    desk *at = *state;
    drag_a(at, 799);
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    release(at, 799, 300);
    move(at, 790, 300);
    assert_log(at, "up A\ndrag_end A\nleave A\nenter A\n");
}

static void lost_focus_cancels_a_drag_once_and_the_late_up_clicks_nothing(void **state)
{
    desk *at = *state;
    drag_a(at, 900);
    feed(at, window_event(at, SDL_WINDOWEVENT_FOCUS_LOST));
    assert_log(at, "cancel A\ndrag_end A cancelled\nleave A\n");

    SDL_Event stale = motion_event(at, 600, 300);
    stale.motion.state = SDL_BUTTON_LMASK;
    assert_false(feed(at, stale));
    assert_false(release(at, 600, 300));
    assert_log(at, "enter B\n");
    assert_near(x_of(at, at->a), 0, 0);
}

static void another_windows_focus_and_leave_change_nothing(void **state)
{
    desk *at = *state;
    drag_a(at, 500);
    at->window_id = OTHER_WINDOW_ID;
    feed(at, window_event(at, SDL_WINDOWEVENT_FOCUS_LOST));
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    assert_log(at, "");
    assert_true(octo_manager_is_dragged(at->manager, at->a));
}

static void another_windows_mouse_is_not_heard(void **state)
{
    desk *at = *state;
    at->window_id = OTHER_WINDOW_ID;
    assert_false(move(at, 400, 300));
    click(at, 400, 300);
    feed(at, wheel_event(at, 0, 1));
    assert_log(at, "");
    assert_int_equal(at->counts[OCTO_EVENT_WHEEL], 0);
}

static void the_up_of_a_held_button_counts_whichever_window_it_names(void **state)
{
    desk *at = *state;
    drag_a(at, 500);
    at->window_id = OTHER_WINDOW_ID;
    assert_true(move(at, 30, 30));
    assert_true(release(at, 30, 30));
    assert_log(at, "up A\ndrag_end A\n");
    assert_near(x_of(at, at->a), 1, 1e-4);
}

static void relative_mode_picks_at_the_centre_of_the_viewport(void **state)
{
    desk *at = *state;
    move(at, 600, 300);
    assert_log(at, "enter B\n");
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {800, 600}, .is_relative = true}));
    SDL_Event turn = motion_event(at, 650, 300);
    turn.motion.xrel = 50;
    feed(at, turn);
    click(at, 650, 300);
    assert_log(at, "leave B\nenter A\ndown A\nup A\nclick A\n");
}

static void update_follows_relative_mode_without_an_event(void **state)
{
    desk *at = *state;
    move(at, 600, 300);
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.is_relative = true}));
    assert_ok(octo_sdl_update(at->sdl));
    assert_ok(octo_sdl_update(at->sdl));
    assert_log(at, "enter B\nleave B\nenter A\n");
    assert_int_equal(at->counts[OCTO_EVENT_MOVE], 2);

    octo_camera camera = stage_orthographic();
    camera.viewport = (octo_rect){400, 0, 400, 300};
    assert_ok(octo_manager_set_camera(at->manager, &camera));
    assert_ok(octo_sdl_update(at->sdl));
    assert_near(at->latest[OCTO_EVENT_MOVE].x, 600, 0);
    assert_near(at->latest[OCTO_EVENT_MOVE].y, 150, 0);

    assert_ok(octo_sdl_set_window(at->sdl, NULL));
    assert_ok(octo_sdl_update(at->sdl));
    assert_log(at, "leave A\n");
}

static void relative_mode_without_a_view_picks_nothing(void **state)
{
    desk *at = *state;
    assert_ok(octo_manager_remove_view(at->manager, 0));
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.is_relative = true}));
    assert_ok(octo_sdl_update(at->sdl));
    move(at, 400, 300);
    assert_log(at, "");
}

static void the_wheel_gives_precise_deltas_as_the_user_set_them(void **state)
{
    desk *at = *state;
    const octo_event *wheel = &at->latest[OCTO_EVENT_WHEEL];
    move(at, 400, 300);
    SDL_Event event = wheel_event(at, 0, 0);
    event.wheel.preciseX = -0.5f;
    event.wheel.preciseY = 0.25f;
    event.wheel.direction = SDL_MOUSEWHEEL_FLIPPED;
    assert_false(feed(at, event));
    assert_true(wheel->target == at->a);
    assert_near(wheel->wheel[0], -0.5, 0);
    assert_near(wheel->wheel[1], 0.25, 0);

    feed(at, wheel_event(at, 2, -3));
    assert_near(wheel->wheel[0], 2, 0);
    assert_near(wheel->wheel[1], -3, 0);

    event.wheel.preciseY = NAN;
    assert_status(octo_sdl_feed(at->sdl, &event, NULL), OCTO_ERROR_NOT_FINITE);
    assert_int_equal(at->counts[OCTO_EVENT_WHEEL], 2);
}

static void claim(octo_event *event, void *user)
{
    (void)user;
    octo_event_claim(event);
}

static void a_claimed_wheel_is_handled(void **state)
{
    desk *at = *state;
    assert_ok(octo_manager_on(at->manager, at->b, OCTO_EVENT_WHEEL, claim, NULL));
    move(at, 600, 300);
    assert_true(feed(at, wheel_event(at, 0, 1)));
}

#if SDL_VERSION_ATLEAST(2, 26, 0)
static void the_wheel_uses_its_own_position_unless_there_is_a_logical_size(void **state)
{
    desk *at = *state;
    SDL_Event event = wheel_event(at, 0, 1);
    event.wheel.mouseX = 600;
    event.wheel.mouseY = 300;
    feed(at, event);
    assert_true(at->latest[OCTO_EVENT_WHEEL].target == at->b);

    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {1200, 900}, .logical_size = {800, 600}}));
    move(at, 400, 300);
    event.wheel.mouseY = 450;
    feed(at, event);
    assert_true(at->latest[OCTO_EVENT_WHEEL].target == at->a);
}
#endif

static void an_up_that_no_renderer_rewrote_stays_where_the_mouse_left(void **state)
{
    desk *at = *state;
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {1600, 1200}, .logical_size = {800, 600}}));
    drag_a(at, 799);
    feed(at, window_event(at, SDL_WINDOWEVENT_LEAVE));
    at->window_id = 0;
    release(at, 1599, 600);
    assert_near(x_of(at, at->a), 3.99, 1e-4);
}

static void double_clicks_are_counted_for_each_object_and_not_by_sdl(void **state)
{
    desk *at = *state;
    stage_cube(at->scene, "C", 1, 0, 0);
    click(at, 449, 300);
    SDL_Event event = button_event(at, SDL_MOUSEBUTTONDOWN, 451, 300);
    event.button.clicks = 2;
    feed(at, event);
    event.type = SDL_MOUSEBUTTONUP;
    feed(at, event);
    assert_int_equal(at->counts[OCTO_EVENT_DOUBLE_CLICK], 0);
    click(at, 451, 300);
    assert_int_equal(at->counts[OCTO_EVENT_DOUBLE_CLICK], 1);
}

static bool is_double_click(desk *at, uint32_t first, uint32_t second)
{
    const size_t before = at->counts[OCTO_EVENT_DOUBLE_CLICK];
    at->timestamp = first;
    click(at, 600, 300);
    click(at, 400, 300);
    at->timestamp = second;
    click(at, 400, 300);
    return at->counts[OCTO_EVENT_DOUBLE_CLICK] > before;
}

static void time_runs_on_when_timestamps_wrap(void **state)
{
    desk *at = *state;
    assert_true(is_double_click(at, UINT32_MAX - 100, 0));
    assert_false(is_double_click(at, 1000, 1600));
    assert_false(is_double_click(at, UINT32_MAX - 100000, 600));
    assert_true(is_double_click(at, 3000000000u, 3000000400u));
}

static void a_timestamp_slightly_out_of_order_is_no_leap_in_time(void **state)
{
    assert_true(is_double_click(*state, 5000, 4999));
}

static void events_without_timestamps_follow_the_managers_clock(void **state)
{
    desk *at = *state;
    click(at, 400, 300);
    assert_ok(octo_manager_update(at->manager, 1));
    click(at, 400, 300);
    assert_int_equal(at->counts[OCTO_EVENT_DOUBLE_CLICK], 0);
}

static void modifiers_are_those_of_the_events_moment(void **state)
{
    desk *at = *state;
    const octo_event *clicked = &at->latest[OCTO_EVENT_CLICK];
    SDL_SetModState(KMOD_LALT | KMOD_RGUI | KMOD_CAPS);
    click(at, 400, 300);
    assert_int_equal(clicked->modifiers, OCTO_MODIFIER_ALT | OCTO_MODIFIER_SUPER);

    SDL_SetModState(KMOD_NONE);
    assert_false(feed(at, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.mod = KMOD_RSHIFT | KMOD_LCTRL}}));
    click(at, 400, 300);
    assert_int_equal(clicked->modifiers, OCTO_MODIFIER_SHIFT | OCTO_MODIFIER_CONTROL);
    feed(at, (SDL_Event){.key = {.type = SDL_KEYUP}});
    click(at, 400, 300);
    assert_int_equal(clicked->modifiers, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(a_click_reaches_the_object_under_it),
        desk_test(each_of_five_buttons_has_its_name_and_others_are_ignored),
        desk_test(hover_ends_for_good_when_the_mouse_leaves_the_window),
        desk_test(a_captured_drag_ends_unclamped_outside_the_window),
        desk_test(an_uncaptured_release_outside_ends_the_drag_and_hovers_nothing),
        desk_test(a_true_return_after_a_release_outside_hovers_at_once),
        desk_test(lost_focus_cancels_a_drag_once_and_the_late_up_clicks_nothing),
        desk_test(another_windows_focus_and_leave_change_nothing),
        desk_test(another_windows_mouse_is_not_heard),
        desk_test(the_up_of_a_held_button_counts_whichever_window_it_names),
        desk_test(relative_mode_picks_at_the_centre_of_the_viewport),
        desk_test(update_follows_relative_mode_without_an_event),
        desk_test(relative_mode_without_a_view_picks_nothing),
        desk_test(the_wheel_gives_precise_deltas_as_the_user_set_them),
        desk_test(a_claimed_wheel_is_handled),
#if SDL_VERSION_ATLEAST(2, 26, 0)
        desk_test(the_wheel_uses_its_own_position_unless_there_is_a_logical_size),
#endif
        desk_test(an_up_that_no_renderer_rewrote_stays_where_the_mouse_left),
        desk_test(double_clicks_are_counted_for_each_object_and_not_by_sdl),
        desk_test(time_runs_on_when_timestamps_wrap),
        desk_test(a_timestamp_slightly_out_of_order_is_no_leap_in_time),
        desk_test(events_without_timestamps_follow_the_managers_clock),
        desk_test(modifiers_are_those_of_the_events_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
