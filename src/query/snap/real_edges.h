/* The pieces of a mesh's real edges and section outlines. */
#ifndef OCTO_QUERY_REAL_EDGES_H
#define OCTO_QUERY_REAL_EDGES_H

#include "query/snap/edge_piece.h"

/* The source borrows the context and the candidate, whose primitives must be triangles or segments. */
void octo_edge_source_init(octo_edge_source *source, octo_query_context *context, const octo_candidate *candidate,
                           double crease_angle, double weld_distance);

/* Visits the wanted pieces in the boxes that score well enough. One may come twice, and pieces may overlap. */
void octo_visit_real_edges(const octo_edge_source *source, const octo_piece_visitor *visitor);

#endif
