/* What the two builders share: splitting ranges of items in two, and making eight-way nodes of the result. */
#ifndef OCTO_BROADPHASE_COLLAPSE_H
#define OCTO_BROADPHASE_COLLAPSE_H

#include "broadphase/bvh.h"

typedef struct octo_range {
    uint32_t start, count;
} octo_range;

typedef struct octo_splitter {
    /* Returns how many of the range's items go first. With none or all, the range is halved as it stands. */
    uint32_t (*split)(void *context, octo_range range);
    /* Gives the box of a range that is a leaf, and returns its item number. */
    uint32_t (*make_leaf)(void *context, octo_range range, octo_box *box);
    void *context;
    unsigned leaf_size;
} octo_splitter;

/* `count` is at least 1. */
octo_status octo_build_and_collapse(octo_bvh *bvh, octo_heap *heap, const octo_splitter *divider, size_t count);

#endif
