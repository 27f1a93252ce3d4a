/* Real windows and renderers, with events that pass through SDL's queue. */
#include "desk.h"

/* SDL's event watches, a renderer's among them, see what is pushed. */
static void push(const desk *at, SDL_Event event)
{
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    assert_int_equal(SDL_PushEvent(&event), 1);
    assert_int_equal(SDL_PeepEvents(&event, 1, SDL_GETEVENT, event.type, event.type), 1);
    feed(at, event);
}

static void the_windows_size_is_followed_through_a_resize(void **state)
{
    desk *at = *state;
    SDL_Window *window = open_window(at);
    tap(at, 0, 0.75f, 0.5f);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->b);
    SDL_SetWindowSize(window, 1600, 600);
    tap(at, 0, 0.25f, 0.5f);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->a);
}

static void with_no_window_given_the_one_that_events_name_is_used(void **state)
{
    desk *at = *state;
    SDL_SetWindowSize(open_window(at), 1600, 600);
    replace_adapter(at, NULL);
    tap(at, 0, 0.25f, 0.5f);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->a);
}

static void a_logical_size_puts_mouse_wheel_and_finger_in_the_same_pixels(void **state)
{
    desk *at = *state;
    SDL_Window *window = open_window(at);
    SDL_SetWindowSize(window, 600, 300);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    assert_int_equal(SDL_RenderSetLogicalSize(renderer, 800, 600), 0);

    /* The picture is 400 points wide, between bars of 100. */
    push(at, motion_event(at, 50, 150));
    assert_near(at->latest[OCTO_EVENT_MOVE].x, -100, 0);
    push(at, motion_event(at, 400, 150));
    assert_vec3_near(at->latest[OCTO_EVENT_MOVE].hit.point, VEC3(2, 0, 0.5f), 1e-4);
    SDL_Event wheel = wheel_event(at, 0, 1);
#if SDL_VERSION_ATLEAST(2, 26, 0)
    wheel.wheel.mouseX = 400;
    wheel.wheel.mouseY = 150;
#endif
    push(at, wheel);
    assert_vec3_near(at->latest[OCTO_EVENT_WHEEL].hit.point, VEC3(2, 0, 0.5f), 1e-4);
    push(at, finger_event(at, SDL_FINGERDOWN, 0, 400.0f / 600, 0.5f));
    assert_vec3_near(at->latest[OCTO_EVENT_DOWN].hit.point, VEC3(2, 0, 0.5f), 0.03);
    SDL_DestroyRenderer(renderer);
}

static void a_finger_lands_on_the_mouses_pixel_between_any_bars(void **state)
{
    desk *at = *state;
    const struct {
        int width, height;
        SDL_bool has_integer_scale;
    } cases[] = {{1920, 1080, SDL_FALSE}, {600, 900, SDL_FALSE}, {1000, 760, SDL_TRUE}, {800, 600, SDL_FALSE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SDL_Window *window = open_window(at);
        SDL_SetWindowSize(window, cases[i].width, cases[i].height);
        SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
        assert_int_equal(SDL_RenderSetLogicalSize(renderer, 800, 600), 0);
        assert_int_equal(SDL_RenderSetIntegerScale(renderer, cases[i].has_integer_scale), 0);
        push(at, motion_event(at, cases[i].width / 5, cases[i].height * 3 / 10));
        const octo_event mouse = at->latest[OCTO_EVENT_MOVE];
        push(at, finger_event(at, SDL_FINGERDOWN, 0, 0.2f, 0.3f));
        assert_near(at->latest[OCTO_EVENT_DOWN].x, mouse.x, 1.5);
        assert_near(at->latest[OCTO_EVENT_DOWN].y, mouse.y, 1.5);
        push(at, finger_event(at, SDL_FINGERUP, 0, 0.2f, 0.3f));
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
    }
}

static void a_drag_goes_on_in_the_coordinates_of_the_window_with_the_keyboard(void **state)
{
    desk *at = *state;
    open_window(at);
    drag_a(at, 450);
    at->window_id = SDL_GetWindowID(SDL_CreateWindow("keyboard", 100, 20, 200, 200, 0));
    assert_true(move(at, 1400, 330));
    assert_near(x_of(at, at->a), 1, 1e-4);
    assert_true(release(at, 1200, 330));
    assert_log(at, "up A\ndrag_end A\n");
    assert_near(at->latest[OCTO_EVENT_UP].x, 300, 0);
    assert_near(at->latest[OCTO_EVENT_UP].y, 300, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        video_test(the_windows_size_is_followed_through_a_resize),
        video_test(with_no_window_given_the_one_that_events_name_is_used),
        video_test(a_logical_size_puts_mouse_wheel_and_finger_in_the_same_pixels),
        video_test(a_finger_lands_on_the_mouses_pixel_between_any_bars),
        video_test(a_drag_goes_on_in_the_coordinates_of_the_window_with_the_keyboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
