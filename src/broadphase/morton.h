/*
 * The Morton grid that defines an octree's cells. A box's code is its size class, followed by the Morton code of its
 * centre, which interleaves the bits of the three axes. Every prefix of a code names a cell, and each further bit
 * halves that cell.
 */
#ifndef OCTO_BROADPHASE_MORTON_H
#define OCTO_BROADPHASE_MORTON_H

#include "geometry/box.h"

typedef uint64_t octo_morton_code;

/* The grid reaches far beyond the items that it was fitted to, and wraps around outside that. */
typedef struct octo_morton_grid {
    float corner[3];
    int32_t corner_cell[3];
    float cells_per_unit;
    float max_offset; /* Offsets from the corner are clamped to this, so that a count of cells fits in 64 bits. */
    uint32_t mean_exponent;
} octo_morton_grid;

/* The statistics of the items that a grid is fitted to. It starts as octo_empty_grid_stats(). */
typedef struct octo_grid_stats {
    octo_box centres;
    uint64_t exponent_sum;
    size_t count;
} octo_grid_stats;

static inline octo_grid_stats octo_empty_grid_stats(void)
{
    return (octo_grid_stats){.centres = octo_empty_box()};
}

void octo_grid_stats_add(octo_grid_stats *stats, const octo_box *box);

/* `stats` must hold at least one box. */
octo_morton_grid octo_fit_morton_grid(const octo_grid_stats *stats);

octo_morton_code octo_morton_encode(const octo_morton_grid *grid, const octo_box *box);

/* Returns false if the box's centre lies outside the grid, where codes wrap around. */
bool octo_morton_grid_covers(const octo_morton_grid *grid, const octo_box *box);

/* Returns false if the box is larger than the grid, so that two distant points in it may share a code. */
bool octo_morton_grid_spans(const octo_morton_grid *grid, const octo_box *box);

/* Given the bits in which some codes differ, returns the mask of the bits below their common prefix. */
static inline octo_morton_code octo_free_bits(octo_morton_code differing)
{
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        differing |= differing >> shift;
    }
    return differing;
}

/* Returns the highest differing bit, which splits the codes in two, or 0 if they are equal. */
static inline octo_morton_code octo_split_bit(octo_morton_code differing)
{
    const octo_morton_code free_bits = octo_free_bits(differing);
    return free_bits ^ free_bits >> 1;
}

#endif
