/* The part of the world that a region of the screen looks at: a frustum, narrowed by a lasso if there is one. */
#ifndef OCTO_QUERY_VOLUME_H
#define OCTO_QUERY_VOLUME_H

#include "geometry/lens.h"
#include "geometry/polygon.h"

#include <octopick/region.h>

enum { OCTO_FRUSTUM_WALLS = 6 };

typedef struct octo_volume {
    bool is_empty; /* the rest is then unset */
    octo_lens lens;
    octo_half_space walls[OCTO_FRUSTUM_WALLS];
    octo_outline lasso; /* has no points without one */
    octo_ray some_ray;  /* runs through the volume */
} octo_volume;

/* Checks a region's camera and outline. */
octo_status octo_volume_from_region(octo_volume *volume, const octo_region *region);

/* The same volume, for boxes that `transform` has yet to move into the world. */
octo_volume octo_volume_before(const octo_volume *volume, const octo_affine *transform);

/* May say OCTO_ACROSS of a box that is not. */
octo_overlap octo_volume_box_overlap(const octo_volume *volume, const octo_box *box);

/* Exact. It uses the polygon up. */
octo_overlap octo_volume_polygon_overlap(const octo_volume *volume, octo_polygon *polygon);

#endif
