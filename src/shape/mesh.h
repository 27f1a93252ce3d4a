/* The inside of a mesh. Every kind with primitives has an index whose leaves name blocks for the raycaster. */
#ifndef OCTO_SHAPE_MESH_H
#define OCTO_SHAPE_MESH_H

#include "base/refcount.h"
#include "broadphase/bvh.h"
#include "shape/height_field.h"

#include <octopick/mesh.h>

#include <string.h>

/* What a refit shares with the mesh that it came from. */
typedef struct octo_topology {
    octo_refcount references;
    octo_heap heap;
    uint32_t *indices;
    size_t index_count;
    float *uvs;
    size_t uv_count; /* floats */
} octo_topology;

struct octo_mesh {
    octo_bvh bvh;
    octo_block *blocks; /* one a leaf; NULL for a height field, whose blocks are made on demand */
    size_t block_count;
    octo_shape shape;
    bool has_uvs;
    uint64_t asset_id;
    octo_box bounds;
    size_t vertex_count;
    size_t primitive_count;
    float *positions;
    octo_topology *topology; /* NULL for bounds and height fields */
    octo_grid grid;
    octo_refcount references;
    octo_heap heap;
};

/* Makes a mesh that holds nothing yet. octo_mesh_release frees it at any stage of being filled. */
octo_status octo_mesh_new(const octo_allocator *allocator, octo_shape shape, uint64_t asset_id, octo_mesh **mesh);

/* Hands a mesh to the caller if `status` is OCTO_OK, and releases it if not. Returns `status`. */
octo_status octo_mesh_finish(octo_mesh *made, octo_status status, octo_mesh **mesh);

static inline unsigned octo_shape_corner_count(octo_shape shape)
{
    if (shape == OCTO_SHAPE_POINTS) {
        return 1;
    }
    return shape == OCTO_SHAPE_LINES ? 2 : 3;
}

/* Lines and points have no area, so they are picked within a tolerance. */
static inline bool octo_mesh_is_thin(const octo_mesh *mesh)
{
    return octo_shape_corner_count(mesh->shape) < 3;
}

/* The vertex numbers of a primitive, with the last repeated to make three. */
static inline void octo_mesh_vertices_of(const octo_mesh *mesh, uint32_t primitive, uint32_t vertices[3])
{
    if (!mesh->topology) {
        octo_height_field_vertices(&mesh->grid, primitive, vertices);
        return;
    }
    const unsigned corner_count = octo_shape_corner_count(mesh->shape);
    const uint32_t *indices = mesh->topology->indices;
    for (unsigned corner = 0; corner < 3; corner++) {
        const uint32_t position = primitive * corner_count + (corner < corner_count ? corner : corner_count - 1);
        vertices[corner] = indices ? indices[position] : position;
    }
}

/* The mesh has UVs. */
static inline void octo_mesh_uvs_of(const octo_mesh *mesh, uint32_t primitive, float uvs[3][2])
{
    uint32_t vertices[3];
    octo_mesh_vertices_of(mesh, primitive, vertices);
    for (int corner = 0; corner < 3; corner++) {
        if (mesh->topology) {
            memcpy(uvs[corner], &mesh->topology->uvs[2 * (size_t)vertices[corner]], sizeof uvs[corner]);
        } else {
            octo_height_field_uv(&mesh->grid, vertices[corner], uvs[corner]);
        }
    }
}

void octo_mesh_position_of(const octo_mesh *mesh, uint32_t vertex, float position[3]);

/* The fractional column and row of a point in the space of a height field or tile map. */
static inline void octo_mesh_locate(const octo_mesh *mesh, octo_dvec3 point, double grid[2])
{
    grid[0] = point.x / mesh->grid.spacing[0];
    grid[1] = (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD ? point.z : point.y) / mesh->grid.spacing[1];
}

/* Leaf n of the index names this many blocks, from n times this many on. */
unsigned octo_mesh_blocks_per_leaf(const octo_mesh *mesh);

/* A stored block, or `spare` filled in. */
const octo_block *octo_mesh_block(const octo_mesh *mesh, size_t number, octo_block *spare);

#endif
