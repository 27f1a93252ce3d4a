/** @file
 * Exact spheres, capsules and cylinders: cheap shapes that stand in for a model.
 */
#ifndef OCTOPICK_COLLIDER_H
#define OCTOPICK_COLLIDER_H

#include <octopick/mesh.h>

OCTO_BEGIN_DECLARATIONS

/** A round shape, centred on the origin, with its axis along y. It must lie within #OCTO_MAX_COORDINATE. */
typedef struct octo_collider_desc {
    octo_shape shape; /**< #OCTO_SHAPE_SPHERE, #OCTO_SHAPE_CAPSULE or #OCTO_SHAPE_CYLINDER. */
    float radius;     /**< Not negative. 0: 0.5. */
    /**
     * From end to end, so a capsule's is at least twice its radius. 0: 1 for a cylinder, and four radii for a capsule.
     * A sphere's must be 0.
     */
    float height;
    uint64_t asset_id;               /**< Any number of the caller's. Hits report it. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_collider_desc;

/**
 * Makes a collider, with one reference that the caller owns. Any transform applies, so a sphere can be an ellipsoid.
 *
 * Like a closed mesh, it is a surface: a ray hits a front face where it enters and a back face where it leaves. Hits
 * have #OCTO_PRECISION_TRIANGLES, a `triangle` of #OCTO_NO_INDEX, no barycentric weights and no UV. Regions and a
 * pick's `radius` see facets that lie inside the surface by at most a tenth of a pixel, or a millionth of the
 * collider's radius if that is more. It offers a snap nothing, but hides what is behind it.
 */
OCTO_API octo_status octo_mesh_create_collider(const octo_collider_desc *desc, octo_mesh **mesh);

OCTO_END_DECLARATIONS

#endif
