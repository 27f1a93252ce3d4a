/*
 * A linear BVH (LBVH) build: each range is split at the highest bit in which its Morton codes differ (Lauterbach et
 * al., "Fast BVH Construction on GPUs", 2009). Empty cells take no room in a node.
 */
#include "base/compiler.h"
#include "broadphase/build.h"
#include "broadphase/collapse.h"

#include <string.h>

enum { PREFETCH_AHEAD = 16 };

typedef struct entry {
    uint64_t code;
    const octo_build_item *item;
} entry;

typedef struct builder {
    entry *entries, *scratch;
    const octo_octree_grid *grid;
} builder;

static octo_extent extent_of(const entry *entries, size_t count)
{
    octo_extent extent = octo_empty_extent();
    for (size_t i = 0; i < count; i++) {
        const octo_box box = octo_item_box(entries[i].item);
        octo_extent_add(&extent, &box);
    }
    return extent;
}

/* A code is the part of an item's key that starts where these items' keys first differ. */
static void assign_codes(const octo_octree_grid *grid, const octo_extent *extent, entry *entries, size_t count)
{
    const octo_cell cell = octo_cell_around(grid, extent);
    for (size_t i = 0; i < count; i++) {
        const octo_box box = octo_item_box(entries[i].item);
        entries[i].code = octo_key_window(grid, &cell, &box);
    }
}

/* Returns the highest bit in which the codes differ, or 0 if they are equal. */
static uint64_t find_split_bit(const entry *entries, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= entries[i].code ^ entries[0].code;
    }
    return differing != 0 ? UINT64_C(1) << octo_highest_bit(differing) : 0;
}

static uint32_t split_by_code(void *context, octo_range range)
{
    const builder *build = context;
    entry *entries = build->entries + range.start;
    uint64_t split_bit = find_split_bit(entries, range.count);
    if (split_bit == 0) {
        /* The codes are used up, so these items get the next part of their keys. */
        const octo_extent extent = extent_of(entries, range.count);
        assign_codes(build->grid, &extent, entries, range.count);
        split_bit = find_split_bit(entries, range.count);
    }
    /* Each entry is written to both sides, and kept by one, which leaves no branch to mispredict. */
    uint32_t left = 0;
    uint32_t right = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        const entry next = entries[i];
        const bool goes_left = (next.code & split_bit) == 0;
        entries[left] = next;
        build->scratch[right] = next;
        left += goes_left;
        right += !goes_left;
    }
    memcpy(entries + left, build->scratch, right * sizeof *entries);
    return left;
}

static uint32_t make_leaf(void *context, octo_range range, octo_box *box)
{
    const entry *entries = ((const builder *)context)->entries;
    OCTO_PREFETCH(entries[range.start + PREFETCH_AHEAD].item);
    const octo_build_item *item = entries[range.start].item;
    *box = octo_item_box(item);
    return item->number;
}

octo_status octo_build_morton(octo_bvh *bvh, octo_heap *heap, const octo_build_item *items, size_t count,
                              octo_octree_grid *grid)
{
    entry *entries = octo_allocate(heap, 2 * count + PREFETCH_AHEAD, sizeof *entries);
    if (!entries) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count + PREFETCH_AHEAD; i++) {
        entries[i].item = i < count ? &items[i] : items;
    }
    const octo_extent extent = extent_of(entries, count);
    *grid = octo_fit_octree_grid(&extent);
    assign_codes(grid, &extent, entries, count);
    builder build = {entries, entries + count + PREFETCH_AHEAD, grid};
    const octo_status status =
        octo_build_and_collapse(bvh, heap, &(octo_splitter){split_by_code, make_leaf, &build, 1}, count, NULL);
    octo_free(heap, entries, 2 * count + PREFETCH_AHEAD, sizeof *entries);
    return status;
}
