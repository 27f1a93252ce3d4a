/* Hand-made SDL3 events, for the devices that a test machine lacks. tests/sdl covers the code that SDL2 shares. */
#include "rig.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <octopick/sdl3.h>

enum { WINDOW_ID = 7, OTHER_WINDOW_ID = 8, PEN = 3 };

static octo_sdl3 *adapter;
static SDL_WindowID window_id; /* What the events below carry. */
static octo_event latest;
static float display_scale;

/* This replaces SDL's. */
float SDL_GetWindowDisplayScale(SDL_Window *window)
{
    (void)window;
    return display_scale;
}

static void remember(octo_event *event, void *unused)
{
    (void)unused;
    latest = *event;
}

static int attach(void **state)
{
    rig_setup(state);
    rig *r = *state;
    rig_log_only(r, TYPE(ENTER) | TYPE(LEAVE) | TYPE(DOWN) | TYPE(UP) | TYPE(CANCEL) | TYPE(CLICK));
    rig_on(r, OCTO_NONE, TYPE(MOVE) | TYPE(DOWN) | TYPE(WHEEL), remember, NULL);
    window_id = WINDOW_ID;
    display_scale = 1;
    assert_ok(octo_sdl3_create(r->manager, NULL, &adapter));
    assert_ok(octo_sdl3_set_window(adapter, &(octo_sdl3_window){.id = WINDOW_ID, .size = {800, 600}}));
    return 0;
}

static int detach(void **state)
{
    octo_sdl3_destroy(adapter);
    SDL_Quit();
    return rig_teardown(state);
}

#define adapter_test(function) cmocka_unit_test_setup_teardown(function, attach, detach)

static SDL_Window *open_window(rig *r, int width, int height)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("test", width, height, 0);
    assert_non_null(window);
    window_id = SDL_GetWindowID(window);
    octo_sdl3_destroy(adapter);
    assert_ok(octo_sdl3_create(r->manager, &(octo_sdl3_desc){.window = window}, &adapter));
    return window;
}

/* These return whether the scene handled the event. */
static bool feed(SDL_Event event)
{
    bool handled = true;
    assert_ok(octo_sdl3_feed(adapter, &event, &handled));
    return handled;
}

static bool motion(SDL_MouseID which, float x, float y)
{
    return feed((SDL_Event){.motion = {SDL_EVENT_MOUSE_MOTION, .windowID = window_id, .which = which, .x = x, .y = y}});
}

static bool left_button(SDL_EventType type, SDL_MouseID which, float x)
{
    return feed((SDL_Event){
        .button = {type, .windowID = window_id, .which = which, .button = SDL_BUTTON_LEFT, .x = x, .y = 300}});
}

static bool finger(SDL_EventType type, SDL_TouchID device, SDL_FingerID id, float x)
{
    return feed(
        (SDL_Event){.tfinger = {type, .touchID = device, .fingerID = id, .x = x, .y = 0.5f, .windowID = window_id}});
}

static SDL_Event pen_event(SDL_EventType type, SDL_PenID id, float x)
{
    return (SDL_Event){.pmotion = {type, .windowID = window_id, .which = id, .x = x, .y = 300}};
}

static bool pen(SDL_EventType type, float x)
{
    return feed(pen_event(type, PEN, x));
}

static void pen_axis(SDL_PenAxis axis, float value)
{
    feed((SDL_Event){.paxis = {SDL_EVENT_PEN_AXIS, .which = PEN, .x = 400, .y = 300, .axis = axis, .value = value}});
}

static void window_event(SDL_EventType type)
{
    feed((SDL_Event){.window = {type, .windowID = window_id}});
}

