/* Inserting and removing one item of an octree, in the manner of a buddy-tree (Seeger and Kriegel, 1990). */
#ifndef OCTO_BROADPHASE_OCTREE_EDIT_H
#define OCTO_BROADPHASE_OCTREE_EDIT_H

#include "broadphase/octree.h"

/* Reserves the nodes that one octo_octree_insert_leaf can need. */
octo_status octo_octree_reserve_insert(octo_octree *octree, octo_heap *heap);

void octo_octree_insert_leaf(octo_octree *octree, uint32_t item, const octo_box *box);
void octo_octree_remove_leaf(octo_octree *octree, uint32_t item);

/*
 * Points a node's children back at it, and sets its cell to the smallest that holds theirs. Inner children must already
 * have their cells.
 */
void octo_octree_link_children(octo_octree *octree, uint32_t number);

/* Refits a node's ancestors, and stops at the first whose box does not change. */
void octo_refit_ancestors(const octo_bvh *bvh, const octo_node *node);

#endif
