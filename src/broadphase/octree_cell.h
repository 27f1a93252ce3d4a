/*
 * The cells of an octree. An item's key is a Morton code of four coordinates: its centre's x, y and z in 126-bit fixed
 * point, and its size. The grid covers every allowed coordinate in steps of 2^-62, so no scene outgrows it. The size is
 * a single bit, at the level where cells are about as large as the item, so that large items do not spoil the boxes of
 * small ones (as in a loose octree). Every prefix of a key names a cell.
 *
 * Keys are too long to interleave, so a bit is named by its rank: 1 for the lowest, and four more for each level.
 */
#ifndef OCTO_BROADPHASE_OCTREE_CELL_H
#define OCTO_BROADPHASE_OCTREE_CELL_H

#include "base/compiler.h"
#include "geometry/box.h"

#include <string.h>

enum { OCTO_FRACTION_BITS = 62, OCTO_RANKS_PER_LEVEL = 4 };

typedef struct octo_fixed {
    uint64_t whole, fraction;
} octo_fixed;

/* A coordinate's key is the coordinate times `stretch`, plus `offset`. */
typedef struct octo_octree_grid {
    double stretch;
    octo_fixed offset[3];
} octo_octree_grid;

/* The keys that differ from this one in no bit above `rank`. A single key has a rank of 0. */
typedef struct octo_cell {
    octo_fixed at[3];
    uint32_t size_rank;
    uint32_t rank;
} octo_cell;

/* A node's cell, and where it is in the items' space. */
typedef struct octo_loose_cell {
    octo_cell cell;
    float centre[3], half_size[3];
} octo_loose_cell;

/* The range of some items' centres and sizes. It starts as octo_empty_extent(). */
typedef struct octo_extent {
    octo_box centres;
    float least_size, greatest_size;
} octo_extent;

static inline octo_extent octo_empty_extent(void)
{
    return (octo_extent){octo_empty_box(), INFINITY, 0};
}

static inline float octo_centre_along(const octo_box *box, int axis)
{
    return 0.5f * (box->min[axis] + box->max[axis]);
}

static inline void octo_extent_add(octo_extent *extent, const octo_box *box)
{
    const float centre[3] = {octo_centre_along(box, 0), octo_centre_along(box, 1), octo_centre_along(box, 2)};
    const float size = octo_box_longest_side(box);
    octo_box_add_point(&extent->centres, centre);
    extent->least_size = octo_minf(size, extent->least_size);
    extent->greatest_size = octo_maxf(size, extent->greatest_size);
}

/* Aligns a grid so that its successive split planes halve the items evenly. Any grid serves any other items too. */
octo_octree_grid octo_fit_octree_grid(const octo_extent *extent);

/* The cell of rank 0 that holds a box. */
octo_cell octo_key_of(const octo_octree_grid *grid, const octo_box *box);

/* The smallest cell that holds the keys of an extent, which is not empty. */
octo_cell octo_cell_around(const octo_octree_grid *grid, const octo_extent *extent);

/* Moves a key to the nearest position in a cell. */
void octo_clamp_to_cell(octo_cell *key, const octo_cell *cell);

/* The 64 bits of a box's key that start at the top level of a cell around it, interleaved. */
uint64_t octo_key_window(const octo_octree_grid *grid, const octo_cell *cell, const octo_box *box);

octo_loose_cell octo_loosen_cell(const octo_octree_grid *grid, const octo_cell *cell);

/* The rank of an axis's lowest bit. The ground is usually split before the height, y. */
static inline uint32_t octo_axis_rank(int axis)
{
    return axis == 0 ? 3 : (uint32_t)axis;
}

/* Sizes fall in classes that are four times apart. A class is split off in cells that are 1 to 4 times its size. */
static inline uint32_t octo_size_rank(float size)
{
    enum { EXPONENTS_PER_CLASS = 2, BIAS = 127, TOP_LEVEL = OCTO_FRACTION_BITS + 63 };
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    const int exponent = (int)((bits >> 23 & 0xffu) / EXPONENTS_PER_CLASS * EXPONENTS_PER_CLASS) - BIAS;
    const int level = exponent + 1 + OCTO_FRACTION_BITS;
    return OCTO_RANKS_PER_LEVEL * (uint32_t)((level < 0 ? 0 : level > TOP_LEVEL ? TOP_LEVEL : level) + 1);
}

static inline uint32_t octo_max_rank(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t octo_size_difference(uint32_t a, uint32_t b)
{
    return a == b ? 0 : octo_max_rank(a, b);
}

/* The rank of the highest bit in which two cells' keys differ, or 0. */
static inline uint32_t octo_key_difference(const octo_cell *a, const octo_cell *b)
{
    uint32_t rank = octo_size_difference(a->size_rank, b->size_rank);
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t whole = a->at[axis].whole ^ b->at[axis].whole;
        const uint64_t bits = whole != 0 ? whole : a->at[axis].fraction ^ b->at[axis].fraction;
        const uint32_t level = octo_highest_bit(bits | 1) + (whole != 0 ? OCTO_FRACTION_BITS : 0);
        rank = octo_max_rank(rank, bits != 0 ? OCTO_RANKS_PER_LEVEL * level + octo_axis_rank(axis) : 0);
    }
    return rank;
}

/* Grows a cell until it holds another. */
static inline void octo_expand_cell(octo_cell *cell, const octo_cell *other)
{
    cell->rank = octo_max_rank(octo_max_rank(cell->rank, other->rank), octo_key_difference(cell, other));
}

/*
 * An item may stay in a node while its centre is just outside the cell, so one that jitters is seldom reinserted. The
 * slack is small beside the cell and never more than the item's size, so no history can swell a node by much.
 */
static inline bool octo_fits_loosely(const octo_loose_cell *loose, const octo_box *box)
{
    const float size = octo_box_longest_side(box);
    bool fits = octo_size_difference(octo_size_rank(size), loose->cell.size_rank) <= loose->cell.rank;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const float slack = octo_minf(0.16f * loose->half_size[axis] + 0.125f * size, size);
        fits &= fabsf(octo_centre_along(box, axis) - loose->centre[axis]) <= loose->half_size[axis] + slack;
    }
    return fits;
}

#endif
