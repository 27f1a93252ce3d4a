/** @file
 * A manager's views: the cameras that turn pointer positions into rays.
 */
#ifndef OCTOPICK_VIEW_H
#define OCTOPICK_VIEW_H

#include <octopick/distortion.h>
#include <octopick/event.h>

OCTO_BEGIN_DECLARATIONS

/** Views are numbered from 0 to one less than this. A greater number gives #OCTO_ERROR_UNKNOWN_VIEW. */
#define OCTO_MAX_VIEWS 256

/**
 * A part of a window that shows the scene. A pointer is in the highest-numbered view that contains it, and a press
 * keeps the view that it began in. Ray pointers are in no view.
 */
typedef struct octo_view {
    octo_camera camera; /**< A camera that gives no ray is accepted, and picks nothing. */
    /** In place of `camera`, for a distorted image. Copied, with its distortion, so set the view for each frame. */
    const octo_display *display;
    uint32_t window;      /**< The app's own number, matched with `window` in #octo_input. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_view;

/** Sets view 0 to a camera, and keeps its `window`. Setting the same camera again causes no new pick. */
OCTO_API octo_status octo_manager_set_camera(octo_manager *manager, const octo_camera *camera);

/** Adds or changes a view. A bad depth range, distortion or `pixels_per_point` is refused. */
OCTO_API octo_status octo_manager_set_view(octo_manager *manager, uint32_t number, const octo_view *view);

/** Removes a view. A press that began in it goes on, and picks nothing. */
OCTO_API octo_status octo_manager_remove_view(octo_manager *manager, uint32_t number);

/** Reads a view. With a display, `camera` is its distortion's, and `display` is borrowed until any view changes. */
OCTO_API octo_status octo_manager_get_view(const octo_manager *manager, uint32_t number, octo_view *view);

OCTO_END_DECLARATIONS

#endif
