#include <octopick/snap.h>

#include "base/hash.h"
#include "base/top_k.h"
#include "geometry/checks.h"
#include "query/covering.h"
#include "query/pixel_search.h"
#include "query/raw_hit.h"
#include "query/results.h"
#include "scene/extras.h"
#include "shape/parts.h"

#include <float.h>

/*
 * Hidden points do not narrow a search, so one for visible points starts within this many pixels, and widens by a
 * factor until it has found enough or passes the last radius.
 */
enum { FIRST_RADIUS = 16, RADIUS_FACTOR = 8, LAST_RADIUS = 1024 };

/* Points that are hidden by other points are tested one by one, and there may be many to a pixel. */
#define FIRST_RADIUS_IN_SCANS 0.25f

typedef struct snap_search {
    octo_pixel_search pixels; /* first, so that the search can stand for it */
    float searched_radius;    /* what is no farther than this has been listed already */
    const octo_snap_query *query;
    octo_query_context context;
    octo_occlusion_test occlusion;
    octo_screen_query screen;
    octo_top_k found;
} snap_search;

static bool point_precedes(const void *first, const void *second, const void *user)
{
    const snap_search *search = user;
    const octo_scene *scene = search->context.scene;
    const octo_snap_point *a = first;
    const octo_snap_point *b = second;
    if (a->pixel_distance != b->pixel_distance) {
        return a->pixel_distance < b->pixel_distance;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    const octo_dray *orthographic = octo_orthographic_ray(&search->screen);
    const double depth_gap = octo_tie_depth(orthographic, a->point) - octo_tie_depth(orthographic, b->point);
    if (depth_gap != 0) {
        return depth_gap < 0;
    }
    if (a->object != b->object) {
        return octo_data_at(scene, octo_slot_of(a->object))->serial <
               octo_data_at(scene, octo_slot_of(b->object))->serial;
    }
    if (a->vertex != b->vertex) {
        return a->vertex < b->vertex;
    }
    return a->edge_end != b->edge_end ? a->edge_end < b->edge_end : a->part < b->part;
}

/* Orders positions, so that an edge is measured in the same way from whichever triangle it is reached. */
static int compare_positions(const float a[3], const float b[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (a[axis] != b[axis]) {
            return a[axis] < b[axis] ? -1 : 1;
        }
    }
    return 0;
}

/* The positions of an edge's ends in its mesh. A vertex gives its own twice. */
static void get_ends(const snap_search *search, const octo_snap_point *point, float ends[2][3])
{
    const octo_mesh *mesh = octo_picked_mesh(octo_data_at(search->context.scene, octo_slot_of(point->object)));
    mesh->ops->get_vertex(mesh, point->vertex, ends[0]);
    mesh->ops->get_vertex(mesh, point->edge_end == OCTO_NO_INDEX ? point->vertex : point->edge_end, ends[1]);
}

/* Whether two finds are the same vertex or edge, under the same numbers or others. */
static bool is_same_feature(const void *first, const void *second, const void *search)
{
    const octo_snap_point *a = first;
    const octo_snap_point *b = second;
    if (a->pixel_distance != b->pixel_distance || a->object != b->object) {
        return false;
    }
    float ends_a[2][3];
    float ends_b[2][3];
    get_ends(search, a, ends_a);
    get_ends(search, b, ends_b);
    const bool is_reversed = compare_positions(ends_a[0], ends_b[0]) != 0;
    return compare_positions(ends_a[0], ends_b[is_reversed]) == 0 &&
           compare_positions(ends_a[1], ends_b[!is_reversed]) == 0;
}

static uint64_t hash_feature(const void *item, const void *search)
{
    const octo_snap_point *point = item;
    float ends[2][3];
    get_ends(search, point, ends);
    const uint64_t seed = octo_hash(0, point->object);
    return (octo_hash_point(seed, ends[0]) + octo_hash_point(seed, ends[1])) >> 1;
}

static bool is_hidden(octo_pixel_search *pixels, octo_dvec3 point)
{
    const octo_dvec3 biased =
        octo_biased_point(pixels->screen, point, octo_maxf(octo_candidate_bias(&pixels->candidate), 0));
    const int32_t priority = octo_candidate_priority(&pixels->candidate);
    return octo_is_occluded_or_covered(pixels->occlusion, biased, priority, pixels->radius);
}

/* A vertex is the edge from a corner to itself. */
static void test_edge(snap_search *search, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                      unsigned from, unsigned to)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    const float(*local)[3] = primitive->corners.at;
    const int order = compare_positions(local[from], local[to]);
    const unsigned first = order > 0 ? to : from;
    const unsigned second = order > 0 ? from : to;
    octo_interval span = {0, 1};
    octo_clip_by_sections(candidate, corners[first], octo_sub(corners[second], corners[first]), &span);
    octo_projected_point projected;
    if ((from != to && order == 0) ||
        !octo_nearest_on_segment(&search->screen, corners[first], corners[second], span, &projected) ||
        projected.pixel_distance > search->pixels.radius || projected.pixel_distance <= search->searched_radius ||
        !octo_is_within_max_distance(search->context.options, &projected)) {
        return;
    }
    octo_primitive numbered;
    (void)octo_mesh_get_primitive(candidate->proxy.mesh, primitive->number, &numbered);
    const uint32_t *vertices = numbered.vertices;
    const bool is_reversed = vertices[first] > vertices[second];
    octo_snap_point point = {
        .object = octo_candidate_handle(candidate),
        .instance = candidate->data->instance,
        .vertex = vertices[is_reversed ? second : first],
        .edge_end = from == to ? OCTO_NO_INDEX : vertices[is_reversed ? first : second],
        .along_edge = (float)(is_reversed ? 1 - projected.along : projected.along),
        .pixel = {projected.pixel[0], projected.pixel[1]},
        .pixel_distance = projected.pixel_distance,
        .distance = projected.distance,
        .is_rest_pose = candidate->data->settings.is_deformed,
        .part = octo_part_of(candidate->proxy.mesh, primitive->number),
    };
    octo_to_float(projected.point, point.point);
    octo_pixel_search *pixels = &search->pixels;
    if (!octo_top_k_merge(&search->found, &point) && !(pixels->occlusion && is_hidden(pixels, projected.point))) {
        octo_top_k_push(&search->found, &point);
        const octo_snap_point *last = octo_top_k_worst(&search->found);
        pixels->radius = last ? last->pixel_distance : pixels->radius;
    }
}