static void a_cancelled_finger_does_not_click_and_the_others_go_on(void **state)
{
    rig *r = *state;
    finger(SDL_EVENT_FINGER_DOWN, 1, 1, 0.5f);
    finger(SDL_EVENT_FINGER_DOWN, 2, 1, 0.75f);
    rig_forget(r);
    finger(SDL_EVENT_FINGER_CANCELED, 1, 1, NAN);
    finger(SDL_EVENT_FINGER_CANCELED, 1, 1, 0.5f);
    finger(SDL_EVENT_FINGER_UP, 1, 1, 0.5f);
    assert_log(r, "cancel A touch 1\nleave A touch 1\n");
    finger(SDL_EVENT_FINGER_MOTION, 2, 1, 0.751f);
    finger(SDL_EVENT_FINGER_UP, 2, 1, 0.75f);
    assert_log(r, "up B touch 2\nclick B touch 2\nleave B touch 2\n");
}

static void the_copies_of_a_finger_and_of_the_mouse_are_dropped(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    left_button(SDL_EVENT_MOUSE_BUTTON_DOWN, SDL_TOUCH_MOUSEID, 400);
    finger(SDL_EVENT_FINGER_DOWN, 1, 1, 0.5f);
    assert_true(motion(SDL_TOUCH_MOUSEID, 400, 300));
    feed((SDL_Event){.type = SDL_EVENT_WILL_ENTER_BACKGROUND});
    assert_log(r, "enter A touch 1\ndown A touch 1\ncancel A touch 1\nleave A touch 1\n");
    finger(SDL_EVENT_FINGER_DOWN, SDL_MOUSE_TOUCHID, 1, 0.5f);
    left_button(SDL_EVENT_MOUSE_BUTTON_DOWN, 0, 400);
    assert_true(finger(SDL_EVENT_FINGER_MOTION, SDL_MOUSE_TOUCHID, 1, 0.5f));
    assert_log(r, "enter A\ndown A\n");
}

static void a_pen_hovers_and_clicks_once_among_its_copies(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    pen(SDL_EVENT_PEN_PROXIMITY_IN, 0);
    assert_false(pen(SDL_EVENT_PEN_MOTION, 400));
    assert_false(motion(SDL_PEN_MOUSEID, 400, 300));
    assert_true(pen(SDL_EVENT_PEN_DOWN, 400));
    assert_true(left_button(SDL_EVENT_MOUSE_BUTTON_DOWN, SDL_PEN_MOUSEID, 400));
    assert_true(finger(SDL_EVENT_FINGER_DOWN, SDL_PEN_TOUCHID, 1, 0.5f));
    assert_true(motion(SDL_PEN_MOUSEID, 400, 300));
    pen(SDL_EVENT_PEN_UP, 400);
    left_button(SDL_EVENT_MOUSE_BUTTON_UP, SDL_PEN_MOUSEID, 400);
    finger(SDL_EVENT_FINGER_UP, SDL_PEN_TOUCHID, 1, 0.5f);
    pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
    pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
    assert_log(r, "enter A pen 3\ndown A pen 3\nup A pen 3\nclick A pen 3\nleave A pen 3\n");
}

static void a_pens_pressure_lasts_and_its_barrel_is_the_right_button(void **state)
{
    rig *r = *state;
    pen_axis(SDL_PEN_AXIS_PRESSURE, 0.25f);
    pen_axis(SDL_PEN_AXIS_XTILT, 0.75f);
    pen(SDL_EVENT_PEN_MOTION, 401);
    assert_true(latest.x == 401 && latest.pressure == 0.25f);
    pen_axis(SDL_PEN_AXIS_PRESSURE, 1.5f);
    assert_true(latest.pressure == 1);

    rig_log_only(r, TYPE(CLICK));
    for (unsigned i = 0; i < 12; i++) {
        const SDL_EventType type = i % 2 ? SDL_EVENT_PEN_BUTTON_UP : SDL_EVENT_PEN_BUTTON_DOWN;
        feed((SDL_Event){.pbutton = {type, .which = PEN, .x = 400, .y = 300, .button = (Uint8)(i / 2)}});
    }
    assert_log(r, "click A right pen 3\nclick A middle pen 3\nclick A back pen 3\nclick A forward pen 3\n");
}

