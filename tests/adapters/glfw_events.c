/* A real GLFW window, whose callbacks the tests call themselves. A few functions below replace GLFW's. */
#include "demos/screen.h"
#include "rig.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <octopick/glfw.h>
#include <string.h>

static struct {
    int size[2], density;
    float content_scale;
    uint64_t milliseconds;
    char cursors[2]; /* Only their addresses matter. */
    GLFWcursor *shown;
    int cursors_alive;
} machine;

#define STANDARD_CURSOR ((GLFWcursor *)&machine.cursors[0])
#define OWN_CURSOR ((GLFWcursor *)&machine.cursors[1])

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height)
{
    (void)window;
    *width = machine.size[0];
    *height = machine.size[1];
}

void glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height)
{
    (void)window;
    *width = machine.size[0] * machine.density;
    *height = machine.size[1] * machine.density;
}

void glfwGetWindowContentScale(GLFWwindow *window, float *xscale, float *yscale)
{
    (void)window;
    *xscale = *(yscale ? yscale : xscale) = machine.content_scale;
}

void glfwGetCursorPos(GLFWwindow *window, double *xpos, double *ypos)
{
    (void)window;
    *xpos = 600;
    *ypos = 300;
}

uint64_t glfwGetTimerValue(void)
{
    return machine.milliseconds * glfwGetTimerFrequency() / 1000;
}

GLFWcursor *glfwCreateStandardCursor(int shape)
{
    (void)shape;
    machine.cursors_alive++;
    return STANDARD_CURSOR;
}

void glfwDestroyCursor(GLFWcursor *cursor)
{
    machine.cursors_alive -= cursor != NULL;
}

void glfwSetCursor(GLFWwindow *window, GLFWcursor *cursor)
{
    (void)window;
    machine.shown = cursor;
}

static GLFWwindow *the_window;
static octo_glfw *adapter;
static heard events;
static char trail[64]; /* A letter for each call of the app's callbacks; a capital if the scene handled the event. */

/* Calls the window's present callback, as GLFW would. */
#define deliver(type, setter, ...)                                                                                     \
    do {                                                                                                               \
        const type callback = setter(the_window, NULL);                                                                \
        setter(the_window, callback);                                                                                  \
        callback(the_window, __VA_ARGS__);                                                                             \
    } while (0)
#define move(x, y) deliver(GLFWcursorposfun, glfwSetCursorPosCallback, x, y)
#define button(number, action, mods) deliver(GLFWmousebuttonfun, glfwSetMouseButtonCallback, number, action, mods)
#define key(name, action) deliver(GLFWkeyfun, glfwSetKeyCallback, GLFW_KEY_##name, 0, action, 0)
#define resize() deliver(GLFWframebuffersizefun, glfwSetFramebufferSizeCallback, 1, 1)

static void mark(char letter)
{
    trail[strlen(trail)] = (char)(octo_glfw_is_handled(adapter) ? letter - 'a' + 'A' : letter);
}

static void app_position(GLFWwindow *window, double x, double y)
{
    assert_true(glfwGetWindowUserPointer(window) == trail && x > y);
    mark('p');
}

static void app_button(GLFWwindow *window, int number, int action, int mods)
{
    assert_true(window == the_window && number >= 0 && mods == 0);
    mark(action == GLFW_PRESS ? 'd' : 'u');
}

static void app_flag(GLFWwindow *window, int flag)
{
    assert_true(window == the_window && !flag);
    mark('f');
}

static void app_key(GLFWwindow *window, int number, int scancode, int action, int mods)
{
    assert_true(window == the_window && number == GLFW_KEY_A && scancode == 0 && action == GLFW_PRESS && mods == 0);
    mark('k');
}

static void app_resize(GLFWwindow *window, int width, int height)
{
    assert_true(window == the_window && width == height);
    mark('r');
}

static void attach(rig *r, octo_glfw_desc desc)
{
    octo_glfw_destroy(adapter);
    desc.window = the_window;
    assert_ok(octo_glfw_create(r->manager, &desc, &adapter));
}

static void detach(void)
{
    octo_glfw_destroy(adapter);
    adapter = NULL;
}

static int open_window(void **state)
{
    machine.size[0] = 800;
    machine.size[1] = 600;
    machine.density = 1;
    machine.content_scale = 1;
    events = (heard){0};
    memset(trail, 0, sizeof trail);
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    the_window = glfwCreateWindow(800, 600, "test", NULL, NULL);
    glfwSetWindowUserPointer(the_window, trail);
    rig_setup(state);
    rig_on(*state, OCTO_NONE, TYPE(MOVE) | TYPE(DOWN), note, &events);
    attach(*state, (octo_glfw_desc){0});
    return 0;
}

