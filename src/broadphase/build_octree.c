/*
 * Sorts the items along a Morton curve, which lists an octree's cells in order, and splits where the codes first
 * differ (Lauterbach et al., "Fast BVH Construction on GPUs", 2009). Empty cells take no room in a node.
 */
#include "base/compiler.h"
#include "broadphase/build.h"
#include "broadphase/divide.h"

#include <string.h>

enum { CELLS_PER_SIDE = 1024, MORTON_BITS = 30, LARGEST_CLASS = 3, OCTAVES_PER_CLASS = 3, PREFETCH_AHEAD = 16 };

typedef struct entry {
    uint32_t code; /* size class, then Morton code */
    uint32_t item;
} entry;

typedef struct sorted_items {
    const octo_item *items;
    entry *entries;
    entry *spare;
    size_t count;
} sorted_items;

/* Puts two zero bits after each of ten. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

/* The binary exponent of an item's longest side. */
static uint32_t octave_of(const octo_item *item)
{
    const octo_box box = octo_item_box(item);
    const float side = octo_box_longest_side(&box);
    uint32_t bits = 0;
    memcpy(&bits, &side, sizeof bits);
    return bits >> 23 & 0xffu;
}

/* Large items would spoil the boxes of small ones around them, so they are sorted apart. */
static uint32_t size_class_of(const octo_item *item, uint32_t usual_octave)
{
    const uint32_t octave = octave_of(item);
    const uint32_t size_class = octave > usual_octave ? (octave - usual_octave) / OCTAVES_PER_CLASS : 0;
    return size_class < LARGEST_CLASS ? size_class : LARGEST_CLASS;
}

/* Codes a range within the cube around its own centres. Returns the bits in which the codes differ. */
static uint32_t assign_codes(const octo_item *items, entry *entries, size_t count)
{
    octo_box doubled_centres = octo_empty_box();
    uint64_t octaves = 0;
    for (size_t i = 0; i < count; i++) {
        const octo_item *item = &items[entries[i].item];
        octo_box_add_point(&doubled_centres, (const float[]){item->min[0] + item->max[0], item->min[1] + item->max[1],
                                                             item->min[2] + item->max[2]});
        octaves += octave_of(item);
    }
    const uint32_t usual_octave = (uint32_t)((octaves + count - 1) / count);
    const float cells_per_unit = (CELLS_PER_SIDE - 0.5f) / octo_maxf(octo_box_longest_side(&doubled_centres), 1e-30f);

    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        const octo_item *item = &items[entries[i].item];
        uint32_t code = size_class_of(item, usual_octave) << MORTON_BITS;
        for (unsigned axis = 0; axis < 3; axis++) {
            const float cell = (item->min[axis] + item->max[axis] - doubled_centres.min[axis]) * cells_per_unit;
            code |= spread_bits((uint32_t)cell) << axis;
        }
        entries[i].code = code;
        differing |= code ^ entries[0].code;
    }
    return differing;
}

/* A radix sort, a byte at a time. After four passes the entries are back in their own array. */
static void sort_by_code(entry *entries, entry *spare, size_t count)
{
    uint32_t starts[4][256] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (unsigned pass = 0; pass < 4; pass++) {
            starts[pass][entries[i].code >> 8 * pass & 0xffu]++;
        }
    }
    for (unsigned pass = 0; pass < 4; pass++) {
        uint32_t total = 0;
        for (unsigned digit = 0; digit < 256; digit++) {
            const uint32_t with_digit = starts[pass][digit];
            starts[pass][digit] = total;
            total += with_digit;
        }
        const entry *from = pass % 2 == 0 ? entries : spare;
        entry *to = pass % 2 == 0 ? spare : entries;
        for (size_t i = 0; i < count; i++) {
            to[starts[pass][from[i].code >> 8 * pass & 0xffu]++] = from[i];
        }
    }
}

/* How many of the sorted entries have `bit` clear. The first has, and the last has not. */
static uint32_t count_before(const entry *entries, uint32_t count, uint32_t bit)
{
    uint32_t clear = 0;
    for (uint32_t unknown = count; unknown > 1; unknown -= unknown / 2) {
        clear += (entries[clear + unknown / 2].code & bit) == 0 ? unknown / 2 : 0;
    }
    return clear + 1;
}

static uint32_t split_at_cell_wall(void *context, octo_range range)
{
    const sorted_items *sorted = context;
    entry *entries = sorted->entries + range.start;
    /* A crowded cell gets a grid of its own, so one far-off item does not blur the rest together. */
    const bool is_one_cell = entries[0].code == entries[range.count - 1].code;
    if (is_one_cell && range.count > OCTO_NODE_WIDTH && assign_codes(sorted->items, entries, range.count) != 0) {
        sort_by_code(entries, sorted->spare, range.count);
    }
    const uint32_t differing = entries[0].code ^ entries[range.count - 1].code;
    return differing == 0 ? 0 : count_before(entries, range.count, 1u << octo_highest_bit(differing));
}

static uint32_t make_leaf(void *context, octo_range range, octo_box *box)
{
    const sorted_items *sorted = context;
    const octo_item *item = &sorted->items[sorted->entries[range.start].item];
    if (range.start + PREFETCH_AHEAD < sorted->count) {
        OCTO_PREFETCH(&sorted->items[sorted->entries[range.start + PREFETCH_AHEAD].item]);
    }
    *box = octo_item_box(item);
    return item->number;
}

octo_status octo_build_octree(octo_tree *tree, octo_heap *heap, const octo_item *items, size_t count)
{
    entry *entries = octo_allocate(heap, 2 * count, sizeof *entries);
    if (!entries) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    /* All start in one cell, which the first split then codes and sorts. */
    for (size_t i = 0; i < count; i++) {
        entries[i] = (entry){.item = (uint32_t)i};
    }
    sorted_items sorted = {items, entries, entries + count, count};
    const octo_divider divider = {split_at_cell_wall, make_leaf, &sorted, 1};
    const octo_status status = octo_divide(tree, heap, &divider, count);
    octo_free(heap, entries, 2 * count, sizeof *entries);
    return status;
}
