/* Trackpads, dense screens, relative mode and cursors, which a test machine lacks. These functions replace SDL's. */
#include "desk.h"

enum { TOUCH_SCREEN = 1, MAC_TRACKPAD, X11_TOUCHPAD };

static struct {
    char cursors[SDL_NUM_SYSTEM_CURSORS]; /* Only their addresses matter. */
    SDL_Cursor *shown;
    int cursors_alive;
    int density;
    SDL_bool is_relative;
} machine;

static SDL_Cursor *cursor(SDL_SystemCursor shape)
{
    return (SDL_Cursor *)&machine.cursors[shape];
}

SDL_TouchDeviceType SDL_GetTouchDeviceType(SDL_TouchID touchID)
{
    switch (touchID) {
    case TOUCH_SCREEN:
        return SDL_TOUCH_DEVICE_DIRECT;
    case MAC_TRACKPAD:
        return SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE;
    default:
        return SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
    }
}

#if SDL_VERSION_ATLEAST(2, 26, 0)
void SDL_GetWindowSizeInPixels(SDL_Window *window, int *w, int *h)
#else
void SDL_GL_GetDrawableSize(SDL_Window *window, int *w, int *h)
#endif
{
    SDL_GetWindowSize(window, w, h);
    *w *= machine.density;
    *h *= machine.density;
}

SDL_bool SDL_GetRelativeMouseMode(void)
{
    return machine.is_relative;
}

SDL_Cursor *SDL_CreateSystemCursor(SDL_SystemCursor id)
{
    machine.cursors_alive++;
    return cursor(id);
}

void SDL_FreeCursor(SDL_Cursor *cursor)
{
    machine.cursors_alive -= cursor != NULL;
}

SDL_Cursor *SDL_GetDefaultCursor(void)
{
    return cursor(SDL_SYSTEM_CURSOR_ARROW);
}

SDL_Cursor *SDL_GetCursor(void)
{
    return machine.shown;
}

void SDL_SetCursor(SDL_Cursor *cursor)
{
    machine.shown = cursor;
}

static void trackpads_are_not_fingers_on_the_screen(void **state)
{
    desk *at = *state;
    const uint32_t types[] = {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP};
    at->window_id = 0;
    for (SDL_TouchID device = X11_TOUCHPAD; device >= TOUCH_SCREEN; device--) {
        assert_log(at, "");
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            SDL_Event event = finger_event(at, types[i], 0, 0.5f, 0.5f);
            event.tfinger.touchId = device;
            feed(at, event);
        }
    }
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 1);
}

static void a_dense_screens_pixels_are_asked_of_sdl(void **state)
{
    desk *at = *state;
    octo_camera camera;
    machine.density = 2;
    open_window(at);
    move(at, 300, 150);
    assert_log(at, "enter B\n");
    assert_ok(octo_sdl_fit_camera(at->sdl, &camera));
    assert_near(camera.viewport.width, 1600, 0);
    assert_near(camera.pixels_per_point, 2, 0);
}

static void relative_mode_is_asked_of_sdl(void **state)
{
    desk *at = *state;
    replace_adapter(at, NULL);
    machine.is_relative = SDL_TRUE;
    move(at, 799, 599);
    machine.is_relative = SDL_FALSE;
    assert_log(at, "enter A\n");
}

static SDL_Cursor *cursor_after_move(const desk *at, int x)
{
    move(at, x, 300);
    assert_ok(octo_sdl_update(at->sdl));
    return machine.shown;
}

static void the_cursor_shows_hover_and_drag_only_if_asked_to(void **state)
{
    desk *at = *state;
    machine.shown = cursor(SDL_SYSTEM_CURSOR_WAIT);
    replace_adapter(at, &(octo_sdl_desc){.changes_cursor = true});
    assert_ptr_equal(cursor_after_move(at, 10), cursor(SDL_SYSTEM_CURSOR_WAIT));
    drag_a(at, 420);
    assert_ptr_equal(cursor_after_move(at, 100), cursor(SDL_SYSTEM_CURSOR_SIZEALL));
    release(at, 100, 300);
    assert_ptr_equal(cursor_after_move(at, 100), cursor(SDL_SYSTEM_CURSOR_HAND));
    assert_ptr_equal(cursor_after_move(at, 400), cursor(SDL_SYSTEM_CURSOR_ARROW));
    assert_ptr_equal(cursor_after_move(at, 600), cursor(SDL_SYSTEM_CURSOR_HAND));
    assert_int_equal(machine.cursors_alive, 2);

    replace_adapter(at, NULL);
    assert_int_equal(machine.cursors_alive, 0);
    assert_ptr_equal(cursor_after_move(at, 600), cursor(SDL_SYSTEM_CURSOR_ARROW));
}

static void the_apps_own_cursors_are_shown_and_never_freed(void **state)
{
    desk *at = *state;
    const octo_sdl_desc desc = {.changes_cursor = true,
                                .hover_cursor = cursor(SDL_SYSTEM_CURSOR_IBEAM),
                                .drag_cursor = cursor(SDL_SYSTEM_CURSOR_NO),
                                .idle_cursor = cursor(SDL_SYSTEM_CURSOR_CROSSHAIR)};
    replace_adapter(at, &desc);
    drag_a(at, 420);
    assert_ptr_equal(cursor_after_move(at, 100), desc.drag_cursor);
    release(at, 100, 300);
    assert_ptr_equal(cursor_after_move(at, 100), desc.hover_cursor);
    assert_ptr_equal(cursor_after_move(at, 400), desc.idle_cursor);

    cursor_after_move(at, 600);
    machine.shown = cursor(SDL_SYSTEM_CURSOR_WAIT);
    assert_ptr_equal(cursor_after_move(at, 400), cursor(SDL_SYSTEM_CURSOR_WAIT));
    replace_adapter(at, NULL);
    assert_int_equal(machine.cursors_alive, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        video_test(trackpads_are_not_fingers_on_the_screen),
        video_test(a_dense_screens_pixels_are_asked_of_sdl),
        video_test(relative_mode_is_asked_of_sdl),
        video_test(the_cursor_shows_hover_and_drag_only_if_asked_to),
        video_test(the_apps_own_cursors_are_shown_and_never_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
