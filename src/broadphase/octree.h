/*
 * A dynamic octree whose update cost is proportional to the number of edits. An item that moves within the loose bounds
 * of its node's cell causes a refit. One that is new, or has left them, is inserted by its key. The cells never move,
 * so the tree does not degrade however many edits there are. It starts zeroed, but for `pool`.
 */
#ifndef OCTO_BROADPHASE_OCTREE_H
#define OCTO_BROADPHASE_OCTREE_H

#include "base/result.h"
#include "broadphase/build.h"
#include "broadphase/octree_pool.h"

typedef struct octo_octree {
    octo_octree_pool *pool; /* The owner sets this, and reserves it for every item that it names. */
    uint32_t root;
    size_t node_count, item_count;
    octo_box bounds; /* The box around all the items. */
    octo_octree_grid grid;
    uint64_t build_count, insert_count;

    /* The batch of edits in progress. */
    octo_build_item *pending;
    size_t pending_count, pending_capacity;
} octo_octree;

static inline unsigned octo_octree_height(const octo_octree *octree)
{
    return octree->item_count > 0 ? octree->pool->nodes[octree->root].height : 0;
}

/* A view for traversals, which lasts until any octree of the pool changes. */
static inline octo_bvh octo_octree_bvh(const octo_octree *octree)
{
    return (octo_bvh){.nodes = octree->pool->nodes,
                      .node_count = octree->node_count,
                      .node_capacity = octree->pool->node_capacity,
                      .height = octo_octree_height(octree),
                      .root = octree->root};
}

/* The union of the items' masks. */
static inline octo_filter_mask octo_octree_mask(const octo_octree *octree)
{
    return octree->item_count > 0 ? octree->pool->nodes[octree->root].mask : 0;
}

/* A filter that would pass every item is switched off, so that it costs nothing. */
static inline octo_item_filter octo_octree_filter(const octo_octree *octree, octo_filter_mask wanted)
{
    return (octo_item_filter){(octo_octree_mask(octree) & ~wanted) != 0 ? octree->pool : NULL, wanted};
}

/* Starts a batch of edits, each to a different item. */
void octo_octree_begin(octo_octree *octree);

/* Inserts or moves an item, which no other octree of the pool holds. It takes effect when the batch is committed. */
octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box,
                            octo_filter_mask mask);

octo_status octo_octree_grow_batch(octo_octree *octree, octo_heap *heap);

/* The same as a put, for an item that keeps the mask of its last one. */
static inline octo_status octo_octree_move(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box)
{
    OCTO_TRY(octree->pending_count == octree->pending_capacity ? octo_octree_grow_batch(octree, heap) : OCTO_OK);
    octree->pending[octree->pending_count++] = octo_make_build_item(box, item);
    return OCTO_OK;
}

/* Does nothing if the item is in no octree. It must not be in another of the pool. */
void octo_octree_remove(octo_octree *octree, uint32_t item);

typedef enum octo_rebuild {
    OCTO_REBUILD_NEVER,
    OCTO_REBUILD_IF_CHEAPER, /* Rebuild if that beats inserting the batch's items one by one. */
    OCTO_REBUILD_ALWAYS
} octo_rebuild;

/* Applies the batch. If this or a put fails, the tree is valid but some puts are lost, so repeat the batch. */
octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild);

/* Copies the tree into `packed`, which has room and no free list, and which is about to replace the tree's pool. */
void octo_octree_repack(octo_octree *octree, octo_heap *heap, octo_octree_pool *packed);

/* Removes every item, and leaves the octree usable. */
void octo_octree_free(octo_octree *octree, octo_heap *heap);

#endif
