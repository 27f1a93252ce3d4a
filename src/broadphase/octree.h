/*
 * A dynamic octree whose update cost is proportional to the number of edits. An item that moves within its node's cell
 * causes a refit. One that is new, or has left the cell, is inserted by its Morton code. The cells never move, so the
 * tree does not degrade however many edits there are. It starts zeroed.
 */
#ifndef OCTO_BROADPHASE_OCTREE_H
#define OCTO_BROADPHASE_OCTREE_H

#include "broadphase/build.h"

/* Each item's leaf, by item number, or OCTO_NO_LANE. Octrees may share a table, if no item is in two at once. */
typedef struct octo_leaf_table {
    octo_lane_ref *refs;
    size_t capacity;
} octo_leaf_table;

/* Makes room for the items numbered below `item_count`. */
octo_status octo_leaf_table_reserve(octo_leaf_table *table, octo_heap *heap, size_t item_count);
void octo_leaf_table_free(octo_leaf_table *table, octo_heap *heap);

typedef struct octo_octree {
    octo_bvh bvh;
    octo_box bounds; /* The box around all the items. */
    octo_morton_grid grid;
    size_t item_count;
    size_t outside_grid_count; /* Insertions outside the grid since the last build. */
    uint64_t build_count;

    octo_leaf_table *leaves;  /* The owner sets this, and reserves it for every item that it names. */
    uint32_t first_free_node; /* The head of the free list, which is linked through `parent`. 0: empty. */
    size_t spare_node_count;

    /* The batch of edits in progress. */
    octo_build_item *pending;
    size_t pending_count, pending_capacity;
} octo_octree;

/* Starts a batch of edits, each to a different item. */
void octo_octree_begin(octo_octree *octree);

/* Inserts or moves an item. It takes effect when the batch is committed. */
octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box);

/* Does nothing if the item is in no octree. It must not be in another that shares the table. */
void octo_octree_remove(octo_octree *octree, uint32_t item);

typedef enum octo_rebuild {
    OCTO_REBUILD_NEVER,
    OCTO_REBUILD_IF_CHEAPER, /* Rebuild if that beats inserting the batch's items one by one. */
    OCTO_REBUILD_ALWAYS
} octo_rebuild;

/* Applies the batch. If this or a put fails, the tree is valid but some puts are lost, so repeat the batch. */
octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild);

void octo_octree_free(octo_octree *octree, octo_heap *heap);

#endif
