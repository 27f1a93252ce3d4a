#include "windows.h"

#include <SDL3/SDL.h>
#include <octopick/sdl3.h>

static SDL_Window *windows[2];
static octo_sdl3 *adapters[2];

void windows_open(size_t number, int width, int height, octo_manager *manager)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    windows[number] = SDL_CreateWindow(number == 0 ? "window 0" : "window 1", width, height, 0);
    assert_non_null(windows[number]);
    const octo_sdl3_desc desc = {.window = windows[number], .view_window = (uint32_t)number, .changes_cursor = true};
    assert_ok(octo_sdl3_create(manager, &desc, &adapters[number]));
}

void windows_fit_camera(size_t number, octo_camera *camera)
{
    assert_ok(octo_sdl3_fit_camera(adapters[number], camera));
}

void windows_set_relative(size_t number)
{
    assert_true(SDL_SetWindowRelativeMouseMode(windows[number], true));
}

void windows_pump(void)
{
    SDL_Event event = {0};
    do {
        for (size_t i = 0; i < 2; i++) {
            assert_ok(octo_sdl3_feed(adapters[i], &event, NULL));
            assert_ok(octo_sdl3_update(adapters[i]));
        }
    } while (SDL_WaitEventTimeout(&event, 5));
}

/* SDL stays up, since Xlib leaks each time that SDL unloads it. */
void windows_close(void)
{
    for (size_t i = 0; i < 2; i++) {
        octo_sdl3_destroy(adapters[i]);
        SDL_DestroyWindow(windows[i]);
    }
}
