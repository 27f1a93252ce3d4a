/* Keeps an edited octree about as good as a fresh one, at a small cost for each edit. */
#ifndef OCTO_BROADPHASE_OCTREE_REPAIR_H
#define OCTO_BROADPHASE_OCTREE_REPAIR_H

#include "broadphase/octree.h"

/* A repair cannot balance items that share a key. */
static inline bool octo_is_repairable(const octo_octree_pool *pool, uint32_t number)
{
    return pool->cells[number].cell.rank > 0;
}

/*
 * Follows the insertion of an item, which changed the shape below the node `worn`, if that is not OCTO_NO_NODE. Any
 * node may be renumbered. On failure the tree is valid.
 */
octo_status octo_octree_repair(octo_octree *octree, octo_heap *heap, uint32_t item, uint32_t worn);

#endif
