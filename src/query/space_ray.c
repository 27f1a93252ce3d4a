#include "query/space_ray.h"

octo_space_ray octo_ray_in_space(const octo_ray_query *query, const octo_space *space)
{
    /* An orthographic ray is rounded only where it meets an object, which that object's box allows for. */
    const octo_dray world = octo_ray_query_dray(query);
    const double spread = query->orthographic ? 0 : OCTO_RAY_SPREAD;
    if (space->number == OCTO_WORLD_SPACE) {
        return (octo_space_ray){world, 1, 0, spread};
    }
    const octo_inverse *inverse = &space->placement.from_world;
    const octo_dvec3 direction = octo_inverse_direction(inverse, world.direction);
    const double scale = octo_length(direction);
    const double stretch = octo_inverse_norm(inverse);
    const octo_dray local = {
        .origin = octo_inverse_point(inverse, &space->placement.to_world, world.origin),
        .direction = octo_scale(direction, 1 / scale),
        .span = {world.span.low * scale, world.span.high * scale},
        .start = world.start * scale,
    };
    return (octo_space_ray){local, scale, space->placement.margin * stretch, spread * stretch / scale};
}
