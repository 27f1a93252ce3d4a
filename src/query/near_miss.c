#include "query/near_miss.h"

#include "geometry/polygon.h"
#include "query/occlusion.h"

#include <string.h>

#define DEFAULT_TOLERANCE_POINTS 5

/* A line drawn on a surface wins over it, unless the surface slopes away by more than this. */
#define STEEPEST_BACKING 4

typedef struct hunt {
    octo_ray_query *query;
    const octo_screen_query *screen;
    float radius;
    octo_query_context *occluders; /* NULL where nothing can hide the nearest find */
    bool lists_all;
    octo_raw_hit best;
} hunt;

static bool has_best(const hunt *work)
{
    return work->best.rank.slot != OCTO_ROOT_SLOT;
}

/* The farthest in pixels that a find of this priority can be and still count. */
static float reach_in_pixels(const hunt *work, int32_t priority)
{
    if (work->lists_all || !has_best(work) || priority > work->best.rank.priority) {
        return work->radius;
    }
    return priority == work->best.rank.priority ? work->best.pixel_distance : -1;
}

static bool beats_best(const hunt *work, const octo_raw_hit *raw)
{
    if (!has_best(work)) {
        return true;
    }
    if (!work->lists_all && raw->rank.priority == work->best.rank.priority &&
        raw->pixel_distance != work->best.pixel_distance) {
        return raw->pixel_distance < work->best.pixel_distance;
    }
    return octo_rank_precedes(work->query->context->scene, &raw->rank, &work->best.rank);
}

static bool beats_surface_under_pointer(const hunt *work, const octo_raw_hit *raw)
{
    const octo_ray_query *query = work->query;
    const octo_rank *surface = &query->best.rank;
    if (surface->slot == OCTO_ROOT_SLOT || raw->rank.priority != surface->priority) {
        return surface->slot == OCTO_ROOT_SLOT || raw->rank.priority > surface->priority;
    }
    const octo_dvec3 offset = octo_sub(octo_to_double(raw->point), octo_to_double(query->ray.origin));
    const double off_the_ray = octo_length(octo_cross(offset, octo_to_double(query->ray.direction)));
    return raw->rank.distance <= surface->distance * (1 + 1e-5) + STEEPEST_BACKING * off_the_ray;
}

static void consider(hunt *work, const octo_candidate *candidate, const octo_projected_point *projected,
                     octo_raw_hit *raw)
{
    octo_ray_query *query = work->query;
    raw->rank.priority = candidate->data->priority;
    raw->rank.distance = projected->distance;
    raw->rank.slot = candidate->slot;
    raw->pixel_distance = projected->pixel_distance;
    octo_to_float(projected->point, raw->point);
    if (query->is_done || !beats_best(work, raw) || !beats_surface_under_pointer(work, raw) ||
        !octo_accept(query->context, candidate, &query->ray, raw) ||
        (work->occluders && octo_is_occluded(work->occluders, work->screen, projected->point, raw->rank.priority))) {
        return;
    }
    if (work->lists_all && !query->context->options->one_hit_per_object) {
        octo_ray_query_add_hit(query, candidate, raw);
    } else {
        work->best = *raw;
    }
}

static void face_contact(const hunt *work, const octo_candidate *candidate, const octo_piece *piece, octo_raw_hit *raw)
{
    const octo_dvec3 first = octo_to_double(piece->local.at[0]);
    raw->normal = octo_cross(octo_sub(octo_to_double(piece->local.at[1]), first),
                             octo_sub(octo_to_double(piece->local.at[2]), first));
    octo_inverse inverse;
    if (octo_affine_invert_flat(&candidate->world, &candidate->proxy.mesh->bounds, &inverse)) {
        const octo_ray *ray = &work->query->ray;
        const octo_dvec3 view = work->screen->projection.is_perspective
                                    ? octo_sub(piece->world[0], octo_to_double(ray->origin))
                                    : octo_to_double(ray->direction);
        raw->is_back_face = octo_dot(octo_inverse_normal(&inverse, raw->normal), view) > 0;
    }
}

static bool glimpse_side(const hunt *work, const octo_candidate *candidate, octo_dvec3 from, octo_dvec3 to,
                         octo_projected_point *projected)
{
    return octo_nearest_on_segment(work->screen, from, to, (octo_interval){0, 1}, projected) &&
           octo_is_near_enough(work->query->context, projected) &&
           projected->pixel_distance <= reach_in_pixels(work, candidate->data->priority);
}

static octo_dvec3 blend(const octo_dvec3 corners[3], octo_dvec3 weights)
{
    return octo_add_scaled(octo_add_scaled(octo_scale(corners[0], weights.x), corners[1], weights.y), corners[2],
                           weights.z);
}

