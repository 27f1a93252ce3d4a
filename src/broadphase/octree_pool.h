/*
 * The memory that a scene's octrees share: their nodes, and a table of their items. No item is in two octrees at once.
 * So an octree holds no memory of its own, and room that is set aside serves whichever one grows. It starts zeroed.
 */
#ifndef OCTO_BROADPHASE_OCTREE_POOL_H
#define OCTO_BROADPHASE_OCTREE_POOL_H

#include "broadphase/bvh.h"
#include "broadphase/octree_cell.h"

enum { OCTO_POOL_SCRATCH_SIZE = 48 << 10 };

typedef struct octo_octree_pool {
    octo_node *nodes;
    octo_loose_cell *cells; /* By node. */
    size_t node_capacity, cell_capacity;
    size_t node_count; /* Those ever used, of which `free_count` are on the free list. */
    size_t free_count;
    uint32_t first_free; /* The free list is linked through `parent`. */

    octo_lane_ref *leaves;   /* By item: its leaf, or OCTO_NO_LANE. */
    octo_filter_mask *masks; /* By item. */
    size_t leaf_capacity, mask_capacity;

    void *scratch; /* For repairs. NULL until it is reserved. */

    /* For sweeps. NULL until they are reserved. */
    uint16_t *moves; /* By node: a bit for each leaf that moves, and one for any other child. Zero between sweeps. */
    uint32_t *positions; /* By octo_lane_ref: where that leaf's item is on the pending list. */
    size_t move_capacity, position_capacity;
} octo_octree_pool;

/* Makes room for the items numbered below `count`. */
octo_status octo_pool_reserve_items(octo_octree_pool *pool, octo_heap *heap, size_t count);

/* Makes room for `count` more nodes than are in use. */
octo_status octo_pool_reserve_nodes(octo_octree_pool *pool, octo_heap *heap, size_t count);

octo_status octo_pool_reserve_scratch(octo_octree_pool *pool, octo_heap *heap);

/* Makes room to sweep the nodes that the pool can hold now. */
octo_status octo_pool_reserve_sweep(octo_octree_pool *pool, octo_heap *heap);

/* Makes room for these items, and for the nodes that they take in any order of insertion but a contrived one. */
octo_status octo_pool_set_aside(octo_octree_pool *pool, octo_heap *heap, size_t item_count);

/* There must be room. The node is not initialised. */
uint32_t octo_pool_take_node(octo_octree_pool *pool);
void octo_pool_return_node(octo_octree_pool *pool, uint32_t number);

void octo_pool_free(octo_octree_pool *pool, octo_heap *heap);

/* The union of the masks of the items under a child. */
static inline octo_filter_mask octo_child_mask(const octo_octree_pool *pool, uint32_t child)
{
    return octo_is_leaf(child) ? pool->masks[octo_leaf_item(child)] : pool->nodes[child].mask;
}

/* Selects the items whose masks share a bit with `wanted`. */
typedef struct octo_item_filter {
    const octo_octree_pool *pool; /* NULL selects every item. */
    octo_filter_mask wanted;
} octo_item_filter;

static inline bool octo_filter_passes(octo_item_filter filter, uint32_t child)
{
    return !filter.pool || (octo_child_mask(filter.pool, child) & filter.wanted) != 0;
}

#endif
