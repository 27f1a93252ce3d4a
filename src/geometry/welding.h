/* Comparing positions and segments, exactly or within a reach, as a mesh without adjacency needs. */
#ifndef OCTO_GEOMETRY_WELDING_H
#define OCTO_GEOMETRY_WELDING_H

#include "geometry/box.h"

/* It allows for files that keep seven digits. */
static inline double octo_rounding_between(octo_dvec3 a, octo_dvec3 b)
{
    return 0x1p-20 * octo_max(octo_max_abs(a), octo_max_abs(b));
}

static inline double octo_triangle_rounding(const octo_dvec3 corners[3])
{
    return octo_max(octo_rounding_between(corners[0], corners[1]), octo_rounding_between(corners[1], corners[2]));
}

/* Of the triangle that has these two sides at one corner. */
static inline double octo_longest_side(octo_dvec3 a, octo_dvec3 b)
{
    const octo_dvec3 c = octo_sub(b, a);
    return sqrt(octo_max(octo_max(octo_dot(a, a), octo_dot(b, b)), octo_dot(c, c)));
}

/* Orders positions, so that an edge is measured in the same way from whichever triangle it is reached. */
static inline bool octo_position_precedes(octo_dvec3 a, octo_dvec3 b)
{
    if (a.x != b.x) {
        return a.x < b.x;
    }
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

static inline bool octo_is_within_reach(octo_dvec3 a, octo_dvec3 b, double reach)
{
    const octo_dvec3 gap = octo_sub(a, b);
    return octo_dot(gap, gap) <= reach * reach;
}

/* Where a point lies along a line, from 0 at `from` to 1 at `to`. */
static inline double octo_share_along(octo_dvec3 from, octo_dvec3 to, octo_dvec3 point)
{
    const octo_dvec3 step = octo_sub(to, from);
    const double squared = octo_dot(step, step);
    return squared > 0 ? octo_dot(octo_sub(point, from), step) / squared : 0;
}

static inline bool octo_segment_touches(octo_dvec3 from, octo_dvec3 to, octo_dvec3 point, double reach)
{
    return octo_is_within_reach(octo_lerp(from, to, octo_clamp(octo_share_along(from, to, point), 0, 1)), point, reach);
}

static inline bool octo_box_touches(const octo_box *box, octo_dvec3 point, double reach)
{
    return point.x + reach >= box->min[0] && point.x - reach <= box->max[0] && point.y + reach >= box->min[1] &&
           point.y - reach <= box->max[1] && point.z + reach >= box->min[2] && point.z - reach <= box->max[2];
}

#endif
