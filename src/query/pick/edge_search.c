#include "query/pick/edge_search.h"

#include <string.h>

float octo_pixel_limit(const octo_edge_search *search, int32_t priority)
{
    if (search->lists_all || !octo_has_near_miss(search) || priority > search->best.rank.priority) {
        return search->pixels.radius;
    }
    return priority == search->best.rank.priority ? octo_minf(search->best.pixel_distance, search->pixels.radius) : -1;
}

static bool beats_best(const octo_edge_search *search, const octo_raw_hit *raw)
{
    const octo_raw_hit *best = &search->best;
    if (!octo_has_near_miss(search)) {
        return true;
    }
    if (!search->lists_all && raw->rank.priority == best->rank.priority &&
        raw->pixel_distance != best->pixel_distance) {
        return raw->pixel_distance < best->pixel_distance;
    }
    return octo_rank_precedes(search->query->context->scene, &raw->rank, &best->rank);
}

static void measure_surface_under_pointer(octo_edge_search *search)
{
    const octo_screen_query *screen = search->pixels.screen;
    const octo_scene *scene = search->query->context->scene;
    octo_hit hit;
    octo_ray_query_result(search->query, &hit);
    search->behind[0] = octo_half_space_through(octo_ranked_point(scene, screen, octo_slot_of(hit.object), hit.point),
                                                screen->exact.direction);
    search->behind[1] = octo_behind_surface(scene, screen, &hit);
    search->is_surface_untestable = !octo_can_be_tested(octo_data_at(scene, octo_slot_of(hit.object)));
    octo_dvec3 steps[3];
    octo_pixel_steps(screen, steps);
    const double longest_step =
        sqrt(octo_max(octo_dot(steps[0], steps[0]), octo_dot(steps[1], steps[1])) + fabs(octo_dot(steps[0], steps[1])));
    search->clearly_behind = OCTO_CLEARLY_BEHIND * longest_step * octo_rendered_radius(screen, search->pixels.radius);
}

static bool beats_surface_under_pointer(const octo_edge_search *search, const octo_raw_hit *raw, octo_dvec3 point)
{
    const octo_rank *surface = &search->query->best.rank;
    if (surface->slot == OCTO_ROOT_SLOT || raw->rank.priority != surface->priority) {
        return surface->slot == OCTO_ROOT_SLOT || raw->rank.priority > surface->priority;
    }
    const octo_dray *ray = &search->pixels.screen->exact;
    const double off_the_ray = octo_length(octo_cross(octo_sub(point, ray->origin), ray->direction));
    return octo_min(octo_half_space_at(&search->behind[0], point), octo_half_space_at(&search->behind[1], point)) <=
           OCTO_CLEARLY_BEHIND * off_the_ray;
}

/* Whether nothing in a box can beat the surface under the pointer. */
static bool box_loses_to_surface(const octo_edge_search *search, const octo_box *box)
{
    const octo_rank *surface = &search->query->best.rank;
    const octo_pixel_search *pixels = &search->pixels;
    if (surface->slot == OCTO_ROOT_SLOT || search->margin >= 0 || (!pixels->space && pixels->objects.has_margins)) {
        return false;
    }
    if (octo_highest_priority(pixels) != surface->priority) {
        return octo_highest_priority(pixels) < surface->priority;
    }
    for (int i = 0; i < 2; i++) {
        const octo_half_space lost =
            octo_half_space_mix(&search->behind[i], 1, &pixels->screen->projection.w, -search->clearly_behind);
        if (octo_half_space_range_in(&lost, pixels->space, box).low <= 0) {
            return false;
        }
    }
    return true;
}

/* Once a list of hits is full, a near miss has to come before its last. */
static bool box_loses_to_list(const octo_edge_search *search, const octo_box *box)
{
    if (!search->lists_all) {
        return false;
    }
    const float limit = octo_ray_query_limit(search->query, octo_highest_priority(&search->pixels));
    return limit < 0 || (limit < search->query->ray.max_distance && octo_is_beyond(&search->pixels, box, limit));
}

static float score_box(const octo_box *box, const void *search)
{
    const float pixels = octo_score_by_pixels(box, search);
    return pixels < INFINITY && (box_loses_to_surface(search, box) || box_loses_to_list(search, box)) ? INFINITY
                                                                                                      : pixels;
}

