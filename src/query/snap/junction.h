/* How real edges meet at a point, and how far one runs straight. */
#ifndef OCTO_QUERY_JUNCTION_H
#define OCTO_QUERY_JUNCTION_H

#include "query/snap/edge_piece.h"

/* One direction in which edges leave a point. Several pieces may overlap along it. */
typedef struct octo_branch {
    octo_dvec3 end;        /* the nearest of their ends */
    octo_edge_piece piece; /* the one that ranks first */
} octo_branch;

typedef struct octo_junction {
    octo_dvec3 centre; /* Points that differ only by rounding get the same one, if a piece ends there. */
    double reach;      /* what is this near is at the point */
    bool is_corner;
    bool is_outranked;   /* Wherever the piece that led here goes, one that ranks before it goes too. */
    uint32_t primitive;  /* the lowest of any piece */
    size_t branch_count; /* up to 3 */
    octo_branch branches[3];
} octo_junction;

/* Of pieces that overlap, the first stands for all. */
static inline bool octo_piece_precedes(const octo_edge_piece *a, const octo_edge_piece *b)
{
    if (a->plane != b->plane) {
        return a->plane < b->plane;
    }
    return a->primitive != b->primitive ? a->primitive < b->primitive : a->side < b->side;
}

/* `point` lies on `piece`. */
void octo_find_junction(const octo_edge_source *source, const octo_edge_piece *piece, octo_dvec3 point,
                        octo_junction *junction);

typedef struct octo_straight_edge {
    octo_dvec3 ends[2];
    double reach;
    bool has_midpoint; /* It is not a facet of a curve. */
} octo_straight_edge;

/* Follows a piece both ways, to a corner or a bend. */
octo_straight_edge octo_follow_straight_edge(const octo_edge_source *source, const octo_edge_piece *piece);

/* The lowest number of a visible vertex at exactly this position, or OCTO_NO_INDEX. */
uint32_t octo_vertex_number_at(const octo_edge_source *source, octo_dvec3 point);

#endif
