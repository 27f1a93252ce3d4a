#include "broadphase/octree_cell.h"

#define FRACTION_MASK ((UINT64_C(1) << OCTO_FRACTION_BITS) - 1)

/* A point with these bits is a third of the way through its cell at every level, so no split plane passes near it. */
#define THIRDS UINT64_C(0x5555555555555555)

/* The outermost items can move this share of the scene's width without crossing a top-level split plane. */
#define MARGIN 0x1p-8

enum { WINDOW_LEVELS = 64 / OCTO_RANKS_PER_LEVEL };

/* Adds a number, whose magnitude is at most 2^61, to a fixed-point one. */
static inline octo_fixed add_to_fixed(octo_fixed base, double number)
{
    const int64_t whole = (int64_t)number;
    /* The fraction may be negative, so it borrows one from the whole part. */
    const uint64_t fraction =
        base.fraction + (uint64_t)(int64_t)((number - (double)whole) * 0x1p62) + (FRACTION_MASK + 1);
    return (octo_fixed){base.whole + (uint64_t)whole + (fraction >> OCTO_FRACTION_BITS) - 1, fraction & FRACTION_MASK};
}

static inline double stretched(const octo_octree_grid *grid, double coordinate)
{
    return octo_clamp(coordinate, -0x1p60, 0x1p60) * grid->stretch;
}

octo_octree_grid octo_fit_octree_grid(const octo_extent *extent)
{
    const octo_box *centres = &extent->centres;
    const double span = octo_box_longest_side(centres);
    const double width = span / (1 - 2 * MARGIN);
    int level = 0;
    octo_octree_grid grid = {.stretch = span > 0 ? 1 / frexp(width, &level) : 1};
    for (int axis = 0; axis < 3; axis++) {
        /* The pivot gets the bits of THIRDS. Where the items are flat it is among them, so that none slices them. */
        const bool is_flat = 8.0 * (centres->max[axis] - centres->min[axis]) <= span;
        const double pivot = is_flat ? octo_centre_along(centres, axis)
                                     : centres->min[axis] + width * ((level % 2 != 0 ? 2.0 : 1.0) / 3 - MARGIN);
        grid.offset[axis] = add_to_fixed((octo_fixed){THIRDS, THIRDS & FRACTION_MASK}, -stretched(&grid, pivot));
    }
    return grid;
}

static inline octo_cell key_at(const octo_octree_grid *grid, const float centre[3], float size)
{
    return (octo_cell){.at = {add_to_fixed(grid->offset[0], stretched(grid, centre[0])),
                              add_to_fixed(grid->offset[1], stretched(grid, centre[1])),
                              add_to_fixed(grid->offset[2], stretched(grid, centre[2]))},
                       .size_rank = octo_size_rank(size)};
}

octo_cell octo_key_of(const octo_octree_grid *grid, const octo_box *box)
{
    const float centre[3] = {octo_centre_along(box, 0), octo_centre_along(box, 1), octo_centre_along(box, 2)};
    return key_at(grid, centre, octo_box_longest_side(box));
}

octo_cell octo_cell_around(const octo_octree_grid *grid, const octo_extent *extent)
{
    octo_cell cell = key_at(grid, extent->centres.min, extent->least_size);
    const octo_cell opposite = key_at(grid, extent->centres.max, extent->greatest_size);
    octo_expand_cell(&cell, &opposite);
    return cell;
}

/* The bits of one axis that are free within a cell. */
static inline octo_fixed free_bits(const octo_cell *cell, int axis)
{
    const uint32_t count = (cell->rank + OCTO_RANKS_PER_LEVEL - octo_axis_rank(axis)) / OCTO_RANKS_PER_LEVEL;
    return count <= OCTO_FRACTION_BITS ? (octo_fixed){0, (UINT64_C(1) << count) - 1}
                                       : (octo_fixed){UINT64_MAX >> (64 + OCTO_FRACTION_BITS - count), FRACTION_MASK};
}

static bool is_below(octo_fixed a, octo_fixed b)
{
    return a.whole != b.whole ? a.whole < b.whole : a.fraction < b.fraction;
}

static inline octo_fixed low_side(const octo_cell *cell, int axis, octo_fixed mask)
{
    return (octo_fixed){cell->at[axis].whole & ~mask.whole, cell->at[axis].fraction & ~mask.fraction};
}

void octo_clamp_to_cell(octo_cell *key, const octo_cell *cell)
{
    for (int axis = 0; axis < 3; axis++) {
        const octo_fixed mask = free_bits(cell, axis);
        const octo_fixed low = low_side(cell, axis, mask);
        const octo_fixed high = {low.whole | mask.whole, low.fraction | mask.fraction};
        if (is_below(key->at[axis], low)) {
            key->at[axis] = low;
        } else if (is_below(high, key->at[axis])) {
            key->at[axis] = high;
        }
    }
}

static inline uint64_t bits_from(octo_fixed number, uint32_t level)
{
    return level < OCTO_FRACTION_BITS ? number.whole << (OCTO_FRACTION_BITS - level) | number.fraction >> level
                                      : number.whole >> (level - OCTO_FRACTION_BITS);
}

/* Puts three zero bits after each of the lowest sixteen. */
static inline uint64_t spread_bits(uint64_t bits)
{
    bits &= 0xffffu;
    bits = (bits | bits << 24) & 0x000000ff000000ffu;
    bits = (bits | bits << 12) & 0x000f000f000f000fu;
    bits = (bits | bits << 6) & 0x0303030303030303u;
    return (bits | bits << 3) & 0x1111111111111111u;
}

uint64_t octo_key_window(const octo_octree_grid *grid, const octo_cell *cell, const octo_box *box)
{
    const uint32_t levels = (cell->rank + OCTO_RANKS_PER_LEVEL - 1) / OCTO_RANKS_PER_LEVEL;
    const uint32_t lowest = levels > WINDOW_LEVELS ? levels - WINDOW_LEVELS : 0;
    const uint32_t size_bit = octo_size_rank(octo_box_longest_side(box)) - 1 - OCTO_RANKS_PER_LEVEL * lowest;
    uint64_t code = size_bit < 64 ? UINT64_C(1) << size_bit : 0;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const octo_fixed at = add_to_fixed(grid->offset[axis], stretched(grid, octo_centre_along(box, axis)));
        code |= spread_bits(bits_from(at, lowest)) << (octo_axis_rank(axis) - 1);
    }
    return code;
}

octo_loose_cell octo_loosen_cell(const octo_octree_grid *grid, const octo_cell *cell)
{
    octo_loose_cell loose = {.cell = *cell};
    const double unit = 1 / grid->stretch;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const octo_fixed mask = free_bits(cell, axis);
        const octo_fixed low = low_side(cell, axis, mask);
        const octo_fixed offset = grid->offset[axis];
        const double width = (double)mask.whole + (double)(int64_t)(mask.fraction + 1) * 0x1p-62;
        const double start =
            (double)(int64_t)(low.whole - offset.whole) + (double)(int64_t)(low.fraction - offset.fraction) * 0x1p-62;
        loose.centre[axis] = (float)((start + 0.5 * width) * unit);
        loose.half_size[axis] = (float)(0.5 * width * unit);
    }
    return loose;
}
