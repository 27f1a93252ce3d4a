/* A pointer on a screen: its ray, and how far from it in pixels things are drawn. */
#ifndef OCTO_QUERY_SCREEN_QUERY_H
#define OCTO_QUERY_SCREEN_QUERY_H

#include "geometry/projection.h"

#include <octopick/distortion.h>
#include <octopick/hit.h>

typedef struct octo_screen_query {
    bool is_on_screen; /* false where the pointer is outside the image; the rest is then unset */
    octo_dray exact;
    octo_ray ray;               /* the same, rounded */
    octo_projection projection; /* centred on the pointer */
    const octo_camera *camera;  /* NULL for a bare ray */
    float pixels_per_point;
    double pointer[2]; /* in the framebuffer */

    const octo_display *display; /* NULL without distortion */
    double rendered[2];          /* the pointer before distortion */
    double stretch;              /* the most rendered pixels to a displayed one */
} octo_screen_query;

/* A world point, and where it is drawn. */
typedef struct octo_projected_point {
    double along; /* from 0 to 1 on the segment that it belongs to */
    octo_dvec3 point;
    float pixel[2];
    float pixel_distance;
    float distance; /* from the eye, or from an orthographic camera's near plane */
} octo_projected_point;

octo_status octo_screen_query_from_camera(octo_screen_query *screen, const octo_camera *camera, float x, float y);
/* The same, but a position outside the viewport counts as on screen. */
octo_status octo_screen_query_unbounded(octo_screen_query *screen, const octo_camera *camera, float x, float y);
octo_status octo_screen_query_from_display(octo_screen_query *screen, const octo_display *display, float x, float y);

/* `ray` has been through octo_normalize_ray. */
void octo_screen_query_from_ray(octo_screen_query *screen, const octo_ray *ray);

/* The same screen with the pointer on a world point, and without distortion. False if the point is not drawn. */
bool octo_screen_query_at_point(const octo_screen_query *screen, octo_dvec3 point, octo_screen_query *moved);

/* A point's distance, measured as for a hit. */
double octo_distance_to(const octo_screen_query *screen, octo_dvec3 point);

static inline float octo_points_to_pixels(const octo_screen_query *screen, float points)
{
    return (float)octo_min((double)points * screen->pixels_per_point, FLT_MAX);
}

/* Finds the point of a segment, within `span` and the depth range, that is drawn nearest to the pointer. */
bool octo_nearest_on_segment(const octo_screen_query *screen, octo_dvec3 from, octo_dvec3 to, octo_interval span,
                             octo_projected_point *projected);

/* The unit direction in which the camera sees a point. */
octo_dvec3 octo_view_direction(const octo_screen_query *screen, octo_dvec3 point);

/* Where a point ranks: nearer along the line of sight by its object's depth bias. */
static inline octo_dvec3 octo_biased_point(const octo_screen_query *screen, octo_dvec3 point, double bias)
{
    return bias == 0 ? point : octo_add_scaled(point, octo_view_direction(screen, point), -bias);
}

/* The width of a rendered pixel in world units, where the projection's w is 1. It is proportional to w. */
double octo_pixel_size_at_unit_w(const octo_screen_query *screen);

/* The same in perspective at a distance of 1 along the camera's axis, and otherwise anywhere. */
static inline double octo_pixel_size_at_unit_distance(const octo_screen_query *screen)
{
    const octo_half_space *w = &screen->projection.w;
    return octo_pixel_size_at_unit_w(screen) *
           (screen->projection.is_perspective ? octo_length(w->gradient) : w->offset);
}

static inline double octo_pixel_size(const octo_screen_query *screen, octo_dvec3 point)
{
    return octo_half_space_at(&screen->projection.w, point) * octo_pixel_size_at_unit_w(screen);
}

/*
 * How a point moves when the projection's x, its y, or its depth grows by 1 and the others stay. The depth is w in
 * perspective, and otherwise the distance along the pointer's ray.
 */
void octo_pixel_steps(const octo_screen_query *screen, octo_dvec3 steps[3]);

/* Whatever is shown within `radius` of the pointer is rendered within this many pixels of it. */
static inline double octo_rendered_radius(const octo_screen_query *screen, float radius)
{
    return (radius * (1 + 1e-5) + 1e-5) * screen->stretch;
}

/* What octo_ray_query_begin takes. `screen` is NULL for a bare ray. */
static inline const octo_dray *octo_orthographic_ray(const octo_screen_query *screen)
{
    return screen && !screen->projection.is_perspective ? &screen->exact : NULL;
}

static inline bool octo_is_within_max_distance(const octo_pick_options *options, const octo_projected_point *projected)
{
    return options->max_distance == 0 || projected->distance <= options->max_distance;
}

/* `options` may be NULL. */
float octo_tolerance_in_pixels(const octo_pick_options *options, float pixels_per_point);

#endif
