#include "adapters/sdl/adapter.h"

/* SDL2's SDL_GetTouchDeviceType() crashes without the video subsystem. An unknown device is a synthetic event's. */
static bool is_trackpad(SDL_TouchID device)
{
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        return false;
    }
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

bool octo_sdl_accept_touch(octo_sdl *sdl, const octo_touch *touch, uint32_t window_id)
{
    return octo_adapter_is_finger_down(&sdl->adapter, touch->key) ||
           (touch->type == OCTO_INPUT_DOWN && octo_sdl_accept_window(sdl, window_id) &&
            !is_trackpad((SDL_TouchID)touch->key.device));
}