static void a_pens_press_is_cancelled_when_it_or_the_focus_goes(void **state)
{
    rig *r = *state;
    for (int i = 0; i < 2; i++) {
        pen(SDL_EVENT_PEN_DOWN, 400);
        window_event(SDL_EVENT_WINDOW_MOUSE_LEAVE);
        assert_log(r, "enter A pen 3\ndown A pen 3\n");
        i == 0 ? window_event(SDL_EVENT_WINDOW_FOCUS_LOST) : (void)pen(SDL_EVENT_PEN_PROXIMITY_OUT, 0);
        pen(SDL_EVENT_PEN_UP, 400);
        assert_log(r, "cancel A pen 3\nleave A pen 3\n");
    }
}

static void a_pens_hover_ends_with_the_window(void **state)
{
    rig *r = *state;
    pen(SDL_EVENT_PEN_MOTION, 400);
    window_event(SDL_EVENT_WINDOW_MOUSE_LEAVE);
    pen(SDL_EVENT_PEN_MOTION, 600);
    window_id = OTHER_WINDOW_ID;
    window_event(SDL_EVENT_WINDOW_FOCUS_LOST);
    assert_log(r, "enter A pen 3\nleave A pen 3\nenter B pen 3\n");
    pen(SDL_EVENT_PEN_DOWN, 400);
    assert_log(r, "leave B pen 3\n");
}

static void a_pens_press_goes_on_over_another_window(void **state)
{
    SDL_SetWindowPosition(open_window(*state, 800, 600), 100, 0);
    pen(SDL_EVENT_PEN_DOWN, 400);
    SDL_Window *other = SDL_CreateWindow("other", 800, 600, 0);
    SDL_SetWindowPosition(other, 300, 0);
    window_id = SDL_GetWindowID(other);
    pen(SDL_EVENT_PEN_MOTION, 210);
    assert_near(latest.x, 410, 0);
}

static void a_ninth_pen_and_bad_numbers_are_refused(void **state)
{
    rig *r = *state;
    for (SDL_PenID id = 1; id <= 9; id++) {
        const SDL_Event event = pen_event(SDL_EVENT_PEN_MOTION, id, 10);
        assert_status(octo_sdl3_feed(adapter, &event, NULL), id <= 8 ? OCTO_OK : OCTO_ERROR_TOO_MANY_POINTERS);
    }
    motion(0, 400, 300);
    const SDL_Event bad[] = {pen_event(SDL_EVENT_PEN_DOWN, 1, NAN),
                             {.motion = {SDL_EVENT_MOUSE_MOTION, .x = INFINITY}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_status(octo_sdl3_feed(adapter, &bad[i], NULL), OCTO_ERROR_NOT_FINITE);
    }
    feed((SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .y = 1}});
    assert_true(latest.type == OCTO_EVENT_WHEEL && latest.target == r->a);
}

static void fractions_of_a_point_and_of_a_notch_are_kept(void **state)
{
    (void)state;
    assert_ok(octo_sdl3_set_window(adapter, &(octo_sdl3_window){.size = {400, 300}, .drawable_size = {800, 600}}));
    feed((SDL_Event){.wheel = {SDL_EVENT_MOUSE_WHEEL, .x = -0.25f, .y = 0.5f, .mouse_x = 200.25f, .mouse_y = 150}});
    assert_true(latest.x == 400.5f && latest.y == 300 && latest.wheel[0] == -0.25f && latest.wheel[1] == 0.5f);
    pen(SDL_EVENT_PEN_MOTION, 100);
    assert_true(latest.x == 200 && latest.y == 600);
}

