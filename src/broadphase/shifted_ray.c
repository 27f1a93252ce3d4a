#include "broadphase/shifted_ray.h"

/* Four times the rounding of the direction and of the slab test together. */
#define SPREAD 0x1p-20f

double octo_slab_ray_from_thick_dray(octo_slab_ray *slab_ray, const octo_dray *ray, double radius, double spread,
                                     const octo_box *bounds)
{
    const double centre = octo_dray_nearest(ray, octo_box_centre(bounds));
    const double reach = octo_dot(octo_box_half_size(bounds), octo_abs(ray->direction));
    const double first = octo_clamp(ray->span.low, centre - reach, centre + reach);
    /* Starting this far back makes the cone wider than the ray and the rounding of the apex, wherever it meets a box.
     */
    const double lead = octo_max_abs(octo_dray_at(ray, first)) / 4 + SPREAD * reach +
                        (radius + spread * fabs(first)) / (spread + SPREAD / 2);
    const float cone_spread = SPREAD + (float)spread;
    octo_ray cone = {.max_distance = FLT_MAX};
    octo_to_float(octo_dray_at(ray, first - lead), cone.origin);
    octo_to_float(ray->direction, cone.direction);
    cone.min_distance = ray->span.low > centre - reach ? (float)(lead * (1 - 4 * cone_spread)) : 0;
    octo_slab_ray_from_cone(slab_ray, &cone, cone_spread, bounds);
    return first - lead;
}
