#include "query/snap/snap_kinds.h"

#include "query/snap/junction.h"
#include "query/snap/real_edges.h"
#include "query/snap/section_outline.h"

#define DEFAULT_CREASE_ANGLE 0.52359877559829887

enum { RECENT_EDGES = 16, RECENT_ENDS = 16 };

typedef struct kind_search {
    octo_snap_search *snap;
    octo_edge_source source;
    octo_screen_query rendered;              /* the screen without its distortion */
    octo_straight_edge recent[RECENT_EDGES]; /* a ring, so that an edge is followed once for all its pieces */
    size_t followed_count;
    octo_dvec3 recent_ends[RECENT_ENDS]; /* another, so that a vertex is examined once for all that meet there */
    size_t examined_count;
    bool has_sought_occluder;
} kind_search;

static octo_dvec3 piece_point_in_world(const kind_search *search, octo_dvec3 point)
{
    return octo_affine_point(&search->source.candidate->world, point);
}

static bool project_piece(const kind_search *search, const octo_screen_query *screen, octo_dvec3 from, octo_dvec3 to,
                          octo_projected_point *projected)
{
    return octo_nearest_on_segment(screen, piece_point_in_world(search, from), piece_point_in_world(search, to),
                                   (octo_interval){0, 1}, projected);
}

static bool is_in_depth_range(const kind_search *search, octo_dvec3 from, octo_dvec3 to,
                              octo_projected_point *projected)
{
    return project_piece(search, &search->snap->screen, from, to, projected) &&
           octo_is_within_max_distance(search->snap->context.options, projected);
}

static bool could_be_listed(const kind_search *search, octo_snap_kind kind, octo_dvec3 from, octo_dvec3 to,
                            octo_projected_point *projected)
{
    return (search->snap->query->kinds & kind) != 0 && is_in_depth_range(search, from, to, projected) &&
           octo_snap_may_enter(search->snap, kind, projected->pixel_distance);
}

/* A vertex counts as on a plane if it is within rounding of it, and so it must not be found behind the cap. */
static octo_dvec3 point_on_its_plane(const kind_search *search, uint32_t plane, octo_dvec3 point)
{
    if (plane == OCTO_NO_INDEX) {
        return point;
    }
    const octo_half_space kept = octo_half_space_from_section(&search->source.candidate->section_planes[plane]);
    return octo_add_scaled(point, kept.gradient,
                           -octo_half_space_at(&kept, point) / octo_dot(kept.gradient, kept.gradient));
}

/* `local` is the point in the mesh's space. */
static void offer_kind(kind_search *search, octo_snap_point *point, octo_dvec3 local, double reach)
{
    point->section_plane = octo_section_through(&search->source, local, reach);
    octo_offer_snap(search->snap, point,
                    point_on_its_plane(search, point->section_plane, piece_point_in_world(search, local)));
}

static bool is_new_end(kind_search *search, octo_dvec3 end)
{
    for (size_t i = 0; i < search->examined_count && i < RECENT_ENDS; i++) {
        if (octo_is_same_position(search->recent_ends[i], end)) {
            return false;
        }
    }
    search->recent_ends[search->examined_count++ % RECENT_ENDS] = end;
    return true;
}

static void offer_corner(kind_search *search, const octo_edge_piece *piece, octo_dvec3 end)
{
    octo_projected_point projected;
    if (!could_be_listed(search, OCTO_SNAP_KIND_CORNER, end, end, &projected) || !is_new_end(search, end)) {
        return;
    }
    /* A hidden vertex leaves a shadow that culls those behind it, whether or not it is a corner. */
    const uint32_t plane = octo_section_through(&search->source, end, 2 * piece->rounding);
    if (octo_snap_is_hidden(search->snap, point_on_its_plane(search, plane, projected.point))) {
        return;
    }
    octo_junction junction;
    octo_find_junction(&search->source, piece, end, &junction);
    if (junction.is_corner &&
        could_be_listed(search, OCTO_SNAP_KIND_CORNER, junction.centre, junction.centre, &projected)) {
        octo_snap_point point =
            octo_make_snap_point(search->snap, OCTO_SNAP_KIND_CORNER, junction.primitive, &projected);
        point.vertex = octo_vertex_number_at(&search->source, junction.centre);
        offer_kind(search, &point, junction.centre, junction.reach);
    }
}

