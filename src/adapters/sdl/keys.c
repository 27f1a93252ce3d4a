#include "adapters/sdl/adapter.h"

static uint32_t to_modifiers(unsigned keys)
{
    return (uint32_t)((keys & SDL_KMOD_SHIFT ? OCTO_MODIFIER_SHIFT : 0) |
                      (keys & SDL_KMOD_CTRL ? OCTO_MODIFIER_CONTROL : 0) |
                      (keys & SDL_KMOD_ALT ? OCTO_MODIFIER_ALT : 0) | (keys & SDL_KMOD_GUI ? OCTO_MODIFIER_SUPER : 0));
}

void octo_sdl_set_modifiers(octo_sdl *sdl, unsigned keys)
{
    sdl->adapter.modifiers = to_modifiers(keys);
    sdl->has_seen_keys = true;
}

/* SDL_GetModState() runs ahead of the event queue, so it is used only while the app feeds no key events. */
void octo_sdl_poll_modifiers(octo_sdl *sdl)
{
    if (!sdl->has_seen_keys) {
        sdl->adapter.modifiers = to_modifiers((unsigned)SDL_GetModState());
    }
}
