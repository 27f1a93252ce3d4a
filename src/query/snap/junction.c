#include "query/snap/junction.h"

#include "query/common/object_iterator.h"
#include "query/snap/real_edges.h"

typedef struct junction_search {
    const octo_edge_source *source;
    const octo_edge_piece *own;
    octo_dvec3 point;
    bool has_centre;
    bool is_outranked[2]; /* towards each end of `own` */
    octo_junction *junction;
} junction_search;

static double junction_reach(const junction_search *search, const octo_edge_piece *piece)
{
    return 2 * octo_max(search->own->rounding, piece->rounding);
}

static float score_by_junction(const octo_box *box, const void *user)
{
    const junction_search *search = user;
    return octo_box_touches(box, search->point, 2 * search->own->rounding) ? 0 : INFINITY;
}

static bool lead_the_same_way(octo_dvec3 from, octo_dvec3 a, octo_dvec3 b, double reach)
{
    return octo_segment_touches(from, a, b, reach) || octo_segment_touches(from, b, a, reach);
}

static bool outranks_towards(const junction_search *search, const octo_edge_piece *piece, octo_dvec3 end, int own_end)
{
    return octo_piece_precedes(piece, search->own) &&
           lead_the_same_way(search->point, end, search->own->ends[own_end], junction_reach(search, piece));
}

static bool is_better_centre(const junction_search *search, octo_dvec3 end)
{
    return !search->has_centre || octo_position_precedes(end, search->junction->centre);
}

/* Three branches make a corner. Most further pieces change nothing, which saves proving that they are real. */
static bool may_change_junction(const junction_search *search, const octo_edge_piece *piece, double reach)
{
    const octo_junction *junction = search->junction;
    bool matters = junction->branch_count < 3 || reach > junction->reach || piece->primitive < junction->primitive;
    for (int i = 0; i < 2 && !matters; i++) {
        const octo_dvec3 end = piece->ends[i];
        matters = octo_is_within_reach(end, search->point, reach)
                      ? is_better_centre(search, end)
                      : (!search->is_outranked[0] && outranks_towards(search, piece, end, 0)) ||
                            (!search->is_outranked[1] && outranks_towards(search, piece, end, 1));
    }
    return matters;
}

static bool touches_junction(const octo_edge_piece *piece, void *user)
{
    const junction_search *search = user;
    const double reach = junction_reach(search, piece);
    return octo_segment_touches(piece->ends[0], piece->ends[1], search->point, reach) &&
           may_change_junction(search, piece, reach);
}

static void add_branch(junction_search *search, const octo_edge_piece *piece, octo_dvec3 end, double reach)
{
    octo_junction *junction = search->junction;
    for (int i = 0; i < 2; i++) {
        search->is_outranked[i] |= outranks_towards(search, piece, end, i);
    }
    for (octo_branch *branch = junction->branches; branch < junction->branches + junction->branch_count; branch++) {
        if (lead_the_same_way(search->point, end, branch->end, reach)) {
            branch->end = octo_share_along(search->point, branch->end, end) < 1 ? end : branch->end;
            branch->piece = octo_piece_precedes(piece, &branch->piece) ? *piece : branch->piece;
            return;
        }
    }
    if (junction->branch_count < 3) {
        junction->branches[junction->branch_count++] = (octo_branch){end, *piece};
    }
}

static void add_to_junction(const octo_edge_piece *piece, void *user)
{
    junction_search *search = user;
    octo_junction *junction = search->junction;
    const double reach = junction_reach(search, piece);
    junction->reach = octo_max(junction->reach, reach);
    junction->primitive = piece->primitive < junction->primitive ? piece->primitive : junction->primitive;
    for (int i = 0; i < 2; i++) {
        const octo_dvec3 end = piece->ends[i];
        if (!octo_is_within_reach(end, search->point, reach)) {
            if (octo_max_abs(octo_step_in_world(search->source, search->point, end)) > 0) {
                add_branch(search, piece, end, reach);
            }
        } else if (is_better_centre(search, end)) {
            search->has_centre = true;
            junction->centre = end;
        }
    }
}

/* Whether two steps, each from one point to another, differ by more than the crease angle and rounding. */
static bool turns_sharply(const octo_edge_source *source, const octo_dvec3 first[2], const octo_dvec3 second[2],
                          double reach)
{
    const double lengths[2] = {octo_length(octo_sub(first[1], first[0])), octo_length(octo_sub(second[1], second[0]))};
    const double turn = octo_angle_between(octo_step_in_world(source, first[0], first[1]),
                                           octo_step_in_world(source, second[0], second[1]));
    return (turn - source->crease_angle) * lengths[0] * lengths[1] > reach / 2 * (lengths[0] + lengths[1]);
}

