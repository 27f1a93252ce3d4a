/* Triangles, lines and points, made from the caller's vertices and indices, in any storage. */
#ifndef OCTO_SHAPE_VERTEX_MESH_H
#define OCTO_SHAPE_VERTEX_MESH_H

#include "shape/bvh_mesh.h"

#include <string.h>

/* An array of the caller's, or a copy. It need not be aligned. */
typedef struct octo_strided {
    const unsigned char *first; /* NULL if there is no such array */
    size_t stride;
} octo_strided;

static inline const unsigned char *octo_element(octo_strided array, size_t index)
{
    return array.first + index * array.stride;
}

/* What a refitted mesh shares with its original. */
typedef struct octo_topology {
    octo_refcount references;
    octo_strided indices; /* The stride is the size of an index. */
    octo_strided uvs;
    void (*release)(void *user); /* Set once a borrowed mesh has been made. */
    void *user;
    octo_storage storage;
    uint32_t word_count; /* The size of this struct and of the copies that follow it, in units of four bytes. */
} octo_topology;

typedef struct octo_vertex_mesh {
    octo_bvh_mesh bvh_mesh;
    octo_block *blocks; /* One for each leaf, in OCTO_STORAGE_FAST. The others gather a block when it is needed. */
    octo_topology *topology;
    octo_strided positions;
    float *copied_positions; /* NULL if they are borrowed */
    size_t vertex_count;
    struct octo_skin *skin; /* May be NULL. Without a pose, queries ignore it. */
} octo_vertex_mesh;

extern const octo_shape_ops octo_triangle_ops, octo_gathered_triangle_ops, octo_line_and_point_ops;

static inline bool octo_is_vertex_mesh(const octo_mesh *mesh)
{
    return mesh->ops == &octo_triangle_ops || mesh->ops == &octo_gathered_triangle_ops ||
           mesh->ops == &octo_line_and_point_ops;
}

/* Operations that tile maps and posed meshes use too. */
void octo_vertex_mesh_describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit);
void octo_vertex_mesh_get_primitive(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive);
void octo_vertex_mesh_get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3]);
void octo_vertex_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info);
void octo_vertex_mesh_free(octo_mesh *mesh);

/* Fills a new mesh from a desc whose counts have been checked. It does not take over `release`. */
octo_status octo_vertex_mesh_fill(octo_vertex_mesh *mesh, const octo_mesh_desc *desc);

/* Both make the BVH and any blocks, once the positions and topology are in place. */
octo_status octo_vertex_mesh_build(octo_vertex_mesh *mesh, octo_job *job);
octo_status octo_vertex_mesh_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original);

/* The vertex at a place in the list of corners. */
static inline uint32_t octo_vertex_at(octo_strided indices, uint32_t place)
{
    uint32_t vertex = place;
    if (indices.stride == sizeof(uint32_t)) {
        memcpy(&vertex, indices.first + place * sizeof(uint32_t), sizeof vertex);
    } else if (indices.stride == sizeof(uint16_t)) {
        uint16_t index16 = 0;
        memcpy(&index16, indices.first + place * sizeof index16, sizeof index16);
        vertex = index16;
    }
    return vertex;
}

/* Where a primitive's corner is in the list of corners. The last is repeated to make three. */
static inline uint32_t octo_corner_place(uint32_t primitive, unsigned corner, unsigned corner_count)
{
    return primitive * corner_count + (corner < corner_count ? corner : corner_count - 1);
}

static inline uint32_t octo_vertex_of(const octo_vertex_mesh *mesh, uint32_t primitive, unsigned corner)
{
    return octo_vertex_at(mesh->topology->indices,
                          octo_corner_place(primitive, corner, mesh->bvh_mesh.base.corner_count));
}

#endif
