/*
 * The eight-wide bounding volume hierarchy (BVH) that both the object octrees and the meshes use. Each item is in
 * exactly one leaf, and each child has the tight box of its contents, so nothing is duplicated and moving an item is a
 * refit.
 */
#ifndef OCTO_BROADPHASE_BVH_H
#define OCTO_BROADPHASE_BVH_H

#include "base/memory.h"
#include "geometry/box.h"

#include <stdalign.h>

enum { OCTO_NODE_WIDTH = 8, OCTO_MAX_BVH_HEIGHT = 64 };

/* A builder splits deeper ranges in the middle, which keeps the height within OCTO_MAX_BVH_HEIGHT. */
enum { OCTO_MAX_HEURISTIC_DEPTH = OCTO_MAX_BVH_HEIGHT - 30 };

/* A child is a node's index, or an item's number with this bit set. */
#define OCTO_LEAF_BIT 0x80000000u

/* Names one child slot of a BVH, as the node's index times eight plus the lane. */
typedef uint32_t octo_lane_ref;
#define OCTO_NO_LANE UINT32_MAX

/* Bits that describe an item. A traversal can skip the items whose mask shares no bit with its own. */
typedef uint64_t octo_filter_mask;

/* A node fills four cache lines. Lanes from `count` on hold the empty box. */
typedef struct octo_node {
    alignas(64) float bounds[3][2][OCTO_NODE_WIDTH]; /* Indexed by axis, min or max, and lane. */
    uint32_t children[OCTO_NODE_WIDTH];
    uint32_t count;
    octo_lane_ref parent; /* OCTO_NO_LANE for the root. */

    /* Only an octree sets these. */
    octo_filter_mask mask; /* The union of the masks of the items below. */
    uint32_t height;       /* The most nodes from here to a leaf. */
    uint32_t wear;         /* The changes of shape below it since it was made. */
} octo_node;

/* A builder makes node 0 the root, and puts every node after its parent. */
typedef struct octo_bvh {
    octo_node *nodes;
    size_t node_count;
    size_t node_capacity;
    unsigned height; /* An upper bound on the number of nodes from the root to a leaf. */
    uint32_t root;
} octo_bvh;

static inline bool octo_is_leaf(uint32_t child)
{
    return (child & OCTO_LEAF_BIT) != 0;
}

static inline uint32_t octo_leaf_item(uint32_t child)
{
    return child & ~OCTO_LEAF_BIT;
}

static inline octo_lane_ref octo_make_lane_ref(size_t node, unsigned lane)
{
    return (octo_lane_ref)(node * OCTO_NODE_WIDTH + lane);
}

static inline octo_node *octo_ref_node(const octo_bvh *bvh, octo_lane_ref ref)
{
    return &bvh->nodes[ref / OCTO_NODE_WIDTH];
}

static inline unsigned octo_ref_lane(octo_lane_ref ref)
{
    return ref % OCTO_NODE_WIDTH;
}

static inline octo_box octo_lane_box(const octo_node *node, unsigned lane)
{
    return (octo_box){{node->bounds[0][0][lane], node->bounds[1][0][lane], node->bounds[2][0][lane]},
                      {node->bounds[0][1][lane], node->bounds[1][1][lane], node->bounds[2][1][lane]}};
}

static inline void octo_set_lane_box(octo_node *node, unsigned lane, const octo_box *box)
{
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][0][lane] = box->min[axis];
        node->bounds[axis][1][lane] = box->max[axis];
    }
}

void octo_node_clear(octo_node *node, octo_lane_ref parent);

/* The box around all of a node's children. */
octo_box octo_node_box(const octo_node *node);

/* Gives every inner child the box of its contents. The leaves' boxes must be right. */
void octo_bvh_refit(octo_bvh *bvh);

/* The copy has no spare capacity. */
octo_status octo_bvh_copy(octo_bvh *copy, octo_heap *heap, const octo_bvh *bvh);

void octo_bvh_free(octo_bvh *bvh, octo_heap *heap);

/* Iterates over the nodes in pre-order. It starts zeroed. */
typedef struct octo_node_iterator {
    struct {
        uint32_t node;
        unsigned next_lane;
    } path[OCTO_MAX_BVH_HEIGHT];
    unsigned length; /* The depth of the current node, where the root has 1. */
} octo_node_iterator;

/* Returns NULL after the last node. */
const octo_node *octo_next_node(octo_node_iterator *iterator, const octo_bvh *bvh);

#endif
