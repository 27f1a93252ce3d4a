/* The steps that every edit of an octree is made of. */
#ifndef OCTO_BROADPHASE_OCTREE_NODE_H
#define OCTO_BROADPHASE_OCTREE_NODE_H

#include "broadphase/octree.h"

#define OCTO_NO_NODE (OCTO_NO_LANE / OCTO_NODE_WIDTH)

/* One lane of a node: a child and its box. */
typedef struct octo_entry {
    octo_box box;
    uint32_t child;
} octo_entry;

typedef struct octo_keyed_entry {
    octo_entry entry;
    octo_cell cell;
} octo_keyed_entry;

/* OCTO_NO_NODE for the root. */
static inline uint32_t octo_parent_of(const octo_octree_pool *pool, uint32_t number)
{
    return pool->nodes[number].parent / OCTO_NODE_WIDTH;
}

static inline octo_entry octo_entry_at(const octo_node *node, unsigned lane)
{
    return (octo_entry){octo_lane_box(node, lane), node->children[lane]};
}

static inline void octo_set_entry(const octo_octree_pool *pool, octo_lane_ref ref, const octo_entry *new_entry)
{
    octo_node *node = &pool->nodes[ref / OCTO_NODE_WIDTH];
    octo_set_lane_box(node, octo_ref_lane(ref), &new_entry->box);
    node->children[octo_ref_lane(ref)] = new_entry->child;
    if (octo_is_leaf(new_entry->child)) {
        pool->leaves[octo_leaf_item(new_entry->child)] = ref;
    } else {
        pool->nodes[new_entry->child].parent = ref;
    }
}

static inline void octo_append_entry(const octo_octree_pool *pool, uint32_t number, const octo_entry *new_entry)
{
    octo_set_entry(pool, octo_make_lane_ref(number, pool->nodes[number].count++), new_entry);
}

static inline void octo_free_node(octo_octree *octree, uint32_t number)
{
    octo_pool_return_node(octree->pool, number);
    octree->node_count--;
}

OCTO_ALWAYS_INLINE void octo_prefetch_node_and_cell(const octo_octree_pool *pool, uint32_t number)
{
    octo_prefetch_bytes(&pool->nodes[number], sizeof(octo_node));
    OCTO_PREFETCH(&pool->cells[number].cell.size_rank);
    OCTO_PREFETCH(&pool->cells[number].half_size[2]);
}

/* A leaf that lands far from its old box may belong under one of its siblings, though it is still in the same cell. */
static inline bool octo_has_jumped(const octo_node *node, unsigned lane, const octo_box *box)
{
    if (node->height == 1) {
        return false;
    }
    octo_box near_old = octo_lane_box(node, lane);
    octo_box_pad(&near_old, 4 * octo_box_longest_side(box));
    return !octo_box_contains(&near_old, box);
}

/* A leaf outside the cell of `within`, its node or an ancestor, counts as on that cell's border, so cells stay apart.
 */
octo_keyed_entry octo_keyed_entry_at(const octo_octree *octree, uint32_t number, unsigned lane, uint32_t within);

/*
 * `order` lists at least two of the entries. This partitions it at the highest bit in which their keys differ, or else
 * in the middle, and returns the size of the left side.
 */
unsigned octo_partition_by_key(const octo_keyed_entry *entries, uint8_t *order, unsigned count);

/* Makes a node of the entries that `order` lists, with no parent yet, and returns the entry for it. */
octo_keyed_entry octo_make_node(octo_octree *octree, const octo_keyed_entry *entries, const uint8_t *order,
                                unsigned count);

/* Puts a new node in a lane, or at the root for OCTO_NO_LANE, and brings its ancestors up to date. */
void octo_attach_subtree(octo_octree *octree, octo_lane_ref ref, const octo_entry *subtree);

/* Refits a node's ancestors, and stops at the first whose box does not change. */
void octo_refit_ancestors(octo_node *nodes, const octo_node *node);

/* Recomputes the mask and height of a node and its ancestors, and stops at the first that does not change. */
void octo_update_summaries(const octo_octree_pool *pool, uint32_t number);

#endif
