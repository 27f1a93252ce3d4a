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
    octo_morton_code code;
    const octo_build_item *item;
} entry;

typedef struct builder {
    entry *entries, *scratch;
} builder;

static octo_morton_grid assign_codes(entry *entries, size_t count)
{
    octo_grid_stats stats = octo_empty_grid_stats();
    for (size_t i = 0; i < count; i++) {
        const octo_box box = octo_item_box(entries[i].item);
        octo_grid_stats_add(&stats, &box);
    }
    const octo_morton_grid grid = octo_fit_morton_grid(&stats);
    for (size_t i = 0; i < count; i++) {
        const octo_box box = octo_item_box(entries[i].item);
        entries[i].code = octo_morton_encode(&grid, &box);
    }
    return grid;
}

static octo_morton_code find_split_bit(const entry *entries, size_t count)
{
    octo_morton_code differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= entries[i].code ^ entries[0].code;
    }
    return octo_split_bit(differing);
}

static uint32_t split_by_code(void *context, octo_range range)
{
    const builder *build = context;
    entry *entries = build->entries + range.start;
    octo_morton_code split_bit = find_split_bit(entries, range.count);
    if (split_bit == 0 && range.count > OCTO_NODE_WIDTH) {
        /* A crowded cell gets a finer grid of its own, so that one distant item cannot give the rest one code. */
        (void)assign_codes(entries, range.count);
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
                              octo_morton_grid *grid)
{
    entry *entries = octo_allocate(heap, 2 * count + PREFETCH_AHEAD, sizeof *entries);
    if (!entries) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count + PREFETCH_AHEAD; i++) {
        entries[i].item = i < count ? &items[i] : items;
    }
    *grid = assign_codes(entries, count);
    builder build = {entries, entries + count + PREFETCH_AHEAD};
    const octo_status status =
        octo_build_and_collapse(bvh, heap, &(octo_splitter){split_by_code, make_leaf, &build, 1}, count);
    octo_free(heap, entries, 2 * count + PREFETCH_AHEAD, sizeof *entries);
    return status;
}
