#include "geometry/checks.h"
#include "geometry/welding.h"
#include "query/common/results.h"
#include "query/snap/snap_kinds.h"

#include <float.h>

/*
 * Hidden points and smooth surfaces do not narrow a search. So one for visible points, or by kind, starts within this
 * many pixels, and widens by a factor until it has found enough or passes the last radius.
 */
enum { FIRST_RADIUS = 16, RADIUS_FACTOR = 8, LAST_RADIUS = 1024 };

#define HALF_TURN 3.14159265f

/* A vertex is the edge from a corner to itself. */
static void test_edge(octo_snap_search *search, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                      unsigned from, unsigned to)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const float(*local)[3] = primitive->corners.at;
    const bool is_reversed = octo_position_precedes(octo_to_double(local[to]), octo_to_double(local[from]));
    const unsigned first = is_reversed ? to : from;
    const unsigned second = is_reversed ? from : to;
    const octo_snap_kind kind = search->query->kinds != 0 ? OCTO_SNAP_KIND_CORNER : OCTO_SNAP_KIND_NONE;
    const octo_interval span = octo_kept_span(candidate, corners[first], corners[second]);
    octo_projected_point projected;
    if ((from != to && octo_are_same_floats(local[from], local[to])) ||
        !octo_nearest_on_segment(&search->screen, corners[first], corners[second], span, &projected) ||
        !octo_snap_may_enter(search, kind, projected.pixel_distance) ||
        !octo_is_within_max_distance(search->context.options, &projected)) {
        return;
    }
    octo_primitive numbered;
    (void)octo_mesh_get_primitive(candidate->proxy.mesh, primitive->number, &numbered);
    octo_snap_point point = octo_make_snap_point(search, kind, primitive->number, &projected);
    octo_set_snap_edge(&point, numbered.vertices[first], from == to ? OCTO_NO_INDEX : numbered.vertices[second],
                       projected.along);
    octo_offer_snap(search, &point, projected.point);
}

static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    static const unsigned edge_counts[] = {[1] = 0, [2] = 1, [3] = 3};
    octo_snap_search *search = user;
    const bool wants_edges = search->query->feature == OCTO_SNAP_EDGES;
    const unsigned count = wants_edges ? edge_counts[primitive->corner_count] : primitive->corner_count;
    octo_dvec3 corners[3];
    octo_corners_in_world(&search->pixels.candidate, primitive, corners);
    for (unsigned corner = 0; corner < count; corner++) {
        test_edge(search, primitive, corners, corner, wants_edges ? (corner + 1) % 3 : corner);
    }
    return count > 0 ? search->pixels.radius : -1;
}

static void snap_to_candidate(octo_snap_search *search)
{
    octo_pixel_search *pixels = &search->pixels;
    const uint32_t kinds = search->query->kinds;
    if (kinds != 0 && pixels->candidate.proxy.mesh->corner_count > 1) {
        octo_snap_to_kinds(search);
    } else if (kinds == 0 || (kinds & OCTO_SNAP_KIND_CORNER)) {
        octo_visit_primitives(
            &search->context, &pixels->candidate,
            &(octo_primitive_visitor){octo_score_by_pixels, test_primitive, search, pixels->radius, 0});
    }
}

static bool wants_unoccluded(const octo_snap_query *query)
{
    return query->unoccluded_only || query->occluders;
}

static void search_within(octo_snap_search *search, float radius)
{
    octo_pixel_search *pixels = &search->pixels;
    octo_pixel_search_init(pixels, &search->context, &search->screen,
                           wants_unoccluded(search->query) ? &search->occlusion : NULL, radius);
    search->pass_radius = radius;
    search->hidden_count = 0;
    octo_pixel_search_begin(pixels, OCTO_ALL_OBJECTS, octo_score_by_pixels);
    while (octo_pixel_search_next(pixels, pixels->radius)) {
        snap_to_candidate(search);
    }
    search->searched_radius = search->pass_radius;
}

static octo_status open_screen(const octo_snap_query *query, octo_screen_query *screen)
{
    if ((unsigned)query->feature > OCTO_SNAP_EDGES || query->kinds > OCTO_SNAP_KIND_ALL) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if ((query->camera && query->display) || (query->kinds != 0 && query->feature != OCTO_SNAP_VERTICES)) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    OCTO_TRY(octo_check_length(query->radius));
    OCTO_TRY(octo_check_length(query->crease_angle));
    OCTO_TRY(octo_check_length(query->weld_distance));
    OCTO_TRY(query->crease_angle < HALF_TURN ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE);
    return query->display ? octo_screen_query_from_display(screen, query->display, query->x, query->y)
                          : octo_screen_query_from_camera(screen, query->camera, query->x, query->y);
}

/* `occluders` must outlive the search. */
static octo_status open_occlusion(octo_snap_search *search, octo_pick_options *occluders)
{
    const octo_pick_options *options = search->context.options;
    octo_query_context context = search->context;
    context.is_listed = false;
    if (search->query->occluders) {
        OCTO_TRY(octo_context_set_options(&context, search->query->occluders));
        *occluders = *search->query->occluders;
        occluders->stats = occluders->stats ? occluders->stats : options->stats;
    } else {
        *occluders = *options;
        occluders->root = OCTO_NONE;
        occluders->root_only = occluders->at_rest = occluders->include_hidden = false;
        occluders->hit_filter = NULL;
    }
    if (occluders->section_plane_count == 0) {
        occluders->section_planes = options->section_planes;
        occluders->section_plane_count = options->section_plane_count;
        occluders->section_layers = options->section_layers;
        occluders->section_caps = options->section_caps;
    }
    octo_occlusion_test_init(&search->occlusion, &context, occluders, &search->screen);
    return OCTO_OK;
}

octo_status octo_snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points, size_t capacity,
                      size_t *count)
{
    octo_snap_search search;
    search.query = query;
    OCTO_TRY(octo_start_results(points, capacity, count));
    OCTO_TRY(query ? open_screen(query, &search.screen) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_context_open(&search.context, scene, query->options));
    if (search.screen.is_on_screen) {
        octo_context_set_camera(&search.context, search.screen.camera);
    }
    octo_pick_options occluders;
    OCTO_TRY(open_occlusion(&search, &occluders));
    if (!search.screen.is_on_screen || capacity == 0) {
        return OCTO_OK;
    }
    octo_snap_list_init(&search, points, capacity);

    const float radius = query->radius > 0 ? query->radius : FLT_MAX;
    const bool widens = wants_unoccluded(query) || query->kinds != 0;
    float reach = radius;
    while (search.searched_radius < reach) {
        const float step = search.searched_radius < 0 ? FIRST_RADIUS : search.searched_radius * RADIUS_FACTOR;
        search_within(&search, !widens || step > LAST_RADIUS || reach < 2 * step ? reach : step);
        reach = octo_minf(radius, octo_snap_list_reach(&search));
    }
    *count = octo_snap_list_finish(&search);
    search.context.search.stats.queries++;
    octo_context_close(&search.context);
    octo_context_close(&search.occlusion.context);
    return OCTO_OK;
}