static const octo_straight_edge *straight_edge_of(kind_search *search, const octo_edge_piece *piece)
{
    for (size_t i = 0; i < search->followed_count && i < RECENT_EDGES; i++) {
        const octo_straight_edge *edge = &search->recent[i];
        if (octo_segment_touches(edge->ends[0], edge->ends[1], piece->ends[0], edge->reach) &&
            octo_segment_touches(edge->ends[0], edge->ends[1], piece->ends[1], edge->reach)) {
            return edge;
        }
    }
    octo_straight_edge *edge = &search->recent[search->followed_count++ % RECENT_EDGES];
    *edge = octo_follow_straight_edge(&search->source, piece);
    return edge;
}

/* A midpoint is offered by the pieces that it lies on. */
static void offer_midpoint(kind_search *search, const octo_edge_piece *piece)
{
    const octo_straight_edge *edge = straight_edge_of(search, piece);
    const octo_dvec3 middle = octo_lerp(edge->ends[0], edge->ends[1], 0.5);
    const octo_dvec3 beside =
        octo_lerp(piece->ends[0], piece->ends[1], octo_share_along(piece->ends[0], piece->ends[1], middle));
    octo_projected_point projected;
    if (edge->has_midpoint && octo_segment_touches(piece->ends[0], piece->ends[1], beside, edge->reach) &&
        could_be_listed(search, OCTO_SNAP_KIND_MIDPOINT, middle, middle, &projected)) {
        octo_snap_point point =
            octo_make_snap_point(search->snap, OCTO_SNAP_KIND_MIDPOINT, piece->primitive, &projected);
        octo_set_snap_edge(&point, octo_vertex_number_at(&search->source, edge->ends[0]),
                           octo_vertex_number_at(&search->source, edge->ends[1]), 0.5);
        offer_kind(search, &point, middle, edge->reach);
    }
}

/* Whether the edge gets nearer to the pointer on a branch, or is as near on a piece that ranks first. */
static bool is_nearer_on_branch(kind_search *search, const octo_edge_piece *piece, octo_dvec3 nearest,
                                const octo_edge_piece *other, double reach)
{
    octo_projected_point projected;
    const bool is_first = octo_piece_precedes(other, piece);
    if (!(is_first || octo_piece_precedes(piece, other)) ||
        !is_in_depth_range(search, other->ends[0], other->ends[1], &projected)) {
        return false;
    }
    if (octo_is_within_reach(octo_lerp(other->ends[0], other->ends[1], projected.along), nearest, reach)) {
        return is_first;
    }
    return !octo_snap_is_hidden(search->snap, point_on_its_plane(search, other->plane, projected.point));
}

static void number_side(const kind_search *search, const octo_edge_piece *piece, octo_dvec3 nearest,
                        octo_snap_point *point)
{
    octo_primitive primitive;
    (void)octo_mesh_get_primitive(search->source.candidate->proxy.mesh, piece->primitive, &primitive);
    const unsigned next = (piece->side + 1) % 3;
    const double along = octo_share_along(octo_to_double(primitive.positions[piece->side]),
                                          octo_to_double(primitive.positions[next]), nearest);
    octo_set_snap_edge(point, primitive.vertices[piece->side], primitive.vertices[next], octo_clamp(along, 0, 1));
}

