#include "query/nearby.h"

#include "query/kernel.h"

float octo_rate_by_pixels(const octo_box *box, const void *vantage)
{
    const octo_vantage *from = vantage;
    return octo_sight_bound(from->sight, &from->lens, box);
}

octo_pick_options octo_blocker_options(const octo_pick_options *options)
{
    octo_pick_options blockers = *options;
    blockers.precision = OCTO_PRECISION_TRIANGLES;
    blockers.max_distance = 0;
    blockers.any_hit = false;
    return blockers;
}

bool octo_is_occluded(octo_scope *blockers, const octo_sight *sight, octo_vector point, int32_t priority)
{
    octo_ray ray;
    if (!octo_sight_ray_to(sight, point, &ray)) {
        return false;
    }
    octo_trace trace;
    octo_trace_begin(&trace, blockers, &ray, OCTO_TRACE_FIRST_SURE);
    octo_trace_run(&trace);
    return trace.best.rank.slot != OCTO_TOP && trace.best.rank.priority >= priority;
}
