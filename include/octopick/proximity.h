/** @file
 * What is near a point, with no camera and no ray: for brushes, and for hands in VR.
 *
 * Distances are in world units, to the true shape under any transform. Both queries follow these rules.
 *
 * - **Meshes and colliders are surfaces,** so a point deep inside one is far from it. A tile map's empty cells are
 *   holes. Alpha masks, drawn sizes and pick margins play no part.
 * - **Boxes are solid,** as they are to a ray, so a point inside one is at a distance of 0. They stand in for objects
 *   at a box precision, and for those that are bounds only, deformed or custom.
 * - **What is hidden or cut away does not count.** With `section_caps`, a cap is part of its object. Where a collider's
 *   closest point is cut away, the distance to the rest is off by at most 1/25,000 of its longest radius.
 * - **The point is the eye.** Billboards turn to it, as to a bare ray's origin. The options' `faces` keeps the
 *   primitives whose front, or back, faces it; a collider shows its back only to a point inside. An object's own
 *   `faces` plays no part.
 * - **The hit filter** is offered each primitive's closest point, and by turning that down drops the primitive.
 * - The options' `tolerance` and `radius` are in pixels, so either gives #OCTO_ERROR_UNSUPPORTED_OPTION.
 *
 * A point past #OCTO_MAX_COORDINATE gives #OCTO_ERROR_OUT_OF_RANGE.
 */
#ifndef OCTOPICK_PROXIMITY_H
#define OCTOPICK_PROXIMITY_H

#include <octopick/element.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/**
 * Finds the nearest point of any surface, line or point, within the options' `max_distance`. On an error, `hit` is a
 * miss. It is filled in as for a ray from `point` to it, so `is_back_face` says that `point` is behind the face, as it
 * is inside a closed mesh. On a cylinder's rim, the normal points at `point`.
 *
 * Only ties go by priority, then depth bias, then the object created first, then the primitive that faces `point` most
 * squarely, then its number.
 */
OCTO_API octo_status octo_closest_point(octo_scene *scene, const float point[3], const octo_pick_options *options,
                                        octo_hit *hit);

/** A sphere, and what to look for in it. */
typedef struct octo_sphere_query {
    float centre[3];        /**< In world space. */
    float radius;           /**< Finite and not negative. The options' `max_distance` limits it too. */
    octo_element_kind kind; /**< What to list. */
    /**
     * An object or a part also counts if the centre is inside it, however deep. It must be a collider, or a closed mesh
     * whose front faces are outside.
     */
    bool fills_solids;
    /** With `any_hit` it lists one element at most, and with `one_hit_per_object` one of each object. May be NULL. */
    const octo_pick_options *options;
    uint64_t reserved[12]; /**< Leave it zero. */
} octo_sphere_query;

/**
 * Lists, in no order, the elements that have a point within a sphere or on it. `count` is the number found, which may
 * exceed `capacity`: see #octo_element_id. With a capacity of 0, `elements` may be NULL.
 */
OCTO_API octo_status octo_select_in_sphere(octo_scene *scene, const octo_sphere_query *query, octo_element_id *elements,
                                           size_t capacity, size_t *count);

OCTO_END_DECLARATIONS

#endif
