/* Building a whole octree anew, in its pool. */
#ifndef OCTO_BROADPHASE_OCTREE_REBUILD_H
#define OCTO_BROADPHASE_OCTREE_REBUILD_H

#include "broadphase/octree.h"

/* Builds the tree from the pending items and the others that it holds. On failure the tree is unchanged. */
octo_status octo_octree_rebuild(octo_octree *octree, octo_heap *heap);

/* Removes every item, and returns the nodes to the pool. */
void octo_octree_clear(octo_octree *octree);

#endif
