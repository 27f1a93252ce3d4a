/*
 * The cells of an octree. A box's code is its size class, and then the Morton code of its centre: the bits of x, y and
 * z in turn. So every prefix of a code names a cell, and each further bit halves it.
 */
#ifndef OCTO_BROADPHASE_MORTON_H
#define OCTO_BROADPHASE_MORTON_H

#include "geometry/box.h"

typedef uint64_t octo_morton_code;

/* Where the cells lie. It reaches far beyond the items that it was fitted to, and past that it repeats. */
typedef struct octo_morton_grid {
    float corner[3];
    int32_t corner_cell[3];
    float cells_per_unit;
    uint32_t usual_octave;
} octo_morton_grid;

/* Gathers what a lattice needs to know of its items. It starts as octo_empty_grid_stats(). */
typedef struct octo_grid_stats {
    octo_box centres;
    uint64_t octave_sum;
    size_t count;
} octo_grid_stats;

static inline octo_grid_stats octo_empty_grid_stats(void)
{
    return (octo_grid_stats){.centres = octo_empty_box()};
}

void octo_grid_stats_add(octo_grid_stats *stats, const octo_box *box);

/* The census holds at least one box. */
octo_morton_grid octo_fit_morton_grid(const octo_grid_stats *stats);

octo_morton_code octo_morton_encode(const octo_morton_grid *grid, const octo_box *box);

/* False if the box lies where the lattice repeats. */
bool octo_morton_grid_covers(const octo_morton_grid *grid, const octo_box *box);

/* False if the box is so large that two places in it may share a cell. */
bool octo_morton_grid_spans(const octo_morton_grid *grid, const octo_box *box);

/* Given the bits in which some codes differ, the bits that are free within the smallest cell that holds them all. */
static inline octo_morton_code octo_free_bits(octo_morton_code differing)
{
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        differing |= differing >> shift;
    }
    return differing;
}

/* The bit that halves that cell, or 0 if the codes are equal. */
static inline octo_morton_code octo_split_bit(octo_morton_code differing)
{
    const octo_morton_code free_bits = octo_free_bits(differing);
    return free_bits ^ free_bits >> 1;
}

#endif
