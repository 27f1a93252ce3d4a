/* A query's candidates: those that it lists, or those whose world boxes score well enough in a best-first traversal. */
#ifndef OCTO_QUERY_OBJECT_ITERATOR_H
#define OCTO_QUERY_OBJECT_ITERATOR_H

#include "broadphase/best_first.h"
#include "query/common/candidate.h"

typedef enum octo_object_set {
    OCTO_ALL_OBJECTS,
    OCTO_OBJECTS_WITH_NEAR_MISSES, /* lines, points, and what has a pick margin */
    OCTO_OBJECTS_WITH_DRAWN_SIZE,
    OCTO_BILLBOARDS
} octo_object_set;

/* It refers to itself, so it must not be copied. */
typedef struct octo_object_iterator {
    octo_query_context *context;
    octo_object_set set;
    octo_box_score score;
    const void *user;
    bool has_started;
    bool may_repeat;     /* The caller may set it if seeing an object twice does no harm. It saves work under a root. */
    bool has_margins;    /* The boxes being scored may hold objects whose pick margin counts. */
    bool has_priorities; /* The boxes being scored may hold objects whose priority is not 0. */
    bool is_whole;       /* The last object lies in a box that scored OCTO_SCORE_WHOLE. */

    bool is_listed;
    bool is_racing; /* The indexes are traversed, but `next_in_subtree` may yet show that a list is quicker. */
    size_t list_position;
    octo_slot next_in_subtree;
    const octo_space *root_at_rest; /* It and the spaces within it stand in for its group's descendants. */
    const octo_space *next_at_rest;

    const octo_space *space; /* being traversed; NULL between spaces */
    octo_placement placement;
    octo_viewpoint viewpoint; /* set while the billboards are traversed */
    unsigned kinds_left;      /* a bit for each of its indexes, the lowest being the current one */
    octo_best_first objects;
    octo_best_first spaces;
} octo_object_iterator;

void octo_object_iterator_begin(octo_object_iterator *iterator, octo_query_context *context, octo_object_set set,
                                octo_box_score score, const void *user);

/* `limit` is for objects of priority 0, and `prioritised_limit` for those that may have another, or a margin. */
bool octo_next_candidate(octo_object_iterator *iterator, float limit, float prioritised_limit,
                         octo_candidate *candidate);

/* For a score: how many of the options' section planes cut every candidate in the box. That is all of them, or none. */
size_t octo_sections_in_box(const octo_object_iterator *iterator);

/* Searches a candidate's visible primitives, if it has any. `may_repeat` is as for octo_visit_visible_parts. */
void octo_search_primitives(octo_query_context *context, const octo_candidate *candidate,
                            const octo_primitive_visitor *visitor, bool may_repeat);

/* The same, for a visitor that is not harmed by seeing a primitive twice. */
static inline void octo_visit_primitives(octo_query_context *context, const octo_candidate *candidate,
                                         const octo_primitive_visitor *visitor)
{
    octo_search_primitives(context, candidate, visitor, true);
}

#endif
