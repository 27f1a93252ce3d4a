#include "query/ray/space_ray.h"

/* Four times what object_ray.c lets a hit lie beyond a section plane, as a share of the coordinates involved. */
#define SECTION_SLACK 0x1p-18

static double largest_coordinate(const octo_spaces *spaces)
{
    double largest = spaces->index.item_count > 0 ? octo_max_abs(octo_box_max_abs(&spaces->index.bounds)) : 0;
    for (unsigned kinds = spaces->world.indexes_in_use; kinds != 0; kinds &= kinds - 1) {
        largest =
            octo_max(largest, octo_max_abs(octo_box_max_abs(&spaces->world.indexes[octo_lowest_bit(kinds)].bounds)));
    }
    return largest;
}

/* Moves the ray's start past what the section planes cut from every object, and returns the t at which they end it. */
static double clip_by_sections(const octo_query_context *context, octo_dray *ray)
{
    const octo_pick_options *options = context->options;
    const bool cuts_all = options->section_layers == 0 || (octo_wanted_layers(options) & ~options->section_layers) == 0;
    const size_t count = cuts_all ? options->section_plane_count : 0;
    const double reach = count > 0 ? 2 * largest_coordinate(&context->scene->spaces) + octo_length(ray->origin) : 0;
    octo_interval span = {ray->span.low, INFINITY};
    for (size_t i = 0; i < count; i++) {
        const octo_plane *plane = &options->section_planes[i];
        octo_half_space kept = octo_half_space_from_section(plane);
        kept.offset += SECTION_SLACK * octo_length(kept.gradient) * (reach + octo_length(octo_to_double(plane->point)));
        octo_half_space_clip(&kept, ray->origin, ray->direction, &span);
    }
    if (span.low > octo_min(span.high, FLT_MAX)) {
        return -INFINITY;
    }
    ray->span.low = span.low;
    return octo_min(span.high, FLT_MAX);
}

octo_space_ray octo_ray_in_space(const octo_ray_query *query, const octo_space *space)
{
    /* An orthographic ray is rounded only where it meets an object, which that object's box allows for. */
    octo_dray world = octo_ray_query_dray(query);
    const double end = clip_by_sections(query->context, &world);
    const double spread = query->orthographic ? 0 : OCTO_RAY_SPREAD;
    if (space->number == OCTO_WORLD_SPACE) {
        return (octo_space_ray){world, end, 1, 0, spread};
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
    return (octo_space_ray){local, end * scale, scale, space->placement.margin * stretch, spread * stretch / scale};
}
