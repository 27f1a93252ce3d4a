/** @file
 * A GLFW window's callbacks as a manager's input. Link `octopick-glfw`. It needs GLFW 3.3 or later.
 */
#ifndef OCTOPICK_GLFW_H
#define OCTOPICK_GLFW_H

#include <octopick/manager.h>
#include <octopick/view.h>

OCTO_BEGIN_DECLARATIONS

struct GLFWcursor;
struct GLFWwindow;

/**
 * Feeds one manager from one window, in framebuffer pixels, while GLFW processes its events. Like GLFW itself, every
 * adapter must be used on the main thread only.
 */
typedef struct octo_glfw octo_glfw;

/** How to make an adapter. */
typedef struct octo_glfw_desc {
    struct GLFWwindow *window; /**< Required. Its user pointer is left alone. */
    /**
     * For windows that share a manager: the `window` number of this window's views. It is also the pointer id of this
     * window's mouse.
     */
    uint32_t view_window;
    bool changes_cursor;             /**< Makes octo_glfw_update() show the cursors below. */
    struct GLFWcursor *hover_cursor; /**< Borrowed. Shown over an object. NULL: the system's hand. */
    struct GLFWcursor *drag_cursor;  /**< Borrowed. Shown during a drag. NULL: four arrows, or before 3.4 the hand. */
    struct GLFWcursor *idle_cursor;  /**< Borrowed. Shown when a hover or drag ends. NULL: GLFW's default. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_glfw_desc;

/**
 * Makes an adapter, and sets the window's cursor position, cursor enter, mouse button, scroll, key, focus and
 * framebuffer size callbacks. Each feeds the manager and then calls the one that it replaced, so set your own first.
 * One that is set later must in turn call the adapter's, as Dear ImGui's do. A window that has an adapter already gives
 * #OCTO_ERROR_ALREADY_ATTACHED.
 */
OCTO_API octo_status octo_glfw_create(octo_manager *manager, const octo_glfw_desc *desc, octo_glfw **glfw);

/**
 * Destroys an adapter, and puts the callbacks and the cursor back. Do so before destroying its manager or window. A
 * callback that was set after the adapter's stays, but no longer reaches the earlier one, so undo them in reverse
 * order. It sends no input, so presses in progress remain pressed. It may be called from any callback. NULL is allowed.
 */
OCTO_API void octo_glfw_destroy(octo_glfw *glfw);

/**
 * For your own callbacks: says whether the scene handled the event that is being delivered, in which case the camera
 * controls should ignore it. Elsewhere it tells of the latest mouse event. False for NULL.
 */
OCTO_API bool octo_glfw_is_handled(const octo_glfw *glfw);

/**
 * Call this once a frame, after octo_manager_update(). It changes the cursor, and follows GLFW_CURSOR_DISABLED, in
 * which the mouse points at the centre of the window's first view. GLFW's callbacks cannot return a status, so this
 * returns the first failure among them since the last call.
 */
OCTO_API octo_status octo_glfw_update(octo_glfw *glfw);

/** Sets a camera's `viewport` to the whole framebuffer, and its `pixels_per_point` to the window's content scale. */
OCTO_API octo_status octo_glfw_fit_camera(const octo_glfw *glfw, octo_camera *camera);

OCTO_END_DECLARATIONS

#endif
