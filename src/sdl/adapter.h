/* The SDL2 adapter's state. docs/sdl.md lists the habits of SDL that its files allow for. */
#ifndef OCTO_SDL_ADAPTER_H
#define OCTO_SDL_ADAPTER_H

#include <octopick/pointer.h>
#include <octopick/sdl.h>

#include <SDL.h>

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "octopick-sdl2 needs SDL 2.0.18 or later"
#endif

typedef struct octo_sdl_mouse {
    float position[2];        /* The last that an event gave, in the manager's pixels. */
    bool is_gone;             /* It has left the window. */
    bool is_released_outside; /* And its last button came up there. */
    bool is_centred;          /* Its last input was in relative mode. */
    bool is_handled;          /* The scene took its last input. */
    uint32_t buttons;         /* Pressed in this window and still held, each as 1 << octo_button. */
} octo_sdl_mouse;

typedef struct octo_sdl_finger {
    SDL_TouchID device;
    SDL_FingerID id;
    uint64_t pointer; /* 0: the slot is free. */
    bool is_handled;
} octo_sdl_finger;

typedef struct octo_sdl_cursors {
    SDL_Cursor *hand, *arrows; /* The system's, made when first needed. */
    SDL_Cursor *shown;         /* NULL while idle. */
} octo_sdl_cursors;

struct octo_sdl {
    octo_manager *manager;
    octo_sdl_desc desc;
    octo_allocator allocator;

    octo_sdl_window given_window;
    bool has_given_window;
    uint32_t latest_window; /* The id that events last named. */

    uint32_t latest_timestamp;
    uint64_t milliseconds; /* That timestamp, unwrapped. 0 until an event has one. */
    uint16_t key_modifiers;
    bool has_heard_keys;

    octo_sdl_mouse mouse;
    octo_sdl_finger fingers[OCTO_SDL_MAX_FINGERS];
    uint32_t fingers_ever;
    octo_sdl_cursors cursors;

    unsigned calls_under_way;
    bool is_destroyed;
};

/* Adds the time, the modifiers and the window to an input, and feeds it. `handled` may be NULL. */
octo_status octo_sdl_send(octo_sdl *sdl, octo_input input, bool *handled);

/* Says whether an event that names this window is for the adapter, and if so remembers the window. */
bool octo_sdl_hears(octo_sdl *sdl, uint32_t window_id);

octo_sdl_window octo_sdl_read_window(const octo_sdl *sdl);

bool octo_sdl_has_logical_size(const octo_sdl_window *window);

/* The window's size along an axis in the manager's pixels, or 0 if it is unknown. */
float octo_sdl_extent(const octo_sdl_window *window, size_t axis);

/* Gives the area of the window's lowest-numbered view. False if it has none. */
bool octo_sdl_find_view(const octo_sdl *sdl, octo_rect *area);

/* Takes a point in another window's coordinates into this one's. False if that cannot be done. */
bool octo_sdl_bring_point(const octo_sdl *sdl, uint32_t from_id, int point[2]);

octo_status octo_sdl_mouse_motion(octo_sdl *sdl, const SDL_MouseMotionEvent *event, bool *handled);
octo_status octo_sdl_mouse_button(octo_sdl *sdl, const SDL_MouseButtonEvent *event, bool *handled);
octo_status octo_sdl_mouse_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event, bool *handled);
octo_status octo_sdl_mouse_leave(octo_sdl *sdl);
octo_status octo_sdl_cancel_mouse(octo_sdl *sdl);
octo_status octo_sdl_follow_relative_mode(octo_sdl *sdl);

octo_status octo_sdl_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled);
octo_status octo_sdl_cancel_fingers(octo_sdl *sdl);
bool octo_sdl_scene_has_a_finger(const octo_sdl *sdl);

void octo_sdl_update_cursor(octo_sdl *sdl);
void octo_sdl_free_cursors(octo_sdl *sdl);

#endif
