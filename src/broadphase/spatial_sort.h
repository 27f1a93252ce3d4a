/* Sorting items along a Morton curve, and splitting the sorted list as a linear BVH (LBVH) does. */
#ifndef OCTO_BROADPHASE_SPATIAL_SORT_H
#define OCTO_BROADPHASE_SPATIAL_SORT_H

#include "broadphase/quantised_bvh.h"

/* The high half is a Morton code of ten bits an axis, and the low half is an item's number. */
typedef uint64_t octo_sort_key;

static inline octo_sort_key octo_make_sort_key(uint32_t code, uint32_t item)
{
    return (octo_sort_key)code << 32 | item;
}

/* Cubic cells. It works on doubled centres (min + max). */
typedef struct octo_sort_grid {
    float corner[3];
    float cells_per_unit;
} octo_sort_grid;

static inline octo_sort_grid octo_fit_sort_grid(const octo_box *bounds)
{
    return (octo_sort_grid){{2 * bounds->min[0], 2 * bounds->min[1], 2 * bounds->min[2]},
                            511.9f / octo_maxf(octo_box_longest_side(bounds), 1e-35f)};
}

/* The bits of a cell's number on one axis, with two zeros after each. The grid was fitted around both sides. */
static inline uint32_t octo_sort_grid_bits(const octo_sort_grid *grid, int axis, float low, float high)
{
    uint32_t bits = (uint32_t)(int32_t)((low + high - grid->corner[axis]) * grid->cells_per_unit);
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

static inline uint32_t octo_sort_code(const octo_sort_grid *grid, const octo_box *box)
{
    return octo_sort_grid_bits(grid, 0, box->min[0], box->max[0]) << 2 |
           octo_sort_grid_bits(grid, 1, box->min[1], box->max[1]) << 1 |
           octo_sort_grid_bits(grid, 2, box->min[2], box->max[2]);
}

/* Compilers turn this loop into vector instructions. */
static inline void octo_sort_codes(const octo_sort_grid *grid, const octo_lane_boxes *boxes,
                                   uint32_t codes[OCTO_NODE_WIDTH])
{
    const octo_sort_grid local = *grid;
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        codes[lane] = octo_sort_grid_bits(&local, 0, boxes->bounds[0][0][lane], boxes->bounds[0][1][lane]) << 2 |
                      octo_sort_grid_bits(&local, 1, boxes->bounds[1][0][lane], boxes->bounds[1][1][lane]) << 1 |
                      octo_sort_grid_bits(&local, 2, boxes->bounds[2][0][lane], boxes->bounds[2][1][lane]);
    }
}

typedef struct octo_spatial_sort {
    octo_sort_key *keys, *unsorted;
    uint32_t count;
    octo_box_source source;
} octo_spatial_sort;

/* Allocates both arrays. The sort must be freed even if this fails. */
octo_status octo_spatial_sort_init(octo_spatial_sort *sort, octo_heap *heap, uint32_t count, octo_box_source source);
void octo_spatial_sort_free(octo_spatial_sort *sort, octo_heap *heap);

/* Sorts what the caller has put in `unsorted` into `keys`. It is `share` of what is left of the job. */
octo_status octo_spatial_sort_run(const octo_spatial_sort *sort, octo_heap *heap, octo_job *job, float share);

/*
 * Splits a range of at least two keys where the highest bit of their codes changes, and returns the size of the left
 * side, which is never all or nothing. A crowded cell is first sorted on a grid of its own, so that one distant item
 * cannot give all the rest one code. Threads may split ranges that do not overlap.
 */
uint32_t octo_spatial_split(const octo_spatial_sort *sort, octo_range range);

#endif
