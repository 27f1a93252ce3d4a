#include "query/near_miss.h"

#include "query/covering.h"
#include "query/object_ray.h"
#include "query/pixel_search.h"

#include <string.h>

typedef struct near_miss_search {
    octo_pixel_search pixels; /* first, so that the search can stand for it */
    octo_ray_query *query;
    bool lists_all;
    /* Within this many pixels, the candidate beats the surface under the pointer. Negative if it never does. */
    float margin;
    octo_raw_hit best;
    bool is_best_in_margin;
    /* If there is a surface under the pointer: how far a point is behind it, along the ray and along its normal. */
    octo_half_space behind[2];
    double clearly_behind;      /* times w, this is enough for any point within the radius */
    bool is_surface_untestable; /* It has only a box, which the occlusion test does not see. */
} near_miss_search;

static bool has_best(const near_miss_search *search)
{
    return search->best.rank.slot != OCTO_ROOT_SLOT;
}

/* The farthest in pixels that a find of this priority can be and still count. */
static float pixel_limit(const near_miss_search *search, int32_t priority)
{
    if (search->lists_all || !has_best(search) || priority > search->best.rank.priority) {
        return search->pixels.radius;
    }
    return priority == search->best.rank.priority ? octo_minf(search->best.pixel_distance, search->pixels.radius) : -1;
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

static void measure_surface_under_pointer(near_miss_search *search)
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

static bool beats_surface_under_pointer(const near_miss_search *search, const octo_raw_hit *raw, octo_dvec3 point)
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
static bool box_loses_to_surface(const near_miss_search *search, const octo_box *box)
{
    const octo_rank *surface = &search->query->best.rank;
    const octo_pixel_search *pixels = &search->pixels;
    if (surface->slot == OCTO_ROOT_SLOT || search->margin >= 0) {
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

/* Once a list of hits is full, a find has to come before its last. */
static bool box_loses_to_list(const near_miss_search *search, const octo_box *box)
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

static void offer(near_miss_search *search, const octo_raw_hit *raw, octo_dvec3 point)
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

static void add_find(near_miss_search *search, const octo_projected_point *projected, const octo_surface_point *surface)
{
    octo_raw_hit raw = octo_make_raw_hit(&search->pixels.candidate, search->query->orthographic, projected->point,
                                         projected->distance, surface);
    raw.pixel_distance = projected->pixel_distance;
    offer(search, &raw, projected->point);
}

static bool project_edge(const near_miss_search *search, octo_dvec3 from, octo_dvec3 to,
                         octo_projected_point *projected)
{
    return octo_nearest_on_segment(search->pixels.screen, from, to, (octo_interval){0, 1}, projected) &&
           octo_is_within_max_distance(search->query->context->options, projected) &&
           projected->pixel_distance <= pixel_limit(search, octo_candidate_priority(&search->pixels.candidate));
}

/* `from` and `to` are the barycentric weights of the edge's ends. */
static void test_edge(near_miss_search *search, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                      octo_dvec3 from, octo_dvec3 to)
{
    octo_projected_point projected;
    if (project_edge(search, octo_blend(corners, from), octo_blend(corners, to), &projected)) {
        octo_surface_point surface = octo_point_on_primitive(primitive, octo_lerp(from, to, projected.along));
        surface.is_back_face =
            primitive->corner_count == 3 && octo_is_back_face(&search->pixels.candidate, surface.normal,
                                                              octo_view_direction(search->pixels.screen, corners[0]));
        add_find(search, &projected, &surface);
    }
}

/* Section planes give a triangle new edges. Clipping its weights, and not its corners, keeps track of where they are.
 */
static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    static const octo_dvec3 corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    near_miss_search *search = user;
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
    return pixel_limit(search, octo_candidate_priority(candidate));
}

static void test_primitives(near_miss_search *search)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const double tolerance = octo_subpixel_length(&search->pixels.projection, &candidate->proxy.mesh->bounds);
    const octo_primitive_visitor visitor = {score_box, test_primitive, search,
                                            pixel_limit(search, octo_candidate_priority(candidate)), tolerance};
    octo_search_primitives(search->query->context, candidate, &visitor, !search->lists_all);
}

static void test_box_edges(near_miss_search *search)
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
                add_find(search, &projected, &(octo_surface_point){.primitive = OCTO_NO_INDEX, .is_on_bounds = true});
            }
        }
    }
}

static void test_within(near_miss_search *search, float radius)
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

static void begin_search(near_miss_search *search, octo_ray_query *query, const octo_screen_query *screen,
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
}

static bool has_no_area(const octo_candidate *candidate)
{
    return candidate->precision == OCTO_PRECISION_TRIANGLES &&
           candidate->proxy.mesh->ops->method == OCTO_PICK_TOLERANCE;
}

/* In pixels. Negative if the candidate has none. */
static float margin_of(const near_miss_search *search)
{
    const float points = octo_extras_of(search->pixels.candidate.data)->pick_margin;
    return points > 0 ? octo_points_to_pixels(search->pixels.screen, points) : -1;
}

static bool is_hit_exactly(const near_miss_search *search, octo_raw_hit *hit)
{
    octo_ray_query alone;
    octo_ray_query_begin(&alone, search->query->context, &search->query->ray, search->query->orthographic,
                         search->lists_all ? OCTO_FIND_NEAREST : search->query->goal);
    octo_cast_at_candidate(&alone, &search->pixels.candidate);
    *hit = alone.best;
    return alone.best.rank.slot != OCTO_ROOT_SLOT;
}

