/* Splitting a list of items, from the top down, into the ranges of a binary tree. */
#ifndef OCTO_BROADPHASE_SPLITTER_H
#define OCTO_BROADPHASE_SPLITTER_H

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

static inline bool octo_range_is_leaf(const octo_splitter *splitter, octo_range range)
{
    return range.count <= splitter->leaf_size;
}

/* With one item a leaf, the smallest ranges are not split. That would be most of the work, for little gain. */
static inline bool octo_range_is_cluster(const octo_splitter *splitter, octo_range range)
{
    return splitter->leaf_size == 1 && range.count <= 4;
}

/* Returns the size of the left side. The root has a depth of 1. */
static inline uint32_t octo_split_range(const octo_splitter *splitter, octo_range range, size_t depth)
{
    const uint32_t left = depth <= OCTO_MAX_HEURISTIC_DEPTH ? splitter->split(splitter->context, range) : 0;
    return left == 0 || left == range.count ? range.count / 2 : left;
}

/*
 * No two inner nodes share a place, if a left child takes that of its last item and any other node that of its first
 * (Karras, "Maximizing Parallelism in the Construction of BVHs, Octrees, and k-d Trees", 2012).
 */
static inline uint32_t octo_split_place(octo_range range, bool is_left)
{
    return is_left ? range.start + range.count - 1 : range.start;
}

/* Splits every range but leaves and clusters, and stores the size of its left side at its place in `splits`. */
octo_status octo_split_in_job(const octo_splitter *splitter, uint32_t count, octo_job *job, uint32_t *splits);

#endif
