/* Bulk BVH builds, from at least one item. On failure `bvh` is untouched; on success it is overwritten. */
#ifndef OCTO_BROADPHASE_BUILD_H
#define OCTO_BROADPHASE_BUILD_H

#include "base/job.h"
#include "broadphase/bvh.h"
#include "broadphase/octree_cell.h"

/* A box and its item number, padded so that each corner loads as one vector. */
typedef struct octo_build_item {
    alignas(16) float min[3];
    uint32_t number;
    float max[3];
    float padding; /* It is 1.0, so that min + max never gives a slow denormal in the lane that holds `number`. */
} octo_build_item;

static inline octo_build_item octo_make_build_item(const octo_box *box, uint32_t number)
{
    return (octo_build_item){
        {box->min[0], box->min[1], box->min[2]}, number, {box->max[0], box->max[1], box->max[2]}, 1};
}

static inline octo_box octo_item_box(const octo_build_item *item)
{
    return (octo_box){{item->min[0], item->min[1], item->min[2]}, {item->max[0], item->max[1], item->max[2]}};
}

/*
 * Builds an octree over the Morton codes of the items' centres, with one item a leaf. It builds fast, which suits
 * objects.
 */
octo_status octo_build_morton(octo_bvh *bvh, octo_heap *heap, const octo_build_item *items, size_t count,
                              octo_octree_grid *grid);

/*
 * Builds a BVH by the surface area heuristic (SAH). It traverses fast, which suits meshes. The items are reordered so
 * that each leaf holds up to `leaf_size` (at most 8) consecutive ones, which octo_leaf_first and octo_leaf_count give.
 * `job` may be NULL.
 */
octo_status octo_build_sah(octo_bvh *bvh, octo_heap *heap, octo_build_item *items, size_t count, unsigned leaf_size,
                           octo_job *job);

static inline size_t octo_leaf_first(uint32_t leaf)
{
    return octo_leaf_item(leaf) / 8;
}

static inline unsigned octo_leaf_count(uint32_t leaf)
{
    return leaf % 8 + 1;
}

#endif
