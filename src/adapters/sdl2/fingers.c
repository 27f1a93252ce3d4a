#include "adapters/sdl2/adapter.h"

/* SDL_GetTouchDeviceType() crashes without the video subsystem. An unknown device is a synthetic event's. */
static bool is_trackpad(SDL_TouchID device)
{
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        return false;
    }
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

/* sdl2-compat reports a pen as a mouse and also as this touch device, unless a hint turns the mouse off. */
static bool is_copy_of_mouse(SDL_TouchID device)
{
    const SDL_TouchID pen = -2;
    return device == SDL_MOUSE_TOUCHID || (device == pen && SDL_GetHintBoolean("SDL_PEN_MOUSE_EVENTS", SDL_TRUE));
}

octo_status octo_sdl_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled)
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
    if (!octo_adapter_is_finger_down(&sdl->adapter, touch.key) &&
        (touch.type != OCTO_INPUT_DOWN || !octo_sdl_accept_window(sdl, event->windowID) ||
         is_trackpad(event->touchId))) {
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    octo_sdl_remove_bars(sdl, &window, &touch);
    return octo_adapter_touch(&sdl->adapter, &window, &touch, handled);
}
