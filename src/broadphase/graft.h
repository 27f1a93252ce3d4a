/* Inserting and removing one item of an octree, in the manner of a buddy-tree (Seeger and Kriegel, 1990). */
#ifndef OCTO_BROADPHASE_GRAFT_H
#define OCTO_BROADPHASE_GRAFT_H

#include "broadphase/octree.h"

/* Sets aside the nodes that one octo_graft can need. */
octo_status octo_reserve_graft(octo_octree *octree, octo_heap *heap);

void octo_graft(octo_octree *octree, uint32_t item, const octo_box *box);
void octo_prune(octo_octree *octree, uint32_t item);

/* Tells a node's children where they are, and gives it the smallest cell around them. Inner ones have theirs. */
void octo_settle_node(octo_octree *octree, uint32_t number);

/* Carries a change in a node's boxes up towards the root, as far as it makes a difference. */
void octo_refit_ancestors(const octo_tree *tree, const octo_node *node);

#endif
