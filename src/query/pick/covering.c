#include "query/pick/covering.h"

#include "query/occlusion/pixel_search.h"

/*
 * A primitive counts as deeper by this share of its distance from the ray. That settles ties in favour of the one under
 * the pointer, so a flat wall that faces the camera can be culled like any other.
 */
#define SIDEWAYS_WEIGHT 0x1p-10

typedef struct covering_search {
    octo_pixel_search pixels; /* It is first, so the score callback can cast its pointer to this struct. */
    octo_ray_query *query;
    double pixel_size; /* in the world; in perspective, at a distance of 1 */
    double hidden_distance;

    /* For the present candidate. */
    double farthest;
    double nearest; /* It is subtracted from depths, so that float scores can tell them apart. */
    double best_depth;
    octo_raw_hit best;
} covering_search;

static double pixel_size_at(const covering_search *search, double distance)
{
    return search->pixel_size * (search->pixels.screen->projection.is_perspective ? distance : 1);
}

static double depth_of(const covering_search *search, double distance, float pixel_distance)
{
    return distance + SIDEWAYS_WEIGHT * pixel_distance * pixel_size_at(search, distance);
}

static float score_of(const covering_search *search, double depth)
{
    return (float)octo_clamp(depth - search->nearest, 0, FLT_MAX);
}

static float score_box(const octo_box *box, const void *user)
{
    const covering_search *search = user;
    const float pixel_distance = octo_score_by_pixels(box, &search->pixels);
    if (pixel_distance == INFINITY) {
        return INFINITY;
    }
    const double distance = octo_max(octo_least_distance(&search->pixels, box), 0);
    const double depth = depth_of(search, distance, octo_maxf(pixel_distance, 0));
    return distance > search->farthest || depth > search->best_depth ? INFINITY : score_of(search, depth);
}

static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    covering_search *search = user;
    const octo_screen_query *screen = search->pixels.screen;
    const octo_candidate *candidate = &search->pixels.candidate;
    octo_query_context *context = search->pixels.context;
    octo_dvec3 ends[3];
    octo_corners_in_world(candidate, primitive, ends);
    octo_projected_point projected;
    if (octo_nearest_on_segment(screen, ends[0], ends[1], octo_kept_span(candidate, ends[0], ends[1]), &projected) &&
        projected.pixel_distance <= search->pixels.radius &&
        octo_is_within_max_distance(context->options, &projected)) {
        const double distance = octo_distance_to(screen, projected.point);
        const double depth = depth_of(search, distance, projected.pixel_distance);
        const bool is_nearer = depth < search->best_depth ||
                               (depth == search->best_depth && primitive->number < search->best.rank.primitive);
        if (is_nearer && distance <= search->farthest) {
            const double along = primitive->corner_count == 2 ? projected.along : 0;
            const octo_surface_point surface = octo_point_on_primitive(primitive, (octo_dvec3){1 - along, along, 0});
            octo_raw_hit raw = octo_make_raw_hit(candidate, search->query->orthographic, projected.point,
                                                 projected.distance, &surface);
            raw.pixel_distance = projected.pixel_distance;
            if (octo_accept_hit(context, candidate, &search->query->ray, &raw)) {
                search->best = raw;
                search->best_depth = depth;
            }
        }
    }
    return score_of(search, search->best_depth);
}

/* An object without a priority or a bias has to be in front of the best so far, and of what it is to hide. */
static float score_object_box(const octo_box *box, const void *user)
{
    const covering_search *search = user;
    const octo_pixel_search *pixels = &search->pixels;
    if (octo_score_by_pixels(box, pixels) == INFINITY) {
        return INFINITY;
    }
    const double distance = octo_least_distance(pixels, box);
    const double limit = octo_min(octo_ray_query_limit(search->query, 0) * (1 + 0x1p-22), search->hidden_distance);
    return distance > limit && octo_highest_priority(pixels) == 0 ? INFINITY : (float)octo_clamp(distance, 0, FLT_MAX);
}

