/* Walks a tree by any measure of its boxes, best child first. Queries that are not along a ray use it. */
#ifndef OCTO_BROADPHASE_BEST_FIRST_H
#define OCTO_BROADPHASE_BEST_FIRST_H

#include "broadphase/bvh.h"

/* No more than the score of anything in the box. INFINITY leaves the box out. */
typedef float (*octo_box_score)(const octo_box *box, const void *context);

typedef struct octo_best_first {
    const octo_bvh *bvh;
    octo_box_score rate;
    const void *context;
    uint64_t *nodes_visited;
    size_t waiting_count;
    struct octo_rated_child {
        float score;
        uint32_t child;
    } waiting[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
} octo_best_first;

void octo_best_first_begin(octo_best_first *search, const octo_bvh *bvh, octo_box_score rate, const void *context,
                           uint64_t *nodes_visited);

/* Gives the next leaf whose score is within `limit`. */
bool octo_best_first_next(octo_best_first *search, float limit, uint32_t *item);

#endif
