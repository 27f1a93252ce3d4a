#include "query/ray/object_ray.h"

#include "narrowphase/solid_box.h"
#include "query/common/section_cap.h"

#include <float.h>

/* A surface that lies in a section plane is kept, although the two distances are rounded differently. */
#define SECTION_SLACK 0x1p-20

typedef struct object_ray {
    octo_shape_ray local; /* first, so that the shape's callback can find the rest */
    octo_ray_query *query;
    const octo_candidate *candidate;
    octo_dray world;      /* its span is what the section planes keep, with some slack */
    double first_kept;    /* the start of that span, without the slack */
    double offset, scale; /* at t along the local line, the world ray's t is offset + scale * t */
    float max_distance;
    octo_raw_hit *nearest; /* if set, only the object's nearest hit is kept, here */
} object_ray;

static double to_world_t(const object_ray *ray, double local_t)
{
    return ray->offset + octo_drop_noise(ray->scale * local_t);
}

static float distance_at(const object_ray *ray, double t)
{
    return octo_round_distance(octo_max(t - ray->world.start, 0));
}

static void shorten(object_ray *ray, float max_distance)
{
    ray->max_distance = octo_minf(ray->max_distance, max_distance);
    /* This is beyond every hit whose distance rounds to at most the limit. A negative limit admits no hit. */
    const double beyond = ray->max_distance < 0 ? -INFINITY : ray->world.start + ray->max_distance * (1 + 0x1p-22);
    const double max_t = octo_min(beyond, ray->world.span.high);
    ray->local.max_t = (max_t - ray->offset) / ray->scale;
}

static bool is_too_near(const object_ray *ray, double t)
{
    return t < ray->world.span.low || distance_at(ray, t) < ray->query->ray.min_distance;
}

/* Past a condition number of about 10^15, even doubles can take the ray through a mesh that it is nowhere near. */
static bool is_spurious(const object_ray *ray, double t)
{
    const octo_candidate *candidate = ray->candidate;
    if (!candidate->proxy.is_ill_conditioned) {
        return false;
    }
    const octo_box box = octo_affine_box(&candidate->world, &candidate->proxy.mesh->bounds);
    const octo_dvec3 point = octo_dray_at(&ray->world, t);
    const double magnitude = octo_max_abs(octo_box_max_abs(&box)) + octo_max_abs(ray->world.origin) +
                             octo_max_abs(octo_to_double(candidate->world.origin));
    return octo_max_abs(octo_sub(point, octo_box_clamp(&box, point))) > 0x1p-12 * magnitude;
}

/* Passes a hit to the query if it is in range and accepted, and then shortens the ray to suit. */
static void add_hit(object_ray *ray, double t, const octo_surface_point *surface)
{
    octo_ray_query *query = ray->query;
    const octo_candidate *candidate = ray->candidate;
    if (is_too_near(ray, t) || t > ray->world.span.high || distance_at(ray, t) > ray->max_distance ||
        is_spurious(ray, t)) {
        return;
    }
    const octo_raw_hit raw =
        octo_make_raw_hit(candidate, query->orthographic, octo_dray_at(&ray->world, t), distance_at(ray, t), surface);
    if (!octo_accept_hit(query->context, candidate, &query->ray, &raw)) {
        return;
    }
    if (!ray->nearest) {
        octo_ray_query_add_hit(query, candidate, &raw);
        shorten(ray, octo_candidate_limit(query, candidate));
    } else if (ray->nearest->rank.slot == OCTO_ROOT_SLOT ||
               octo_rank_precedes(query->context->scene, &raw.rank, &ray->nearest->rank)) {
        *ray->nearest = raw;
        shorten(ray, octo_unbiased_limit(query, candidate, raw.rank.distance));
    }
}

static void on_shape_hit(octo_shape_ray *local, double t, const octo_surface_point *surface)
{
    object_ray *ray = (object_ray *)local;
    if (!octo_candidate_hides(ray->candidate, surface->primitive)) {
        add_hit(ray, to_world_t(ray, t), surface);
    }
}

/* Returns whether the ray passes into the object through a cap that is in range. */
static bool cast_at_caps(object_ray *ray)
{
    const octo_candidate *candidate = ray->candidate;
    octo_section_crossing crossings[2];
    octo_find_section_crossings(candidate, &ray->world, crossings);
    bool enters = false;
    /* A box is hit only on the way in. */
    for (int side = 0; side < (candidate->precision == OCTO_PRECISION_TRIANGLES ? 2 : 1); side++) {
        const octo_section_crossing *crossing = &crossings[side];
        octo_surface_point cap;
        if (crossing->plane && !is_too_near(ray, crossing->t) && distance_at(ray, crossing->t) <= ray->max_distance &&
            octo_find_cap(ray->local.search, candidate, &ray->world, crossing, &cap)) {
            add_hit(ray, crossing->t, &cap);
            enters |= side == 0;
        }
    }
    return enters;
}

