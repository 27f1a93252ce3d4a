/*
 * A small BVH over a mesh's primitives. A node keeps its children's boxes in eight bits a side (Ylitie, Karras and
 * Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017), and a leaf keeps no corners.
 *
 * A run is eight consecutive primitives, and most meshes' runs are compact enough to be leaves, at no cost in memory.
 * The primitives of the other runs are sorted along a Morton curve, and cut into leaves of their own.
 */
#ifndef OCTO_BROADPHASE_QUANTISED_BVH_H
#define OCTO_BROADPHASE_QUANTISED_BVH_H

#include "base/job.h"
#include "broadphase/bvh.h"

#include <octopick/scene.h>

/* A side lies at `origin` plus its bound times a step, which is the float whose biased exponent is given. */
typedef struct octo_quantised_node {
    float origin[3];
    uint8_t exponents[3];
    uint8_t count;
    uint8_t bounds[3][2][OCTO_NODE_WIDTH];
    uint32_t children[OCTO_NODE_WIDTH];
} octo_quantised_node;

/* Marks the last primitive of a leaf in `sorted`. */
#define OCTO_LAST_IN_LEAF 0x80000000u

/*
 * Every node comes after its parent. A leaf's number is that of its run, or the number of runs plus the place in
 * `sorted` where it starts.
 */
typedef struct octo_quantised_bvh {
    octo_quantised_node *nodes;
    uint32_t *sorted;
    uint32_t node_count, sorted_count, primitive_count;
    unsigned blocks_per_leaf; /* A leaf has up to eight times this many primitives. It is 1, or no leaf is a run. */
} octo_quantised_bvh;

/* The boxes of eight items, indexed as a node's. */
typedef struct octo_lane_boxes {
    alignas(32) float bounds[3][2][OCTO_NODE_WIDTH];
} octo_lane_boxes;

static inline octo_box octo_box_in_lane(const octo_lane_boxes *boxes, unsigned lane)
{
    const float(*bounds)[2][OCTO_NODE_WIDTH] = boxes->bounds;
    return (octo_box){{bounds[0][0][lane], bounds[1][0][lane], bounds[2][0][lane]},
                      {bounds[0][1][lane], bounds[1][1][lane], bounds[2][1][lane]}};
}

/* Where the builder gets the boxes of numbered items. Several threads may ask at once. */
typedef struct octo_box_source {
    void (*get_boxes)(const void *context, const uint32_t items[OCTO_NODE_WIDTH], octo_lane_boxes *boxes);
    const void *context;
    /* If it is not NULL, an item's box starts with a read of this array, which is worth prefetching. */
    const void *items;
    size_t item_size;
    /* Prefetches what that read leads to. It may be NULL. */
    void (*prefetch)(const void *context, const uint32_t items[OCTO_NODE_WIDTH]);
} octo_box_source;

typedef struct octo_quantised_build {
    octo_box_source primitives;
    uint32_t primitive_count; /* at least 1 */
    bool are_points;
    octo_box bounds;
    octo_instruction_set instruction_set;
    octo_heap *heap;
    octo_job *job;
} octo_quantised_build;

/* `bvh` starts zeroed, and must be freed even if these fail. */
octo_status octo_build_quantised(octo_quantised_bvh *bvh, const octo_quantised_build *build);
octo_status octo_refit_quantised(octo_quantised_bvh *bvh, const octo_quantised_bvh *original,
                                 const octo_quantised_build *build);

static inline void octo_quantised_bvh_free(octo_quantised_bvh *bvh, octo_heap *heap)
{
    octo_free(heap, bvh->nodes, bvh->node_count, sizeof *bvh->nodes);
    octo_free(heap, bvh->sorted, bvh->sorted_count, sizeof *bvh->sorted);
}

static inline uint32_t octo_run_count(const octo_quantised_bvh *bvh)
{
    return (bvh->primitive_count + OCTO_NODE_WIDTH - 1) / OCTO_NODE_WIDTH;
}

/*
 * Lists the primitives of a block, and returns their number, which may be 0. The other lanes repeat a primitive of the
 * same leaf, which is lane 0's if there is one. Leaf n has the blocks from n times `blocks_per_leaf` on. The blocks
 * below the number of runs are the runs, whether or not they are leaves.
 */
static inline unsigned octo_block_primitives(const octo_quantised_bvh *bvh, uint32_t block,
                                             uint32_t primitives[OCTO_NODE_WIDTH])
{
    if (block < octo_run_count(bvh)) {
        const uint32_t first = block * OCTO_NODE_WIDTH;
        const uint32_t left = bvh->primitive_count - first;
        for (uint32_t lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            primitives[lane] = first + (lane < left ? lane : 0);
        }
        return left < OCTO_NODE_WIDTH ? left : OCTO_NODE_WIDTH;
    }
    const uint32_t *next = &bvh->sorted[block / bvh->blocks_per_leaf - octo_run_count(bvh)];
    uint32_t has_more = 1;
    for (unsigned skipped = block % bvh->blocks_per_leaf * OCTO_NODE_WIDTH; skipped > 0; skipped--) {
        has_more = *next < OCTO_LAST_IN_LEAF;
        next += has_more;
    }
    const uint32_t first = *next;
    unsigned count = 0;
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        const uint32_t entry = *next;
        primitives[lane] = (has_more ? entry : first) & ~OCTO_LAST_IN_LEAF;
        count += has_more;
        has_more = entry < OCTO_LAST_IN_LEAF;
        next += has_more;
    }
    return count;
}

#endif
