/* Finds the point of an object's edges, lines or points that is drawn nearest to the pointer, and can still win. */
#ifndef OCTO_QUERY_EDGE_SEARCH_H
#define OCTO_QUERY_EDGE_SEARCH_H

#include "query/occlusion/pixel_search.h"
#include "query/ray/ray_query.h"

typedef struct octo_edge_search {
    octo_pixel_search pixels; /* first, so that the search can stand for it */
    octo_ray_query *query;
    bool lists_all;
    /* Within this many pixels, the candidate beats the surface under the pointer. Negative if it never does. */
    float margin;
    octo_raw_hit best;
    bool is_best_in_margin;
    /* If there is a surface under the pointer: how far a point is behind it, along the ray and along its normal. */
    octo_half_space behind[2];
    double clearly_behind;      /* times w, this is enough for any point within the radius */
    bool is_surface_untestable; /* It has only a box, which the occlusion test does not see. */
} octo_edge_search;

static inline bool octo_has_near_miss(const octo_edge_search *search)
{
    return search->best.rank.slot != OCTO_ROOT_SLOT;
}

/* The query's best hit so far is the surface under the pointer. `occlusion` is NULL where nothing hides what is found.
 */
void octo_edge_search_begin(octo_edge_search *search, octo_ray_query *query, const octo_screen_query *screen,
                            octo_occlusion_test *occlusion, float radius, octo_object_set set);

/* The farthest in pixels that a near miss of this priority can be and still count. */
float octo_pixel_limit(const octo_edge_search *search, int32_t priority);

/* Keeps or lists a hit on the present candidate, unless it loses or is hidden. `point` is its point, unrounded. */
void octo_offer_near_miss(octo_edge_search *search, const octo_raw_hit *raw, octo_dvec3 point);

/* Offers what the present candidate has within `radius` pixels. A negative radius finds nothing. */
void octo_search_edges(octo_edge_search *search, float radius);

#endif
