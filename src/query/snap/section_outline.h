/* The edges that section planes cut into a mesh, and what they leave of its own. */
#ifndef OCTO_QUERY_SECTION_OUTLINE_H
#define OCTO_QUERY_SECTION_OUTLINE_H

#include "query/snap/edge_piece.h"

/* Takes the candidate's section planes into its mesh's space. */
void octo_set_local_sections(octo_edge_source *source);

/* Shortens a piece to what is kept. False if that has no length. */
bool octo_clip_piece(const octo_edge_source *source, octo_edge_piece *piece);

/* The first plane that passes within `reach` of a point, or OCTO_NO_INDEX. */
uint32_t octo_section_through(const octo_edge_source *source, octo_dvec3 point, double reach);

/* Visits what the planes cut into triangles, and the lines where two caps meet if the options ask for caps. */
void octo_visit_section_edges(const octo_edge_source *source, const octo_piece_visitor *visitor);

#endif
