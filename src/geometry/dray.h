/* A ray in double precision. */
#ifndef OCTO_GEOMETRY_DRAY_H
#define OCTO_GEOMETRY_DRAY_H

#include "geometry/half_space.h"

#include <float.h>

/* The points `origin + direction * t`, for t in `span`, which may be negative. The direction is a unit vector. */
typedef struct octo_dray {
    octo_dvec3 origin, direction;
    octo_interval span;
    double start; /* the t from which distances are measured */
} octo_dray;

static inline octo_dray octo_dray_from_float(const octo_ray *ray)
{
    return (octo_dray){
        octo_to_double(ray->origin), octo_to_double(ray->direction), {ray->min_distance, ray->max_distance}, 0};
}

/* Starts at `start`. An empty span gives limits beyond every object, so that the ray hits nothing. */
static inline octo_ray octo_dray_to_float(const octo_dray *ray)
{
    const double low = ray->span.low - ray->start;
    const double high = ray->span.high - ray->start;
    octo_ray rounded = {.min_distance = FLT_MAX, .max_distance = FLT_MAX};
    if (low < FLT_MAX && high >= FLT_MIN && low < high) {
        rounded.min_distance = (float)low;
        rounded.max_distance = high > FLT_MAX ? INFINITY : (float)high;
    }
    /* Adding zero turns -0 into 0. */
    octo_to_float(octo_add(octo_add_scaled(ray->origin, ray->direction, ray->start), (octo_dvec3){0}), rounded.origin);
    octo_to_float(octo_add(ray->direction, (octo_dvec3){0}), rounded.direction);
    return rounded;
}

static inline octo_dvec3 octo_dray_at(const octo_dray *ray, double t)
{
    return octo_add_scaled(ray->origin, ray->direction, t);
}

/* The t at which the ray passes nearest to a point. */
static inline double octo_dray_nearest(const octo_dray *ray, octo_dvec3 point)
{
    return octo_dot(octo_sub(point, ray->origin), ray->direction);
}

#endif
