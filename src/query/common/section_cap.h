/* The flat faces that section planes cut into a closed shape. */
#ifndef OCTO_QUERY_SECTION_CAP_H
#define OCTO_QUERY_SECTION_CAP_H

#include "geometry/dray.h"
#include "query/common/candidate.h"

/* Where a ray passes into, or out of, what a candidate's section planes keep. */
typedef struct octo_section_crossing {
    double t;
    const octo_plane *plane; /* NULL if there is no such place */
} octo_section_crossing;

/* Gives the way in and the way out, on the ray's whole line. */
void octo_find_section_crossings(const octo_candidate *candidate, const octo_dray *ray,
                                 octo_section_crossing crossings[2]);

/* Whether a crossing lies inside the candidate's shape or box. If it does, this describes the cap there. */
bool octo_find_cap(octo_search_settings *search, const octo_candidate *candidate, const octo_dray *ray,
                   const octo_section_crossing *crossing, octo_surface_point *cap);

#endif
