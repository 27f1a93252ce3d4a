/*
 * Notes how sharp the triangles below each child of a mesh's BVH are, so that a search for creases skips the smooth
 * ones. A triangle's sharpness is the largest turn, in whole degrees, to the triangle across one of its sides.
 */
#ifndef OCTO_SHAPE_CREASE_INDEX_H
#define OCTO_SHAPE_CREASE_INDEX_H

#include "shape/shape.h"

struct octo_crease_index {
    size_t node_count;
    uint8_t sharpness[][OCTO_NODE_WIDTH];
};

static inline size_t octo_crease_index_size(size_t node_count)
{
    return sizeof(octo_crease_index) + node_count * OCTO_NODE_WIDTH;
}

/* Triangles below this sharpness have no side that turns by `angle` in the world. 0 if the index cannot tell. */
unsigned octo_least_sharpness(const octo_mesh *mesh, const octo_affine *to_world, double angle);

/* As the shape's `visit_primitives`, but only in the leaves that hold a triangle so sharp. The mesh has an index. */
void octo_visit_sharp_triangles(const octo_mesh *mesh, unsigned least_sharpness, octo_search_settings *search,
                                const octo_primitive_visitor *visitor);

#endif
