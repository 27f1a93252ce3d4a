#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/dvec3.h"

#include <float.h>

octo_status octo_ray_hit_plane(const octo_ray *ray, const octo_plane *plane, octo_plane_hit *hit)
{
    if (!hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *hit = (octo_plane_hit){.distance = INFINITY};
    octo_ray unit;
    OCTO_TRY(octo_normalize_ray(ray, &unit));
    OCTO_TRY(octo_check_plane(plane));

    const octo_dvec3 origin = octo_to_double(unit.origin);
    const octo_dvec3 direction = octo_to_double(unit.direction);
    const octo_dvec3 normal = octo_to_double(plane->normal);
    const double rate = octo_dot(direction, normal);
    if (rate == 0) {
        return OCTO_OK;
    }
    const double distance = octo_dot(octo_sub(octo_to_double(plane->point), origin), normal) / rate;
    const octo_dvec3 point = octo_add_scaled(origin, direction, distance);
    if (distance < 0 || octo_max(distance, octo_max_abs(point)) > FLT_MAX) {
        return OCTO_OK;
    }
    octo_plane_hit found = {.is_hit = true, .distance = (float)fabs(distance)};
    octo_to_float(point, found.point);
    if (found.distance >= unit.min_distance && found.distance <= unit.max_distance) {
        *hit = found;
    }
    return OCTO_OK;
}

octo_status octo_ray_hit_ground(const octo_ray *ray, float height, octo_plane_hit *hit)
{
    return octo_ray_hit_plane(ray, &(octo_plane){.point = {0, height, 0}, .normal = {0, 1, 0}}, hit);
}
