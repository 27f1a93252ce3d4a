/* A search for the primitives in a volume, which reads only the numbers of those in a box that is wholly inside. */
#ifndef OCTO_SHAPE_VOLUME_SEARCH_H
#define OCTO_SHAPE_VOLUME_SEARCH_H

#include "shape/shape.h"

/* It is given the visitor's `user`. */
typedef void (*octo_primitive_taker)(const uint32_t *numbers, unsigned count, void *user);

/*
 * Gives each primitive in a box that is not culled to `take` if that box scored OCTO_SCORE_WHOLE, and otherwise to the
 * visitor, whose limit stays as it is. A shape without a BVH gives them all to the visitor.
 */
void octo_search_volume(const octo_mesh *mesh, octo_search_settings *search, const octo_primitive_visitor *visitor,
                        octo_primitive_taker take);

/* False if each corner of each primitive is a vertex of its own, numbered in their order. */
bool octo_shares_vertices(const octo_mesh *mesh);

#endif
