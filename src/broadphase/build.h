/* Building a whole tree at once, from at least one item. On failure `tree` is untouched; on success it is overwritten.
 */
#ifndef OCTO_BROADPHASE_BUILD_H
#define OCTO_BROADPHASE_BUILD_H

#include "broadphase/bvh.h"

/* A box with a number, padded so that each corner is one vector. */
typedef struct octo_build_item {
    alignas(16) float min[3];
    uint32_t number;
    float max[3];
    float padding; /* 1, which drowns the number when corners are added, so that no denormal slows things */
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

/* An octree over the items' centres, with one item a leaf. It is quick to build, so it suits objects. */
octo_status octo_build_morton(octo_bvh *bvh, octo_heap *heap, const octo_build_item *items, size_t count,
                              octo_morton_grid *grid);

/*
 * A tree split where the surface area heuristic says. It is quick to walk, so it suits meshes. It reorders the items,
 * and each leaf names a run of up to `run_length` (at most 8) of them; see the two functions below.
 */
octo_status octo_build_sah(octo_bvh *bvh, octo_heap *heap, octo_build_item *items, size_t count, unsigned run_length);

static inline size_t octo_leaf_first(uint32_t leaf)
{
    return octo_leaf_item(leaf) / 8;
}

static inline unsigned octo_leaf_count(uint32_t leaf)
{
    return leaf % 8 + 1;
}

#endif
