#include "query/object_ray.h"

#include "geometry/checks.h"
#include "narrowphase/solid_box.h"

/* A surface that lies in a section plane is kept, although the two distances are rounded differently. */
#define SECTION_SLACK 0x1p-20

typedef struct object_ray {
    octo_shape_ray local; /* first, so that the shape's callback can find the rest */
    octo_ray_query *query;
    const octo_candidate *candidate;
    float min_distance, max_distance; /* in the world */
    double offset, scale;             /* at t along the local line, the world distance is offset + scale * t */
    octo_raw_hit *nearest;            /* if set, only the object's nearest hit is kept, here */
} object_ray;

static void shorten(object_ray *ray, float max_distance)
{
    ray->max_distance = octo_minf(ray->max_distance, max_distance);
    ray->local.max_t = (float)((ray->max_distance * (1 + 0x1p-22) - ray->offset) / ray->scale);
}

/* Passes a hit to the query if it is in range and accepted, and then shortens the ray to suit. */
static void add_hit(object_ray *ray, double distance, const octo_surface_point *surface)
{
    octo_ray_query *query = ray->query;
    const octo_candidate *candidate = ray->candidate;
    octo_raw_hit raw = {
        .rank = {octo_candidate_priority(candidate), octo_round_distance(distance), candidate->slot,
                 surface->primitive},
        .surface = *surface,
    };
    if (!(raw.rank.distance >= ray->min_distance && raw.rank.distance <= ray->max_distance)) {
        return;
    }
    octo_ray_query_point(query, distance, raw.point);
    if (!octo_accept_hit(query->context, candidate, &query->ray, &raw)) {
        return;
    }
    if (!ray->nearest) {
        octo_ray_query_add_hit(query, candidate, &raw);
        shorten(ray, octo_ray_query_limit(query, raw.rank.priority));
    } else if (ray->nearest->rank.slot == OCTO_ROOT_SLOT ||
               octo_rank_precedes(query->context->scene, &raw.rank, &ray->nearest->rank)) {
        *ray->nearest = raw;
        shorten(ray, raw.rank.distance);
    }
}

static void on_shape_hit(octo_shape_ray *local, double t, const octo_surface_point *surface)
{
    object_ray *ray = (object_ray *)local;
    add_hit(ray, ray->offset + ray->scale * t, surface);
}

/* A box is solid, so a ray that starts inside it hits it at its start. */
static void cast_at_box(object_ray *ray)
{
    octo_affine unused;
    const octo_box box = octo_candidate_box(ray->candidate, &unused);
    octo_box_hit hit;
    if (!octo_intersect_box(ray->local.line.origin, ray->local.line.direction, &box, &hit) ||
        octo_round_distance(ray->offset + ray->scale * hit.exit) < ray->min_distance) {
        return;
    }
    const double entry = ray->offset + ray->scale * hit.entry;
    const bool starts_inside = octo_round_distance(entry) < ray->min_distance;
    const octo_surface_point surface = {.primitive = OCTO_NO_INDEX,
                                        .normal = starts_inside ? (octo_dvec3){0} : hit.normal};
    add_hit(ray, starts_inside ? ray->min_distance : entry, &surface);
}

/*
 * Takes the ray into an ill-conditioned object's space in double precision, and starts it just short of the mesh with
 * a unit direction, where rounding it to floats does no harm.
 */
