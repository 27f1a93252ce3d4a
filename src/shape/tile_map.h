/* A tile map is a rectangle of two triangles, whose hits count only where a cell has a tile. */
#ifndef OCTO_SHAPE_TILE_MAP_H
#define OCTO_SHAPE_TILE_MAP_H

#include "geometry/dvec3.h"

#include <octopick/tile_map.h>

octo_tile_hit octo_no_tile(void);

/* Returns OCTO_ERROR_NOT_A_TILE_MAP for any other mesh, and for NULL. */
octo_status octo_check_tile_map(const octo_mesh *mesh);

/* The topmost tile at a point in the map's space. A cell holds its low edges, but not its high ones. */
octo_tile_hit octo_tile_at(const octo_mesh *mesh, octo_dvec3 point);

#endif
