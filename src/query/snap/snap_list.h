/* A snap query's state, and the list of the best points so far. */
#ifndef OCTO_QUERY_SNAP_LIST_H
#define OCTO_QUERY_SNAP_LIST_H

#include "base/top_k.h"
#include "query/occlusion/pixel_search.h"

#include <octopick/snap.h>

typedef struct octo_snap_search {
    octo_pixel_search pixels; /* first, so that the search can stand for it */
    float searched_radius;    /* what is no farther than this has been listed already */
    float pass_radius;        /* the same, once the present pass has ended */
    size_t hidden_count;      /* of points in this pass */
    octo_dvec3 last_visible;  /* Every edge that ends at one vertex may come nearest there. */
    octo_slot last_visible_slot;
    const octo_snap_query *query;
    octo_query_context context;
    octo_occlusion_test occlusion;
    octo_screen_query screen;
    octo_top_k found;
} octo_snap_search;

/* The query must be set. */
void octo_snap_list_init(octo_snap_search *search, octo_snap_point *points, size_t capacity);

/* Sorts the list, and returns its length. Until then, the `edge_end` of a cut's edge holds its piece's `side`. */
size_t octo_snap_list_finish(octo_snap_search *search);

/* The farthest in pixels that a point can be and still enter the list. */
float octo_snap_list_reach(const octo_snap_search *search);

/* Whether a point of this kind could enter the list. If not, it need not be examined. */
bool octo_snap_may_enter(const octo_snap_search *search, octo_snap_kind kind, float pixel_distance);

/* A point on one of the present candidate's primitives, with no vertex numbers and no section plane. */
octo_snap_point octo_make_snap_point(const octo_snap_search *search, octo_snap_kind kind, uint32_t primitive,
                                     const octo_projected_point *projected);

/* Sets the numbers of an edge's ends, the lower first. */
void octo_set_snap_edge(octo_snap_point *point, uint32_t from, uint32_t to, double along);

/* Whether the query leaves out a point of the present candidate as occluded. */
bool octo_snap_is_hidden(octo_snap_search *search, octo_dvec3 point);

/* Lists a point unless it loses or is hidden. `exact` is where it is, unrounded. */
void octo_offer_snap(octo_snap_search *search, const octo_snap_point *point, octo_dvec3 exact);

#endif
