#include "geometry/checks.h"

#include "base/result.h"
#include "geometry/dvec3.h"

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

octo_status octo_normalize_any_ray(const octo_ray *ray, octo_ray *unit)
{
    if (!ray) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(ray->origin, 3));
    OCTO_TRY(octo_check_direction(ray->direction, 3));
    OCTO_TRY(octo_check_length(ray->min_distance));
    if (isnan(ray->max_distance)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    if (ray->max_distance < 0 || octo_max_abs(octo_to_double(ray->origin)) > OCTO_MAX_COORDINATE) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    *unit = *ray;
    if (!octo_is_unit(ray->direction)) {
        octo_to_float(octo_normalize(octo_to_double(ray->direction)), unit->direction);
    }
    unit->min_distance = fabsf(ray->min_distance);
    unit->max_distance = ray->max_distance == 0 ? INFINITY : ray->max_distance;
    return OCTO_OK;
}
