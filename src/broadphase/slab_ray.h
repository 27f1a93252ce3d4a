/* A finite ray prepared for conservative slab tests, which never miss a box that the exact ray touches. */
#ifndef OCTO_BROADPHASE_SLAB_RAY_H
#define OCTO_BROADPHASE_SLAB_RAY_H

#include "base/lanes_four.h"
#include "geometry/box.h"
#include "geometry/line.h"

#include <string.h>

/*
 * On each axis, the ray enters a slab at (plane - entry_origin) * entry_inverse, and exits likewise. The inverses are
 * those of the direction, biased so that the interval errs on the wide side. They are finite, and small enough that no
 * plane within OCTO_MAX_COORDINATE gives an overflow, so the test raises no floating-point exception.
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

/*
 * Makes a slab end `width` farther behind the origin, on an axis to which the ray is nearly parallel. A large inverse
 * then stands in for infinity, as long as `width` times it exceeds every distance that matters.
 */
static inline void slab_ray_pad_exit(octo_slab_ray *slab_ray, int axis, float width, float inverse)
{
    const float origin = slab_ray->exit_origin[axis];
    slab_ray->exit_origin[axis] = origin - copysignf(width + fabsf(origin) * 0x1p-23f + 0x1p-120f, inverse);
    slab_ray->exit_inverse[axis] = inverse;
}

OCTO_ALWAYS_INLINE float slab_ray_least_component(const float v[3])
{
    return octo_minf(octo_minf(fabsf(v[0]), fabsf(v[1])), fabsf(v[2]));
}

/* Caps each inverse whose product with the offset of a plane could overflow. */
static inline void slab_ray_cap_inverses(octo_slab_ray *slab_ray, const octo_line *line, const octo_box *bounds)
{
    const double reach = octo_max_abs(octo_to_double(line->origin)) +
                         octo_max(octo_max_abs(octo_to_double(bounds->min)), octo_max_abs(octo_to_double(bounds->max)));
    const float farthest = (float)octo_min(reach / octo_max_abs(octo_to_double(line->direction)), 0x1p100);
    for (int axis = 0; axis < 3; axis++) {
        const float least = (OCTO_MAX_COORDINATE + fabsf(line->origin[axis])) * 0x1p-124f;
        if (fabsf(line->direction[axis]) < least) {
            slab_ray->entry_inverse[axis] = copysignf((1 - 0x1p-21f) / least, line->direction[axis]);
            slab_ray_pad_exit(slab_ray, axis, 2 * farthest * least, slab_ray->entry_inverse[axis]);
        }
    }
}

/*
 * Prepares a ray that is taken as exact. The bias covers the rounding of the slab test and of a float distance. The
 * origin must lie within 2^102 on each axis, and the boxes within `bounds`.
 */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_line(octo_slab_ray *slab_ray, const octo_line *line, float min_distance,
                                                const octo_box *bounds)
{
    slab_ray_init(slab_ray, line, min_distance);
    for (int axis = 0; axis < 4; axis++) {
        /* The added term changes only components whose inverse is capped below. */
        const float nonzero = line->direction[axis] + copysignf(0x1p-100f, line->direction[axis]);
        slab_ray->entry_inverse[axis] = (1 - 0x1p-21f) / nonzero;
        slab_ray->exit_inverse[axis] = slab_ray->entry_inverse[axis] * (1 + 0x1p-20f);
    }
    if (OCTO_UNLIKELY(slab_ray_least_component(line->direction) < 0x1p-24f)) {
        slab_ray_cap_inverses(slab_ray, line, bounds);
    }
}

/*
 * A cone that is nearly parallel to a slab spreads both ways along its axis, so there it is padded by a little more
 * than its greatest radius within `bounds`.
 */
static inline void slab_ray_pad_parallel_axes(octo_slab_ray *slab_ray, const octo_ray *ray, float spread,
                                              const octo_box *bounds)
{
    const octo_dvec3 direction = octo_to_double(ray->direction);
    const double farthest = octo_dot(octo_sub(octo_box_centre(bounds), octo_to_double(ray->origin)), direction) +
                            octo_dot(octo_box_half_size(bounds), octo_abs(direction));
    const float width = spread * (1 + 0x1p-20f) * (float)octo_clamp(farthest, 0, ray->max_distance);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(ray->direction[axis]) < 2 * spread) {
            slab_ray_pad_exit(slab_ray, axis, width, copysignf(0x1p60f, ray->direction[axis]));
        }
    }
}

/*
 * Prepares a cone around a unit ray, whose radius is `spread` times the distance. The spread is at least 2^-38, and
 * the boxes must lie within `bounds`.
 */
OCTO_ALWAYS_INLINE void octo_slab_ray_from_cone(octo_slab_ray *slab_ray, const octo_ray *ray, float spread,
                                                const octo_box *bounds)
{
    const octo_line line = octo_line_of(ray);
    slab_ray_init(slab_ray, &line, ray->min_distance);
    /* Left to itself, gcc makes this six scalar divisions. */
    float spreads[4];
    float signs[4];
    float fastest[4];
    float slowest[4];
    octo_splat_four(spread, spreads);
    octo_splat_four(1, signs);
    octo_copy_sign_four(signs, line.direction, signs);
    octo_copy_sign_four(line.direction, spreads, fastest);
    octo_scale_four(spreads, -1, slowest);
    octo_add_four(fastest, slowest, slowest);
    octo_add_four(fastest, spreads, fastest);
    octo_max_four(slowest, spreads, slowest);
    octo_divide_four(signs, fastest, slab_ray->entry_inverse);
    octo_divide_four(signs, slowest, slab_ray->exit_inverse);
    if (OCTO_UNLIKELY(slab_ray_least_component(ray->direction) < 2 * spread)) {
        slab_ray_pad_parallel_axes(slab_ray, ray, spread, bounds);
    }
}

#endif
