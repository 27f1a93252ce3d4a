/*
 * An octree that follows edits at a cost in proportion to their number. An item that moves within its node's cell
 * causes a refit. One that is new, or has left the cell, is inserted by its code. The cells never move, so edits do not
 * wear the tree out, however many there are. It starts zeroed.
 */
#ifndef OCTO_BROADPHASE_OCTREE_H
#define OCTO_BROADPHASE_OCTREE_H

#include "broadphase/build.h"

typedef struct octo_octree {
    octo_bvh bvh;
    octo_box bounds; /* of all its items */
    octo_morton_grid grid;
    size_t item_count;
    size_t misfit_count; /* insertions, since the last build, that the lattice was too small for */
    uint64_t build_count;

    octo_lane_ref *places; /* by item number; OCTO_NO_LANE for those that it does not hold */
    size_t place_capacity;
    uint32_t first_spare_node; /* spare nodes are chained through `parent`; 0: none */
    size_t spare_node_count;

    /* The round of edits under way. */
    size_t edit_limit;
    size_t number_limit;
    octo_build_item *arrivals;
    size_t arrival_count, arrival_capacity;
} octo_octree;

/* Starts a round of at most `edit_limit` edits, each to a different item numbered below `number_limit`. */
void octo_octree_begin(octo_octree *octree, size_t edit_limit, size_t number_limit);

/* Adds or moves an item, when the round is committed. */
octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box);

/* Does nothing if the item is not there. */
void octo_octree_remove(octo_octree *octree, uint32_t item);

typedef enum octo_rebuild {
    OCTO_REBUILD_NEVER,
    OCTO_REBUILD_IF_CHEAPER, /* than inserting this round's arrivals one by one */
    OCTO_REBUILD_ALWAYS
} octo_rebuild;

/* Ends a round. If it or a put fails, the tree is sound but some puts are lost: repeat the round. */
octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild);

void octo_octree_free(octo_octree *octree, octo_heap *heap);

#endif
