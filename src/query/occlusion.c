#include "query/occlusion.h"

#include "query/kernel.h"

octo_pick_options octo_occluder_options(const octo_pick_options *options)
{
    octo_pick_options occluders = *options;
    occluders.precision = OCTO_PRECISION_TRIANGLES;
    occluders.max_distance = 0;
    occluders.any_hit = false;
    return occluders;
}

bool octo_is_occluded(octo_query_context *occluders, const octo_screen_query *screen, octo_dvec3 point,
                      int32_t priority)
{
    octo_ray ray;
    if (!octo_occlusion_ray(screen, point, &ray)) {
        return false;
    }
    octo_ray_query query;
    octo_ray_query_begin(&query, occluders, &ray, OCTO_FIND_NEAREST_AVAILABLE);
    octo_ray_query_run(&query);
    return query.best.rank.slot != OCTO_ROOT_SLOT && query.best.rank.priority >= priority;
}