void octo_offer_near_miss(octo_edge_search *search, const octo_raw_hit *raw, octo_dvec3 point)
{
    octo_ray_query *query = search->query;
    octo_pixel_search *pixels = &search->pixels;
    const octo_candidate *candidate = &pixels->candidate;
    const octo_dvec3 biased = octo_biased_point(pixels->screen, point, octo_candidate_bias(candidate));
    const bool is_in_margin = raw->pixel_distance <= search->margin;
    if (query->is_done || !beats_best(search, raw) ||
        !((is_in_margin && !search->is_surface_untestable) || beats_surface_under_pointer(search, raw, biased)) ||
        !octo_accept_hit(query->context, candidate, &query->ray, raw) ||
        (pixels->occlusion && octo_is_occluded(pixels->occlusion, biased, raw->rank.priority, pixels->radius))) {
        return;
    }
    if (search->lists_all && !query->context->options->one_hit_per_object) {
        octo_ray_query_add_hit(query, candidate, raw);
    } else {
        search->best = *raw;
        search->is_best_in_margin = is_in_margin;
    }
}

static void add_near_miss(octo_edge_search *search, const octo_projected_point *projected,
                          const octo_surface_point *surface)
{
    octo_raw_hit raw = octo_make_raw_hit(&search->pixels.candidate, search->query->orthographic, projected->point,
                                         projected->distance, surface);
    raw.pixel_distance = projected->pixel_distance;
    octo_offer_near_miss(search, &raw, projected->point);
}

static bool project_edge(const octo_edge_search *search, octo_dvec3 from, octo_dvec3 to,
                         octo_projected_point *projected)
{
    return octo_nearest_on_segment(search->pixels.screen, from, to, (octo_interval){0, 1}, projected) &&
           octo_is_within_max_distance(search->query->context->options, projected) &&
           projected->pixel_distance <= octo_pixel_limit(search, octo_candidate_priority(&search->pixels.candidate));
}

/* `from` and `to` are the barycentric weights of the edge's ends. */
static void test_edge(octo_edge_search *search, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                      octo_dvec3 from, octo_dvec3 to)
{
    octo_projected_point projected;
    if (project_edge(search, octo_blend(corners, from), octo_blend(corners, to), &projected)) {
        octo_surface_point surface = octo_point_on_primitive(primitive, octo_lerp(from, to, projected.along));
        surface.is_back_face =
            primitive->corner_count == 3 && octo_is_back_face(&search->pixels.candidate, surface.normal,
                                                              octo_view_direction(search->pixels.screen, corners[0]));
        add_near_miss(search, &projected, &surface);
    }
}

/* Section planes give a triangle new edges. It is clipped in barycentric weights, since a hit needs those. */
static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    const octo_dvec3 corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    octo_edge_search *search = user;
    const octo_candidate *candidate = &search->pixels.candidate;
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
    return octo_pixel_limit(search, octo_candidate_priority(candidate));
}

static void test_primitives(octo_edge_search *search)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const double tolerance = octo_subpixel_length(&search->pixels.projection, &candidate->proxy.mesh->bounds);
    const octo_primitive_visitor visitor = {score_box, test_primitive, search,
                                            octo_pixel_limit(search, octo_candidate_priority(candidate)), tolerance};
    octo_search_primitives(search->query->context, candidate, &visitor, !search->lists_all);
}

static void test_box_edges(octo_edge_search *search)
{
    octo_affine transform;
    const octo_box box = octo_candidate_box(&search->pixels.candidate, &transform);
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_box_face(&box, &transform, face, &outline);
        octo_cut_by_sections(&search->pixels.candidate, &outline);
        for (size_t edge = 0; edge < outline.count; edge++) {
            octo_projected_point projected;
            if (project_edge(search, outline.corners[edge], outline.corners[(edge + 1) % outline.count], &projected)) {
                add_near_miss(search, &projected,
                              &(octo_surface_point){.primitive = OCTO_NO_INDEX, .is_on_bounds = true});
            }
        }
    }
}

void octo_search_edges(octo_edge_search *search, float radius)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const bool is_skipped = candidate->is_unavailable && search->query->goal == OCTO_FIND_NEAREST_AVAILABLE;
    if (radius < 0 || is_skipped) {
        return;
    }
    const float whole_radius = search->pixels.radius;
    search->pixels.radius = radius;
    if (octo_has_visitable_shape(candidate)) {
        test_primitives(search);
    } else {
        test_box_edges(search);
    }
    search->pixels.radius = whole_radius;
}

void octo_edge_search_begin(octo_edge_search *search, octo_ray_query *query, const octo_screen_query *screen,
                            octo_occlusion_test *occlusion, float radius, octo_object_set set)
{
    search->query = query;
    search->lists_all = query->goal == OCTO_FIND_ALL;
    search->margin = -1;
    search->is_surface_untestable = false;
    search->best.rank.slot = OCTO_ROOT_SLOT;
    octo_pixel_search_init(&search->pixels, query->context, screen, occlusion, radius);
    if (query->best.rank.slot != OCTO_ROOT_SLOT) {
        measure_surface_under_pointer(search);
    }
    octo_pixel_search_begin(&search->pixels, set, score_box);
    search->pixels.objects.may_repeat = !search->lists_all;
}
