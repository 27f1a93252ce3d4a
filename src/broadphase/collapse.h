/* The part that the SAH and Morton builders share: build a binary tree, and collapse it to eight-wide nodes. */
#ifndef OCTO_BROADPHASE_COLLAPSE_H
#define OCTO_BROADPHASE_COLLAPSE_H

#include "base/job.h"
#include "broadphase/bvh.h"

typedef struct octo_splitter {
    /*
     * Partitions the range, and returns the size of the left side. If either side is empty, the range is split in the
     * middle.
     */
    uint32_t (*split)(void *context, octo_range range);
    /* Gives the box of a range that is a leaf, and returns its item number. */
    uint32_t (*make_leaf)(void *context, octo_range range, octo_box *box);
    void *context;
    unsigned leaf_size;
} octo_splitter;

/* `count` is at least 1. */
octo_status octo_build_and_collapse(octo_bvh *bvh, octo_heap *heap, const octo_splitter *splitter, size_t count);

/* The same, for a splitter that threads may call at once on ranges that do not overlap. `job` may be NULL. */
octo_status octo_build_and_collapse_in_job(octo_bvh *bvh, octo_heap *heap, const octo_splitter *splitter, size_t count,
                                           octo_job *job);

#endif
