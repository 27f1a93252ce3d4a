/* Walks a tree by any measure of its boxes, best child first. Queries that are not along a ray use it. */
#ifndef OCTO_BROADPHASE_SEARCH_H
#define OCTO_BROADPHASE_SEARCH_H

#include "broadphase/tree.h"

/* No more than the score of anything in the box. INFINITY leaves the box out. */
typedef float (*octo_rate_box)(const octo_box *box, const void *context);

typedef struct octo_search {
    const octo_tree *tree;
    octo_rate_box rate;
    const void *context;
    uint64_t *nodes_visited;
    size_t waiting_count;
    struct octo_rated_child {
        float score;
        uint32_t child;
    } waiting[OCTO_MAX_TREE_HEIGHT * OCTO_NODE_WIDTH];
} octo_search;

void octo_search_begin(octo_search *search, const octo_tree *tree, octo_rate_box rate, const void *context,
                       uint64_t *nodes_visited);

/* Gives the next leaf whose score is within `limit`. */
bool octo_search_next(octo_search *search, float limit, uint32_t *item);

#endif
