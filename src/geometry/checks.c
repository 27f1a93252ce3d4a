#include "geometry/checks.h"

#include "base/result.h"
#include "geometry/vector.h"

octo_status octo_check_direction(const float *direction, size_t count)
{
    OCTO_TRY(octo_check_floats(direction, count));
    return octo_all_zero(direction, count) ? OCTO_ERROR_ZERO_DIRECTION : OCTO_OK;
}

octo_status octo_check_plane(const octo_plane *plane)
{
    if (!plane) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(plane->point, 3));
    return octo_check_direction(plane->normal, 3);
}

octo_status octo_normalize_ray(const octo_ray *ray, octo_ray *unit)
{
    if (!ray) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_vector origin = octo_widen(ray->origin);
    const octo_vector direction = octo_widen(ray->direction);
    const double squared_length = octo_dot(direction, direction);
    /* Finite floats cannot overflow a double, so one sum checks them all. */
    if (!isfinite(origin.x + origin.y + origin.z + squared_length + ray->min_distance) || isnan(ray->max_distance)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    if (squared_length == 0) {
        return OCTO_ERROR_ZERO_DIRECTION;
    }
    if (ray->min_distance < 0 || ray->max_distance < 0) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    *unit = *ray;
    /* A direction that is already unit, as far as floats can be, keeps its bits. */
    if (fabs(squared_length - 1) > 0x1p-23) {
        octo_narrow(octo_scale(direction, 1 / sqrt(squared_length)), unit->direction);
    }
    if (unit->max_distance == 0) {
        unit->max_distance = INFINITY;
    }
    return OCTO_OK;
}

bool octo_rect_has_area(const octo_rect *rect)
{
    return rect->width > 0 && rect->height > 0 && isfinite((double)rect->x + rect->y + rect->width + rect->height);
}

bool octo_rect_contains(const octo_rect *rect, float x, float y)
{
    return octo_rect_has_area(rect) && x >= rect->x && y >= rect->y && x < (double)rect->x + rect->width &&
           y < (double)rect->y + rect->height;
}
