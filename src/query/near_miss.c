#include "query/near_miss.h"

#include "query/object_iterator.h"
#include "query/occlusion.h"

#include <string.h>

/*
 * A line near the pointer loses to the surface under the pointer if it lies behind that surface's plane by more than
 * this many times its distance from the ray. So a line beside a step, or on a curved face, is still picked.
 */
#define CLEARLY_BEHIND 4

typedef struct near_miss_search {
    octo_pixel_scorer scorer; /* first, so that the search can stand for it; in the space of the current object */
    octo_ray_query *query;
    float radius;
    octo_occlusion_test *occlusion; /* NULL where nothing can hide the nearest find */
    bool lists_all;
    octo_candidate candidate;
    octo_raw_hit best;
} near_miss_search;

static bool has_best(const near_miss_search *search)
{
    return search->best.rank.slot != OCTO_ROOT_SLOT;
}

/* The farthest in pixels that a find of this priority can be and still count. */
static float pixel_limit(const near_miss_search *search, int32_t priority)
{
    if (search->lists_all || !has_best(search) || priority > search->best.rank.priority) {
        return search->radius;
    }
    return priority == search->best.rank.priority ? search->best.pixel_distance : -1;
}

static bool beats_best(const near_miss_search *search, const octo_raw_hit *raw)
{
    const octo_raw_hit *best = &search->best;
    if (!has_best(search)) {
        return true;
    }
    if (!search->lists_all && raw->rank.priority == best->rank.priority &&
        raw->pixel_distance != best->pixel_distance) {
        return raw->pixel_distance < best->pixel_distance;
    }
    return octo_rank_precedes(search->query->context->scene, &raw->rank, &best->rank);
}

static bool beats_surface_under_pointer(const near_miss_search *search, const octo_raw_hit *raw, octo_dvec3 point)
{
    const octo_ray_query *query = search->query;
    const octo_rank *surface = &query->best.rank;
    if (surface->slot == OCTO_ROOT_SLOT || raw->rank.priority != surface->priority) {
        return surface->slot == OCTO_ROOT_SLOT || raw->rank.priority > surface->priority;
    }
    const octo_screen_query *screen = search->scorer.screen;
    const double off_the_ray = octo_length(octo_cross(octo_sub(point, screen->exact.origin), screen->exact.direction));
    const double depth = octo_dot(octo_sub(point, octo_to_double(query->best.point)), screen->exact.direction);
    if (depth <= CLEARLY_BEHIND * off_the_ray) {
        return true;
    }
    octo_hit hit;
    octo_ray_query_result(query, &hit);
    return !octo_is_behind_surface(query->context->scene, screen, &hit, point, CLEARLY_BEHIND * off_the_ray);
}

static void add_find(near_miss_search *search, const octo_projected_point *projected, const octo_surface_point *surface)
{
    octo_ray_query *query = search->query;
    const octo_candidate *candidate = &search->candidate;
    octo_raw_hit raw = {.pixel_distance = projected->pixel_distance, .surface = *surface};
    octo_to_float(projected->point, raw.point);
    raw.rank = (octo_rank){octo_candidate_priority(candidate), projected->distance,
                           octo_tie_depth(query->orthographic, raw.point), candidate->slot, surface->primitive};
    if (query->is_done || !beats_best(search, &raw) || !beats_surface_under_pointer(search, &raw, projected->point) ||
        !octo_accept_hit(query->context, candidate, &query->ray, &raw) ||
        (search->occlusion && octo_is_occluded(search->occlusion, projected->point, raw.rank.priority))) {
        return;
    }
    if (search->lists_all && !query->context->options->one_hit_per_object) {
        octo_ray_query_add_hit(query, candidate, &raw);
    } else {
        search->best = raw;
    }
}

static bool project_edge(const near_miss_search *search, octo_dvec3 from, octo_dvec3 to,
                         octo_projected_point *projected)
{
    return octo_nearest_on_segment(search->scorer.screen, from, to, (octo_interval){0, 1}, projected) &&
           octo_is_within_max_distance(search->query->context->options, projected) &&
           projected->pixel_distance <= pixel_limit(search, octo_candidate_priority(&search->candidate));
}