/* A box is solid, so a ray that starts inside it hits it at its start. */
static void cast_at_box(object_ray *ray)
{
    octo_affine unused;
    const octo_box box = octo_candidate_box(ray->candidate, &unused);
    const bool is_in_world = ray->candidate->precision == OCTO_PRECISION_WORLD_BOX;
    const octo_dvec3 origin = is_in_world ? ray->world.origin : octo_to_double(ray->local.line.origin);
    const octo_dvec3 direction = is_in_world ? ray->world.direction : octo_to_double(ray->local.line.direction);
    octo_box_hit hit;
    if (!octo_intersect_box(origin, direction, &box, &hit) || is_too_near(ray, to_world_t(ray, hit.exit))) {
        return;
    }
    const double entry = to_world_t(ray, hit.entry);
    const bool starts_inside = is_too_near(ray, entry);
    const octo_surface_point surface = {.primitive = OCTO_NO_INDEX,
                                        .normal = starts_inside ? (octo_dvec3){0} : hit.normal};
    add_hit(ray, starts_inside ? ray->first_kept : entry, &surface);
}

/*
 * Takes the ray into the object's space in double precision. The local line starts where it passes nearest to the
 * mesh's smallest coordinates, so rounding it to floats costs no more than the mesh's own vertices have lost.
 */
static bool to_local_in_doubles(object_ray *ray)
{
    const octo_affine *world = &ray->candidate->world;
    const octo_box *bounds = &ray->candidate->proxy.mesh->bounds;
    octo_inverse inverse;
    if (!octo_affine_invert_flat(world, bounds, &inverse)) {
        return false;
    }
    const octo_dvec3 anchor = octo_box_clamp(bounds, (octo_dvec3){0});
    ray->offset = octo_dray_nearest(&ray->world, octo_affine_point(world, anchor));
    const octo_dvec3 direction = octo_inverse_direction(&inverse, ray->world.direction);
    ray->scale = 1 / octo_length(direction);
    octo_dray local = {.origin = octo_inverse_point(&inverse, world, octo_dray_at(&ray->world, ray->offset)),
                       .direction = octo_scale(direction, ray->scale)};
    if (ray->candidate->proxy.is_ill_conditioned) {
        /* What is nearest in the world may be very far off in such a space. */
        const double t = octo_dray_nearest(&local, anchor);
        local.origin = octo_dray_at(&local, t);
        ray->offset += t * ray->scale;
    }
    if (octo_max_abs(local.origin) > 4 * OCTO_MAX_COORDINATE) {
        return false; /* It passes far from the mesh, and could overflow the slab test. */
    }
    octo_to_float(local.origin, ray->local.line.origin);
    octo_to_float(local.direction, ray->local.line.direction);
    return true;
}

static bool to_local(object_ray *ray)
{
    const octo_pick_proxy *proxy = &ray->candidate->proxy;
    if (ray->candidate->precision == OCTO_PRECISION_WORLD_BOX) {
        return true;
    }
    if (proxy->is_ill_conditioned || ray->query->orthographic) {
        return to_local_in_doubles(ray);
    }
    octo_proxy_ray_to_local(proxy, &ray->query->ray, &ray->local.line);
    return true;
}

/* A rounding error grows with the way travelled from where the ray was rounded, which is at `offset`. */
static void clip_by_sections(object_ray *ray)
{
    const octo_candidate *candidate = ray->candidate;
    const octo_dvec3 rounded_at = octo_dray_at(&ray->world, ray->offset);
    octo_interval exact = ray->world.span;
    octo_clip_by_sections(candidate, ray->world.origin, ray->world.direction, &exact);
    ray->first_kept = exact.low;
    /* The query's float limits have the last word at both ends, so the span only has to allow for their rounding. */
    ray->world.span = (octo_interval){ray->world.span.low - 0x1p-23 * fabs(ray->world.span.low), INFINITY};
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        double slack = SECTION_SLACK * fabs(octo_half_space_at(&kept, rounded_at));
        if (ray->query->orthographic) {
            const octo_dvec3 magnitude = octo_add(octo_abs(octo_to_double(candidate->section_planes[i].point)),
                                                  octo_abs(octo_to_double(candidate->world.origin)));
            slack += SECTION_SLACK / 4 * octo_dot(octo_abs(kept.gradient), magnitude);
        }
        kept.offset += octo_dot(kept.gradient, ray->world.direction) != 0 ? slack : 0;
        octo_half_space_clip(&kept, ray->world.origin, ray->world.direction, &ray->world.span);
    }
}