static bool to_local_in_doubles(object_ray *ray)
{
    const octo_affine *world = &ray->candidate->world;
    const octo_box *bounds = &ray->candidate->proxy.mesh->bounds;
    octo_inverse inverse;
    if (!octo_affine_invert_flat(world, bounds, &inverse)) {
        return false;
    }
    const octo_dvec3 origin = octo_to_double(ray->query->ray.origin);
    const octo_dvec3 heading = octo_to_double(ray->query->ray.direction);
    const double approach = octo_dot(octo_sub(octo_affine_point(world, octo_box_centre(bounds)), origin), heading);
    const octo_dvec3 nearby = octo_inverse_point(&inverse, world, octo_add_scaled(origin, heading, approach));
    const octo_dvec3 direction = octo_inverse_direction(&inverse, heading);

    ray->scale = 1 / octo_length(direction);
    const octo_dvec3 unit = octo_scale(direction, ray->scale);
    const double start =
        octo_dot(octo_sub(octo_box_centre(bounds), nearby), unit) - 2 * octo_length(octo_box_half_size(bounds));
    ray->offset = approach + start * ray->scale;
    octo_line *line = &ray->local.line;
    octo_to_float(octo_add_scaled(nearby, unit, start), line->origin);
    octo_to_float(unit, line->direction);
    return octo_all_finite(line->origin, 3) && octo_all_finite(line->direction, 3);
}

/* Sets the local line and the limits. False if nothing of the object can be hit. */
static bool to_local(object_ray *ray)
{
    const octo_ray *world_ray = &ray->query->ray;
    const octo_candidate *candidate = ray->candidate;
    octo_interval kept = {0, INFINITY};
    octo_clip_by_sections(candidate, octo_to_double(world_ray->origin), octo_to_double(world_ray->direction), &kept);
    ray->min_distance = octo_maxf((float)(kept.low * (1 - SECTION_SLACK)), world_ray->min_distance);
    ray->max_distance = octo_ray_query_limit(ray->query, octo_candidate_priority(candidate));

    if (candidate->precision == OCTO_PRECISION_WORLD_BOX) {
        ray->local.line = octo_line_of(world_ray);
    } else if (!candidate->proxy.is_ill_conditioned) {
        octo_proxy_ray_to_local(&candidate->proxy, world_ray, &ray->local.line);
    } else if (!to_local_in_doubles(ray)) {
        return false;
    }
    ray->local.min_t = candidate->proxy.is_ill_conditioned ? 0 : ray->min_distance;
    shorten(ray, (float)(kept.high * (1 + SECTION_SLACK)));
    return ray->min_distance <= ray->max_distance;
}

static bool suits_goal(const octo_candidate *candidate, octo_ray_goal goal)
{
    if (candidate->precision == OCTO_PRECISION_TRIANGLES && candidate->proxy.mesh->ops->method != OCTO_PICK_SURFACE) {
        return false;
    }
    return candidate->is_unavailable ? goal != OCTO_FIND_NEAREST_AVAILABLE : goal != OCTO_FIND_UNAVAILABLE;
}

void octo_cast_at_object(octo_ray_query *query, octo_slot slot)
{
    octo_query_context *context = query->context;
    octo_candidate candidate;
    if (query->is_done || !octo_context_admits(context, slot, &candidate)) {
        return;
    }
    if (query->goal == OCTO_FIND_CANDIDATES) {
        octo_list_object(query->objects, octo_candidate_handle(&candidate));
        return;
    }
    octo_raw_hit nearest = {.rank.slot = OCTO_ROOT_SLOT};
    object_ray ray = {
        .local = {.search = &context->search, .on_hit = on_shape_hit},
        .query = query,
        .candidate = &candidate,
        .scale = 1,
        .nearest = context->options->one_hit_per_object ? &nearest : NULL,
    };
    if (!suits_goal(&candidate, query->goal) || !to_local(&ray)) {
        return;
    }
    if (candidate.precision == OCTO_PRECISION_TRIANGLES) {
        candidate.proxy.mesh->ops->cast_ray(candidate.proxy.mesh, &ray.local);
    } else {
        cast_at_box(&ray);
    }
    if (nearest.rank.slot != OCTO_ROOT_SLOT) {
        octo_ray_query_add_hit(query, &candidate, &nearest);
    }
}

void octo_cast_at_listed(octo_ray_query *query)
{
    size_t cursor = 0;
    octo_slot slot = OCTO_ROOT_SLOT;
    while (!query->is_done && octo_context_next_listed(query->context, &cursor, &slot)) {
        query->context->search.stats.objects_tested++;
        octo_cast_at_object(query, slot);
    }
}
