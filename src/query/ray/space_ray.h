/* A query's ray in the coordinates of a space's indexes, thick enough to cover the rounding of every object there. */
#ifndef OCTO_QUERY_SPACE_RAY_H
#define OCTO_QUERY_SPACE_RAY_H

#include "broadphase/shifted_ray.h"
#include "query/ray/ray_query.h"

typedef struct octo_space_ray {
    octo_dray ray;
    double end;   /* the t beyond which section planes have cut everything away */
    double scale; /* its t for each unit of distance in the world */
    double radius, spread;
} octo_space_ray;

octo_space_ray octo_ray_in_space(const octo_ray_query *query, const octo_space *space);

/* Returns the shift that octo_limit_in_space takes. */
static inline double octo_slab_ray_in_space(octo_slab_ray *slab_ray, const octo_space_ray *ray, const octo_box *bounds)
{
    return octo_slab_ray_from_thick_dray(slab_ray, &ray->ray, ray->radius, ray->spread, bounds);
}

/* Turns a limit on a hit's distance into one for the traversal. A negative limit admits no hit. */
static inline float octo_limit_in_space(const octo_space_ray *ray, float limit, double shift)
{
    const double max_t = octo_min(ray->ray.start + ray->scale * limit * (1 + 0x1p-22), ray->end);
    return limit < 0 ? -1 : octo_shifted_limit(max_t, shift);
}

#endif