static int close_window(void **state)
{
    detach();
    glfwTerminate();
    assert_int_equal(machine.cursors_alive, 0);
    return rig_teardown(state);
}

#define window_test(function) cmocka_unit_test_setup_teardown(function, open_window, close_window)

static void the_apps_callbacks_hear_every_event_and_are_restored(void **state)
{
    rig *r = *state;
    detach();
    glfwSetCursorPosCallback(the_window, app_position);
    glfwSetScrollCallback(the_window, app_position);
    glfwSetMouseButtonCallback(the_window, app_button);
    glfwSetCursorEnterCallback(the_window, app_flag);
    glfwSetWindowFocusCallback(the_window, app_flag);
    glfwSetKeyCallback(the_window, app_key);
    glfwSetFramebufferSizeCallback(the_window, app_resize);
    attach(r, (octo_glfw_desc){0});
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    move(400, 300);
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0);
    move(420, 300);
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_RELEASE, 0);
    button(GLFW_MOUSE_BUTTON_8, GLFW_PRESS, 0);
    deliver(GLFWscrollfun, glfwSetScrollCallback, 1, 0);
    deliver(GLFWcursorenterfun, glfwSetCursorEnterCallback, GLFW_FALSE);
    deliver(GLFWwindowfocusfun, glfwSetWindowFocusCallback, GLFW_FALSE);
    key(A, GLFW_PRESS);
    resize();
    assert_string_equal(trail, "pDPUdpffkr");

    detach();
    assert_true(glfwSetCursorPosCallback(the_window, NULL) == app_position);
    assert_true(glfwSetScrollCallback(the_window, NULL) == app_position);
    assert_true(glfwSetMouseButtonCallback(the_window, NULL) == app_button);
    assert_true(glfwSetCursorEnterCallback(the_window, NULL) == app_flag);
    assert_true(glfwSetWindowFocusCallback(the_window, NULL) == app_flag);
    assert_true(glfwSetKeyCallback(the_window, NULL) == app_key);
    assert_true(glfwSetFramebufferSizeCallback(the_window, NULL) == app_resize);
}

static GLFWcursorposfun below_gui;

static void gui_position(GLFWwindow *window, double x, double y)
{
    mark('g');
    below_gui(window, x, y);
}

static void an_adapter_can_be_replaced_under_a_gui_that_chains_to_it(void **state)
{
    below_gui = glfwSetCursorPosCallback(the_window, gui_position);
    move(400, 300);
    detach();
    move(401, 300);
    attach(*state, (octo_glfw_desc){0});
    move(402, 300);
    assert_string_equal(trail, "ggg");
    assert_int_equal(events.count, 2);
}

static void positions_and_thresholds_follow_the_screens_density(void **state)
{
    (void)state;
    octo_camera camera;
    move(200, 150);
    machine.density = 2; /* As on macOS. */
    machine.content_scale = 2;
    resize();
    move(200, 150);
    assert_true(events.last.x == 400 && events.last.y == 300);
    assert_ok(octo_glfw_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 1600 && camera.viewport.height == 1200 && camera.pixels_per_point == 2);

    machine.density = 1; /* As on Windows. */
    machine.content_scale = 1.5f;
    assert_ok(octo_glfw_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 800 && camera.pixels_per_point == 1.5f);
    machine.size[1] = 0;
    assert_ok(octo_glfw_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 0 && camera.pixels_per_point == 1);
}

static void a_press_is_where_the_last_motion_was_or_else_where_the_cursor_is(void **state)
{
    rig *r = *state;
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0);
    assert_true(events.last.target == r->b);
    move(400, 300);
    button(GLFW_MOUSE_BUTTON_RIGHT, GLFW_PRESS, 0);
    assert_true(events.last.x == 400 && events.last.button == OCTO_BUTTON_RIGHT);
}

static void an_entry_without_a_position_hovers_at_the_next_update(void **state)
{
    rig *r = *state;
    deliver(GLFWcursorenterfun, glfwSetCursorEnterCallback, GLFW_TRUE);
    assert_ok(octo_glfw_update(adapter));
    assert_log(r, "enter B\n");
    deliver(GLFWcursorenterfun, glfwSetCursorEnterCallback, GLFW_TRUE);
    move(400, 300);
    assert_ok(octo_glfw_update(adapter));
    assert_log(r, "leave B\nenter A\n");
}

static void double_clicks_are_timed_by_glfws_timer(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    const uint64_t times[] = {1000, 1510, 2000};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        machine.milliseconds = times[i];
        button(GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0);
        button(GLFW_MOUSE_BUTTON_LEFT, GLFW_RELEASE, 0);
        assert_log(r, i == 2 ? "double_click B\n" : "");
    }
}

