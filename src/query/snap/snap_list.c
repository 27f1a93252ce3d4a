#include "query/snap/snap_list.h"

#include "base/hash.h"
#include "geometry/welding.h"
#include "query/common/raw_hit.h"
#include "query/pick/covering.h"
#include "shape/parts.h"

/* Where many small occluders hide many points to a pixel, as in a far view, each point costs a ray. */
enum { HIDDEN_POINTS_TO_NARROW = 256, WIDEST_NARROWED_PASS = 16 };
#define NARROWEST_PASS 0.1f

static bool snap_precedes(const void *first, const void *second, const void *user)
{
    const octo_snap_search *search = user;
    const octo_scene *scene = search->context.scene;
    const octo_snap_point *a = first;
    const octo_snap_point *b = second;
    if (a->kind != b->kind) {
        return a->kind < b->kind;
    }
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
    if (a->edge_end != b->edge_end) {
        return a->edge_end < b->edge_end;
    }
    return a->triangle != b->triangle ? a->triangle < b->triangle : a->section_plane < b->section_plane;
}

/* The positions of an edge's ends in its mesh. A vertex gives its own twice. */
static void get_ends(const octo_snap_search *search, const octo_snap_point *point, float ends[2][3])
{
    const octo_mesh *mesh = octo_picked_mesh(octo_data_at(search->context.scene, octo_slot_of(point->object)));
    mesh->ops->get_vertex(mesh, point->vertex, ends[0]);
    mesh->ops->get_vertex(mesh, point->edge_end == OCTO_NO_INDEX ? point->vertex : point->edge_end, ends[1]);
}

/* Whether two points are on the same vertex or edge, under the same numbers or others. */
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
    const bool is_reversed = !octo_are_same_floats(ends_a[0], ends_b[0]);
    return octo_are_same_floats(ends_a[0], ends_b[is_reversed]) &&
           octo_are_same_floats(ends_a[1], ends_b[!is_reversed]);
}

static uint64_t hash_feature(const void *item, const void *search)
{
    const octo_snap_point *point = item;
    float ends[2][3];
    get_ends(search, point, ends);
    const uint64_t seed = octo_hash(0, point->object);
    return (octo_hash_point(seed, ends[0]) + octo_hash_point(seed, ends[1])) >> 1;
}

/* Corners and midpoints are told apart by where they are, and edges also by their piece. */
static bool is_same_place(const void *first, const void *second, const void *search)
{
    (void)search;
    const octo_snap_point *a = first;
    const octo_snap_point *b = second;
    return a->object == b->object && a->kind == b->kind && octo_are_same_floats(a->point, b->point) &&
           (a->kind != OCTO_SNAP_KIND_EDGE || (a->triangle == b->triangle && a->section_plane == b->section_plane &&
                                               a->vertex == b->vertex && a->edge_end == b->edge_end));
}

static uint64_t hash_place(const void *item, const void *search)
{
    (void)search;
    const octo_snap_point *point = item;
    return octo_hash_point(octo_hash(0, point->object), point->point);
}

void octo_snap_list_init(octo_snap_search *search, octo_snap_point *points, size_t capacity)
{
    _Static_assert(sizeof points->reserved >= OCTO_TOP_K_SPARE_BYTES, "The list keeps its links there.");
    static const octo_top_k_ops by_feature = {sizeof *points, snap_precedes, is_same_feature, hash_feature};
    static const octo_top_k_ops by_kind = {sizeof *points, snap_precedes, is_same_place, hash_place};
    search->searched_radius = -1;
    search->last_visible_slot = OCTO_ROOT_SLOT;
    search->found = octo_top_k_make(search->query->kinds != 0 ? &by_kind : &by_feature, search, points, capacity);
}

size_t octo_snap_list_finish(octo_snap_search *search)
{
    octo_top_k_sort(&search->found);
    octo_snap_point *points = search->found.items;
    for (size_t i = 0; i < search->found.count; i++) {
        points[i].edge_end = points[i].vertex == OCTO_NO_INDEX ? OCTO_NO_INDEX : points[i].edge_end;
    }
    return search->found.count;
}

float octo_snap_list_reach(const octo_snap_search *search)
{
    /* A point of a better kind enters however far off it is. */
    const octo_snap_point *worst = octo_top_k_worst(&search->found);
    return worst && (search->query->kinds & ((uint32_t)worst->kind - 1)) == 0 ? worst->pixel_distance : FLT_MAX;
}

bool octo_snap_may_enter(const octo_snap_search *search, octo_snap_kind kind, float pixel_distance)
{
    if (pixel_distance > search->pixels.radius || pixel_distance <= search->searched_radius) {
        return false;
    }
    const octo_snap_point *worst = octo_top_k_worst(&search->found);
    return !worst || kind < worst->kind || (kind == worst->kind && pixel_distance <= worst->pixel_distance);
}

octo_snap_point octo_make_snap_point(const octo_snap_search *search, octo_snap_kind kind, uint32_t primitive,
                                     const octo_projected_point *projected)
{
    const octo_candidate *candidate = &search->pixels.candidate;
    octo_snap_point point = {
        .object = octo_candidate_handle(candidate),
        .instance = candidate->data->instance,
        .vertex = OCTO_NO_INDEX,
        .edge_end = OCTO_NO_INDEX,
        .pixel = {projected->pixel[0], projected->pixel[1]},
        .pixel_distance = projected->pixel_distance,
        .distance = projected->distance,
        .is_rest_pose = candidate->data->settings.is_deformed,
        .part = octo_part_of(candidate->proxy.mesh, primitive),
        .kind = kind,
        .triangle = primitive,
        .section_plane = OCTO_NO_INDEX,
    };
    octo_to_float(projected->point, point.point);
    return point;
}

void octo_set_snap_edge(octo_snap_point *point, uint32_t from, uint32_t to, double along)
{
    const bool is_reversed = from > to;
    point->vertex = is_reversed ? to : from;
    point->edge_end = is_reversed ? from : to;
    point->along_edge = (float)(is_reversed ? 1 - along : along);
}

/* Leaves the outer part of the pass to a later one, which is not needed if this one finds enough. */
static void narrow_pass(octo_snap_search *search)
{
    const float radius = search->pixels.radius / 2;
    if (radius > octo_maxf(1.5f * search->searched_radius, NARROWEST_PASS) && radius < WIDEST_NARROWED_PASS) {
        search->pixels.radius = search->pass_radius = radius;
    }
}

bool octo_snap_is_hidden(octo_snap_search *search, octo_dvec3 point)
{
    octo_pixel_search *pixels = &search->pixels;
    if (!pixels->occlusion ||
        (search->last_visible_slot == pixels->candidate.slot && octo_is_same_position(search->last_visible, point))) {
        return false;
    }
    const bool is_hidden = octo_is_occluded_or_covered(pixels->occlusion, &pixels->candidate, point, pixels->radius);
    if (!is_hidden) {
        search->last_visible = point;
        search->last_visible_slot = pixels->candidate.slot;
    } else if (++search->hidden_count % HIDDEN_POINTS_TO_NARROW == 0) {
        narrow_pass(search);
    }
    return is_hidden;
}

void octo_offer_snap(octo_snap_search *search, const octo_snap_point *point, octo_dvec3 exact)
{
    if (octo_top_k_merge(&search->found, point) || octo_snap_is_hidden(search, exact)) {
        return;
    }
    octo_top_k_push(&search->found, point);
    search->pixels.radius = octo_minf(search->pixels.radius, octo_snap_list_reach(search));
}
