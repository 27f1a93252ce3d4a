/** @file
 * What lies in a part of the screen: frustum culling, and marquee and lasso selection of objects or of their elements.
 */
#ifndef OCTOPICK_REGION_H
#define OCTOPICK_REGION_H

#include <octopick/camera.h>
#include <octopick/element.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** The most points in a lasso. */
#define OCTO_MAX_LASSO_POINTS 65536

/** The most pixels that a visible-only region may pick at: those in its bounding rectangle, thinned by its step. */
#define OCTO_MAX_REGION_PIXELS ((size_t)1 << 28)

/** The outline of a region. Each is cut by the viewport, and by the near and far planes. */
typedef enum octo_region_kind {
    OCTO_REGION_FRUSTUM,   /**< All that the camera sees. */
    OCTO_REGION_RECTANGLE, /**< The rectangle between two opposite corners. */
    OCTO_REGION_LASSO      /**< Inside a closed outline, by the even-odd rule. */
} octo_region_kind;

/** How much of an object or element has to be in a region. */
typedef enum octo_region_mode {
    OCTO_REGION_TOUCHING, /**< Any of it. */
    OCTO_REGION_ENCLOSED  /**< All of it. */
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
     * the true shape. What is cut away does not count. Without `visible_only`, occlusion, faces, alpha masks, empty
     * tiles, drawn sizes and `max_distance` play no part. May be NULL.
     */
    const octo_pick_options *options;
    /**
     * Finds only what octo_pick_screen() hits, with these options and both their filters, at the centres of the
     * region's pixels. Those are the pixels that a rectangle overlaps, or whose centres a lasso holds. As for the GPU
     * pass's rectangle, the tolerance is one pixel, and neither pick margins nor the radius play a part. With
     * #OCTO_REGION_ENCLOSED, what is hit must also lie wholly in the region, its hidden side included.
     *
     * It costs a pick for each pixel. With a list of `objects`, the others still occlude, and each listed one costs the
     * pixels of its bounds.
     *
     * Vertices are smaller than pixels, so they are tested one by one instead: those in the region are found unless
     * they are occluded, as for a snap. That costs up to a ray for each.
     */
    bool visible_only;
    /**
     * Thins the pixels of `visible_only` to those whose column and row are multiples of this, so what is narrower may
     * be missed. 0: 1.
     */
    uint32_t pixel_step;
    uint64_t reserved[11]; /**< Leave it zero. */
} octo_region;

/**
 * Lists the objects in a region, in no order. `count` is the number found, which may exceed `capacity`.
 * With a capacity of 0, `objects` may be NULL. A visible-only region may overwrite all of the buffer, and counts what
 * does not fit as #octo_element_id says.
 */
OCTO_API octo_status octo_select(octo_scene *scene, const octo_region *region, octo_object *objects, size_t capacity,
                                 size_t *count);

/**
 * Lists the objects, parts, primitives or vertices in a region, in no order and once each. `count` is the number found,
 * which may exceed `capacity`: see #octo_element_id. With a capacity of 0, `elements` may be NULL.
 *
 * Hidden parts have no elements. The cost follows the primitives in the region, and those that its outline passes.
 * A section cap counts only for a whole object. In a visible-only region, though, it gives what a hit on it names:
 * a part, and no primitive.
 */
OCTO_API octo_status octo_select_elements(octo_scene *scene, const octo_region *region, octo_element_kind kind,
                                          octo_element_id *elements, size_t capacity, size_t *count);

OCTO_END_DECLARATIONS

#endif
