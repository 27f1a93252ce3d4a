/* What the two builders share: filling nodes from the top down, by splitting ranges of items in two. */
#ifndef OCTO_BROADPHASE_DIVIDE_H
#define OCTO_BROADPHASE_DIVIDE_H

#include "broadphase/tree.h"

typedef struct octo_range {
    uint32_t start, count;
    float weight; /* the heaviest range of a node is split first */
    octo_box box; /* only for builders that use it */
} octo_range;

typedef struct octo_divider {
    /* Makes two ranges, neither empty. Where `evenly` is set, their counts must be halves. */
    void (*split)(void *context, const octo_range *range, bool evenly, octo_range halves[2]);
    /* Gives the box of a range that is a leaf, and returns its item number. */
    uint32_t (*make_leaf)(void *context, const octo_range *range, octo_box *box);
    void *context;
    unsigned leaf_size;
} octo_divider;

octo_status octo_divide(octo_tree *tree, octo_heap *heap, const octo_divider *divider, const octo_range *all);

#endif
