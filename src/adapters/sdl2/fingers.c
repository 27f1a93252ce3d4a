/* Fingers, which sdl2-compat reports differently from SDL2 itself. */
#include "adapters/sdl2/fingers.h"

/* Its releases have SDL2's numbers, with a patch level from 50 up. */
static bool is_sdl2_compat(void)
{
    SDL_version version;
    SDL_GetVersion(&version);
    return version.patch >= 50;
}

/* Makes a touch's position a fraction of the logical size, if there is one and SDL has not done so. */
static void remove_bars(const octo_sdl *sdl, const octo_window_state *window, octo_touch *touch)
{
    if (sdl->has_given_window || !octo_window_has_logical_size(window) || !is_sdl2_compat()) {
        return;
    }
    /* SDL converts only whole points, so the finger is placed between two corners of the window. */
    SDL_Renderer *renderer = SDL_GetRenderer(octo_sdl_own_window(sdl));
    SDL_FPoint low = {0};
    SDL_FPoint high = {0};
    SDL_RenderWindowToLogical(renderer, 0, 0, &low.x, &low.y);
    SDL_RenderWindowToLogical(renderer, window->size[0], window->size[1], &high.x, &high.y);
    touch->x = (low.x + touch->x * (high.x - low.x)) / octo_window_extent(window, 0);
    touch->y = (low.y + touch->y * (high.y - low.y)) / octo_window_extent(window, 1);
}

/* sdl2-compat reports a pen as a mouse and also as this touch device, unless a hint turns the mouse off. */
static bool is_copy_of_mouse(SDL_TouchID device)
{
    const SDL_TouchID pen = -2;
    return device == SDL_MOUSE_TOUCHID || (device == pen && SDL_GetHintBoolean("SDL_PEN_MOUSE_EVENTS", SDL_TRUE));
}

octo_status octo_sdl2_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled)
{
    if (is_copy_of_mouse(event->touchId)) {
        *handled = event->type == SDL_FINGERMOTION && octo_adapter_scene_has_mouse(&sdl->adapter);
        return OCTO_OK;
    }
    octo_touch touch = {
        .type = OCTO_INPUT_MOVE,
        .key = {.device = (uint64_t)event->touchId, .id = (uint64_t)event->fingerId},
        .x = event->x,
        .y = event->y,
        .pressure = event->pressure,
    };
    if (event->type != SDL_FINGERMOTION) {
        touch.type = event->type == SDL_FINGERDOWN ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
    }
    if (!octo_sdl_accept_touch(sdl, &touch, event->windowID)) {
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    remove_bars(sdl, &window, &touch);
    return octo_adapter_touch(&sdl->adapter, &window, &touch, handled);
}
