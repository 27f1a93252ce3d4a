/* The part of the world that a region of the screen looks at: a frustum, narrowed by a lasso if there is one. */
#ifndef OCTO_QUERY_REGION_VOLUME_H
#define OCTO_QUERY_REGION_VOLUME_H

#include "geometry/outline.h"
#include "geometry/projection.h"

#include <octopick/region.h>

enum { OCTO_FRUSTUM_PLANES = 6 };

typedef struct octo_region_volume {
    bool is_empty; /* the rest is then unset */
    octo_projection projection;
    octo_half_space planes[OCTO_FRUSTUM_PLANES];
    octo_pixel_bounds extent; /* on screen, within the viewport */
    octo_outline *lasso;      /* may be NULL */
    octo_dray some_ray;       /* runs through the volume */
} octo_region_volume;

/* Checks a region's camera and outline. The volume borrows `lasso`, which this fills in if the region has one. */
octo_status octo_volume_from_region(octo_region_volume *volume, const octo_region *region, octo_outline *lasso);

/* The same volume, without its ray, for boxes and points that `transform` has yet to move into the world. */
void octo_volume_to_local(const octo_region_volume *volume, const octo_affine *transform, octo_region_volume *local);

/* May say OCTO_INTERSECTING of a box that is not. */
octo_overlap octo_volume_box_overlap(const octo_region_volume *volume, const octo_box *box);

/* Bounds a box on screen, or returns false if it reaches behind the eye. */
bool octo_project_box_to_pixels(const octo_projection *projection, const octo_box *box, octo_pixel_bounds *bounds);

octo_overlap octo_volume_point_overlap(const octo_region_volume *volume, octo_dvec3 point);

/* Exact. It overwrites the polygon. */
octo_overlap octo_volume_polygon_overlap(const octo_region_volume *volume, octo_polygon *polygon);

#endif