/* With a finite `hidden_distance`, only what ranks clearly in front of that counts. */
static void search_candidate(covering_search *search)
{
    const double hidden_distance = search->hidden_distance;
    octo_pixel_search *pixels = &search->pixels;
    const octo_candidate *candidate = &pixels->candidate;
    const float limit = octo_candidate_limit(search->query, candidate);
    if (limit < 0 || candidate->precision != OCTO_PRECISION_TRIANGLES) {
        return;
    }
    const float largest_radius = pixels->radius;
    pixels->radius = octo_drawn_radius(candidate, pixels->screen);
    search->farthest = isinf(hidden_distance)
                           ? hidden_distance
                           : hidden_distance + octo_candidate_bias(candidate) -
                                 OCTO_CLEARLY_BEHIND * pixels->radius * pixel_size_at(search, hidden_distance);
    search->nearest = octo_least_distance(pixels, &candidate->proxy.mesh->bounds);
    /* The query's limit only culls. Were it to choose among the primitives, the order of objects would matter. */
    search->best_depth = depth_of(search, octo_min(limit, FLT_MAX) * (1 + 0x1p-22), pixels->radius);
    search->best.rank = (octo_rank){.slot = OCTO_ROOT_SLOT, .primitive = OCTO_NO_INDEX};
    octo_visit_primitives(pixels->context, candidate,
                          &(octo_primitive_visitor){.score = score_box,
                                                    .visit = test_primitive,
                                                    .user = search,
                                                    .limit = score_of(search, search->best_depth)});
    pixels->radius = largest_radius;
    if (search->best.rank.slot != OCTO_ROOT_SLOT) {
        octo_ray_query_add_hit(search->query, candidate, &search->best);
    }
}

static void search_scene(octo_ray_query *query, const octo_screen_query *screen, double hidden_distance)
{
    covering_search search;
    search.query = query;
    search.hidden_distance = hidden_distance;
    search.pixel_size = octo_pixel_size_at_unit_distance(screen);
    octo_pixel_search_init(&search.pixels, query->context, screen, NULL,
                           octo_points_to_pixels(screen, query->context->scene->largest.drawn_size / 2));
    octo_pixel_search_begin(&search.pixels, OCTO_OBJECTS_WITH_DRAWN_SIZE, score_object_box);
    while (!query->is_done && octo_pixel_search_next(&search.pixels, FLT_MAX)) {
        search_candidate(&search);
    }
}

void octo_add_covering_hits(octo_ray_query *query, const octo_screen_query *screen)
{
    if (query->context->scene->largest.drawn_size > 0) {
        search_scene(query, screen, INFINITY);
    }
}

bool octo_find_cover(octo_query_context *context, const octo_screen_query *screen, octo_dvec3 point, int32_t priority,
                     octo_raw_hit *cover)
{
    octo_screen_query at_point;
    if (context->scene->largest.drawn_size == 0 || !octo_screen_query_at_point(screen, point, &at_point)) {
        return false;
    }
    octo_ray_query query;
    octo_ray_query_begin(&query, context, &at_point.ray, octo_orthographic_ray(&at_point), OCTO_FIND_NEAREST);
    search_scene(&query, &at_point, octo_distance_to(&at_point, point));
    *cover = query.best;
    return query.best.rank.slot != OCTO_ROOT_SLOT && query.best.rank.priority >= priority;
}

bool octo_is_occluded_or_covered(octo_occlusion_test *test, const octo_candidate *candidate, octo_dvec3 point,
                                 float radius)
{
    const octo_dvec3 biased = octo_biased_point(test->screen, point, octo_maxf(octo_candidate_bias(candidate), 0));
    const int32_t priority = octo_candidate_priority(candidate);
    if (octo_is_occluded(test, biased, priority, radius)) {
        return true;
    }
    /* That has left the test's filters set for this point. */
    octo_raw_hit cover;
    if (!octo_find_cover(&test->context, test->screen, biased, priority, &cover)) {
        return false;
    }
    octo_note_cover(test, radius);
    return true;
}
