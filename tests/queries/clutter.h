/* Clouds of points, and things to hide them behind. */
#ifndef TESTS_QUERIES_CLUTTER_H
#define TESTS_QUERIES_CLUTTER_H

#include "support/picks.h"
#include "support/random.h"

/* A unit square that faces +z, in `cells` by `cells` squares. Bumps move vertices along z, and holes lose triangles. */
octo_mesh *new_sheet(uint32_t cells, float bumps, float hole_chance, rng *source);

/* Points in a box 2 wide, from z = `front` back to z = -3, dealt out among `object_count` objects. */
void add_clouds(octo_scene *scene, octo_object parent, size_t object_count, size_t points_each, float front,
                rng *source);

/* Both have `side` by `side` cells: a hole, and then each a hole by this chance. The map is a unit square. */
octo_alpha_mask *new_holed_mask(uint32_t side, float hole_chance, octo_wrap wrap, rng *source);
octo_mesh *new_holed_tile_map(uint32_t side, float hole_chance, rng *source);

/* The unit square, as a grid of `side` by `side` points, or as `side` lines. */
octo_mesh *new_scanned_sheet(octo_shape shape, uint32_t side, float bumps, rng *source);

size_t snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points, size_t capacity);

#endif
