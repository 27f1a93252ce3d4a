/** @file
 * How a manager finds what is under a pointer: its pick options, and a picker of the app's own.
 */
#ifndef OCTOPICK_PICKER_H
#define OCTOPICK_PICKER_H

#include <octopick/view.h>

OCTO_BEGIN_DECLARATIONS

/** What the manager asks of its picker. It never asks about a position outside the view. */
typedef struct octo_pick_request {
    octo_scene *scene;           /**< The manager's scene. */
    octo_pointer_kind kind;      /**< The device of the pointer that it asks for. */
    uint64_t pointer;            /**< That pointer's id. */
    uint32_t view;               /**< #OCTO_NO_INDEX for a ray pointer. */
    const octo_camera *camera;   /**< The view's camera, or that of its display's distortion. NULL for a ray pointer. */
    const octo_display *display; /**< The view's display. May be NULL. */
    float x;                     /**< In framebuffer pixels; with a display, before octo_distortion_undistort(). */
    float y;                     /**< As `x`, but downwards. */
    octo_ray ray;                /**< The ray through that pixel, with a unit direction. */
    /**
     * The manager's options, with the pointer's `radius`. A drop pick sets `exclude` to what is dragged, and adds a
     * filter for whatever else the drag has moved. Never NULL.
     */
    const octo_pick_options *options;
    bool is_decisive;     /**< True for down, up and wheel. An asynchronous picker should wait for an exact answer. */
    float touch_radius;   /**< A ray pointer's, from its input. Otherwise 0. */
    uint64_t reserved[8]; /**< Always zero. */
} octo_pick_request;

/**
 * Answers a request at once. `hit` starts as a miss, and a hit on a dead object counts as a miss. An asynchronous
 * picker gives its latest answer, and calls octo_manager_pick_again() when that changes. Apart from that call, it must
 * change neither the scene nor the manager. It may unwind: see octo_manager_recover().
 */
typedef octo_status (*octo_picker)(const octo_pick_request *request, octo_hit *hit, void *user);

/**
 * The picker that a manager starts with, for another to fall back on. It ignores `user`.
 *
 * With a `touch_radius`, it first looks within that of the ray's origin, by the rules of proximity.h. It takes either
 * face, and ranks as along a ray. If nothing is there it casts the ray, and if that misses too it takes a solid that
 * the origin is inside, at a distance of 0.
 */
OCTO_API octo_status octo_default_picker(const octo_pick_request *request, octo_hit *hit, void *user);

/** Replaces the picker. NULL restores the default. */
OCTO_API octo_status octo_manager_set_picker(octo_manager *manager, octo_picker picker, void *user);

/**
 * Sets the options of the manager's picks: layers, filters, section planes, precision and so on. They are copied, with
 * the planes. `radius`, `exclude`, `at_rest` and `any_hit` are controlled by the manager, and setting one gives
 * #OCTO_ERROR_CONFLICTING_FIELDS. Once a `root` is destroyed, every pick misses.
 */
OCTO_API octo_status octo_manager_set_pick_options(octo_manager *manager, const octo_pick_options *options);

/**
 * Tells the manager that a picker or filter would now answer differently, so that the next update picks for every
 * pointer.
 */
OCTO_API octo_status octo_manager_pick_again(octo_manager *manager);

OCTO_END_DECLARATIONS

#endif