/* `from` and `to` are the barycentric weights of the edge's ends. */
static void test_edge(near_miss_search *search, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                      octo_dvec3 from, octo_dvec3 to)
{
    octo_projected_point projected;
    if (project_edge(search, octo_blend(corners, from), octo_blend(corners, to), &projected)) {
        octo_surface_point surface = octo_point_on_primitive(primitive, octo_lerp(from, to, projected.along));
        surface.is_back_face =
            primitive->corner_count == 3 && octo_is_back_face(&search->candidate, surface.normal,
                                                              octo_view_direction(search->scorer.screen, corners[0]));
        add_find(search, &projected, &surface);
    }
}

/* Section planes give a triangle new edges. Clipping its weights, and not its corners, keeps track of where they are.
 */
static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    static const octo_dvec3 corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    near_miss_search *search = user;
    const octo_candidate *candidate = &search->candidate;
    octo_dvec3 corners[3];
    octo_corners_in_world(candidate, primitive, corners);
    octo_polygon outline;
    outline.count = primitive->corner_count;
    memcpy(outline.corners, corner_weights, sizeof corner_weights);
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        const octo_dvec3 heights = {octo_half_space_at(&kept, corners[0]), octo_half_space_at(&kept, corners[1]),
                                    octo_half_space_at(&kept, corners[2])};
        (void)octo_polygon_clip(&outline, &(octo_half_space){.gradient = heights});
    }
    for (size_t edge = 0; edge < (outline.count == 2 ? 1 : outline.count); edge++) {
        test_edge(search, primitive, corners, outline.corners[edge], outline.corners[(edge + 1) % outline.count]);
    }
    return pixel_limit(search, octo_candidate_priority(candidate));
}

static void test_primitives(near_miss_search *search)
{
    const octo_candidate *candidate = &search->candidate;
    search->scorer = octo_scorer_in(search->scorer.screen, &candidate->world);
    const octo_primitive_visitor visitor = {octo_score_by_pixels, test_primitive, search,
                                            pixel_limit(search, octo_candidate_priority(candidate))};
    octo_visit_primitives(search->query->context, candidate, &visitor);
}

static void test_box_edges(near_miss_search *search)
{
    octo_affine transform;
    const octo_box box = octo_candidate_box(&search->candidate, &transform);
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_box_face(&box, &transform, face, &outline);
        octo_cut_by_sections(&search->candidate, &outline);
        for (size_t edge = 0; edge < outline.count; edge++) {
            octo_projected_point projected;
            if (project_edge(search, outline.corners[edge], outline.corners[(edge + 1) % outline.count], &projected)) {
                add_find(search, &projected, &(octo_surface_point){.primitive = OCTO_NO_INDEX});
            }
        }
    }
}

static void run_search(near_miss_search *search, bool lines_and_points_only)
{
    octo_ray_query *query = search->query;
    octo_candidate *candidate = &search->candidate;
    const octo_pixel_scorer in_world = search->scorer;
    octo_object_iterator objects;
    octo_object_iterator_begin(&objects, query->context, lines_and_points_only, octo_score_by_pixels, &in_world);
    while (octo_next_candidate(&objects, pixel_limit(search, 0), search->radius, candidate)) {
        const bool is_skipped = candidate->is_unavailable && query->goal == OCTO_FIND_NEAREST_AVAILABLE;
        if (candidate->precision == OCTO_PRECISION_TRIANGLES) {
            test_primitives(search);
        } else if (!lines_and_points_only && !is_skipped) {
            test_box_edges(search);
        }
        if (search->lists_all && has_best(search)) {
            octo_ray_query_add_hit(query, candidate, &search->best);
            search->best.rank.slot = OCTO_ROOT_SLOT;
        }
    }
    if (has_best(search)) {
        query->best = search->best;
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
    octo_occlusion_test occlusion;
    octo_occlusion_test_init(&occlusion, query->context, options, screen);

    const octo_pixel_scorer scorer = {screen, screen->projection};
    const bool lists_all = query->goal == OCTO_FIND_ALL;
    near_miss_search lines_and_points = {.scorer = scorer,
                                         .query = query,
                                         .radius = octo_tolerance_in_pixels(options, screen->pixels_per_point),
                                         .occlusion = lists_all ? NULL : &occlusion,
                                         .lists_all = lists_all};
    run_search(&lines_and_points, true);
    if (!lists_all && query->best.rank.slot == OCTO_ROOT_SLOT && options->radius > 0) {
        run_search(&(near_miss_search){.scorer = scorer, .query = query, .radius = options->radius}, false);
    }
    octo_add_stats(&query->context->search.stats, &occlusion.context.search.stats);
}
