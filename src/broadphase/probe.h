/* A finite ray, made ready for box tests that never miss a box which the true ray touches. */
#ifndef OCTO_BROADPHASE_PROBE_H
#define OCTO_BROADPHASE_PROBE_H

#include "base/compiler.h"
#include "geometry/box.h"
#include "geometry/line.h"

#include <string.h>

/* On each axis, a slab is entered at (entry side - entry_origin) * entry_rate, and left likewise. */
typedef struct octo_probe {
    float entry_origin[4], entry_rate[4];
    float exit_origin[4], exit_rate[4];
    size_t entry_side[3]; /* 0: low, 1: high */
    float min_distance;
} octo_probe;

OCTO_ALWAYS_INLINE void probe_start(octo_probe *probe, const octo_line *line, float min_distance)
{
    memcpy(probe->entry_origin, line->origin, sizeof line->origin);
    memcpy(probe->exit_origin, line->origin, sizeof line->origin);
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits = 0;
        memcpy(&bits, &line->direction[axis], sizeof bits);
        probe->entry_side[axis] = bits >> 31;
    }
    probe->min_distance = min_distance;
}

/* For a ray that is taken as exact. The rates cover the slab test's own rounding, and that of a float distance. */
OCTO_ALWAYS_INLINE void octo_probe_line(octo_probe *probe, const octo_line *line, float min_distance)
{
    probe_start(probe, line, min_distance);
    for (int axis = 0; axis < 4; axis++) {
        probe->entry_rate[axis] = (1 - 0x1p-21f) / line->direction[axis];
        probe->exit_rate[axis] = probe->entry_rate[axis] * (1 + 0x1p-20f);
    }
}

/* A cone that runs almost across an axis widens both ways on it, so it is given its final width from the start. */
static inline void probe_widen(octo_probe *probe, const octo_ray *ray, float spread, const octo_box *bounds)
{
    const octo_vector heading = octo_widen(ray->direction);
    const double reach = octo_dot(octo_sub(octo_box_centre(bounds), octo_widen(ray->origin)), heading) +
                         octo_dot(octo_box_half_size(bounds), octo_abs(heading));
    const float width = spread * (float)octo_clamp(reach, 0, ray->max_distance);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(ray->direction[axis]) < 2 * spread) {
            probe->exit_origin[axis] -= copysignf(width + fabsf(ray->origin[axis]) * 0x1p-23f, ray->direction[axis]);
            probe->exit_rate[axis] = copysignf(INFINITY, ray->direction[axis]);
        }
    }
}

/* For a unit ray that may stray by `spread` times the distance travelled, among boxes that lie within `bounds`. */
OCTO_ALWAYS_INLINE void octo_probe_cone(octo_probe *probe, const octo_ray *ray, float spread, const octo_box *bounds)
{
    const octo_line line = octo_line_of(ray);
    probe_start(probe, &line, ray->min_distance);
    for (int axis = 0; axis < 4; axis++) {
        const float stray = copysignf(spread, line.direction[axis]);
        probe->entry_rate[axis] = 1 / (line.direction[axis] + stray);
        probe->exit_rate[axis] = 1 / (line.direction[axis] - stray);
    }
    const float least =
        octo_minf(octo_minf(fabsf(ray->direction[0]), fabsf(ray->direction[1])), fabsf(ray->direction[2]));
    if (OCTO_UNLIKELY(least < 2 * spread)) {
        probe_widen(probe, ray, spread, bounds);
    }
}

#endif