static uint32_t modifiers_of_a_move(void)
{
    move(400, 300);
    return events.last.modifiers;
}

static void modifiers_follow_both_keys_and_never_stick(void **state)
{
    (void)state;
    key(LEFT_ALT, GLFW_PRESS);
    key(RIGHT_ALT, GLFW_PRESS);
    key(RIGHT_SUPER, GLFW_PRESS);
    key(LEFT_ALT, GLFW_RELEASE);
    assert_int_equal(modifiers_of_a_move(), OCTO_MODIFIER_ALT | OCTO_MODIFIER_SUPER);
    deliver(GLFWwindowfocusfun, glfwSetWindowFocusCallback, GLFW_FALSE);
    deliver(GLFWwindowfocusfun, glfwSetWindowFocusCallback, GLFW_TRUE);
    assert_int_equal(modifiers_of_a_move(), 0);
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, GLFW_MOD_SHIFT | GLFW_MOD_CAPS_LOCK);
    assert_int_equal(modifiers_of_a_move(), OCTO_MODIFIER_SHIFT);
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_RELEASE, GLFW_MOD_SHIFT);
    assert_int_equal(modifiers_of_a_move(), 0);
}

static GLFWcursor *cursor_at(double x)
{
    move(x, 300);
    assert_ok(octo_glfw_update(adapter));
    return machine.shown;
}

static void the_cursor_follows_hover_and_drag_and_is_put_back(void **state)
{
    rig *r = *state;
    assert_null(cursor_at(400));
    attach(r, (octo_glfw_desc){.changes_cursor = true, .drag_cursor = OWN_CURSOR});
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ptr_equal(cursor_at(400), STANDARD_CURSOR);
    assert_null(cursor_at(10));
    assert_ptr_equal(cursor_at(400), STANDARD_CURSOR);
    button(GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0);
    assert_ptr_equal(cursor_at(10), OWN_CURSOR);
    detach();
    assert_null(machine.shown);
}

static void destroy_everything(octo_event *event, void *user)
{
    detach();
    octo_manager_destroy(event->manager);
    ((rig *)user)->manager = NULL;
}

static void a_listener_may_destroy_the_adapter_and_its_manager(void **state)
{
    rig *r = *state;
    detach();
    glfwSetCursorPosCallback(the_window, app_position);
    attach(r, (octo_glfw_desc){0});
    rig_on(r, r->a, TYPE(ENTER), destroy_everything, r);
    move(400, 300);
    assert_null(r->manager);
    assert_string_equal(trail, "p");
}

static void a_callbacks_failure_is_reported_by_the_next_update(void **state)
{
    (void)state;
    move(NAN, 0);
    move(400, 300);
    assert_status(octo_glfw_update(adapter), OCTO_ERROR_NOT_FINITE);
    assert_ok(octo_glfw_update(adapter));
}

static void bad_arguments_and_no_memory_are_refused(void **state)
{
    rig *r = *state;
    allocation_counts counts = {.fail_at = 1};
    const octo_allocator allocator = counting_allocator(&counts);
    const octo_glfw_desc desc = {.window = the_window, .allocator = &allocator};
    octo_glfw *other = NULL;
    assert_status(octo_glfw_create(r->manager, &desc, &other), OCTO_ERROR_ALREADY_ATTACHED);
    detach();
    assert_status(octo_glfw_create(r->manager, &desc, &other), OCTO_ERROR_OUT_OF_MEMORY);
    assert_null(glfwSetCursorPosCallback(the_window, NULL));
    assert_status(octo_glfw_create(NULL, &desc, &other), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_glfw_create(r->manager, NULL, &other), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_glfw_create(r->manager, &(octo_glfw_desc){0}, &other), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_glfw_create(r->manager, &desc, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_glfw_update(NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_glfw_fit_camera(NULL, &(octo_camera){0}), OCTO_ERROR_NULL_ARGUMENT);
    assert_false(octo_glfw_is_handled(NULL));
    assert_null(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(the_apps_callbacks_hear_every_event_and_are_restored),
        window_test(an_adapter_can_be_replaced_under_a_gui_that_chains_to_it),
        window_test(positions_and_thresholds_follow_the_screens_density),
        window_test(a_press_is_where_the_last_motion_was_or_else_where_the_cursor_is),
        window_test(an_entry_without_a_position_hovers_at_the_next_update),
        window_test(double_clicks_are_timed_by_glfws_timer),
        window_test(modifiers_follow_both_keys_and_never_stick),
        window_test(the_cursor_follows_hover_and_drag_and_is_put_back),
        window_test(a_listener_may_destroy_the_adapter_and_its_manager),
        window_test(a_callbacks_failure_is_reported_by_the_next_update),
        window_test(bad_arguments_and_no_memory_are_refused),
    };
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