static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    static const unsigned edge_counts[] = {[1] = 0, [2] = 1, [3] = 3};
    snap_search *search = user;
    const bool wants_edges = search->query->feature == OCTO_SNAP_EDGES;
    const unsigned count = wants_edges ? edge_counts[primitive->corner_count] : primitive->corner_count;
    octo_dvec3 corners[3];
    octo_corners_in_world(&search->pixels.candidate, primitive, corners);
    for (unsigned corner = 0; corner < count; corner++) {
        test_edge(search, primitive, corners, corner, wants_edges ? (corner + 1) % 3 : corner);
    }
    return count > 0 ? search->pixels.radius : -1;
}

static void search_within(snap_search *search, float radius)
{
    octo_pixel_search *pixels = &search->pixels;
    octo_pixel_search_init(pixels, &search->context, &search->screen,
                           search->query->unoccluded_only ? &search->occlusion : NULL, radius);
    octo_pixel_search_begin(pixels, OCTO_ALL_OBJECTS, octo_score_by_pixels);
    while (octo_pixel_search_next(pixels, pixels->radius)) {
        octo_visit_primitives(
            &search->context, &pixels->candidate,
            &(octo_primitive_visitor){octo_score_by_pixels, test_primitive, search, pixels->radius, 0});
    }
    search->searched_radius = radius;
}

static octo_status open_screen(const octo_snap_query *query, octo_screen_query *screen)
{
    if ((unsigned)query->feature > OCTO_SNAP_EDGES) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (query->camera && query->display) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    OCTO_TRY(octo_check_length(query->radius));
    return query->display ? octo_screen_query_from_display(screen, query->display, query->x, query->y)
                          : octo_screen_query_from_camera(screen, query->camera, query->x, query->y);
}

octo_status octo_snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points, size_t capacity,
                      size_t *count)
{
    _Static_assert(sizeof points->reserved >= OCTO_TOP_K_SPARE_BYTES, "The list keeps its links there.");
    static const octo_top_k_ops ops = {sizeof *points, point_precedes, is_same_feature, hash_feature};
    snap_search search;
    search.query = query;
    search.searched_radius = -1;
    search.found = octo_top_k_make(&ops, &search, points, capacity);
    OCTO_TRY(octo_start_results(points, capacity, count));
    OCTO_TRY(query ? open_screen(query, &search.screen) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_context_open(&search.context, scene, query->options));
    if (!search.screen.is_on_screen || capacity == 0) {
        return OCTO_OK;
    }
    octo_context_set_camera(&search.context, search.screen.camera);
    octo_pick_options occluder_options = *search.context.options;
    occluder_options.root = OCTO_NONE;
    occluder_options.root_only = occluder_options.at_rest = occluder_options.include_hidden = false;
    occluder_options.hit_filter = NULL;
    octo_occlusion_test_init(&search.occlusion, &search.context, &occluder_options, &search.screen);
    search.occlusion.context.is_listed = false;

    const float radius = query->radius > 0 ? query->radius : FLT_MAX;
    for (float step = scene->largest.drawn_size > 0 ? FIRST_RADIUS_IN_SCANS : FIRST_RADIUS;
         search.searched_radius < radius && !octo_top_k_worst(&search.found); step *= RADIUS_FACTOR) {
        const bool is_last = !query->unoccluded_only || step > LAST_RADIUS || radius < 2 * step;
        search_within(&search, is_last ? radius : step);
    }
    octo_top_k_sort(&search.found);
    *count = search.found.count;
    search.context.search.stats.queries++;
    octo_context_close(&search.context);
    octo_context_close(&search.occlusion.context);
    return OCTO_OK;
}
