/* Selects only what can be seen in a region. */
#ifndef OCTO_QUERY_VISIBLE_SELECTION_H
#define OCTO_QUERY_VISIBLE_SELECTION_H

#include "query/occlusion/occlusion.h"
#include "query/region/selection.h"

/* Selects what the pixels show: of the whole scene, or else of one candidate. It finds no vertices. */
void octo_select_shown(octo_selection *selection, const octo_candidate *candidate);

/* It refers to itself, so it must not be copied. */
typedef struct octo_vertex_occlusion {
    octo_screen_query screen; /* centred on the region */
    float radius;             /* which holds the region */
    octo_occlusion_test test;
    octo_recent_keys *tested; /* the selection's; the primitives that share a vertex come close together */
} octo_vertex_occlusion;

/* Returns false if the camera has no ray there, so that nothing is seen. */
bool octo_vertex_occlusion_init(octo_vertex_occlusion *occlusion, octo_selection *selection);

/* Selects a candidate's vertices that are in the region and not occluded, or else the candidate if it has none. */
void octo_select_unoccluded_vertices(octo_selection *selection, octo_vertex_occlusion *occlusion,
                                     const octo_candidate *candidate);

#endif
