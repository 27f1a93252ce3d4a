#include "query/occlusion/pixel_search.h"

void octo_pixel_search_init(octo_pixel_search *search, octo_query_context *context, const octo_screen_query *screen,
                            octo_occlusion_test *occlusion, float radius)
{
    search->context = context;
    search->screen = screen;
    search->occlusion = occlusion;
    search->radius = radius;
}

void octo_pixel_search_begin(octo_pixel_search *search, octo_object_set set, octo_box_score score)
{
    search->space = NULL;
    octo_object_iterator_begin(&search->objects, search->context, set, score, search);
    search->objects.may_repeat = true;
}

static void enter_candidate_space(octo_pixel_search *search)
{
    search->space = &search->candidate.world;
    search->projection = octo_projection_to_local(&search->screen->projection, search->space);
}

void octo_pixel_search_enter(octo_pixel_search *search, const octo_candidate *candidate)
{
    search->candidate = *candidate;
    enter_candidate_space(search);
}

bool octo_pixel_search_next(octo_pixel_search *search, float limit)
{
    search->space = NULL;
    if (!octo_next_candidate(&search->objects, limit, octo_maxf(limit, search->radius), &search->candidate)) {
        return false;
    }
    enter_candidate_space(search);
    return true;
}

/* No point is nearer to the eye than it is along any one direction, and that of the box's centre tells the most. */
double octo_least_distance(const octo_pixel_search *search, const octo_box *box)
{
    const octo_screen_query *screen = search->screen;
    const octo_dvec3 centre = octo_box_centre(box);
    const octo_half_space depth = octo_half_space_through(
        screen->exact.origin,
        octo_view_direction(screen, search->space ? octo_affine_point(search->space, centre) : centre));
    const double least = octo_half_space_range_in(&depth, search->space, box).low;
    return least - screen->exact.start -
           0x1p-46 * (fabs(least) + fabs(screen->exact.start) + octo_max_abs(screen->exact.origin));
}

bool octo_is_beyond(const octo_pixel_search *search, const octo_box *box, float distance)
{
    return octo_least_distance(search, box) > distance * (1 + 0x1p-22);
}

static bool is_hidden(const octo_pixel_search *search, const octo_projection *projection, const octo_box *box)
{
    const double radius = octo_rendered_radius(search->screen, search->radius);
    octo_screen_box bounds;
    return octo_bound_on_screen(search->screen, projection, search->space, box, radius, &bounds) &&
           octo_is_in_shadow(search->occlusion, &bounds, radius, octo_highest_priority(search));
}

/* A small negative score that rises with depth, so that of the boxes under the pointer, the front ones come first. */
static float score_under_pointer(double depth)
{
    return (float)(-0x1p-40 / (octo_clamp(depth, 0, 0x1p80) + 0x1p-30));
}

float octo_score_by_pixels(const octo_box *box, const void *pixel_search)
{
    const octo_pixel_search *search = pixel_search;
    const octo_projection *projection = search->space ? &search->projection : &search->screen->projection;
    const double largest_w = octo_half_space_range(&projection->w, box).high;
    if (largest_w <= 0) {
        return INFINITY;
    }
    const double x = octo_distance_from_zero(octo_half_space_range(&projection->x, box));
    const double y = octo_distance_from_zero(octo_half_space_range(&projection->y, box));
    const float pixels =
        (float)octo_min(sqrt(x * x + y * y) / (largest_w * search->screen->stretch) * (1 - 1e-6) - 1e-6, FLT_MAX);
    if (pixels > search->radius) {
        return INFINITY;
    }
    const octo_pick_options *options = search->context->options;
    const size_t planes =
        search->space ? search->candidate.section_plane_count : octo_sections_in_box(&search->objects);
    const octo_interval depth = octo_half_space_range(&projection->near_plane, box);
    const bool is_culled =
        depth.high < 0 || octo_half_space_range(&projection->far_plane, box).high < 0 ||
        (planes > 0 && octo_section_overlap(options->section_planes, planes, search->space, box) == OCTO_OUTSIDE) ||
        (options->max_distance > 0 && octo_is_beyond(search, box, options->max_distance)) ||
        (search->occlusion && octo_has_shadows(search->occlusion) && is_hidden(search, projection, box));
    if (is_culled) {
        return INFINITY;
    }
    return pixels > 0 ? pixels : score_under_pointer(depth.low);
}
