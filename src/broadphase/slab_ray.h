/* A finite ray prepared for conservative slab tests, which never miss a box that the exact ray touches. */
#ifndef OCTO_BROADPHASE_SLAB_RAY_H
#define OCTO_BROADPHASE_SLAB_RAY_H

#include "base/compiler.h"
#include "geometry/box.h"
#include "geometry/line.h"

#include <string.h>

/*
 * On each axis, the ray enters a slab at (plane - entry_origin) * entry_inverse, and exits likewise. The inverses are
 * those of the direction, biased so that the interval errs on the wide side.
 */
typedef struct octo_slab_ray {
    float entry_origin[4], entry_inverse[4];
    float exit_origin[4], exit_inverse[4];
    size_t entry_side[3]; /* 0 if the ray enters at the min plane, and 1 at the max plane. */
    float min_distance;
} octo_slab_ray;

OCTO_ALWAYS_INLINE void slab_ray_init(octo_slab_ray *slab_ray, const octo_line *line, float min_distance)
{
    memcpy(slab_ray->entry_origin, line->origin, sizeof line->origin);
    memcpy(slab_ray->exit_origin, line->origin, sizeof line->origin);
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits = 0;
        memcpy(&bits, &line->direction[axis], sizeof bits);
        slab_ray->entry_side[axis] = bits >> 31;
    }
    slab_ray->min_distance = min_distance;
}

/* Prepares a ray that is taken as exact. The bias covers the rounding of the slab test and of a float distance. */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_line(octo_slab_ray *slab_ray, const octo_line *line, float min_distance)
{
    slab_ray_init(slab_ray, line, min_distance);
    for (int axis = 0; axis < 4; axis++) {
        slab_ray->entry_inverse[axis] = (1 - 0x1p-21f) / line->direction[axis];
        slab_ray->exit_inverse[axis] = slab_ray->entry_inverse[axis] * (1 + 0x1p-20f);
    }
}

/*
 * A cone that is nearly parallel to a slab spreads both ways along its axis, so there it is padded by its greatest
 * radius within `bounds`.
 */
static inline void slab_ray_pad_parallel_axes(octo_slab_ray *slab_ray, const octo_ray *ray, float spread,
                                              const octo_box *bounds)
{
    const octo_dvec3 direction = octo_to_double(ray->direction);
    const double farthest = octo_dot(octo_sub(octo_box_centre(bounds), octo_to_double(ray->origin)), direction) +
                            octo_dot(octo_box_half_size(bounds), octo_abs(direction));
    const float width = spread * (float)octo_clamp(farthest, 0, ray->max_distance);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(ray->direction[axis]) < 2 * spread) {
            slab_ray->exit_origin[axis] -= copysignf(width + fabsf(ray->origin[axis]) * 0x1p-23f, ray->direction[axis]);
            slab_ray->exit_inverse[axis] = copysignf(INFINITY, ray->direction[axis]);
        }
    }
}

/*
 * Prepares a cone around a unit ray, whose radius is `spread` times the distance. The boxes must lie within `bounds`.
 */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_cone(octo_slab_ray *slab_ray, const octo_ray *ray, float spread,
                                                const octo_box *bounds)
{
    const octo_line line = octo_line_of(ray);
    slab_ray_init(slab_ray, &line, ray->min_distance);
    for (int axis = 0; axis < 4; axis++) {
        const float deviation = copysignf(spread, line.direction[axis]);
        slab_ray->entry_inverse[axis] = 1 / (line.direction[axis] + deviation);
        slab_ray->exit_inverse[axis] = 1 / (line.direction[axis] - deviation);
    }
    const float least =
        octo_minf(octo_minf(fabsf(ray->direction[0]), fabsf(ray->direction[1])), fabsf(ray->direction[2]));
    if (OCTO_UNLIKELY(least < 2 * spread)) {
        slab_ray_pad_parallel_axes(slab_ray, ray, spread, bounds);
    }
}

#endif
