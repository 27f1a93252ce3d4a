/* A bounding sphere, and then the slab test (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986). */
#include "narrowphase/solid_box.h"

static bool misses_bounding_sphere(octo_dvec3 origin, octo_dvec3 direction, const octo_box *box)
{
    const octo_dvec3 to_centre = octo_sub(octo_box_centre(box), origin);
    const double radius = octo_length(octo_box_half_size(box));
    const double rounding = 0x1p-40 * (radius + octo_max_abs(to_centre));
    return !(octo_length(octo_cross(to_centre, direction)) <= (radius + rounding) * octo_length(direction));
}

bool octo_intersect_box(octo_dvec3 origin, octo_dvec3 direction, const octo_box *box, octo_box_hit *hit)
{
    if (misses_bounding_sphere(origin, direction, box)) {
        return false;
    }
    const double from[3] = {origin.x, origin.y, origin.z};
    const double step[3] = {direction.x, direction.y, direction.z};
    *hit = (octo_box_hit){.entry = -INFINITY, .exit = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (double)box->min[axis] - from[axis];
        const double to_max = (double)box->max[axis] - from[axis];
        if (step[axis] == 0) {
            if (to_min > 0 || to_max < 0) {
                return false;
            }
            continue;
        }
        const bool is_rising = step[axis] > 0;
        const double entry = (is_rising ? to_min : to_max) / step[axis];
        hit->exit = octo_min((is_rising ? to_max : to_min) / step[axis], hit->exit);
        if (entry > hit->entry) {
            float normal[3] = {0};
            normal[axis] = is_rising ? -1 : 1;
            hit->entry = entry;
            hit->normal = octo_to_double(normal);
        }
    }
    return hit->entry <= hit->exit;
}
