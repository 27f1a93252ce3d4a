/* The candidates of a query that is not along a ray, from a best-first traversal of each object index. */
#ifndef OCTO_QUERY_OBJECT_ITERATOR_H
#define OCTO_QUERY_OBJECT_ITERATOR_H

#include "broadphase/best_first.h"
#include "query/candidate.h"

typedef struct octo_object_iterator {
    octo_query_context *context;
    bool lines_and_points_only;
    size_t cursor; /* into the context's list, or the index being traversed */
    octo_box_score score;
    const void *user;
    octo_best_first traversal;
} octo_object_iterator;

void octo_object_iterator_begin(octo_object_iterator *iterator, octo_query_context *context, bool lines_and_points_only,
                                octo_box_score score, const void *user);

/* `limit` is for objects of priority 0, and `prioritised_limit` for those that may have another. */
bool octo_next_candidate(octo_object_iterator *iterator, float limit, float prioritised_limit,
                         octo_candidate *candidate);

/* Searches a candidate's shape. One that is only bounds has no primitives. */
void octo_visit_primitives(octo_query_context *context, const octo_candidate *candidate,
                           const octo_primitive_visitor *visitor);

#endif
