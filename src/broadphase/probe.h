/* A ray made ready for box tests that never miss a box which the true ray touches. */
#ifndef OCTO_BROADPHASE_PROBE_H
#define OCTO_BROADPHASE_PROBE_H

#include "geometry/box.h"

/* On each axis, a slab is entered at (entry side - entry_origin) * entry_rate, and left likewise. */
typedef struct octo_probe {
    float entry_origin[3], entry_rate[3];
    float exit_origin[3], exit_rate[3];
    unsigned entry_side[3]; /* 0: low, 1: high */
    float min_distance;
} octo_probe;

/* Moving the origin by a few last bits keeps a ray that lies in a box's face from giving 0 * infinity. */
static inline void octo_probe_place(octo_probe *probe, int axis, float origin, float direction, float margin)
{
    const float shift = copysignf(fabsf(origin) * 0x1p-22f + margin, direction);
    probe->entry_origin[axis] = origin + shift;
    probe->exit_origin[axis] = origin - shift;
    probe->entry_side[axis] = signbit(direction) ? 1 : 0;
}

/* For a ray that is taken as exact. The rates cover the slab test's own rounding, and that of a float distance. */
static inline octo_probe octo_probe_line(const float origin[3], const float direction[3], float min_distance)
{
    octo_probe probe;
    probe.min_distance = min_distance;
    for (int axis = 0; axis < 3; axis++) {
        const float rate = 1 / direction[axis];
        probe.entry_rate[axis] = rate * (1 - 0x1p-21f);
        probe.exit_rate[axis] = rate * (1 + 0x1p-21f);
        octo_probe_place(&probe, axis, origin[axis], direction[axis], 0x1p-80f);
    }
    return probe;
}

/* For a unit ray that may stray by `spread` times the distance travelled, among boxes that lie within `bounds`. */
static inline octo_probe octo_probe_cone(const octo_ray *ray, float spread, const octo_box *bounds)
{
    octo_probe probe;
    probe.min_distance = ray->min_distance;
    for (int axis = 0; axis < 3; axis++) {
        const float direction = ray->direction[axis];
        const bool is_sideways = fabsf(direction) < 2 * spread;
        probe.entry_rate[axis] = 1 / (direction + copysignf(spread, direction));
        probe.exit_rate[axis] = 1 / (is_sideways ? direction * 0 : direction - copysignf(spread, direction));
        float margin = 0x1p-80f;
        if (is_sideways) {
            /* The cone widens both ways on this axis, so it is given its final width from the start. */
            const octo_vector heading = octo_widen(ray->direction);
            const double reach = octo_dot(octo_sub(octo_box_centre(bounds), octo_widen(ray->origin)), heading) +
                                 octo_dot(octo_box_half_size(bounds), octo_abs(heading));
            margin += spread * (float)octo_clamp(reach, 0, ray->max_distance);
        }
        octo_probe_place(&probe, axis, ray->origin[axis], direction, margin);
    }
    return probe;
}

#endif
