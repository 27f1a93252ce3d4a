/** @file
 * The objects in a part of the screen: frustum culling, and marquee and lasso selection.
 */
#ifndef OCTOPICK_REGION_H
#define OCTOPICK_REGION_H

#include <octopick/camera.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** The most points in a lasso. */
#define OCTO_MAX_LASSO_POINTS 65536

/** The outline of a region. Each is cut by the viewport, and by the near and far planes. */
typedef enum octo_region_kind {
    OCTO_REGION_FRUSTUM,   /**< All that the camera sees. */
    OCTO_REGION_RECTANGLE, /**< The rectangle between two opposite corners. */
    OCTO_REGION_LASSO      /**< Inside a closed outline, by the even-odd rule. */
} octo_region_kind;

/** How much of an object has to be in a region. */
typedef enum octo_region_mode {
    OCTO_REGION_TOUCHING, /**< Any part of the object. */
    OCTO_REGION_ENCLOSED  /**< The whole object. */
} octo_region_mode;

/** A part of the screen, and what to look for there. */
typedef struct octo_region {
    const octo_camera *camera;  /**< With an empty viewport, nothing is found. */
    octo_region_kind kind;      /**< Its outline. */
    float from[2];              /**< Any corner of the rectangle, in pixels. */
    float to[2];                /**< The opposite corner. */
    const float *lasso;         /**< x, y for each point, in pixels. The last joins the first. */
    size_t lasso_count;         /**< Up to #OCTO_MAX_LASSO_POINTS. Fewer than 3 enclose nothing. */
    octo_region_mode mode;      /**< Touching or enclosed. */
    const octo_object *objects; /**< Look only at these, and answer in their order. NULL: the whole scene. */
    size_t object_count;        /**< The length of `objects`. */
    /**
     * Chooses the objects, the section planes and the precision. A box precision selects by bounds, and the default by
     * the true shape. What is cut away does not count. Occlusion, faces, alpha masks and empty tiles play no part. May
     * be NULL.
     */
    const octo_pick_options *options;
    uint64_t reserved[12]; /**< Leave it zero. */
} octo_region;

/**
 * Lists the objects in a region, in no order. `count` is the number found, which may exceed `capacity`.
 * With a capacity of 0, `objects` may be NULL.
 */
OCTO_API octo_status octo_select(octo_scene *scene, const octo_region *region, octo_object *objects, size_t capacity,
                                 size_t *count);

OCTO_END_DECLARATIONS

#endif