static void double_clicks_are_timed_in_nanoseconds(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    for (Uint64 i = 0; i < 6; i++) {
        SDL_Event event = pen_event(i % 2 ? SDL_EVENT_PEN_UP : SDL_EVENT_PEN_DOWN, PEN, 400);
        event.common.timestamp = SDL_MS_TO_NS(((const Uint64[]){1000, 1510, 2000})[i / 2]);
        feed(event);
        assert_log(r, i == 5 ? "double_click A pen 3\n" : "");
    }
}

static void the_display_scale_sets_the_pixels_in_a_point(void **state)
{
    open_window(*state, 800, 600);
    display_scale = 1.5f;
    octo_camera camera;
    assert_ok(octo_sdl3_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 800 && camera.viewport.height == 600 && camera.pixels_per_point == 1.5f);
}

static void every_pointer_lands_where_sdl_draws_in_each_logical_presentation(void **state)
{
    SDL_Renderer *renderer = SDL_CreateRenderer(open_window(*state, 1000, 600), SDL_SOFTWARE_RENDERER);
    for (int mode = SDL_LOGICAL_PRESENTATION_DISABLED; mode <= SDL_LOGICAL_PRESENTATION_INTEGER_SCALE; mode++) {
        assert_true(SDL_SetRenderLogicalPresentation(renderer, 320, 240, (SDL_RendererLogicalPresentation)mode));
        float expected[3] = {0};
        assert_true(SDL_RenderCoordinatesFromWindow(renderer, 250, 300, &expected[0], &expected[1]));
        motion(0, 250, 300);
        assert_vec3_near(VEC3(latest.x, latest.y, 0), expected, 1e-3);
        pen(SDL_EVENT_PEN_MOTION, 250);
        assert_vec3_near(VEC3(latest.x, latest.y, 0), expected, 1e-3);
        finger(SDL_EVENT_FINGER_DOWN, 1, 1, 0.25f);
        assert_vec3_near(VEC3(latest.x, latest.y, 0), expected, 1e-3);
        assert_int_equal(latest.kind, OCTO_POINTER_TOUCH);
    }
    octo_camera camera;
    assert_ok(octo_sdl3_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 320 && camera.viewport.height == 240 && camera.pixels_per_point == 0.5f);
}

static void bad_arguments_and_no_memory_are_refused(void **state)
{
    rig *r = *state;
    allocation_counts counts = {.fail_at = 1};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_sdl3 *other = NULL;
    assert_status(octo_sdl3_create(r->manager, &(octo_sdl3_desc){.allocator = &allocator}, &other),
                  OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_sdl3_create(NULL, NULL, &other), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl3_create(r->manager, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl3_feed(adapter, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl3_update(NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl3_set_window(adapter, &(octo_sdl3_window){.size = {1, 0}}), OCTO_ERROR_OUT_OF_RANGE);
    octo_sdl3_destroy(other);

    octo_camera camera;
    assert_ok(octo_sdl3_set_window(adapter, NULL));
    assert_ok(octo_sdl3_fit_camera(adapter, &camera));
    assert_true(camera.viewport.width == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        adapter_test(a_cancelled_finger_does_not_click_and_the_others_go_on),
        adapter_test(the_copies_of_a_finger_and_of_the_mouse_are_dropped),
        adapter_test(a_pen_hovers_and_clicks_once_among_its_copies),
        adapter_test(a_pens_pressure_lasts_and_its_barrel_is_the_right_button),
        adapter_test(a_pens_press_is_cancelled_when_it_or_the_focus_goes),
        adapter_test(a_pens_hover_ends_with_the_window),
        adapter_test(a_pens_press_goes_on_over_another_window),
        adapter_test(a_ninth_pen_and_bad_numbers_are_refused),
        adapter_test(fractions_of_a_point_and_of_a_notch_are_kept),
        adapter_test(double_clicks_are_timed_in_nanoseconds),
        adapter_test(the_display_scale_sets_the_pixels_in_a_point),
        adapter_test(every_pointer_lands_where_sdl_draws_in_each_logical_presentation),
        adapter_test(bad_arguments_and_no_memory_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
