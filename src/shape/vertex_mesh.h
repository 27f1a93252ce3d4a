/* Triangles, lines and points, copied from the caller's vertices and indices. */
#ifndef OCTO_SHAPE_VERTEX_MESH_H
#define OCTO_SHAPE_VERTEX_MESH_H

#include "shape/bvh_mesh.h"

/* What a refitted mesh shares with its original. */
typedef struct octo_topology {
    octo_refcount references;
    octo_heap heap;
    uint32_t *indices;
    size_t index_count;
    float *uvs;
    size_t uv_count; /* floats */
} octo_topology;

typedef struct octo_vertex_mesh {
    octo_bvh_mesh bvh_mesh;
    octo_block *blocks; /* one for each leaf */
    octo_topology *topology;
    float *positions;
    size_t vertex_count;
} octo_vertex_mesh;

extern const octo_shape_ops octo_triangle_ops, octo_line_and_point_ops;

/* Operations that a tile map borrows. */
void octo_vertex_mesh_describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit);
void octo_vertex_mesh_get_primitive(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive);
void octo_vertex_mesh_get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3]);
void octo_vertex_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info);
void octo_vertex_mesh_free(octo_mesh *mesh);

/* Fills a new mesh from a desc whose counts have been checked. */
octo_status octo_vertex_mesh_fill(octo_vertex_mesh *mesh, const octo_mesh_desc *desc);

/* Both make the BVH and the blocks, once the positions and topology are in place. */
octo_status octo_vertex_mesh_build(octo_vertex_mesh *mesh);
octo_status octo_vertex_mesh_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original);

/* The vertex numbers of a primitive, with the last repeated to make three. */
static inline void octo_primitive_vertices(const octo_vertex_mesh *mesh, uint32_t primitive, uint32_t vertices[3])
{
    const unsigned corner_count = mesh->bvh_mesh.base.corner_count;
    const uint32_t *indices = mesh->topology->indices;
    for (unsigned corner = 0; corner < 3; corner++) {
        const uint32_t position = primitive * corner_count + (corner < corner_count ? corner : corner_count - 1);
        vertices[corner] = indices ? indices[position] : position;
    }
}

#endif
