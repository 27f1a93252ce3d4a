/* What the searches for real edges share. Positions are in the mesh's space, and angles in the world. */
#ifndef OCTO_QUERY_EDGE_PIECE_H
#define OCTO_QUERY_EDGE_PIECE_H

#include "geometry/welding.h"
#include "query/common/candidate.h"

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
    double least_rounding;              /* half of the weld distance */
    unsigned least_sharpness;           /* 0: the mesh's crease index is not used */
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

/* How far a piece with these ends may be from where it belongs. */
static inline double octo_piece_rounding(const octo_edge_source *source, octo_dvec3 from, octo_dvec3 to)
{
    return octo_max(octo_rounding_between(from, to), source->least_rounding);
}

/* A step in the mesh's space, as the world has it. */
static inline octo_dvec3 octo_step_in_world(const octo_edge_source *source, octo_dvec3 from, octo_dvec3 to)
{
    return octo_affine_direction(&source->candidate->world, octo_sub(to, from));
}

#endif
