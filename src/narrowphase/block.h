/* The raycaster's input: up to eight primitives, as a structure of arrays with one lane each. */
#ifndef OCTO_NARROWPHASE_BLOCK_H
#define OCTO_NARROWPHASE_BLOCK_H

#include <octopick/api.h>

#include <stdalign.h>

enum { OCTO_BLOCK_SIZE = 8 };

/* Segments and points repeat their last corner. Unused lanes come last, and repeat the corners of lane 0. */
typedef struct octo_block {
    alignas(64) float corners[3][3][OCTO_BLOCK_SIZE]; /* Indexed by corner, axis and lane. */
    uint32_t primitives[OCTO_BLOCK_SIZE];             /* The caller's numbers, or OCTO_NO_INDEX if unused. */
} octo_block;

typedef struct octo_corners {
    float at[3][3];
} octo_corners;

static inline octo_corners octo_block_corners(const octo_block *block, unsigned lane)
{
    octo_corners corners;
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            corners.at[corner][axis] = block->corners[corner][axis][lane];
        }
    }
    return corners;
}

static inline void octo_block_set_corner(octo_block *block, unsigned lane, unsigned corner, const float position[3])
{
    for (int axis = 0; axis < 3; axis++) {
        block->corners[corner][axis][lane] = position[axis];
    }
}

static inline bool octo_block_has_lane(const octo_block *block, unsigned lane)
{
    return lane < OCTO_BLOCK_SIZE && block->primitives[lane] != OCTO_NO_INDEX;
}

#endif
