#include "broadphase/morton.h"

#include <string.h>

enum {
    AXIS_BITS = 20,
    MARGIN_CELLS = 1 << 9, /* The outermost items can move this far without crossing a top-level split plane. */
    FITTED_CELLS = (1 << 17) - 2 * MARGIN_CELLS, /* The items that the grid is fitted to span this many cells. */
    /* The cell of the items' lowest corner. It is aligned so that successive split planes halve them evenly. */
    ALIGNED_CORNER = 0x60000 + MARGIN_CELLS,
    /*
     * The same for an axis where the items are flat. It lies a third of the way through a cell of any size, so no split
     * plane slices them into layers.
     */
    FLAT_CORNER = 0x55555,
    EXPONENTS_PER_CLASS = 3,
    LARGEST_CLASS = 3
};

/* The binary exponent of a box's longest side, with a bias. */
static uint32_t size_exponent(const octo_box *box)
{
    const float side = octo_box_longest_side(box);
    uint32_t bits = 0;
    memcpy(&bits, &side, sizeof bits);
    return bits >> 23 & 0xffu;
}

static float centre_of(const octo_box *box, int axis)
{
    return 0.5f * (box->min[axis] + box->max[axis]);
}

void octo_grid_stats_add(octo_grid_stats *stats, const octo_box *box)
{
    octo_box_add_point(&stats->centres, (const float[]){centre_of(box, 0), centre_of(box, 1), centre_of(box, 2)});
    stats->exponent_sum += size_exponent(box);
    stats->count++;
}

octo_morton_grid octo_fit_morton_grid(const octo_grid_stats *stats)
{
    const octo_box *centres = &stats->centres;
    const uint32_t mean_exponent = (uint32_t)((stats->exponent_sum + stats->count - 1) / stats->count);
    const float mean_size = ldexpf(1, (int)mean_exponent - 127);
    const float span = octo_maxf(octo_maxf(octo_box_longest_side(centres), mean_size), 1e-30f);
    octo_morton_grid grid = {.cells_per_unit = (float)FITTED_CELLS / span, .mean_exponent = mean_exponent};
    grid.max_offset = 0x1p60f / grid.cells_per_unit;
    for (int axis = 0; axis < 3; axis++) {
        grid.corner[axis] = centres->min[axis];
        grid.corner_cell[axis] = 8 * (centres->max[axis] - centres->min[axis]) < span ? FLAT_CORNER : ALIGNED_CORNER;
    }
    return grid;
}

static int64_t cell_along(const octo_morton_grid *grid, const octo_box *box, int axis)
{
    const float offset =
        octo_minf(octo_maxf(centre_of(box, axis) - grid->corner[axis], -grid->max_offset), grid->max_offset);
    return (int64_t)(offset * grid->cells_per_unit) + grid->corner_cell[axis];
}

/* Puts two zero bits after each of the lowest twenty. */
static octo_morton_code spread_bits(int64_t cell)
{
    octo_morton_code bits = (octo_morton_code)cell & ((1u << AXIS_BITS) - 1);
    bits = (bits | bits << 32) & 0x001f00000000ffffu;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffu;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fu;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3u;
    return (bits | bits << 2) & 0x1249249249249249u;
}

octo_morton_code octo_morton_encode(const octo_morton_grid *grid, const octo_box *box)
{
    /* Large items would spoil the boxes of the small ones around them, so they get cells of their own. */
    const uint32_t exponent = size_exponent(box);
    const uint32_t size_class =
        exponent > grid->mean_exponent ? (exponent - grid->mean_exponent) / EXPONENTS_PER_CLASS : 0;
    return (octo_morton_code)(size_class < LARGEST_CLASS ? size_class : LARGEST_CLASS) << 3 * AXIS_BITS |
           spread_bits(cell_along(grid, box, 0)) << 2 | spread_bits(cell_along(grid, box, 2)) << 1 |
           spread_bits(cell_along(grid, box, 1));
}

bool octo_morton_grid_covers(const octo_morton_grid *grid, const octo_box *box)
{
    const uint64_t cells =
        (uint64_t)cell_along(grid, box, 0) | (uint64_t)cell_along(grid, box, 1) | (uint64_t)cell_along(grid, box, 2);
    return cells >> AXIS_BITS == 0;
}

bool octo_morton_grid_spans(const octo_morton_grid *grid, const octo_box *box)
{
    return (double)octo_box_longest_side(box) * grid->cells_per_unit < 1 << AXIS_BITS;
}
