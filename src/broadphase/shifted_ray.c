#include "broadphase/shifted_ray.h"

/* Four times the rounding of the direction and of the slab test together. */
#define SPREAD 0x1p-20f

double octo_slab_ray_from_dray(octo_slab_ray *slab_ray, const octo_dray *ray, const octo_box *bounds)
{
    const double centre = octo_dray_nearest(ray, octo_box_centre(bounds));
    const double radius = octo_dot(octo_box_half_size(bounds), octo_abs(ray->direction));
    const double first = octo_clamp(ray->span.low, centre - radius, centre + radius);
    /* Starting this far back makes the cone wider than the rounding of its apex, wherever it meets a box. */
    const double lead = octo_max_abs(octo_dray_at(ray, first)) / 4 + 0x1p-20 * radius;
    octo_ray cone = {.max_distance = FLT_MAX};
    octo_to_float(octo_dray_at(ray, first - lead), cone.origin);
    octo_to_float(ray->direction, cone.direction);
    cone.min_distance = ray->span.low > centre - radius ? (float)(lead * (1 - 4 * SPREAD)) : 0;
    octo_slab_ray_from_cone(slab_ray, &cone, SPREAD, bounds);
    return first - lead;
}
