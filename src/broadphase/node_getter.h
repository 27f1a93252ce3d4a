/* Lets the traversals read a BVH whose nodes are not stored as octo_node. */
#ifndef OCTO_BROADPHASE_NODE_GETTER_H
#define OCTO_BROADPHASE_NODE_GETTER_H

#include "broadphase/bvh.h"

/* Returns a stored node, or `scratch` with its bounds, children and count filled in. Node 0 is the root. */
typedef const octo_node *(*octo_node_getter)(const void *nodes, uint32_t number, octo_node *scratch);

static inline const octo_node *octo_get_stored_node(const void *nodes, uint32_t number, octo_node *scratch)
{
    (void)scratch;
    return (const octo_node *)nodes + number;
}

#endif
