/* What height fields and tile maps share. */
#ifndef OCTO_SHAPE_GRID_H
#define OCTO_SHAPE_GRID_H

#include "base/result.h"
#include "geometry/checks.h"

#include <octopick/hit.h>

/* The samples of a height field, or the cells of a tile map. */
typedef struct octo_grid {
    uint32_t columns, rows;
    float spacing[2];
} octo_grid;

/* Checks a spacing and stores it, or 1 by 1 if it is all zero. */
static inline octo_status octo_grid_set_spacing(octo_grid *grid, const float spacing[2])
{
    OCTO_TRY(octo_check_floats(spacing, 2));
    for (int axis = 0; axis < 2; axis++) {
        grid->spacing[axis] = octo_all_zero(spacing, 2) ? 1 : spacing[axis];
    }
    return grid->spacing[0] > 0 && grid->spacing[1] > 0 ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

/* Sets a hit's `grid` from its distances along the two axes. Rounding never carries it into the next cell. */
static inline void octo_grid_locate(const octo_grid *grid, float along_columns, float along_rows, octo_hit *hit)
{
    const double exact[2] = {(double)along_columns / grid->spacing[0], (double)along_rows / grid->spacing[1]};
    for (int axis = 0; axis < 2; axis++) {
        const float rounded = (float)exact[axis];
        hit->grid[axis] = floorf(rounded) > exact[axis] ? nextafterf(rounded, 0) : rounded;
    }
}

#endif
