/* What the SDL2 and SDL3 adapters share. */
#ifndef OCTO_ADAPTERS_SDL_ADAPTER_H
#define OCTO_ADAPTERS_SDL_ADAPTER_H

#include "adapters/common/adapter.h"
#include "adapters/sdl/version.h"

typedef struct octo_sdl_cursors {
    bool is_enabled;
    SDL_Cursor *hover, *drag, *idle; /* The app's, or NULL. */
    SDL_Cursor *hand, *arrows;       /* The system's, made when first needed. */
    SDL_Cursor *shown;               /* NULL while idle. */
} octo_sdl_cursors;

struct octo_sdl {
    octo_adapter adapter; /* It must come first. */
    SDL_Window *window;   /* NULL: whichever an event names. */

    bool has_given_window; /* The app gave the next two, so SDL is not asked. */
    uint32_t given_window_id;
    octo_window_state given_window;
    uint32_t latest_window_id; /* The last that an accepted event named. */

    bool has_seen_keys; /* Key events are being fed, so the modifiers come from them. */
    octo_sdl_cursors cursors;
};

/* Each version's events.c */

octo_status octo_sdl_route(octo_sdl *sdl, const SDL_Event *event, bool *handled);

/* keys.c */

/* Takes a key event's SDL_Keymod. */
void octo_sdl_set_modifiers(octo_sdl *sdl, unsigned keys);
void octo_sdl_poll_modifiers(octo_sdl *sdl);

/* window.c */

/* Says whether an event that names this window is for the adapter, and if so remembers the window. */
bool octo_sdl_accept_window(octo_sdl *sdl, uint32_t window_id);

/* NULL if it is unknown. */
SDL_Window *octo_sdl_own_window(const octo_sdl *sdl);

octo_window_state octo_sdl_read_window(const octo_sdl *sdl);

/* Converts a point from another window's coordinates to this one's. False if that cannot be done. */
bool octo_sdl_convert_point(const octo_sdl *sdl, uint32_t from_id, double point[2]);

/* mouse.c */

octo_status octo_sdl_mouse_motion(octo_sdl *sdl, const SDL_MouseMotionEvent *event, bool *handled);
octo_status octo_sdl_mouse_button(octo_sdl *sdl, const SDL_MouseButtonEvent *event, bool *handled);

/* The two versions keep the position and the deltas in different fields. A position of 0, 0 is unknown. */
octo_status octo_sdl_mouse_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event, const double point[2],
                                 const float delta[2], bool *handled);

/* fingers.c */

/* Says whether a touch is of a finger that is down, or lands on this window. */
bool octo_sdl_accept_touch(octo_sdl *sdl, const octo_touch *touch, uint32_t window_id);

/* cursor.c */

void octo_sdl_update_cursor(octo_sdl *sdl);
void octo_sdl_free_cursors(octo_sdl *sdl);

#endif
