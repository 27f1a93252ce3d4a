/*
 * Ray traversal needs a float ray and distances that are not negative. For a ray that has neither, it is given a cone
 * that starts shortly before the BVH's bounds and contains the true ray.
 */
#ifndef OCTO_BROADPHASE_SHIFTED_RAY_H
#define OCTO_BROADPHASE_SHIFTED_RAY_H

#include "broadphase/slab_ray.h"
#include "geometry/dray.h"

#include <float.h>

/*
 * Prepares the cone for boxes within `bounds`, and returns the ray's t at its apex. It also contains all that lies
 * within `radius + spread * t` of the ray on each axis.
 */
double octo_slab_ray_from_thick_dray(octo_slab_ray *slab_ray, const octo_dray *ray, double radius, double spread,
                                     const octo_box *bounds);

static inline double octo_slab_ray_from_dray(octo_slab_ray *slab_ray, const octo_dray *ray, const octo_box *bounds)
{
    return octo_slab_ray_from_thick_dray(slab_ray, ray, 0, 0, bounds);
}

/* Turns a limit on t into one for the traversal, rounded up. */
static inline float octo_shifted_limit(double max_t, double shift)
{
    return (float)octo_clamp((max_t - shift) * (1 + 0x1p-22), -1, FLT_MAX);
}

#endif
