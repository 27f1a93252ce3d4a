/* A height field keeps only its heights. Its index has a leaf for each patch of 4 by 4 cells. */
#ifndef OCTO_SHAPE_HEIGHT_FIELD_H
#define OCTO_SHAPE_HEIGHT_FIELD_H

#include "narrowphase/block.h"
#include "shape/grid.h"

/* A block is 2 by 2 cells. */
enum { OCTO_BLOCKS_PER_PATCH = 4 };

static inline void octo_height_field_position(const octo_grid *grid, uint32_t column, uint32_t row, float position[3])
{
    position[0] = (float)column * grid->spacing[0];
    position[1] = grid->heights[(size_t)row * grid->columns + column];
    position[2] = (float)row * grid->spacing[1];
}

void octo_height_field_vertices(const octo_grid *grid, uint32_t triangle, uint32_t vertices[3]);
void octo_height_field_uv(const octo_grid *grid, uint32_t vertex, float uv[2]);

/* A block that lies past the grid's edge has no lanes. */
void octo_height_field_block(const octo_grid *grid, size_t number, octo_block *block);

#endif
