/* A pointer on a screen: its ray, and how far from it in pixels things are drawn. */
#ifndef OCTO_QUERY_SIGHT_H
#define OCTO_QUERY_SIGHT_H

#include "geometry/lens.h"

#include <octopick/distortion.h>

typedef struct octo_sight {
    bool sees; /* false where the pointer is outside the image; the rest is then unset */
    octo_ray ray;
    octo_lens lens; /* centred on the pointer */
    float pixels_per_point;
    double pointer[2]; /* in the framebuffer */

    const octo_display *display; /* NULL without distortion */
    double rendered[2];          /* the pointer before distortion */
    double stretch;              /* the most rendered pixels to a displayed one */
} octo_sight;

/* A point as the pointer sees it. */
typedef struct octo_glimpse {
    double along; /* from 0 to 1 on the segment that it belongs to */
    octo_vector point;
    float pixel[2];
    float pixel_distance;
    float distance; /* from the eye, or from an orthographic camera's near plane */
} octo_glimpse;

octo_status octo_sight_from_camera(octo_sight *sight, const octo_camera *camera, float x, float y);
octo_status octo_sight_from_display(octo_sight *sight, const octo_display *display, float x, float y);

/* `ray` has been through octo_normalize_ray. */
void octo_sight_from_ray(octo_sight *sight, const octo_ray *ray);

/* Finds the point of a segment, within `span` and the depth range, that is drawn nearest to the pointer. */
bool octo_sight_glimpse(const octo_sight *sight, octo_vector from, octo_vector to, octo_interval span,
                        octo_glimpse *glimpse);

/* No more than the pixel distance of anything in a box, which is in the space that `lens` takes points from. */
float octo_sight_bound(const octo_sight *sight, const octo_lens *lens, const octo_box *box);

/* The ray that ends just short of a point, so that what it hits hides the point. False if nothing can. */
bool octo_sight_ray_to(const octo_sight *sight, octo_vector point, octo_ray *ray);

#endif
