/* What surrounds each event and each frame: the hold on the adapter, and the modifiers. */
#include "adapters/sdl/adapter.h"

void octo_sdl_adapter_destroy(octo_sdl_adapter *sdl)
{
    if (sdl) {
        octo_sdl_free_cursors(sdl);
        octo_adapter_destroy(&sdl->adapter);
    }
}

static uint32_t to_modifiers(unsigned keys)
{
    return (uint32_t)((keys & SDL_KMOD_SHIFT ? OCTO_MODIFIER_SHIFT : 0) |
                      (keys & SDL_KMOD_CTRL ? OCTO_MODIFIER_CONTROL : 0) |
                      (keys & SDL_KMOD_ALT ? OCTO_MODIFIER_ALT : 0) | (keys & SDL_KMOD_GUI ? OCTO_MODIFIER_SUPER : 0));
}

void octo_sdl_set_modifiers(octo_sdl_adapter *sdl, unsigned keys)
{
    sdl->adapter.modifiers = to_modifiers(keys);
    sdl->has_seen_keys = true;
}

/* SDL_GetModState() runs ahead of the event queue, so it is used only while the app feeds no key events. */
static void poll_modifiers(octo_sdl_adapter *sdl)
{
    if (!sdl->has_seen_keys) {
        sdl->adapter.modifiers = to_modifiers((unsigned)SDL_GetModState());
    }
}

octo_status octo_sdl_adapter_feed(octo_sdl_adapter *sdl, octo_sdl_router route, const SDL_Event *event, bool *handled)
{
    bool is_handled = false;
    octo_status status = OCTO_ERROR_NULL_ARGUMENT;
    if (sdl && event) {
        octo_adapter_hold(&sdl->adapter);
        poll_modifiers(sdl);
        status = route(sdl, event, &is_handled);
        octo_adapter_release(&sdl->adapter);
    }
    if (handled) {
        *handled = is_handled;
    }
    return status;
}

octo_status octo_sdl_adapter_update(octo_sdl_adapter *sdl)
{
    if (!sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_adapter_hold(&sdl->adapter);
    poll_modifiers(sdl);
    const octo_window_state window = octo_sdl_read_window(sdl);
    const octo_status status = octo_adapter_follow_relative_mode(&sdl->adapter, &window);
    if (sdl->cursors.is_enabled && !sdl->adapter.guard.is_destroy_pending) {
        octo_sdl_update_cursor(sdl);
    }
    octo_adapter_release(&sdl->adapter);
    return status;
}
