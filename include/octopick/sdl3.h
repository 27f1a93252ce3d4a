/** @file
 * SDL3 events as a manager's input. Link `octopick-sdl3`.
 */
#ifndef OCTOPICK_SDL3_H
#define OCTOPICK_SDL3_H

#include <octopick/manager.h>
#include <octopick/view.h>

OCTO_BEGIN_DECLARATIONS

struct SDL_Cursor;
struct SDL_Window;
union SDL_Event;

/**
 * Turns one window's SDL3 events into one manager's input. Use it on the thread that polls events. It follows the
 * mouse, 32 fingers and 8 pens; one more gives #OCTO_ERROR_TOO_MANY_POINTERS. Positions reach the manager in drawable
 * pixels, or in logical pixels if the window's renderer has a logical presentation.
 */
typedef struct octo_sdl3 octo_sdl3;

/** How to make an adapter. */
typedef struct octo_sdl3_desc {
    struct SDL_Window *window; /**< Take only this window's events. NULL: whichever window an event names. */
    /**
     * For windows that share a manager: the `window` number of this window's views. It is also the pointer id of this
     * window's mouse, and the upper half of each pen's, whose lower half is its SDL_PenID.
     */
    uint32_t view_window;
    bool changes_cursor;             /**< Makes octo_sdl3_update() show the cursors below. */
    struct SDL_Cursor *hover_cursor; /**< Borrowed. Shown over an object. NULL: the system's hand. */
    struct SDL_Cursor *drag_cursor;  /**< Borrowed. Shown during a drag. NULL: the system's four arrows. */
    struct SDL_Cursor *idle_cursor;  /**< Borrowed. Shown when a hover or drag ends. NULL: SDL's default. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_sdl3_desc;

/** What an adapter needs to know of its window. */
typedef struct octo_sdl3_window {
    uint32_t id;          /**< Take only events that name this window, or none. 0: all. */
    int size[2];          /**< In points, which mouse and pen events count in. */
    int drawable_size[2]; /**< In pixels. Both 0: as `size`. */
    bool is_relative;     /**< The mouse is in relative mode, so it points at the centre of the first view. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_sdl3_window;

/** Makes an adapter. It needs no window and no video subsystem, and changes no hint. `desc` may be NULL. */
OCTO_API octo_status octo_sdl3_create(octo_manager *manager, const octo_sdl3_desc *desc, octo_sdl3 **sdl);

/**
 * Destroys an adapter and puts the cursor back. Do so before destroying its manager or window. It sends no input, so
 * presses in progress remain pressed. From a callback, it is deferred until dispatch ends. NULL is allowed.
 */
OCTO_API void octo_sdl3_destroy(octo_sdl3 *sdl);

/**
 * Feeds the manager with any event. Pass them all, since key and window events matter too, and do so before
 * SDL_ConvertEventToRenderCoordinates(). `handled` (may be NULL) becomes true if the scene handled this event, and the
 * camera controls should then ignore it.
 */
OCTO_API octo_status octo_sdl3_feed(octo_sdl3 *sdl, const union SDL_Event *event, bool *handled);

/** Call this once a frame, after octo_manager_update(), if the adapter changes the cursor or relative mode is used. */
OCTO_API octo_status octo_sdl3_update(octo_sdl3 *sdl);

/**
 * Sets a camera's `viewport` to the whole window, in the pixels that the adapter feeds, and its `pixels_per_point` by
 * the window's display scale. While the window's size is unknown, the viewport is empty.
 */
OCTO_API octo_status octo_sdl3_fit_camera(const octo_sdl3 *sdl, octo_camera *camera);

/**
 * For tests and replays: makes the adapter use this description of its window instead of asking SDL. With NULL it asks
 * SDL again. Without a size from either, positions pass unscaled, and the window ends where its first view does.
 */
OCTO_API octo_status octo_sdl3_set_window(octo_sdl3 *sdl, const octo_sdl3_window *window);

OCTO_END_DECLARATIONS

#endif
