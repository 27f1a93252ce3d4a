/* The SDL2 adapter's state. docs/sdl.md lists the habits of SDL that its files allow for. */
#ifndef OCTO_ADAPTERS_SDL2_ADAPTER_H
#define OCTO_ADAPTERS_SDL2_ADAPTER_H

#include "adapters/common/adapter.h"

#include <octopick/sdl.h>

#include <SDL.h>

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "octopick-sdl2 needs SDL 2.0.18 or later"
#endif

_Static_assert(OCTO_SDL_MAX_FINGERS == OCTO_ADAPTER_MAX_FINGERS, "the public limit is the size of the finger table");

typedef struct octo_sdl_cursors {
    SDL_Cursor *hand, *arrows; /* The system's, made when first needed. */
    SDL_Cursor *shown;         /* NULL while idle. */
} octo_sdl_cursors;

struct octo_sdl {
    octo_adapter adapter; /* It must come first. */
    octo_sdl_desc desc;

    bool has_given_window; /* octo_sdl_set_window() gave the next two, so SDL is not asked. */
    uint32_t given_window_id;
    octo_window_state given_window;
    uint32_t latest_window_id; /* The last that an accepted event named. */

    bool has_seen_keys; /* Key events are being fed, so the modifiers come from them. */
    octo_sdl_cursors cursors;
};

/* Says whether an event that names this window is for the adapter, and if so remembers the window. */
bool octo_sdl_accept_window(octo_sdl *sdl, uint32_t window_id);

octo_window_state octo_sdl_read_window(const octo_sdl *sdl);

/* Converts a point from another window's coordinates to this one's. False if that cannot be done. */
bool octo_sdl_convert_point(const octo_sdl *sdl, uint32_t from_id, double point[2]);

/* Makes a touch's position a fraction of the logical size, if there is one and SDL has not done so. */
void octo_sdl_remove_bars(const octo_sdl *sdl, const octo_window_state *window, octo_touch *touch);

octo_status octo_sdl_mouse_motion(octo_sdl *sdl, const SDL_MouseMotionEvent *event, bool *handled);
octo_status octo_sdl_mouse_button(octo_sdl *sdl, const SDL_MouseButtonEvent *event, bool *handled);
octo_status octo_sdl_mouse_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event, bool *handled);
octo_status octo_sdl_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled);

void octo_sdl_update_cursor(octo_sdl *sdl);
void octo_sdl_free_cursors(octo_sdl *sdl);

#endif
