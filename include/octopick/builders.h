/** @file
 * Ready-made triangle meshes, centred on the origin, with UVs and with their front faces outwards.
 */
#ifndef OCTOPICK_BUILDERS_H
#define OCTOPICK_BUILDERS_H

#include <octopick/mesh.h>

OCTO_BEGIN_DECLARATIONS

/** A box. */
typedef struct octo_box_desc {
    float size[3];                   /**< The lengths of its sides, none negative. All 0: a cube of side 1. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_box_desc;

/** A rectangle in the plane z = 0, facing +z. UV (0, 0) is its top left corner. */
typedef struct octo_quad_desc {
    float width;                     /**< The size along x. 0: 1. */
    float height;                    /**< The size along y. 0: 1. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_quad_desc;

/** A sphere with its poles on the y axis. It has `2 * segments * (rings - 1)` triangles. */
typedef struct octo_sphere_desc {
    float radius;                    /**< 0: 0.5. */
    uint32_t segments;               /**< Divisions around the y axis, at least 3. 0: 32. */
    uint32_t rings;                  /**< Divisions from pole to pole, at least 2. 0: 16. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_sphere_desc;

/** A closed cylinder along the y axis. It has `4 * segments` triangles. */
typedef struct octo_cylinder_desc {
    float radius;                    /**< 0: 0.5. */
    float height;                    /**< 0: 1. */
    uint32_t segments;               /**< Divisions around the y axis, at least 3. 0: 32. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_cylinder_desc;

/** A ring around the y axis. It has `2 * segments * tube_segments` triangles. */
typedef struct octo_torus_desc {
    float radius;                    /**< From the axis to the middle of the tube. 0: 0.5. */
    float tube_radius;               /**< 0: a quarter of `radius`. */
    uint32_t segments;               /**< Divisions around the y axis, at least 3. 0: 32. */
    uint32_t tube_segments;          /**< Divisions around the tube, at least 3. 0: 16. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_torus_desc;

/** Makes a box of 12 triangles. Each face has its own four vertices. */
OCTO_API octo_status octo_mesh_create_box(const octo_box_desc *desc, octo_mesh **mesh);

/** Makes a rectangle of 2 triangles. */
OCTO_API octo_status octo_mesh_create_quad(const octo_quad_desc *desc, octo_mesh **mesh);

/** Makes a sphere. */
OCTO_API octo_status octo_mesh_create_sphere(const octo_sphere_desc *desc, octo_mesh **mesh);

/** Makes a cylinder. The caps have their own vertices. */
OCTO_API octo_status octo_mesh_create_cylinder(const octo_cylinder_desc *desc, octo_mesh **mesh);

/** Makes a torus. */
OCTO_API octo_status octo_mesh_create_torus(const octo_torus_desc *desc, octo_mesh **mesh);

OCTO_END_DECLARATIONS

#endif
