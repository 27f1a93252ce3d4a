/* Depth-first BVH traversal that visits the child with the lowest score first, for queries that are not along a ray. */
#ifndef OCTO_BROADPHASE_BEST_FIRST_H
#define OCTO_BROADPHASE_BEST_FIRST_H

#include "broadphase/node_getter.h"
#include "broadphase/octree.h"

/* Returns a lower bound on the score of anything in the box, or INFINITY to cull the box. */
typedef float (*octo_box_score)(const octo_box *box, const void *context);

/* Everything below a box with this score gets it too, and is not scored. */
#define OCTO_SCORE_WHOLE (-FLT_MAX)

typedef struct octo_best_first {
    const void *nodes;
    octo_node_getter get_node;
    octo_item_filter filter;
    octo_box_score rate;
    const void *context;
    uint64_t *nodes_visited;
    float score;    /* of the last node or leaf that was reached */
    uint32_t child; /* the one being scored */
    size_t stack_size;
    struct octo_scored_child {
        float score;
        uint32_t child;
    } stack[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
} octo_best_first;

/* The tree has at least one node, in any format. */
void octo_best_first_begin(octo_best_first *traversal, const void *nodes, octo_node_getter get_node,
                           octo_box_score rate, const void *context, uint64_t *nodes_visited);

/* The same for the items of an octree whose masks share a bit with `wanted`. */
void octo_best_first_begin_octree(octo_best_first *traversal, const octo_octree *octree, octo_filter_mask wanted,
                                  octo_box_score rate, const void *context, uint64_t *nodes_visited);

/* Gives the next leaf whose score is at most `limit`. Returns false when there is none left. */
bool octo_best_first_next(octo_best_first *traversal, float limit, uint32_t *item);

#endif
