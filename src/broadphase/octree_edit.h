/* Inserting and removing one item of an octree, in the manner of a buddy-tree (Seeger and Kriegel, 1990). */
#ifndef OCTO_BROADPHASE_OCTREE_EDIT_H
#define OCTO_BROADPHASE_OCTREE_EDIT_H

#include "broadphase/octree.h"

/* Inserts an item, or moves one that is there. The tree is valid even if it fails. It adds at most one level. */
octo_status octo_octree_insert_leaf(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box);

void octo_octree_remove_leaf(octo_octree *octree, uint32_t item);

#endif
