/** @file
 * A shape of the app's own, such as voxels, a distance field or a physics engine's body, picked through a callback.
 */
#ifndef OCTOPICK_CUSTOM_SHAPE_H
#define OCTOPICK_CUSTOM_SHAPE_H

#include <octopick/mesh.h>

OCTO_BEGIN_DECLARATIONS

/** One place where a ray crosses a custom shape's surface, in the mesh's space. */
typedef struct octo_custom_hit {
    float distance; /**< From the origin of the ray that the callback was given. */
    /** Outwards, and of any length. The hit is on a back face if this points along the ray. It may be zero. */
    float normal[3];
    uint32_t primitive;   /**< Any number, such as a voxel's. It becomes the hit's `triangle`, and so breaks ties. */
    uint64_t reserved[4]; /**< Leave it zero. */
} octo_custom_hit;

/** Collects the hits of one call to an #octo_custom_raycast. It is valid only during that call, on its thread. */
typedef struct octo_hit_collector octo_hit_collector;

/**
 * Passes each crossing of a ray with the shape to octo_report_hit(), in any order. A filter may turn the nearest down,
 * so go on as far as that function says.
 *
 * The ray is in the mesh's space, with a unit direction and a `min_distance` of 0. It starts just before the bounds, or
 * where the query's own ray starts if that is inside them. Its `max_distance` is positive, and ends just after them.
 *
 * It runs on the thread of any query, on a batch's threads, and in a GPU picker's submit, wait, poll and process. So it
 * must be safe on as many threads at once as the app picks on. It must not change the scene. It may unwind where an
 * #octo_object_filter may. The shape may change between queries, as long as it stays inside its bounds. Then call
 * octo_manager_pick_again(), so that hover follows under a still pointer.
 */
typedef void (*octo_custom_raycast)(const octo_ray *ray, octo_hit_collector *collector, void *user);

/** How to make a custom shape. */
typedef struct octo_custom_shape_desc {
    octo_box bounds;             /**< Holds the whole shape, and lies within #OCTO_MAX_COORDINATE. It may be flat. */
    octo_custom_raycast raycast; /**< Required. */
    /**
     * Runs once, inside the call that drops the mesh's last reference and on its thread, and not at all if creation
     * fails. It must not unwind, nor use a scene or picker that is making that call. May be NULL.
     */
    void (*release)(void *user);
    void *user;                      /**< Passed to both callbacks. */
    uint64_t asset_id;               /**< Any number of the caller's. Hits report it. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[12];           /**< Leave it zero. */
} octo_custom_shape_desc;

/**
 * Makes a custom shape, with one reference that the caller owns.
 *
 * Its hits are filtered and ordered as any others. They have #OCTO_PRECISION_TRIANGLES, no barycentric weights and no
 * UV. Regions and a pick's `radius` see only its oriented box. It offers a snap nothing, but hides what is behind it.
 */
OCTO_API octo_status octo_mesh_create_custom(const octo_custom_shape_desc *desc, octo_mesh **mesh);

/**
 * Offers a hit to the query, and returns the distance beyond which no more are wanted. That may be negative, and is if
 * `collector` is NULL. A hit is dropped if it is NULL, holds a NaN or an infinity, or lies off the ray's ends. One in
 * the sliver between an end and the bounds is moved onto them. The query's hit filter runs inside this call.
 */
OCTO_API float octo_report_hit(octo_hit_collector *collector, const octo_custom_hit *hit);

OCTO_END_DECLARATIONS

#endif
