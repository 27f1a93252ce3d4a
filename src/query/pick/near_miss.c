#include "query/pick/near_miss.h"

#include "query/pick/covering.h"
#include "query/pick/edge_search.h"
#include "query/ray/object_ray.h"

static bool has_no_area(const octo_candidate *candidate)
{
    return candidate->precision == OCTO_PRECISION_TRIANGLES &&
           candidate->proxy.mesh->ops->method == OCTO_PICK_TOLERANCE;
}

/* In pixels. Negative if the candidate has none. */
static float margin_of(const octo_edge_search *search)
{
    const float points = octo_extras_of(search->pixels.candidate.data)->pick_margin;
    return points > 0 && !search->query->context->ignores_margins ? octo_points_to_pixels(search->pixels.screen, points)
                                                                  : -1;
}

/* Casts the query's ray at the present candidate alone, and returns whether it hits. */
static bool cast_alone(const octo_edge_search *search, octo_ray_goal goal, octo_ray_query *alone)
{
    octo_ray_query_begin(alone, search->query->context, &search->query->ray, search->query->orthographic, goal);
    octo_cast_at_candidate(alone, &search->pixels.candidate);
    return alone->best.rank.slot != OCTO_ROOT_SLOT;
}

/* A margin adds one entry, the nearest, and only for an object that has none within `reach`. */
static void list_margin(const octo_edge_search *search, float reach)
{
    const float margin = margin_of(search);
    octo_ray_query alone;
    if (margin <= reach || cast_alone(search, OCTO_FIND_NEAREST, &alone)) {
        return;
    }
    octo_edge_search nearest;
    octo_edge_search_begin(&nearest, &alone, search->pixels.screen, NULL, margin, OCTO_OBJECTS_WITH_NEAR_MISSES);
    octo_pixel_search_enter(&nearest.pixels, &search->pixels.candidate);
    octo_search_edges(&nearest, margin);
    if (octo_has_near_miss(&nearest) && nearest.best.pixel_distance > reach && !search->query->is_done) {
        octo_ray_query_add_hit(search->query, &search->pixels.candidate, &nearest.best);
    }
}

static void list_candidate(octo_edge_search *search, float tolerance)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const float reach =
        has_no_area(candidate) ? octo_maxf(tolerance, octo_drawn_radius(candidate, search->pixels.screen)) : -1;
    octo_search_edges(search, reach);
    if (octo_has_near_miss(search)) {
        octo_ray_query_add_hit(search->query, candidate, &search->best);
        search->best.rank.slot = OCTO_ROOT_SLOT;
    }
    list_margin(search, reach);
}

/* Whether what is under the pointer is a point or a line, by its drawn size. */
static bool is_pointer_covered(const octo_edge_search *search)
{
    const octo_raw_hit *hit = &search->query->best;
    return hit->rank.slot != OCTO_ROOT_SLOT && hit->surface.primitive != OCTO_NO_INDEX &&
           octo_data_at(search->query->context->scene, hit->rank.slot)->mesh->ops->method == OCTO_PICK_TOLERANCE;
}

static void test_candidate(octo_edge_search *search, float tolerance)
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
    octo_ray_query alone;
    if (search->margin >= 0 && under_pointer->slot != OCTO_ROOT_SLOT &&
        cast_alone(search, search->query->goal, &alone)) {
        octo_offer_near_miss(search, &alone.best, octo_to_double(alone.best.point));
    }
    octo_search_edges(search, octo_maxf(has_tolerance ? tolerance : -1, search->margin));
    search->margin = -1;
}

/* Only the best near miss is tested for a drawn point in front of it, since a scan may have thousands. */
static void take_best_unless_covered(octo_edge_search *search)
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
    const float reach = octo_maxf(tolerance, lists_all ? octo_points_to_pixels(screen, largest->drawn_size / 2) : 0);
    const float margin = query->context->ignores_margins ? 0 : octo_points_to_pixels(screen, largest->pick_margin);
    octo_edge_search search;
    octo_edge_search_begin(&search, query, screen, lists_all ? NULL : occlusion, octo_maxf(reach, margin),
                           OCTO_OBJECTS_WITH_NEAR_MISSES);
    while (octo_pixel_search_next(&search.pixels, octo_minf(reach, octo_pixel_limit(&search, 0)))) {
        (lists_all ? list_candidate : test_candidate)(&search, tolerance);
    }
    if (octo_has_near_miss(&search)) {
        take_best_unless_covered(&search);
    }
}

static void search_within_radius(octo_ray_query *query, const octo_screen_query *screen, float radius)
{
    octo_edge_search search;
    octo_edge_search_begin(&search, query, screen, NULL, radius, OCTO_ALL_OBJECTS);
    while (octo_pixel_search_next(&search.pixels, octo_pixel_limit(&search, 0))) {
        octo_search_edges(&search, radius);
    }
    if (octo_has_near_miss(&search)) {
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