static void offer_edge(kind_search *search, const octo_edge_piece *piece)
{
    octo_projected_point projected;
    if (!could_be_listed(search, OCTO_SNAP_KIND_EDGE, piece->ends[0], piece->ends[1], &projected) ||
        octo_max_abs(octo_step_in_world(&search->source, piece->ends[0], piece->ends[1])) == 0) {
        return;
    }
    const octo_dvec3 nearest = octo_lerp(piece->ends[0], piece->ends[1], projected.along);
    octo_junction junction;
    octo_find_junction(&search->source, piece, nearest, &junction);
    bool loses = junction.is_outranked;
    for (size_t i = 0; i < junction.branch_count && !junction.is_corner && !loses; i++) {
        loses = is_nearer_on_branch(search, piece, nearest, &junction.branches[i].piece, junction.reach);
    }
    if (loses) {
        return;
    }
    octo_snap_point point = octo_make_snap_point(search->snap, OCTO_SNAP_KIND_EDGE, piece->primitive, &projected);
    if (piece->plane == OCTO_NO_INDEX) {
        number_side(search, piece, nearest, &point);
    } else {
        point.edge_end = piece->side;
    }
    point.section_plane = piece->plane;
    octo_offer_snap(search->snap, &point, point_on_its_plane(search, piece->plane, projected.point));
}

/* Under distortion, the point of a piece that is rendered nearest need not be the one that is shown nearest. */
static bool passes_within(const kind_search *search, const octo_edge_piece *piece, float radius,
                          octo_projected_point *projected)
{
    return project_piece(search, &search->rendered, piece->ends[0], piece->ends[1], projected) &&
           projected->pixel_distance <= octo_rendered_radius(&search->snap->screen, radius);
}

static bool passes_within_radius(const octo_edge_piece *piece, void *user)
{
    kind_search *search = user;
    octo_projected_point projected;
    if (!passes_within(search, piece, search->snap->pixels.radius, &projected)) {
        return false;
    }
    /* A smooth object offers no points, so only this ray finds what hides it, and lets that cull the rest. */
    if (!search->has_sought_occluder) {
        search->has_sought_occluder = true;
        (void)octo_snap_is_hidden(search->snap, projected.point);
    }
    return true;
}

/* Following an edge is costly. Its midpoint is no nearer than the piece that offers it, but for rounding. */
static bool may_have_listed_midpoint(const kind_search *search, const octo_edge_piece *piece)
{
    const octo_snap_point *worst = octo_top_k_worst(&search->snap->found);
    if (!(search->snap->query->kinds & OCTO_SNAP_KIND_MIDPOINT) || (worst && worst->kind == OCTO_SNAP_KIND_CORNER)) {
        return false;
    }
    octo_projected_point unused;
    return !worst || worst->kind == OCTO_SNAP_KIND_EDGE ||
           passes_within(search, piece, worst->pixel_distance + 0.1f, &unused);
}

static void offer_kinds(const octo_edge_piece *piece, void *user)
{
    kind_search *search = user;
    offer_corner(search, piece, piece->ends[0]);
    offer_corner(search, piece, piece->ends[1]);
    if (may_have_listed_midpoint(search, piece)) {
        offer_midpoint(search, piece);
    }
    offer_edge(search, piece);
}

static float score_for_kinds(const octo_box *box, const void *search)
{
    return octo_score_by_pixels(box, &((const kind_search *)search)->snap->pixels);
}

void octo_snap_to_kinds(octo_snap_search *snap)
{
    kind_search search;
    search.snap = snap;
    search.rendered = snap->screen;
    search.rendered.display = NULL;
    search.followed_count = search.examined_count = 0;
    search.has_sought_occluder = false;
    const float angle = snap->query->crease_angle;
    octo_edge_source_init(&search.source, &snap->context, &snap->pixels.candidate,
                          angle > 0 ? angle : DEFAULT_CREASE_ANGLE, snap->query->weld_distance);
    octo_visit_real_edges(&search.source, &(octo_piece_visitor){score_for_kinds, &snap->pixels.radius,
                                                                passes_within_radius, offer_kinds, &search});
}
