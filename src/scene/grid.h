/* What height fields and tile maps share. */
#ifndef OCTO_SCENE_GRID_H
#define OCTO_SCENE_GRID_H

#include "base/result.h"
#include "geometry/checks.h"
#include "scene/mesh.h"

/* Checks a spacing and stores it, or 1 by 1 if it is all zero. */
static inline octo_status octo_grid_set_spacing(octo_grid *grid, const float spacing[2])
{
    OCTO_TRY(octo_check_floats(spacing, 2));
    for (int axis = 0; axis < 2; axis++) {
        grid->spacing[axis] = octo_all_zero(spacing, 2) ? 1 : spacing[axis];
    }
    return grid->spacing[0] > 0 && grid->spacing[1] > 0 ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

/* The fractional column and row of a point in a mesh's space. */
static inline void octo_grid_locate(const octo_mesh *mesh, octo_vector point, double grid[2])
{
    grid[0] = point.x / mesh->grid.spacing[0];
    grid[1] = (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD ? point.z : point.y) / mesh->grid.spacing[1];
}

#endif