/* `from` and `to` are the barycentric weights of the side's ends. */
static void consider_side(hunt *work, const octo_candidate *candidate, const octo_piece *piece, octo_dvec3 from,
                          octo_dvec3 to)
{
    octo_projected_point projected;
    if (!glimpse_side(work, candidate, blend(piece->world, from), blend(piece->world, to), &projected)) {
        return;
    }
    const octo_dvec3 weights = octo_lerp(from, to, projected.along);
    const octo_dvec3 local[3] = {octo_to_double(piece->local.at[0]), octo_to_double(piece->local.at[1]),
                                 octo_to_double(piece->local.at[2])};
    octo_raw_hit raw = {.rank.primitive = piece->primitive};
    octo_to_float(weights, raw.weights);
    octo_to_float(blend(local, weights), raw.local_point);
    if (!octo_mesh_is_thin(candidate->proxy.mesh)) {
        face_contact(work, candidate, piece, &raw);
    }
    consider(work, candidate, &projected, &raw);
}

/* Section planes give a triangle new sides. Cutting its weights, and not its corners, keeps track of where they are. */
static void consider_outline(hunt *work, const octo_candidate *candidate, const octo_piece *piece)
{
    static const octo_dvec3 corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    octo_polygon outline;
    outline.count = octo_shape_corner_count(candidate->proxy.mesh->shape);
    memcpy(outline.corners, corner_weights, sizeof corner_weights);
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&work->query->context->options->section_planes[i]);
        const octo_dvec3 heights = {octo_half_space_at(&kept, piece->world[0]),
                                    octo_half_space_at(&kept, piece->world[1]),
                                    octo_half_space_at(&kept, piece->world[2])};
        (void)octo_polygon_clip(&outline, &(octo_half_space){.gradient = heights});
    }
    for (size_t side = 0; side < (outline.count == 2 ? 1 : outline.count); side++) {
        consider_side(work, candidate, piece, outline.corners[side], outline.corners[(side + 1) % outline.count]);
    }
}

static void consider_primitives(hunt *work, const octo_candidate *candidate)
{
    const octo_vantage vantage = {work->screen, octo_projection_to_local(&work->screen->projection, &candidate->world)};
    octo_piece_survey survey;
    octo_survey_pieces(&survey, work->query->context, candidate, octo_score_by_pixels, &vantage);
    for (octo_piece piece; octo_next_piece(&survey, reach_in_pixels(work, candidate->data->priority), &piece);) {
        consider_outline(work, candidate, &piece);
    }
}

static void consider_box_edges(hunt *work, const octo_candidate *candidate)
{
    octo_affine transform;
    const octo_box box = octo_candidate_box(candidate, &transform);
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_box_face(&box, &transform, face, &outline);
        octo_cut_by_sections(work->query->context, candidate, &outline);
        for (size_t side = 0; side < outline.count; side++) {
            octo_projected_point projected;
            if (glimpse_side(work, candidate, outline.corners[side], outline.corners[(side + 1) % outline.count],
                             &projected)) {
                consider(work, candidate, &projected, &(octo_raw_hit){.rank.primitive = OCTO_NO_INDEX});
            }
        }
    }
}

static void run_hunt(hunt *work, bool thin_only)
{
    octo_ray_query *query = work->query;
    const octo_vantage vantage = {work->screen, work->screen->projection};
    octo_object_survey survey;
    octo_survey_objects(&survey, query->context, thin_only, octo_score_by_pixels, &vantage);
    for (octo_candidate candidate; octo_next_subject(&survey, reach_in_pixels(work, 0), work->radius, &candidate);) {
        if (candidate.precision == OCTO_PRECISION_TRIANGLES) {
            consider_primitives(work, &candidate);
        } else if (!thin_only && !(candidate.is_unavailable && query->goal == OCTO_FIND_NEAREST_AVAILABLE)) {
            consider_box_edges(work, &candidate);
        }
        if (work->lists_all && has_best(work)) {
            octo_ray_query_add_hit(query, &candidate, &work->best);
            work->best.rank.slot = OCTO_ROOT_SLOT;
        }
    }
    if (has_best(work)) {
        query->best = work->best;
    }
}

void octo_find_near_misses(octo_ray_query *query, const octo_screen_query *screen)
{
    octo_screen_query along_ray;
    if (!screen) {
        octo_screen_query_from_ray(&along_ray, &query->ray);
        screen = &along_ray;
    }
    const octo_pick_options *options = query->context->options;
    const octo_pick_options blocker_options = octo_occluder_options(options);
    octo_query_context occluders = *query->context;
    occluders.options = &blocker_options;
    occluders.work = (octo_query_stats){0};

    const bool lists_all = query->goal == OCTO_FIND_ALL;
    const float tolerance =
        options->tolerance > 0 ? options->tolerance : DEFAULT_TOLERANCE_POINTS * screen->pixels_per_point;
    run_hunt(&(hunt){query, screen, tolerance, lists_all ? NULL : &occluders, lists_all, {.rank.slot = OCTO_ROOT_SLOT}},
             true);
    if (!lists_all && query->best.rank.slot == OCTO_ROOT_SLOT && options->radius > 0) {
        run_hunt(&(hunt){query, screen, options->radius, NULL, false, {.rank.slot = OCTO_ROOT_SLOT}}, false);
    }
    octo_add_stats(&query->context->work, &occluders.work);
}
