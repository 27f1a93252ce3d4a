/* What a real X pointer and keyboard become, which is the same through every window library. */
#include "demos/screen.h"
#include "rig.h"
#include "windows.h"

#include <stdio.h>
#include <string.h>

#define ON_A CENTRE_X, CENTRE_Y
#define ON_B CENTRE_X + 200, CENTRE_Y
#define xdotool(...) (void)process_run(ARGUMENTS("xdotool", __VA_ARGS__), 0)

enum { SMALL_SIDE = 80, MOST_PUMPS = PATIENCE_MILLISECONDS / 5 };

static octo_event latest;

static void remember(octo_event *event, void *unused)
{
    (void)unused;
    latest = *event;
}

#define pump_until(condition)                                                                                          \
    for (int pumps = 0; !(condition); pumps++) {                                                                       \
        assert_true(pumps < MOST_PUMPS);                                                                               \
        windows_pump();                                                                                                \
    }

static void await_log(rig *r, const char *expected)
{
    char text[512] = "";
    for (int pumps = 0; pumps < MOST_PUMPS && strlen(text) < strlen(expected); pumps++) {
        windows_pump();
        (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s", octo_event_log_take(r->log));
    }
    assert_string_equal(text, expected);
}

/* A world unit is 100 pixels. */
static void show(rig *r, uint32_t window, float x)
{
    octo_view view = {.window = window};
    windows_fit_camera(window, &view.camera);
    const float right = view.camera.viewport.width / 200;
    const float top = view.camera.viewport.height / 200;
    assert_ok(octo_camera_look_at(&view.camera, VEC3(x, 0, 10), VEC3(x, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_camera_orthographic(&view.camera, &(octo_view_volume){-right, right, -top, top, 0.1f, 100}));
    assert_ok(octo_manager_set_view(r->manager, window, &view));
}

/* Window 0 has the focus and shows both cubes, with the pointer on A. Window 1, in the screen's corner, shows B. */
static int open_windows(void **state)
{
    rig_setup(state);
    rig *r = *state;
    rig_log_only(r, TYPE(ENTER) | TYPE(LEAVE) | TYPE(DOWN) | TYPE(UP) | TYPE(CANCEL) | TYPE(CLICK) | TYPE(DRAG_END));
    rig_on(r, OCTO_NONE, TYPE(MOVE) | TYPE(DOWN) | TYPE(WHEEL), remember, NULL);
    move_to(-10, CENTRE_Y);
    windows_open(1, SMALL_SIDE, SMALL_SIDE, r->manager);
    screen_place("window 1", -100, -100);
    windows_open(0, WINDOW_WIDTH, WINDOW_HEIGHT, r->manager);
    screen_place("window 0", 0, 0);
    show(r, 0, 0);
    show(r, 1, 2);
    move_to(ON_A);
    pump_until(rig_mouse_info(r).hovered == r->a && rig_mouse_info(r).x == CENTRE_X);
    rig_forget(r);
    return 0;
}

static int close_windows(void **state)
{
    xdotool("mouseup", "1");
    windows_close();
    return rig_teardown(state);
}

#define window_test(function) cmocka_unit_test_setup_teardown(function, open_windows, close_windows)

static void buttons_wheel_and_modifiers_have_their_names(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK));
    xdotool("click", "1", "click", "2", "click", "3", "click", "8", "click", "9");
    await_log(r, "click A\nclick A middle\nclick A right\nclick A back\nclick A forward\n");

    rig_log_only(r, TYPE(WHEEL));
    xdotool("keydown", "ctrl", "click", "4", "keyup", "ctrl");
    await_log(r, "wheel A\n");
    assert_true(latest.wheel[0] == 0 && latest.wheel[1] == 1);
    assert_int_equal(latest.modifiers, OCTO_MODIFIER_CONTROL);
    xdotool("keydown", "shift", "click", "7", "keyup", "shift");
    await_log(r, "wheel A\n");
    assert_true(latest.wheel[0] == 1 && latest.wheel[1] == 0);
    assert_int_equal(latest.modifiers, OCTO_MODIFIER_SHIFT);
}

static void hover_ends_with_the_window_and_a_drag_goes_on_beyond_it(void **state)
{
    rig *r = *state;
    move_to(CENTRE_X, -50);
    await_log(r, "leave A\n");
    pump_until(!rig_mouse_info(r).is_active);

    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    move_to(ON_A);
    await_log(r, "enter A\n"); /* SDL 3.4 loses the release of a press that comes in one batch with the entry. */
    press_at(ON_A);
    await_log(r, "down A\n");
    move_to(CENTRE_X, WINDOW_HEIGHT + 50);
    release();
    await_log(r, "up A\ndrag_end A\nleave A\n");
    assert_position(r, r->a, 0, -2.5f, 0);
}

static void losing_the_focus_cancels_a_press_and_each_window_has_its_own_mouse(void **state)
{
    rig *r = *state;
    press_at(ON_A);
    await_log(r, "down A\n");
    xdotool("search", "--name", "window 1", "windowfocus");
    await_log(r, "cancel A\nleave A\n");
    rig_log_only(r, TYPE(UP) | TYPE(CLICK));
    release();
    click_at(-100 + SMALL_SIDE / 2, -100 + SMALL_SIDE / 2);
    await_log(r, "up B mouse 1\nclick B mouse 1\n");
}

static void a_locked_pointer_aims_at_the_centre(void **state)
{
    rig *r = *state;
    move_to(ON_B);
    await_log(r, "leave A\nenter B\n");
    windows_set_relative(0);
    await_log(r, "leave B\nenter A\n");
    xdotool("mousemove_relative", "150", "0", "click", "1");
    await_log(r, "down A\nup A\nclick A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(buttons_wheel_and_modifiers_have_their_names),
        window_test(hover_ends_with_the_window_and_a_drag_goes_on_beyond_it),
        window_test(losing_the_focus_cancels_a_press_and_each_window_has_its_own_mouse),
        window_test(a_locked_pointer_aims_at_the_centre),
    };
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
