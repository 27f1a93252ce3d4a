/* Axis-aligned boxes. */
#ifndef OCTO_GEOMETRY_BOX_H
#define OCTO_GEOMETRY_BOX_H

#include "base/compiler.h"
#include "geometry/dvec3.h"

#include <octopick/mesh.h>

/* The box that adds nothing to a union, and that no ray hits. */
static inline octo_box octo_empty_box(void)
{
    return (octo_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void octo_box_add_point(octo_box *box, const float point[3])
{
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = octo_minf(point[axis], box->min[axis]);
        box->max[axis] = octo_maxf(point[axis], box->max[axis]);
    }
}

static inline void octo_box_add_box(octo_box *box, const octo_box *other)
{
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = octo_minf(other->min[axis], box->min[axis]);
        box->max[axis] = octo_maxf(other->max[axis], box->max[axis]);
    }
}

static inline void octo_box_pad(octo_box *box, float margin)
{
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] -= margin;
        box->max[axis] += margin;
    }
}

/* False if either holds a NaN. */
static inline bool octo_box_contains(const octo_box *outer, const octo_box *inner)
{
    bool contains = true;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        contains &= inner->min[axis] >= outer->min[axis];
        contains &= inner->max[axis] <= outer->max[axis];
    }
    return contains;
}

/* Within this range, areas cannot overflow a float. */
static inline bool octo_box_is_in_range(const octo_box *box)
{
    const float limit = OCTO_MAX_COORDINATE;
    return octo_box_contains(&(octo_box){{-limit, -limit, -limit}, {limit, limit, limit}}, box);
}

/* Returns half the surface area, which is proportional to the chance that a random ray hits the box. */
static inline float octo_box_area(const octo_box *box)
{
    const float x = box->max[0] - box->min[0];
    const float y = box->max[1] - box->min[1];
    const float z = box->max[2] - box->min[2];
    return x * y + y * z + z * x;
}

static inline float octo_box_longest_side(const octo_box *box)
{
    return octo_maxf(octo_maxf(box->max[0] - box->min[0], box->max[1] - box->min[1]), box->max[2] - box->min[2]);
}

static inline octo_dvec3 octo_box_centre(const octo_box *box)
{
    return octo_scale(octo_add(octo_to_double(box->min), octo_to_double(box->max)), 0.5);
}

static inline octo_dvec3 octo_box_half_size(const octo_box *box)
{
    return octo_scale(octo_sub(octo_to_double(box->max), octo_to_double(box->min)), 0.5);
}

/* Returns the largest magnitude of the box's coordinates on each axis. */
static inline octo_dvec3 octo_box_max_abs(const octo_box *box)
{
    return octo_add(octo_abs(octo_box_centre(box)), octo_box_half_size(box));
}

/* The point of a box that is nearest to `point`. */
static inline octo_dvec3 octo_box_clamp(const octo_box *box, octo_dvec3 point)
{
    return (octo_dvec3){octo_clamp(point.x, box->min[0], box->max[0]), octo_clamp(point.y, box->min[1], box->max[1]),
                        octo_clamp(point.z, box->min[2], box->max[2])};
}

/* Bits 0, 1 and 2 of `corner` choose the high side in x, y and z. */
static inline octo_dvec3 octo_box_corner(const octo_box *box, unsigned corner)
{
    return (octo_dvec3){(corner & 1 ? box->max : box->min)[0], (corner & 2 ? box->max : box->min)[1],
                        (corner & 4 ? box->max : box->min)[2]};
}

#endif
