/* A camera reduced to five linear functions of a world point, whatever its conventions. */
#ifndef OCTO_GEOMETRY_PROJECTION_H
#define OCTO_GEOMETRY_PROJECTION_H

#include "geometry/dray.h"

#include <octopick/camera.h>

/* For a ray without a camera. */
#define OCTO_PIXELS_PER_RADIAN 1000.0

/* A point inside the near and far planes is drawn at pixel (x / w, y / w), counted from a chosen centre pixel. */
typedef struct octo_projection {
    octo_half_space x, y, w;
    octo_half_space near_plane, far_plane;
    bool is_perspective;
} octo_projection;

/* A camera that leaves this zero has one pixel to a point. */
static inline float octo_pixels_per_point(const octo_camera *camera)
{
    return camera->pixels_per_point > 0 ? camera->pixels_per_point : 1;
}

/* Returns OCTO_ERROR_NO_RAY for an empty viewport or matrices that are not finite. */
octo_status octo_projection_from_camera(const octo_camera *camera, double centre_x, double centre_y,
                                        octo_projection *projection);

/* Returns a perspective projection that looks along a unit ray, with a thousand pixels to the radian. */
octo_projection octo_projection_along_ray(const octo_ray *ray);

/* Returns the same projection for points in the local space of `transform`. */
octo_projection octo_projection_to_local(const octo_projection *projection, const octo_affine *transform);

/*
 * Gives the ray through the pixel at an offset from the centre, or returns false if the matrices are degenerate. Its
 * origin is the eye, or without one its point nearest to the world's origin, so only its span and start depend on the
 * near and far planes. With an oblique near plane, the span is empty at pixels that show nothing.
 */
bool octo_unproject(const octo_projection *projection, double x, double y, octo_dray *ray);

/* Gives the projection centred on a pixel, and that pixel's ray. Degenerate matrices give OCTO_ERROR_NO_RAY. */
octo_status octo_pixel_ray(const octo_camera *camera, double x, double y, octo_projection *projection, octo_dray *ray);

/* The same ray in floats, as users get it. */
octo_status octo_pixel_float_ray(const octo_camera *camera, double x, double y, octo_ray *ray);

/* False for a point that is not in front of the eye. */
static inline bool octo_project(const octo_projection *projection, octo_dvec3 point, double pixel[2])
{
    const double w = octo_half_space_at(&projection->w, point);
    if (w <= 0) {
        return false;
    }
    pixel[0] = octo_half_space_at(&projection->x, point) / w;
    pixel[1] = octo_half_space_at(&projection->y, point) / w;
    return true;
}

/* A positive length that is drawn no longer than a sixteenth of a pixel, anywhere in a box. */
double octo_subpixel_length(const octo_projection *projection, const octo_box *box);

/* The pixel of a world point, or OCTO_ERROR_BEHIND_CAMERA. */
octo_status octo_world_to_pixel(const octo_camera *camera, const float point[3], double pixel[2]);

#endif