void octo_find_junction(const octo_edge_source *source, const octo_edge_piece *piece, octo_dvec3 point,
                        octo_junction *junction)
{
    static const float limit = 0;
    *junction = (octo_junction){.centre = point, .reach = 2 * piece->rounding, .primitive = piece->primitive};
    junction_search search = {.source = source, .own = piece, .point = point, .junction = junction};
    octo_visit_real_edges(source,
                          &(octo_piece_visitor){score_by_junction, &limit, touches_junction, add_to_junction, &search});
    const octo_branch *branches = junction->branches;
    junction->is_corner = junction->branch_count == 2
                              ? turns_sharply(source, (octo_dvec3[]){branches[0].end, point},
                                              (octo_dvec3[]){point, branches[1].end}, junction->reach)
                              : junction->branch_count > 0;
    const bool is_at_end[2] = {octo_is_within_reach(piece->ends[0], point, junction->reach),
                               octo_is_within_reach(piece->ends[1], point, junction->reach)};
    junction->is_outranked = (is_at_end[0] || search.is_outranked[0]) && (is_at_end[1] || search.is_outranked[1]);
}

/* At a junction that is no corner, the branch that does not lead back. */
static const octo_branch *onward_branch(const octo_junction *junction, octo_dvec3 behind)
{
    const octo_dvec3 back = octo_sub(behind, junction->centre);
    const octo_branch *branches = junction->branches;
    return &branches[octo_angle_between(back, octo_sub(branches[0].end, junction->centre)) <
                     octo_angle_between(back, octo_sub(branches[1].end, junction->centre))];
}

static bool is_smooth_joint(const octo_junction *junction)
{
    return junction->branch_count == 2 && !junction->is_corner;
}

/* It measures from the start, and not from the last vertex, so that a fine curve does not pass for straight. */
static void follow_to_end(const octo_edge_source *source, octo_dvec3 start, octo_branch branch, octo_junction *end)
{
    for (;;) {
        octo_find_junction(source, &branch.piece, branch.end, end);
        if (!is_smooth_joint(end)) {
            return;
        }
        /* Each step must gain on the last one's end, not on the centre, which a weld may have drawn back. */
        const octo_dvec3 reached = branch.end;
        branch = *onward_branch(end, start);
        const double shorter =
            octo_min(octo_length(octo_sub(end->centre, start)), octo_length(octo_sub(branch.end, end->centre)));
        if (octo_share_along(start, reached, branch.end) <= 1 ||
            !octo_segment_touches(start, branch.end, end->centre, end->reach + OCTO_ANGLE_SLACK / 4 * shorter)) {
            return;
        }
    }
}

/* Whether a straight edge has a corner at `end`, perhaps a rounded one. */
static bool ends_at_corner(const octo_edge_source *source, octo_dvec3 start, octo_junction end)
{
    const octo_dvec3 edge[2] = {start, end.centre};
    double left = octo_length(octo_step_in_world(source, edge[0], edge[1])) / 2;
    for (octo_dvec3 behind = start; is_smooth_joint(&end);) {
        const octo_branch branch = *onward_branch(&end, behind);
        if (turns_sharply(source, edge, (octo_dvec3[]){end.centre, branch.end}, end.reach)) {
            return true;
        }
        left -= octo_length(octo_step_in_world(source, end.centre, branch.end));
        if (left <= 0) {
            return false;
        }
        behind = end.centre;
        octo_find_junction(source, &branch.piece, branch.end, &end);
    }
    return true;
}

octo_straight_edge octo_follow_straight_edge(const octo_edge_source *source, const octo_edge_piece *piece)
{
    const octo_dvec3 middle = octo_lerp(piece->ends[0], piece->ends[1], 0.5);
    octo_junction start;
    octo_find_junction(source, piece, middle, &start);
    if (!is_smooth_joint(&start)) {
        return (octo_straight_edge){.ends = {middle, middle}};
    }
    octo_junction ends[2];
    follow_to_end(source, middle, start.branches[0], &ends[0]);
    follow_to_end(source, ends[0].centre, start.branches[1], &ends[1]);
    const bool is_reversed = octo_position_precedes(ends[1].centre, ends[0].centre);
    return (octo_straight_edge){
        .ends = {ends[is_reversed].centre, ends[!is_reversed].centre},
        .reach = octo_max(ends[0].reach, ends[1].reach),
        .has_midpoint =
            ends_at_corner(source, ends[0].centre, ends[1]) && ends_at_corner(source, ends[1].centre, ends[0]),
    };
}

typedef struct vertex_search {
    const octo_mesh *mesh;
    octo_dvec3 point;
    uint32_t lowest;
} vertex_search;

static float score_by_vertex(const octo_box *box, const void *search)
{
    return octo_box_touches(box, ((const vertex_search *)search)->point, 0) ? 0 : INFINITY;
}

static float keep_lowest_vertex(const octo_shape_primitive *primitive, void *user)
{
    vertex_search *search = user;
    for (unsigned corner = 0; corner < primitive->corner_count; corner++) {
        if (octo_is_same_position(octo_to_double(primitive->corners.at[corner]), search->point)) {
            octo_primitive numbered;
            (void)octo_mesh_get_primitive(search->mesh, primitive->number, &numbered);
            search->lowest = numbered.vertices[corner] < search->lowest ? numbered.vertices[corner] : search->lowest;
        }
    }
    return 0;
}

uint32_t octo_vertex_number_at(const octo_edge_source *source, octo_dvec3 point)
{
    vertex_search search = {source->candidate->proxy.mesh, point, OCTO_NO_INDEX};
    octo_visit_primitives(
        source->context, source->candidate,
        &(octo_primitive_visitor){.score = score_by_vertex, .visit = keep_lowest_vertex, .user = &search});
    return search.lowest;
}
