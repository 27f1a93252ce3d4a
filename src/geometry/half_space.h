/* Half-spaces, as linear functions of a point that are not negative inside. */
#ifndef OCTO_GEOMETRY_HALF_SPACE_H
#define OCTO_GEOMETRY_HALF_SPACE_H

#include "geometry/affine.h"

typedef struct octo_half_space {
    octo_dvec3 gradient;
    double offset;
    double cancelled; /* The magnitude of the terms that cancelled in `offset`, which bounds its rounding error. */
} octo_half_space;

typedef struct octo_interval {
    double low, high;
} octo_interval;

/* How a shape overlaps a region. */
typedef enum octo_overlap { OCTO_OUTSIDE, OCTO_INTERSECTING, OCTO_INSIDE } octo_overlap;

static inline double octo_distance_from_zero(octo_interval values)
{
    return octo_max(octo_max(values.low, -values.high), 0);
}

static inline octo_half_space octo_half_space_through(octo_dvec3 point, octo_dvec3 gradient)
{
    return (octo_half_space){gradient, -octo_dot(gradient, point), 0};
}

static inline double octo_half_space_at(const octo_half_space *space, octo_dvec3 point)
{
    return octo_dot(space->gradient, point) + space->offset;
}

/* The function `a * weight_a + b * weight_b`. */
static inline octo_half_space octo_half_space_mix(const octo_half_space *a, double weight_a, const octo_half_space *b,
                                                  double weight_b)
{
    return (octo_half_space){octo_add_scaled(octo_scale(a->gradient, weight_a), b->gradient, weight_b),
                             a->offset * weight_a + b->offset * weight_b, 0};
}

/* The side of a section plane that is kept. */
static inline octo_half_space octo_half_space_from_section(const octo_plane *plane)
{
    const octo_dvec3 normal = octo_to_double(plane->normal);
    return (octo_half_space){octo_scale(normal, -1), octo_dot(normal, octo_to_double(plane->point)), 0};
}

/* Transforms a half-space into the local space of `transform`. */
static inline octo_half_space octo_half_space_to_local(const octo_half_space *space, const octo_affine *transform)
{
    return (octo_half_space){{octo_dot(space->gradient, octo_to_double(transform->axes[0])),
                              octo_dot(space->gradient, octo_to_double(transform->axes[1])),
                              octo_dot(space->gradient, octo_to_double(transform->axes[2]))},
                             octo_half_space_at(space, octo_to_double(transform->origin)),
                             fabs(space->offset)};
}

/* Returns a conservative range of the values that the function takes in a box. */
static inline octo_interval octo_half_space_range(const octo_half_space *space, const octo_box *box)
{
    const double middle = octo_half_space_at(space, octo_box_centre(box));
    const double spread = octo_dot(octo_abs(space->gradient), octo_box_half_size(box));
    const double margin = spread + 0x1p-44 * (spread + fabs(middle) + fabs(space->offset) + space->cancelled);
    return (octo_interval){middle - margin, middle + margin};
}

/* The same for a box that `transform`, unless it is NULL, has yet to move. */
static inline octo_interval octo_half_space_range_in(const octo_half_space *space, const octo_affine *transform,
                                                     const octo_box *box)
{
    const octo_half_space local = transform ? octo_half_space_to_local(space, transform) : *space;
    return octo_half_space_range(&local, box);
}

/* Clips `span` to the t for which `from + step * t` is inside. It is empty once low > high. */
static inline void octo_half_space_clip(const octo_half_space *space, octo_dvec3 from, octo_dvec3 step,
                                        octo_interval *span)
{
    const double start = octo_half_space_at(space, from);
    const double rate = octo_dot(space->gradient, step);
    if (rate > 0) {
        span->low = octo_max(-start / rate, span->low);
    } else if (rate < 0) {
        span->high = octo_min(-start / rate, span->high);
    } else if (start < 0) {
        span->high = -INFINITY;
    }
}

#endif
