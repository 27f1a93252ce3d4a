/*
 * The cells of an outline's quadtree.
 *
 * A point is inside if an odd number of edges pass to its right. For an edge that misses a cell, that answer changes
 * within the cell only at the height of an end that lies to the right of it. So each edge's share of the parity is
 * taken together with one for each such end below the point. Those cancel around the whole outline, and they make the
 * share of every edge that misses a cell constant in it.
 */
#ifndef OCTO_GEOMETRY_OUTLINE_CELL_H
#define OCTO_GEOMETRY_OUTLINE_CELL_H

#include "base/compiler.h"
#include "geometry/outline.h"

enum { OCTO_OUTLINE_DEPTH = 10, OCTO_OUTLINE_SIDE = 1 << OCTO_OUTLINE_DEPTH };

/* A cell, and the square of the smallest cells that it covers. */
typedef struct octo_outline_square {
    unsigned cell, column, row, side;
} octo_outline_square;

/* A rectangle, as tests of edges use it. */
typedef struct octo_centred_rectangle {
    octo_dvec3 centre, half_size;
} octo_centred_rectangle;

/* The number `count` gives the first point, which closes the outline. */
static inline octo_dvec3 octo_outline_point(const octo_outline *outline, size_t number)
{
    const float *point = &outline->points[number < outline->count ? 2 * number : 0];
    return (octo_dvec3){point[0], point[1], 0};
}

/* Twice the signed area of the triangle that an edge makes with the origin. */
OCTO_ALWAYS_INLINE double octo_swept_area(octo_dvec3 a, octo_dvec3 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Whether an edge crosses the positive x axis. Nothing cancels if both ends are on one side, however far off. */
OCTO_ALWAYS_INLINE bool octo_passes_right_of_origin(octo_dvec3 a, octo_dvec3 b)
{
    return ((a.y > 0) != (b.y > 0)) & ((octo_swept_area(a, b) > 0) == (b.y > 0));
}

/* For a rectangle about the origin. It errs towards true. Whether it passes is random, so it has no branch. */
OCTO_ALWAYS_INLINE bool octo_edge_meets_rectangle(octo_dvec3 a, octo_dvec3 b, octo_dvec3 half_size)
{
    const double width = fabs(b.x - a.x) * (1 + 0x1p-48);
    const double height = fabs(b.y - a.y) * (1 + 0x1p-48);
    const double reach = width * half_size.y + height * half_size.x + 0x1p-48 * fabs(a.x * b.y);
    return (fabs(octo_swept_area(a, b)) <= reach) & (fabs(a.x + b.x) <= width + 2 * half_size.x) &
           (fabs(a.y + b.y) <= height + 2 * half_size.y);
}

static inline octo_centred_rectangle octo_centre_rectangle(const octo_pixel_bounds *bounds)
{
    const octo_dvec3 low = {bounds->x.low, bounds->y.low, 0};
    const octo_dvec3 high = {bounds->x.high, bounds->y.high, 0};
    const octo_dvec3 half_size = octo_scale(octo_sub(high, low), 0.5);
    const octo_dvec3 centre = octo_add(low, half_size);
    return (octo_centred_rectangle){centre, octo_add_scaled(half_size, octo_add(octo_abs(centre), half_size), 0x1p-48)};
}

/* Steps through a cell's edges. Runs end at random, so it does not branch on that. */
typedef struct octo_edge_cursor {
    const octo_edge_run *run;
    size_t edge;
} octo_edge_cursor;

static inline octo_edge_cursor octo_first_edge_of(const octo_outline *outline, const octo_outline_cell *cell)
{
    return (octo_edge_cursor){&outline->runs[cell->first_run], outline->runs[cell->first_run].first};
}

OCTO_ALWAYS_INLINE size_t octo_take_edge(const octo_outline *outline, octo_edge_cursor *cursor, octo_dvec3 origin,
                                         octo_dvec3 ends[2])
{
    const size_t edge = cursor->edge;
    ends[0] = (octo_dvec3){outline->points[2 * edge] - origin.x, outline->points[2 * edge + 1] - origin.y, 0};
    ends[1] = octo_sub(octo_outline_point(outline, edge + 1), origin);
    const size_t ends_run = edge == cursor->run->last;
    cursor->run += ends_run;
    cursor->edge = ends_run * cursor->run->first + (1 - ends_run) * (edge + 1);
    return edge;
}

static inline unsigned octo_quarter_at(unsigned column, unsigned row, unsigned half)
{
    return (column & half ? 1u : 0u) + (row & half ? 2u : 0u);
}

/* The share of the ends of a cell's edges in the parity of a point at height `y`. Those inside a run cancel. */
bool octo_parity_of_ends(const octo_outline *outline, const octo_outline_cell *cell, unsigned column, double y);

/* `square` counts its cell from the parent's `children`, which may be 0 yet. False if there is no room. */
bool octo_build_quarter(octo_outline *outline, octo_outline_cell *parent, octo_outline_square *square);

/* Drops every cell but those that hold a column and row. A cell comes after its parent, so they all move down. */
void octo_prune_outline(octo_outline *outline, unsigned column, unsigned row);

#endif
