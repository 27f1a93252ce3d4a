/*
 * The cells of an octree. A box's code is its size class, and then the Morton code of its centre: the bits of x, y and
 * z in turn. So every prefix of a code names a cell, and each further bit halves it.
 */
#ifndef OCTO_BROADPHASE_CELLS_H
#define OCTO_BROADPHASE_CELLS_H

#include "geometry/box.h"

typedef uint64_t octo_code;

/* Where the cells lie. It reaches far beyond the items that it was fitted to, and past that it repeats. */
typedef struct octo_lattice {
    float corner[3];
    int32_t corner_cell[3];
    float cells_per_unit;
    uint32_t usual_octave;
} octo_lattice;

/* Gathers what a lattice needs to know of its items. It starts as octo_no_census(). */
typedef struct octo_census {
    octo_box centres;
    uint64_t octave_sum;
    size_t count;
} octo_census;

static inline octo_census octo_no_census(void)
{
    return (octo_census){.centres = octo_empty_box()};
}

void octo_census_add(octo_census *census, const octo_box *box);

/* The census holds at least one box. */
octo_lattice octo_fit_lattice(const octo_census *census);

octo_code octo_code_of(const octo_lattice *lattice, const octo_box *box);

/* False if the box lies where the lattice repeats. */
bool octo_lattice_covers(const octo_lattice *lattice, const octo_box *box);

/* False if the box is so large that two places in it may share a cell. */
bool octo_lattice_spans(const octo_lattice *lattice, const octo_box *box);

/* Given the bits in which some codes differ, the bits that are free within the smallest cell that holds them all. */
static inline octo_code octo_free_bits(octo_code differing)
{
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        differing |= differing >> shift;
    }
    return differing;
}

/* The bit that halves that cell, or 0 if the codes are equal. */
static inline octo_code octo_wall_bit(octo_code differing)
{
    const octo_code free_bits = octo_free_bits(differing);
    return free_bits ^ free_bits >> 1;
}

#endif
