/* A closed outline on screen, of any shape, filled by the even-odd rule. */
#ifndef OCTO_GEOMETRY_OUTLINE_H
#define OCTO_GEOMETRY_OUTLINE_H

#include "geometry/polygon.h"

typedef struct octo_pixel_bounds {
    octo_interval x, y;
} octo_pixel_bounds;

/* Edge n runs from point n to the next. */
typedef struct octo_edge_run {
    uint16_t first, last;
} octo_edge_run;

typedef struct octo_outline_cell {
    uint32_t edge_count;           /* of those that meet it */
    int32_t credit;                /* how many more tests may read in it before a quarter of it is built */
    uint16_t first_run, run_count; /* of those edges */
    uint16_t children;             /* the first of four, or 0 */
    bool is_built;
    bool backdrop; /* what the other edges add to the parity of any point in it */
} octo_outline_cell;

enum { OCTO_OUTLINE_CELLS = 1024, OCTO_OUTLINE_RUNS = 4608 };

/*
 * The edges are indexed by a quadtree of fixed memory. A cell is split only once tests have cost as much as splitting
 * it, so the tree is fine where the tests are. When it is full, it keeps only the path to the next test.
 */
typedef struct octo_outline {
    const float *points; /* x, y for each; borrowed */
    size_t count;
    octo_pixel_bounds window;
    double step[2], scale[2]; /* the size of the smallest cells, and its inverse */
    uint64_t edges_tested;    /* so far, in tests and in splits */
    bool is_full;
    size_t cell_count, run_count;
    octo_outline_cell cells[OCTO_OUTLINE_CELLS];
    octo_edge_run runs[OCTO_OUTLINE_RUNS + 1]; /* Loops look one ahead. */
} octo_outline;

/* There are 1 to 65,536 finite points. All that is tested later must lie in `window`. */
void octo_outline_init(octo_outline *outline, const float *points, size_t count, const octo_pixel_bounds *window);

/* Touching the outline counts as intersecting it, here and below. */
octo_overlap octo_outline_point_overlap(octo_outline *outline, double x, double y);

/* The polygon's x and y are pixels. */
octo_overlap octo_outline_overlap(octo_outline *outline, const octo_polygon *polygon);

/* It may say OCTO_INTERSECTING of a rectangle that is within rounding error of the outline. */
octo_overlap octo_outline_rectangle_overlap(octo_outline *outline, const octo_pixel_bounds *rectangle);

/* It may see an edge several times, and must not use the outline. */
typedef bool (*octo_edge_test)(octo_dvec3 from, octo_dvec3 to, const void *user);

/* Whether some edge meets a rectangle and passes a test, which may be NULL. */
bool octo_outline_has_edge(octo_outline *outline, const octo_pixel_bounds *rectangle, octo_edge_test test,
                           const void *user);

static inline void octo_add_pixel(octo_pixel_bounds *bounds, double x, double y)
{
    bounds->x = (octo_interval){octo_min(bounds->x.low, x), octo_max(bounds->x.high, x)};
    bounds->y = (octo_interval){octo_min(bounds->y.low, y), octo_max(bounds->y.high, y)};
}

static inline octo_pixel_bounds octo_no_pixels(void)
{
    return (octo_pixel_bounds){{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
}

/* Narrows `bounds` to what is also in `other`. Returns whether anything is left. */
static inline bool octo_clip_pixels(octo_pixel_bounds *bounds, const octo_pixel_bounds *other)
{
    bounds->x = (octo_interval){octo_max(bounds->x.low, other->x.low), octo_min(bounds->x.high, other->x.high)};
    bounds->y = (octo_interval){octo_max(bounds->y.low, other->y.low), octo_min(bounds->y.high, other->y.high)};
    return bounds->x.low <= bounds->x.high && bounds->y.low <= bounds->y.high;
}

#endif
