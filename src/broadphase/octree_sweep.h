/* Refitting an octree in one sweep, for a batch that moves many of its items. */
#ifndef OCTO_BROADPHASE_OCTREE_SWEEP_H
#define OCTO_BROADPHASE_OCTREE_SWEEP_H

#include "broadphase/octree.h"

/*
 * Gives the pending items their new boxes, and refits the tree. Those that are new, or have strayed from a worn node,
 * must still be inserted: it moves them to the front of the pending list, and returns their number. The pool must be
 * reserved for sweeps.
 */
size_t octo_octree_sweep(octo_octree *octree);

#endif
