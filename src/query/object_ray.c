#include "query/object_ray.h"

#include "geometry/checks.h"
#include "narrowphase/solid_box.h"
#include "query/kernel.h"

/* A surface that lies in a section plane is kept, although the two distances are rounded differently. */
#define SECTION_SLACK 0x1p-20

static void shorten(octo_object_ray *cast, float max_distance)
{
    cast->max_distance = octo_minf(cast->max_distance, max_distance);
    cast->local_limit = (float)((cast->max_distance * (1 + 0x1p-22) - cast->offset) / cast->scale);
}

void octo_cast_take(octo_object_ray *cast, const octo_raw_hit *raw)
{
    octo_ray_query *query = cast->query;
    if (!octo_accept(query->context, cast->candidate, &query->ray, raw)) {
        return;
    }
    if (!cast->first) {
        octo_ray_query_add_hit(query, cast->candidate, raw);
        shorten(cast, octo_ray_query_limit(query, raw->rank.priority));
    } else if (cast->first->rank.slot == OCTO_ROOT_SLOT ||
               octo_rank_precedes(query->context->scene, &raw->rank, &cast->first->rank)) {
        *cast->first = *raw;
        shorten(cast, raw->rank.distance);
    }
}

/* A ray that starts inside the box hits it there and then. */
static void cast_box(octo_object_ray *cast)
{
    octo_affine unused;
    const octo_box box = octo_candidate_box(cast->candidate, &unused);
    octo_box_hit intersection;
    if (!octo_intersect_box(cast->line.origin, cast->line.direction, &box, &intersection) ||
        octo_round_distance(cast->offset + cast->scale * intersection.exit) < cast->min_distance) {
        return;
    }
    const double entry = cast->offset + cast->scale * intersection.entry;
    const bool starts_inside = octo_round_distance(entry) < cast->min_distance;
    const double distance = starts_inside ? cast->min_distance : entry;
    octo_raw_hit raw = {
        .rank = {cast->candidate->data->priority, octo_round_distance(distance), cast->slot, OCTO_NO_INDEX},
        .normal = starts_inside ? (octo_dvec3){0} : intersection.normal,
    };
    octo_cast_place(cast, distance, &raw);
    if (octo_cast_reaches(cast, raw.rank.distance)) {
        octo_cast_take(cast, &raw);
    }
}

/*
 * Takes the ray into a delicate object's space in double precision, and starts it just short of the mesh with a unit
 * direction, where rounding it to floats does no harm.
 */
static bool localize_with_care(octo_object_ray *cast)
{
    const octo_affine *world = &cast->candidate->world;
    const octo_box *bounds = &cast->mesh->bounds;
    octo_inverse inverse;
    if (!octo_affine_invert_flat(world, bounds, &inverse)) {
        return false;
    }
    const octo_dvec3 origin = octo_to_double(cast->query->ray.origin);
    const octo_dvec3 heading = octo_to_double(cast->query->ray.direction);
    const double approach = octo_dot(octo_sub(octo_affine_point(world, octo_box_centre(bounds)), origin), heading);
    const octo_dvec3 nearby = octo_inverse_point(&inverse, world, octo_add_scaled(origin, heading, approach));
    const octo_dvec3 direction = octo_inverse_direction(&inverse, heading);

    cast->scale = 1 / octo_length(direction);
    const octo_dvec3 unit = octo_scale(direction, cast->scale);
    const double start =
        octo_dot(octo_sub(octo_box_centre(bounds), nearby), unit) - 2 * octo_length(octo_box_half_size(bounds));
    cast->offset = approach + start * cast->scale;
    octo_to_float(octo_add_scaled(nearby, unit, start), cast->line.origin);
    octo_to_float(unit, cast->line.direction);
    return octo_all_finite(cast->line.origin, 3) && octo_all_finite(cast->line.direction, 3);
}

static bool localize(octo_object_ray *cast)
{
    const octo_ray_query *query = cast->query;
    const octo_candidate *candidate = cast->candidate;
    octo_interval kept = {0, INFINITY};
    octo_clip_by_sections(query->context, candidate, octo_to_double(query->ray.origin),
                          octo_to_double(query->ray.direction), &kept);
    cast->min_distance = octo_maxf((float)(kept.low * (1 - SECTION_SLACK)), query->ray.min_distance);
    cast->max_distance = octo_ray_query_limit(query, candidate->data->priority);

    if (candidate->precision == OCTO_PRECISION_WORLD_BOX) {
        cast->line = octo_line_of(&query->ray);
    } else if (candidate->proxy.is_ill_conditioned && !localize_with_care(cast)) {
        return false;
    }
    cast->local_min = candidate->proxy.is_ill_conditioned ? 0 : cast->min_distance;
    shorten(cast, (float)(kept.high * (1 + SECTION_SLACK)));
    return cast->min_distance <= cast->max_distance;
}

static bool suits_goal(const octo_candidate *candidate, octo_ray_goal goal)
{
    if (candidate->precision == OCTO_PRECISION_TRIANGLES && octo_mesh_is_thin(candidate->proxy.mesh)) {
        return false;
    }
    return candidate->is_unavailable ? goal != OCTO_FIND_NEAREST_AVAILABLE : goal != OCTO_FIND_UNAVAILABLE;
}

void octo_cast_at_object(octo_ray_query *query, octo_slot slot)
{
    octo_candidate candidate;
    if (query->is_done || !octo_context_admits(query->context, slot, &candidate)) {
        return;
    }
    if (query->goal == OCTO_FIND_CANDIDATES) {
        octo_list_object(query->objects, octo_make_handle(slot, candidate.proxy.generation));
        return;
    }
    octo_object_ray cast = {.candidate = &candidate, .scale = 1};
    octo_cast_begin(&cast, query, slot, &candidate.proxy);
    if (!suits_goal(&candidate, query->goal) || !localize(&cast)) {
        return;
    }
    octo_raw_hit first = {.rank.slot = OCTO_ROOT_SLOT};
    cast.first = query->context->options->one_hit_per_object ? &first : NULL;
    if (candidate.precision == OCTO_PRECISION_TRIANGLES) {
        octo_kernels_for(query->context->scene)->cast_mesh(&cast);
    } else {
        cast_box(&cast);
    }
    if (first.rank.slot != OCTO_ROOT_SLOT) {
        octo_ray_query_add_hit(query, &candidate, &first);
    }
}
