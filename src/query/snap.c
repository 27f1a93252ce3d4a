#include <octopick/snap.h>

#include "base/top_k.h"
#include "geometry/checks.h"
#include "query/occlusion.h"
#include "query/results.h"

#include <float.h>

typedef struct snapper {
    const octo_snap_query *query;
    octo_query_context context;
    octo_query_context occluders;
    octo_screen_query screen;
    octo_top_k found;
} snapper;

static bool point_precedes(const void *first, const void *second, const void *scene)
{
    const octo_snap_point *a = first;
    const octo_snap_point *b = second;
    if (a->pixel_distance != b->pixel_distance) {
        return a->pixel_distance < b->pixel_distance;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    if (a->object != b->object) {
        return octo_data_at(scene, octo_slot_of(a->object))->serial <
               octo_data_at(scene, octo_slot_of(b->object))->serial;
    }
    return a->vertex != b->vertex ? a->vertex < b->vertex : a->edge_end < b->edge_end;
}

static float reach_in_pixels(const snapper *work)
{
    const octo_snap_point *last = octo_top_k_worst(&work->found);
    if (last) {
        return last->pixel_distance;
    }
    return work->query->radius > 0 ? work->query->radius : FLT_MAX;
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

static bool has_end_at(const octo_mesh *mesh, const octo_snap_point *point, const float position[3])
{
    float start[3];
    float end[3];
    octo_mesh_position_of(mesh, point->vertex, start);
    octo_mesh_position_of(mesh, point->edge_end == OCTO_NO_INDEX ? point->vertex : point->edge_end, end);
    return compare_positions(start, position) == 0 || compare_positions(end, position) == 0;
}

/* Returns whether the same vertex or edge is listed already, under these numbers or others, and keeps the lower. */
static bool merge_with_twin(snapper *work, const octo_mesh *mesh, const octo_snap_point *point, const float from[3],
                            const float to[3])
{
    const octo_snap_point *listed = work->found.items;
    for (size_t i = 0; i < work->found.count; i++) {
        if (listed[i].pixel_distance == point->pixel_distance && listed[i].object == point->object &&
            has_end_at(mesh, &listed[i], from) && has_end_at(mesh, &listed[i], to)) {
            octo_top_k_improve(&work->found, i, point);
            return true;
        }
    }
    return false;
}

/* A vertex is the segment from a corner to itself. */
static void consider(snapper *work, const octo_candidate *candidate, const octo_piece *piece, unsigned from,
                     unsigned to)
{
    const int order = compare_positions(piece->local.at[from], piece->local.at[to]);
    const unsigned first = order > 0 ? to : from;
    const unsigned second = order > 0 ? from : to;
    octo_interval span = {0, 1};
    octo_clip_by_sections(&work->context, candidate, piece->world[first],
                          octo_sub(piece->world[second], piece->world[first]), &span);
    octo_projected_point projected;
    if ((from != to && order == 0) ||
        !octo_nearest_on_segment(&work->screen, piece->world[first], piece->world[second], span, &projected) ||
        projected.pixel_distance > reach_in_pixels(work) || !octo_is_near_enough(&work->context, &projected)) {
        return;
    }
    uint32_t vertices[3];
    octo_mesh_vertices_of(candidate->proxy.mesh, piece->primitive, vertices);
    const bool is_reversed = vertices[first] > vertices[second];
    octo_snap_point point = {
        .object = octo_make_handle(candidate->slot, candidate->proxy.generation),
        .instance = candidate->data->instance,
        .vertex = vertices[is_reversed ? second : first],
        .edge_end = from == to ? OCTO_NO_INDEX : vertices[is_reversed ? first : second],
        .along_edge = (float)(is_reversed ? 1 - projected.along : projected.along),
        .pixel = {projected.pixel[0], projected.pixel[1]},
        .pixel_distance = projected.pixel_distance,
        .distance = projected.distance,
        .is_rest_pose = candidate->data->is_deformed,
    };
    octo_to_float(projected.point, point.point);
    if (!merge_with_twin(work, candidate->proxy.mesh, &point, piece->local.at[from], piece->local.at[to]) &&
        !(work->query->unoccluded_only &&
          octo_is_occluded(&work->occluders, &work->screen, projected.point, candidate->data->priority))) {
        octo_top_k_push(&work->found, &point);
    }
}

static void snap_to_subject(snapper *work, const octo_candidate *candidate)
{
    static const unsigned edge_counts[] = {[1] = 0, [2] = 1, [3] = 3};
    const unsigned corner_count = octo_shape_corner_count(candidate->proxy.mesh->shape);
    const bool wants_edges = work->query->feature == OCTO_SNAP_EDGES;
    const unsigned feature_count = wants_edges ? edge_counts[corner_count] : corner_count;
    if (feature_count == 0) {
        return;
    }
    const octo_vantage vantage = {&work->screen, octo_projection_to_local(&work->screen.projection, &candidate->world)};
    octo_piece_survey survey;
    octo_survey_pieces(&survey, &work->context, candidate, octo_score_by_pixels, &vantage);
    for (octo_piece piece; octo_next_piece(&survey, reach_in_pixels(work), &piece);) {
        for (unsigned corner = 0; corner < feature_count; corner++) {
            consider(work, candidate, &piece, corner, wants_edges ? (corner + 1) % 3 : corner);
        }
    }
}

static octo_status take_sight(const octo_snap_query *query, octo_screen_query *screen)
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
    snapper work = {.query = query, .found = {points, sizeof *points, capacity, 0, point_precedes, scene}};
    OCTO_TRY(octo_start_results(points, capacity, count));
    OCTO_TRY(query ? take_sight(query, &work.screen) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_context_open(&work.context, scene, query->options));
    if (!work.screen.is_on_screen || capacity == 0) {
        return OCTO_OK;
    }
    octo_pick_options blocker_options = octo_occluder_options(work.context.options);
    blocker_options.root = OCTO_NONE;
    blocker_options.root_only = blocker_options.at_rest = blocker_options.include_hidden = false;
    blocker_options.hit_filter = NULL;
    OCTO_TRY(octo_context_open(&work.occluders, scene, &blocker_options));

    const octo_vantage vantage = {&work.screen, work.screen.projection};
    octo_object_survey survey;
    octo_survey_objects(&survey, &work.context, false, octo_score_by_pixels, &vantage);
    for (octo_candidate candidate;
         octo_next_subject(&survey, reach_in_pixels(&work), reach_in_pixels(&work), &candidate);) {
        snap_to_subject(&work, &candidate);
    }
    octo_top_k_sort(&work.found);
    *count = work.found.count;
    work.context.work.queries++;
    octo_context_close(&work.context);
    octo_context_close(&work.occluders);
    return OCTO_OK;
}
