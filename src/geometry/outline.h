/* A closed outline on screen, of any shape, filled by the even-odd rule. */
#ifndef OCTO_GEOMETRY_OUTLINE_H
#define OCTO_GEOMETRY_OUTLINE_H

#include "geometry/polygon.h"

enum { OCTO_OUTLINE_MAX_LEAVES = 512 };

/* Bounds on x and y, and on their sum and difference, which keep a slanting run of edges as tight as a level one. */
typedef struct octo_octagon {
    float low[4], high[4];
} octo_octagon;

/* The edges are indexed by a complete binary tree over runs of consecutive ones, after Ballard's strip trees (1981). */
typedef struct octo_outline {
    const float *points; /* x, y for each; borrowed */
    size_t count;
    size_t leaf_count, edges_per_leaf;
    octo_octagon nodes[2 * OCTO_OUTLINE_MAX_LEAVES]; /* The root is 1, and the children of n are 2n and 2n + 1. */
} octo_outline;

/* The points are finite, and there is at least one. */
void octo_outline_init(octo_outline *outline, const float *points, size_t count);

/* The polygon's x and y are pixels. Touching the outline counts as intersecting it. */
octo_overlap octo_outline_overlap(const octo_outline *outline, const octo_polygon *polygon);

/* The same for a rectangle, but it may say OCTO_INTERSECTING of one that is within rounding error of the outline. */
octo_overlap octo_outline_rectangle_overlap(const octo_outline *outline, octo_interval x, octo_interval y);

#endif