static void list_best(near_miss_search *search, float least_pixel_distance)
{
    if (has_best(search) && search->best.pixel_distance > least_pixel_distance) {
        octo_ray_query_add_hit(search->query, &search->pixels.candidate, &search->best);
    }
    search->best.rank.slot = OCTO_ROOT_SLOT;
}

/* A margin adds an entry only for an object that has no other. */
static void list_candidate(near_miss_search *search, float tolerance)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const float reach =
        has_no_area(candidate) ? octo_maxf(tolerance, octo_drawn_radius(candidate, search->pixels.screen)) : -1;
    test_within(search, reach);
    list_best(search, -1);
    octo_raw_hit exact;
    if (margin_of(search) > reach && !is_hit_exactly(search, &exact)) {
        search->lists_all = false;
        test_within(search, margin_of(search));
        search->lists_all = true;
        list_best(search, reach);
    }
}

/* Whether what is under the pointer is a point or a line, by its drawn size. */
static bool is_pointer_covered(const near_miss_search *search)
{
    const octo_raw_hit *hit = &search->query->best;
    return hit->rank.slot != OCTO_ROOT_SLOT && hit->surface.primitive != OCTO_NO_INDEX &&
           octo_data_at(search->query->context->scene, hit->rank.slot)->mesh->ops->method == OCTO_PICK_TOLERANCE;
}

static void test_candidate(near_miss_search *search, float tolerance)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const octo_rank *under_pointer = &search->query->best.rank;
    const int32_t priority = octo_candidate_priority(candidate);
    bool has_tolerance = has_no_area(candidate);
    search->margin = margin_of(search);
    if (under_pointer->slot != OCTO_ROOT_SLOT && priority <= under_pointer->priority) {
        const octo_object_data *rival = octo_data_at(search->query->context->scene, under_pointer->slot);
        search->margin =
            priority < under_pointer->priority || octo_extras_of(rival)->pick_margin > 0 ? -1 : search->margin;
        has_tolerance &= !is_pointer_covered(search) || octo_extras_of(candidate->data)->drawn_size == 0;
    }
    search->pixels.occlusion->self = candidate->slot;
    /* An exact hit is within the margin too. It has lost by its rank, but may lie in the surface and not behind it. */
    octo_raw_hit exact;
    if (search->margin >= 0 && under_pointer->slot != OCTO_ROOT_SLOT && is_hit_exactly(search, &exact)) {
        offer(search, &exact, octo_to_double(exact.point));
    }
    test_within(search, octo_maxf(has_tolerance ? tolerance : -1, search->margin));
    search->margin = -1;
}

/* Testing every find for a cover would cost as much as there are points near the pointer, so only the best is tested.
 */
static void take_best_unless_covered(near_miss_search *search)
{
    const octo_screen_query *screen = search->pixels.screen;
    const octo_raw_hit *best = &search->best;
    const octo_dvec3 ranked = octo_ranked_point(search->query->context->scene, screen, best->rank.slot, best->point);
    octo_raw_hit cover;
    octo_projected_point projected;
    if (!octo_find_cover(search->query->context, screen, ranked, best->rank.priority, &cover)) {
        search->query->best = *best;
    } else if (!search->is_best_in_margin && !is_pointer_covered(search) &&
               octo_nearest_on_segment(screen, octo_to_double(cover.point), octo_to_double(cover.point),
                                       (octo_interval){0, 1}, &projected)) {
        cover.pixel_distance = projected.pixel_distance;
        search->query->best = cover;
    }
}

static void search_within_tolerance(octo_ray_query *query, const octo_screen_query *screen,
                                    octo_occlusion_test *occlusion)
{
    const octo_screen_extents *largest = &query->context->scene->largest;
    const bool lists_all = query->goal == OCTO_FIND_ALL;
    const float tolerance = octo_tolerance_in_pixels(query->context->options, screen->pixels_per_point);
    const float extent =
        octo_points_to_pixels(screen, octo_maxf(largest->pick_margin, lists_all ? largest->drawn_size / 2 : 0));
    near_miss_search search;
    begin_search(&search, query, screen, lists_all ? NULL : occlusion, octo_maxf(tolerance, extent),
                 OCTO_OBJECTS_WITH_NEAR_MISSES);
    while (octo_pixel_search_next(&search.pixels, octo_minf(tolerance, pixel_limit(&search, 0)))) {
        (lists_all ? list_candidate : test_candidate)(&search, tolerance);
    }
    if (has_best(&search)) {
        take_best_unless_covered(&search);
    }
}

static void search_within_radius(octo_ray_query *query, const octo_screen_query *screen, float radius)
{
    near_miss_search search;
    begin_search(&search, query, screen, NULL, radius, OCTO_ALL_OBJECTS);
    while (octo_pixel_search_next(&search.pixels, pixel_limit(&search, 0))) {
        test_within(&search, radius);
    }
    if (has_best(&search)) {
        query->best = search.best;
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
    const bool lists_all = query->goal == OCTO_FIND_ALL;
    if (!lists_all) {
        octo_add_covering_hits(query, screen);
    }
    octo_occlusion_test occlusion;
    octo_occlusion_test_init(&occlusion, query->context, options, screen);
    search_within_tolerance(query, screen, &occlusion);
    if (!lists_all && query->best.rank.slot == OCTO_ROOT_SLOT && options->radius > 0) {
        search_within_radius(query, screen, options->radius);
    }
    octo_add_stats(&query->context->search.stats, &occlusion.context.search.stats);
}
