/*
 * A best-first search for what is drawn near the pointer, through the object indexes and then each candidate's shape.
 * It culls the boxes that are cut away, too far off or hidden.
 */
#ifndef OCTO_QUERY_PIXEL_SEARCH_H
#define OCTO_QUERY_PIXEL_SEARCH_H

#include "query/common/object_iterator.h"
#include "query/occlusion/occlusion.h"

typedef struct octo_pixel_search {
    octo_candidate candidate; /* first, since it has the widest alignment */

    octo_query_context *context;
    const octo_screen_query *screen;
    octo_occlusion_test *occlusion; /* NULL where nothing hides what is found */
    float radius;                   /* in pixels; it may be lowered at any time */

    octo_object_iterator objects;
    const octo_affine *space;   /* of the boxes being scored: the candidate's transform, or NULL for the world */
    octo_projection projection; /* in that space */
} octo_pixel_search;

void octo_pixel_search_init(octo_pixel_search *search, octo_query_context *context, const octo_screen_query *screen,
                            octo_occlusion_test *occlusion, float radius);

/* `score` is given the search. It is octo_score_by_pixels, or one that culls more. A candidate may come twice, unless
 * `objects.may_repeat` is then cleared. */
void octo_pixel_search_begin(octo_pixel_search *search, octo_object_set set, octo_box_score score);

/* Moves to the next candidate, and into its space. `limit` is for objects of priority 0, and the radius for others. */
bool octo_pixel_search_next(octo_pixel_search *search, float limit);

/* Moves to a candidate that another search has found. */
void octo_pixel_search_enter(octo_pixel_search *search, const octo_candidate *candidate);

/* An octo_box_score, which is never more than the pixel distance of anything in the box that could be found. */
float octo_score_by_pixels(const octo_box *box, const void *pixel_search);

/* A bound on the distance of everything in a box being scored, measured as for a hit. */
double octo_least_distance(const octo_pixel_search *search, const octo_box *box);

/* Whether all of a box being scored is farther than `distance`, measured as for a hit. */
bool octo_is_beyond(const octo_pixel_search *search, const octo_box *box, float distance);

/* The highest priority of anything in the boxes being scored. Like a priority, a depth bias can beat what is nearer. */
static inline int32_t octo_highest_priority(const octo_pixel_search *search)
{
    if (search->space) {
        return octo_candidate_bias(&search->candidate) > 0 ? INT32_MAX : octo_candidate_priority(&search->candidate);
    }
    return search->objects.has_priorities ? INT32_MAX : 0;
}

#endif