/* False if nothing of the object is in range. */
static bool set_limits(object_ray *ray)
{
    clip_by_sections(ray);
    ray->local.min_t = (ray->world.span.low - ray->offset) / ray->scale;
    shorten(ray, octo_candidate_limit(ray->query, ray->candidate));
    return ray->local.min_t <= ray->local.max_t;
}

static bool suits_goal(const octo_candidate *candidate, octo_ray_goal goal)
{
    if (candidate->precision == OCTO_PRECISION_TRIANGLES && candidate->proxy.mesh->ops->method != OCTO_PICK_SURFACE) {
        return false;
    }
    return candidate->is_unavailable ? goal != OCTO_FIND_NEAREST_AVAILABLE : goal != OCTO_FIND_UNAVAILABLE;
}

void octo_cast_at_candidate(octo_ray_query *query, const octo_candidate *candidate)
{
    octo_query_context *context = query->context;
    octo_raw_hit nearest;
    nearest.rank.slot = OCTO_ROOT_SLOT;
    object_ray ray = {
        .local = {.search = &context->search, .on_hit = on_shape_hit},
        .query = query,
        .candidate = candidate,
        .world = octo_ray_query_dray(query),
        .scale = 1,
        .max_distance = FLT_MAX,
        .nearest = context->options->one_hit_per_object ? &nearest : NULL,
    };
    if (!suits_goal(candidate, query->goal) || !to_local(&ray) || !set_limits(&ray)) {
        return;
    }
    const bool enters_by_cap = context->options->section_caps && cast_at_caps(&ray);
    if (candidate->precision == OCTO_PRECISION_TRIANGLES) {
        candidate->proxy.mesh->ops->cast_ray(candidate->proxy.mesh, &ray.local);
    } else if (!enters_by_cap) {
        cast_at_box(&ray);
    }
    if (nearest.rank.slot != OCTO_ROOT_SLOT) {
        octo_ray_query_add_hit(query, candidate, &nearest);
    }
}

static void test_candidate(octo_ray_query *query, const octo_candidate *candidate)
{
    if (query->goal == OCTO_FIND_CANDIDATES) {
        octo_list_object(query->objects, octo_candidate_handle(candidate));
    } else {
        octo_cast_at_candidate(query, candidate);
    }
}

void octo_cast_at_object(octo_ray_query *query, octo_slot slot)
{
    octo_candidate candidate;
    if (!query->is_done && octo_context_admits(query->context, slot, &candidate)) {
        test_candidate(query, &candidate);
    }
}

typedef struct box_ray {
    octo_dray ray;
    octo_object_iterator objects;
    float section_slack; /* for the rounding of the section planes' points */
} box_ray;

/* The distance at which the ray enters a box, once that is padded for the ray's rounding. */
static float score_by_entry(const octo_box *box, const void *user)
{
    const box_ray *search = user;
    const octo_dray *ray = &search->ray;
    const double farthest =
        octo_length(octo_sub(octo_box_centre(box), ray->origin)) + octo_length(octo_box_half_size(box));
    octo_box padded = *box;
    octo_box_pad(&padded, (float)(OCTO_RAY_SPREAD * farthest + 0x1p-22 * octo_max_abs(octo_box_max_abs(box))));
    octo_box_hit hit;
    if (!octo_intersect_box(ray->origin, ray->direction, &padded, &hit) || hit.exit < ray->span.low) {
        return INFINITY;
    }
    octo_box_pad(&padded, search->section_slack);
    if (octo_section_overlap(search->objects.context->options->section_planes, octo_sections_in_box(&search->objects),
                             NULL, &padded) == OCTO_OUTSIDE) {
        return INFINITY;
    }
    return (float)octo_clamp((hit.entry - ray->start) * (1 - 0x1p-22), 0, FLT_MAX);
}

void octo_cast_at_candidates(octo_ray_query *query, octo_object_set set)
{
    const octo_pick_options *options = query->context->options;
    box_ray search;
    search.ray = octo_ray_query_dray(query);
    search.section_slack = 0;
    for (size_t i = 0; i < options->section_plane_count; i++) {
        const double magnitude = octo_max_abs(octo_to_double(options->section_planes[i].point));
        search.section_slack = octo_maxf(search.section_slack, (float)(SECTION_SLACK * magnitude));
    }
    octo_object_iterator_begin(&search.objects, query->context, set, score_by_entry, &search);
    search.objects.may_repeat = query->goal == OCTO_FIND_NEAREST || query->goal == OCTO_FIND_NEAREST_AVAILABLE;
    octo_candidate candidate;
    while (!query->is_done && octo_next_candidate(&search.objects, query->limit, query->ray.max_distance, &candidate)) {
        test_candidate(query, &candidate);
    }
}
