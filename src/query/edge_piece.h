/* What the searches for real edges share. They work in the mesh's space, where it was rounded, but for angles. */
#ifndef OCTO_QUERY_EDGE_PIECE_H
#define OCTO_QUERY_EDGE_PIECE_H

#include "query/candidate.h"

/* Angles that differ by less than this, in radians, are equal. */
#define OCTO_ANGLE_SLACK 1e-3

typedef struct octo_local_section {
    octo_half_space kept;
    double slack_per_unit, slack; /* a height within rounding of zero is zero */
    uint32_t number;              /* in the options */
} octo_local_section;

/* A candidate whose real edges are wanted. */
typedef struct octo_edge_source {
    octo_query_context *context;
    const octo_candidate *candidate;
    double crease_angle, crease_cosine; /* with the slack */
    size_t section_count;               /* those that reach the mesh's bounds */
    octo_local_section sections[OCTO_MAX_SECTION_PLANES];
} octo_edge_source;

/* What the section planes keep of a side, a segment, a triangle's cut, or the line between two caps. */
typedef struct octo_edge_piece {
    octo_dvec3 ends[2];
    double rounding;    /* how far rounding may have moved it */
    uint32_t primitive; /* OCTO_NO_INDEX between two caps */
    uint32_t plane;     /* the section plane that made it, or OCTO_NO_INDEX */
    unsigned side;      /* it runs from this corner of its primitive to the next; or the second of two caps */
} octo_edge_piece;

typedef struct octo_piece_visitor {
    octo_box_score score;
    const float *limit; /* on the score; it may be lowered at any time */
    /* A cheap test, which is asked before it is known whether the piece is real. */
    bool (*wants)(const octo_edge_piece *piece, void *user);
    void (*visit)(const octo_edge_piece *piece, void *user);
    void *user;
} octo_piece_visitor;

/* It allows for files that keep seven digits. */
static inline double octo_rounding_between(octo_dvec3 a, octo_dvec3 b)
{
    return 0x1p-20 * octo_max(octo_max_abs(a), octo_max_abs(b));
}

/* Orders positions, so that an edge is measured in the same way from whichever triangle it is reached. */
static inline bool octo_position_precedes(octo_dvec3 a, octo_dvec3 b)
{
    if (a.x != b.x) {
        return a.x < b.x;
    }
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

static inline bool octo_is_same_position(octo_dvec3 a, octo_dvec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool octo_are_same_floats(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static inline bool octo_is_within_reach(octo_dvec3 a, octo_dvec3 b, double reach)
{
    const octo_dvec3 gap = octo_sub(a, b);
    return octo_dot(gap, gap) <= reach * reach;
}

/* Where a point lies along a line, from 0 at `from` to 1 at `to`. */
static inline double octo_share_along(octo_dvec3 from, octo_dvec3 to, octo_dvec3 point)
{
    const octo_dvec3 step = octo_sub(to, from);
    const double squared = octo_dot(step, step);
    return squared > 0 ? octo_dot(octo_sub(point, from), step) / squared : 0;
}

static inline bool octo_segment_touches(octo_dvec3 from, octo_dvec3 to, octo_dvec3 point, double reach)
{
    return octo_is_within_reach(octo_lerp(from, to, octo_clamp(octo_share_along(from, to, point), 0, 1)), point, reach);
}

static inline bool octo_box_touches(const octo_box *box, octo_dvec3 point, double reach)
{
    return point.x + reach >= box->min[0] && point.x - reach <= box->max[0] && point.y + reach >= box->min[1] &&
           point.y - reach <= box->max[1] && point.z + reach >= box->min[2] && point.z - reach <= box->max[2];
}

static inline double octo_angle_between(octo_dvec3 a, octo_dvec3 b)
{
    return atan2(octo_length(octo_cross(a, b)), octo_dot(a, b));
}

/* A step in the mesh's space, as the world has it. */
static inline octo_dvec3 octo_step_in_world(const octo_edge_source *source, octo_dvec3 from, octo_dvec3 to)
{
    return octo_affine_direction(&source->candidate->world, octo_sub(to, from));
}

#endif
