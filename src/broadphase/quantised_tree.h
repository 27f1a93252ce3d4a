/* The nodes of a quantised BVH, over leaves that are already made. */
#ifndef OCTO_BROADPHASE_QUANTISED_TREE_H
#define OCTO_BROADPHASE_QUANTISED_TREE_H

#include "broadphase/quantised_kernel.h"

/* The items of `leaves` are sorted, and `get_leaf` reads them with the context of its source. */
octo_status octo_build_quantised_nodes(octo_quantised_bvh *bvh, const octo_quantised_build *build,
                                       const octo_spatial_sort *leaves, octo_leaf_getter get_leaf);

#endif
