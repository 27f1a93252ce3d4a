/** @file
 * SDL2 events as a manager's input. Link `octopick-sdl2`.
 */
#ifndef OCTOPICK_SDL_H
#define OCTOPICK_SDL_H

#include <octopick/manager.h>
#include <octopick/view.h>

#include <SDL_events.h>

OCTO_BEGIN_DECLARATIONS

/** The most fingers that an adapter follows at once. */
#define OCTO_SDL_MAX_FINGERS 32

/**
 * Turns one window's SDL events into one manager's input. Use it on the thread that polls events.
 * Positions reach the manager in drawable pixels, or in logical pixels if the window's renderer has a logical size.
 */
typedef struct octo_sdl octo_sdl;

/** How to make an adapter. */
typedef struct octo_sdl_desc {
    SDL_Window *window; /**< Take only this window's events. NULL: whichever window an event names. */
    /**
     * For windows that share a manager: the `window` number of this window's views. It is also the pointer id of this
     * window's mouse.
     */
    uint32_t view_window;
    bool changes_cursor;             /**< Makes octo_sdl_update() show the cursors below. */
    SDL_Cursor *hover_cursor;        /**< Borrowed. Shown over an object. NULL: the system's hand. */
    SDL_Cursor *drag_cursor;         /**< Borrowed. Shown during a drag. NULL: the system's four arrows. */
    SDL_Cursor *idle_cursor;         /**< Borrowed. Shown when a hover or drag ends. NULL: SDL's default. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_sdl_desc;

/** What an adapter needs to know of its window. */
typedef struct octo_sdl_window {
    uint32_t id;          /**< Take only events that name this window, or none. 0: all. */
    int size[2];          /**< In points, which mouse events count in. */
    int drawable_size[2]; /**< In pixels. Both 0: as `size`. */
    int logical_size[2];  /**< As given to SDL_RenderSetLogicalSize(). Both 0: none. */
    bool is_relative;     /**< The mouse is in relative mode, so it points at the centre of the first view. */
    uint64_t reserved[4]; /**< Leave it zero. */
} octo_sdl_window;

/** Makes an adapter. It needs no window and no video subsystem, and changes no hint. */
OCTO_API octo_status octo_sdl_create(octo_manager *manager, const octo_sdl_desc *desc, octo_sdl **sdl);

/**
 * Destroys an adapter and puts the cursor back. Do so before destroying its manager or window. It sends no input, so
 * presses in progress remain pressed. From a callback, it is deferred until dispatch ends. NULL is allowed.
 */
OCTO_API void octo_sdl_destroy(octo_sdl *sdl);

/**
 * Feeds the manager with any event; pass them all, since key and window events matter too. `handled` (may be NULL)
 * becomes true if the scene handled this event, and the camera controls should then ignore it.
 */
OCTO_API octo_status octo_sdl_feed(octo_sdl *sdl, const SDL_Event *event, bool *handled);

/**
 * Call this once a frame, after octo_manager_update(), to track what changes without an SDL event. Only an app that has
 * the adapter change the cursor, or that uses relative mode, needs it.
 */
OCTO_API octo_status octo_sdl_update(octo_sdl *sdl);

/**
 * Sets a camera's `viewport` to the whole window, in the pixels that the adapter feeds, and its `pixels_per_point`.
 * While the window's size is unknown, the viewport is empty.
 */
OCTO_API octo_status octo_sdl_fit_camera(const octo_sdl *sdl, octo_camera *camera);

/**
 * For tests and replays: makes the adapter use this description of its window instead of asking SDL. With NULL it asks
 * SDL again. Without a size from either, mouse positions pass unscaled, and the window ends where its first view does.
 */
OCTO_API octo_status octo_sdl_set_window(octo_sdl *sdl, const octo_sdl_window *window);

OCTO_END_DECLARATIONS

#endif
