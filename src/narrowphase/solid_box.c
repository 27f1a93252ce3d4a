/* A bounding sphere, and then the slab test (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986). */
#include "narrowphase/solid_box.h"

static bool misses_bounding_sphere(octo_vector origin, octo_vector direction, const octo_box *box)
{
    const octo_vector to_centre = octo_sub(octo_box_centre(box), origin);
    const double radius = octo_length(octo_box_half_size(box));
    const double rounding = 0x1p-40 * (radius + octo_largest(to_centre));
    return !(octo_length(octo_cross(to_centre, direction)) <= (radius + rounding) * octo_length(direction));
}

bool octo_cross_box(const float origin[3], const float direction[3], const octo_box *box, octo_box_crossing *crossing)
{
    if (misses_bounding_sphere(octo_widen(origin), octo_widen(direction), box)) {
        return false;
    }
    *crossing = (octo_box_crossing){.entry = -INFINITY, .exit = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (double)box->min[axis] - origin[axis];
        const double to_max = (double)box->max[axis] - origin[axis];
        if (direction[axis] == 0) {
            if (to_min > 0 || to_max < 0) {
                return false;
            }
            continue;
        }
        const bool is_rising = direction[axis] > 0;
        const double entry = (is_rising ? to_min : to_max) / direction[axis];
        crossing->exit = octo_min((is_rising ? to_max : to_min) / direction[axis], crossing->exit);
        if (entry > crossing->entry) {
            float normal[3] = {0};
            normal[axis] = is_rising ? -1 : 1;
            crossing->entry = entry;
            crossing->normal = octo_widen(normal);
        }
    }
    return crossing->entry <= crossing->exit;
}
