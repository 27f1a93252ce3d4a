/* The closest points of a rectangle with empty cells. */
#ifndef OCTO_SHAPE_TILE_CLOSEST_H
#define OCTO_SHAPE_TILE_CLOSEST_H

#include "shape/grid.h"
#include "shape/shape.h"

typedef bool (*octo_cell_test)(const octo_mesh *mesh, uint32_t column, uint32_t row);

/*
 * Reports, for each of a tile map's two triangles, the closest point that lies in a filled cell. The first triangle is
 * below the diagonal from the origin. It looks at every empty cell that is nearer than that point.
 */
void octo_find_closest_on_cells(const octo_mesh *mesh, const octo_grid *grid, octo_cell_test is_filled,
                                octo_sphere_search *sphere);

#endif
