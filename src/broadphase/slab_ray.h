/* A finite ray, made ready for box tests that never miss a box which the true ray touches. */
#ifndef OCTO_BROADPHASE_SLAB_RAY_H
#define OCTO_BROADPHASE_SLAB_RAY_H

#include "base/compiler.h"
#include "geometry/box.h"
#include "geometry/line.h"

#include <string.h>

/* On each axis, a slab is entered at (entry side - entry_origin) * entry_rate, and left likewise. */
typedef struct octo_slab_ray {
    float entry_origin[4], entry_rate[4];
    float exit_origin[4], exit_rate[4];
    size_t entry_side[3]; /* 0: low, 1: high */
    float min_distance;
} octo_slab_ray;

OCTO_ALWAYS_INLINE void probe_start(octo_slab_ray *slab_ray, const octo_line *line, float min_distance)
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

/* For a ray that is taken as exact. The rates cover the slab test's own rounding, and that of a float distance. */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_line(octo_slab_ray *slab_ray, const octo_line *line, float min_distance)
{
    probe_start(slab_ray, line, min_distance);
    for (int axis = 0; axis < 4; axis++) {
        slab_ray->entry_rate[axis] = (1 - 0x1p-21f) / line->direction[axis];
        slab_ray->exit_rate[axis] = slab_ray->entry_rate[axis] * (1 + 0x1p-20f);
    }
}

/* A cone that runs almost across an axis widens both ways on it, so it is given its final width from the start. */
static inline void probe_widen(octo_slab_ray *slab_ray, const octo_ray *ray, float spread, const octo_box *bounds)
{
    const octo_dvec3 heading = octo_to_double(ray->direction);
    const double reach = octo_dot(octo_sub(octo_box_centre(bounds), octo_to_double(ray->origin)), heading) +
                         octo_dot(octo_box_half_size(bounds), octo_abs(heading));
    const float width = spread * (float)octo_clamp(reach, 0, ray->max_distance);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(ray->direction[axis]) < 2 * spread) {
            slab_ray->exit_origin[axis] -= copysignf(width + fabsf(ray->origin[axis]) * 0x1p-23f, ray->direction[axis]);
            slab_ray->exit_rate[axis] = copysignf(INFINITY, ray->direction[axis]);
        }
    }
}

/* For a unit ray that may stray by `spread` times the distance travelled, among boxes that lie within `bounds`. */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_cone(octo_slab_ray *slab_ray, const octo_ray *ray, float spread,
                                                const octo_box *bounds)
{
    const octo_line line = octo_line_of(ray);
    probe_start(slab_ray, &line, ray->min_distance);
    for (int axis = 0; axis < 4; axis++) {
        const float stray = copysignf(spread, line.direction[axis]);
        slab_ray->entry_rate[axis] = 1 / (line.direction[axis] + stray);
        slab_ray->exit_rate[axis] = 1 / (line.direction[axis] - stray);
    }
    const float least =
        octo_minf(octo_minf(fabsf(ray->direction[0]), fabsf(ray->direction[1])), fabsf(ray->direction[2]));
    if (OCTO_UNLIKELY(least < 2 * spread)) {
        probe_widen(slab_ray, ray, spread, bounds);
    }
}

#endif
