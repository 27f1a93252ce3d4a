/* The inside of a mesh. Every kind with primitives has an index whose leaves name blocks for the raycaster. */
#ifndef OCTO_SCENE_MESH_H
#define OCTO_SCENE_MESH_H

#include "base/references.h"
#include "broadphase/tree.h"
#include "narrowphase/block.h"

#include <octopick/mesh.h>

/* What a refit shares with the mesh that it came from. */
typedef struct octo_topology {
    octo_references references;
    octo_heap heap;
    uint32_t *indices;
    size_t index_count;
    float *uvs;
    size_t uv_count; /* floats */
} octo_topology;

/* The samples of a height field, or the cells of a tile map. */
typedef struct octo_grid {
    uint32_t columns, rows, layers;
    float spacing[2];
    float *heights;
    uint32_t *tiles;
} octo_grid;

struct octo_mesh {
    octo_tree tree;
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
    octo_references references;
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
void octo_mesh_vertices_of(const octo_mesh *mesh, uint32_t primitive, uint32_t vertices[3]);

void octo_mesh_position_of(const octo_mesh *mesh, uint32_t vertex, float position[3]);

/* The mesh has UVs. */
void octo_mesh_uvs_of(const octo_mesh *mesh, uint32_t primitive, float uvs[3][2]);

/* Leaf n of the index names this many blocks, from n times this many on. */
unsigned octo_mesh_blocks_per_leaf(const octo_mesh *mesh);

/* A stored block, or `spare` filled in. */
const octo_block *octo_mesh_block(const octo_mesh *mesh, size_t number, octo_block *spare);

#endif
