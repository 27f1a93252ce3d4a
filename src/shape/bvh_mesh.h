/*
 * The base of the shapes that are made of triangles, segments or points. It has a BVH whose leaves name blocks of
 * eight primitives, and the shapes differ only in how they give a node and a block.
 */
#ifndef OCTO_SHAPE_BVH_MESH_H
#define OCTO_SHAPE_BVH_MESH_H

#include "base/kernels.h"
#include "broadphase/quantised_bvh.h"
#include "narrowphase/triangle.h"
#include "shape/shape.h"

typedef struct octo_bvh_mesh {
    octo_mesh base;
    union {
        octo_bvh bvh;
        octo_quantised_bvh quantised;
        octo_node_getter get_node; /* It works out each node's boxes, and its `nodes` is the mesh. */
    };
    bool is_quantised, has_node_getter;
    unsigned blocks_per_leaf; /* leaf n names this many, from n times this many on */
    size_t block_count;       /* The blocks below this number hold each primitive once. */
    /* Returns a stored block, or `scratch` filled in. */
    const octo_block *(*get_block)(const struct octo_bvh_mesh *mesh, size_t number, octo_block *scratch);
    /* Traversal prefetches `leaf_size` bytes of this array for each leaf that a ray enters. The size may be 0. */
    const void *leaves;
    size_t leaf_size;
} octo_bvh_mesh;

/* Three operations of octo_shape_ops. */
void octo_bvh_mesh_cast_ray(const octo_mesh *mesh, octo_shape_ray *ray);
void octo_bvh_mesh_visit_primitives(const octo_mesh *mesh, octo_search_settings *search,
                                    const octo_primitive_visitor *visitor);
void octo_bvh_mesh_find_closest(const octo_mesh *mesh, octo_sphere_search *sphere);

/* An octo_node_getter for any kind of BVH. */
const octo_node *octo_get_mesh_node(const void *bvh_mesh, uint32_t number, octo_node *scratch);

/* Visits primitives through a getter that may leave some of each node's children out. */
void octo_visit_below_nodes(const octo_bvh_mesh *mesh, const void *nodes, octo_node_getter get_node,
                            octo_search_settings *search, const octo_primitive_visitor *visitor);

typedef void octo_bvh_mesh_kernel(const octo_bvh_mesh *mesh, octo_shape_ray *ray);
octo_bvh_mesh_kernel OCTO_KERNEL_VERSIONS(octo_cast_at_blocks);

typedef void octo_closest_point_kernel(const octo_bvh_mesh *mesh, octo_sphere_search *sphere);
octo_closest_point_kernel OCTO_KERNEL_VERSIONS(octo_find_closest_in_blocks);

OCTO_ALWAYS_INLINE void octo_triangle_point(const octo_line *line, const octo_triangle_hit *hit, uint32_t primitive,
                                            octo_surface_point *point)
{
    point->primitive = primitive;
    point->is_back_face = hit->is_back_face;
    point->is_cap = false;
    point->is_on_bounds = false;
    for (int corner = 0; corner < 3; corner++) {
        point->weights[corner] = (float)hit->weights[corner];
    }
    octo_to_float(octo_add_scaled(octo_to_double(line->origin), octo_to_double(line->direction), hit->along),
                  point->position);
    point->normal = hit->normal;
}

/* Sets a hit's UV from those of its primitive's corners. */
static inline void octo_interpolate_uv(const float a[2], const float b[2], const float c[2],
                                       const octo_surface_point *point, octo_hit *hit)
{
    hit->has_uv = true;
    for (int i = 0; i < 2; i++) {
        hit->uv[i] = a[i] + point->weights[1] * (b[i] - a[i]) + point->weights[2] * (c[i] - a[i]);
    }
}

#endif
