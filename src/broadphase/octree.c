#include "broadphase/octree.h"

#include "base/compiler.h"
#include "base/result.h"
#include "broadphase/octree_edit.h"

enum {
    REFIT_ALL_RATIO = 8,     /* Once one item in this many is edited, a full refit beats one path at a time. */
    REBUILD_RATIO = 6,       /* One insertion costs about as much as building this many items. */
    OUTSIDE_GRID_RATIO = 16, /* The grid is kept until one item in this many has been inserted outside it. */
    MIN_INSERTS_TO_REBUILD = 64,
    PREFETCH_AHEAD = 8,
    MAX_PENDING_KEPT = 256 /* A larger pending list is freed after its batch. */
};

octo_status octo_leaf_table_reserve(octo_leaf_table *table, octo_heap *heap, size_t item_count)
{
    const size_t old_capacity = table->capacity;
    OCTO_TRY(octo_reserve(heap, &table->refs, &table->capacity, item_count, sizeof *table->refs));
    for (size_t i = old_capacity; i < table->capacity; i++) {
        table->refs[i] = OCTO_NO_LANE;
    }
    return OCTO_OK;
}

void octo_leaf_table_free(octo_leaf_table *table, octo_heap *heap)
{
    octo_free(heap, table->refs, table->capacity, sizeof *table->refs);
    *table = (octo_leaf_table){0};
}

void octo_octree_begin(octo_octree *octree)
{
    octree->pending_count = 0;
}

octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box)
{
    if (octree->pending_count == octree->pending_capacity) {
        OCTO_TRY(octo_reserve(heap, &octree->pending, &octree->pending_capacity, 2 * octree->pending_count + 1,
                              sizeof(octo_build_item)));
    }
    octree->pending[octree->pending_count++] = octo_make_build_item(box, item);
    return OCTO_OK;
}

void octo_octree_remove(octo_octree *octree, uint32_t item)
{
    if (octree->leaves->refs[item] != OCTO_NO_LANE) {
        octo_octree_remove_leaf(octree, item);
    }
}

/* Appends the unchanged items to the pending list, so that it holds every item for a rebuild. */
static octo_status collect_all_items(octo_octree *octree, octo_heap *heap)
{
    size_t total = octree->item_count;
    for (size_t i = 0; i < octree->pending_count; i++) {
        total += octree->leaves->refs[octree->pending[i].number] == OCTO_NO_LANE;
    }
    OCTO_TRY(octo_reserve(heap, &octree->pending, &octree->pending_capacity, total, sizeof(octo_build_item)));
    if (total == octree->pending_count) {
        return OCTO_OK;
    }
    /* The leaf bit is borrowed to mark the items whose box in the tree is out of date. */
    for (size_t i = 0; i < octree->pending_count; i++) {
        octree->leaves->refs[octree->pending[i].number] |= OCTO_LEAF_BIT;
    }
    for (size_t number = 0; number < octree->bvh.node_count; number++) {
        const octo_node *node = &octree->bvh.nodes[number];
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (!octo_is_leaf(node->children[lane])) {
                continue;
            }
            const uint32_t item = octo_leaf_item(node->children[lane]);
            if (!octo_is_leaf(octree->leaves->refs[item])) {
                const octo_box box = octo_lane_box(node, lane);
                octree->pending[octree->pending_count++] = octo_make_build_item(&box, item);
            }
            octree->leaves->refs[item] = octo_make_lane_ref(number, lane);
        }
    }
    return OCTO_OK;
}

static octo_status rebuild_all(octo_octree *octree, octo_heap *heap)
{
    OCTO_TRY(collect_all_items(octree, heap));
    octo_bvh built;
    octo_morton_grid grid;
    OCTO_TRY(octo_build_morton(&built, heap, octree->pending, octree->pending_count, &grid));
    octo_bvh_free(&octree->bvh, heap);
    octree->bvh = built;
    octree->grid = grid;
    octree->outside_grid_count = 0;
    octree->item_count = octree->pending_count;
    octree->first_free_node = 0;
    octree->spare_node_count = 0;
    octree->build_count++;
    for (uint32_t node = (uint32_t)built.node_count; node-- > 0;) {
        octo_octree_link_children(octree, node);
    }
    return OCTO_OK;
}

static void prefetch_leaf_node(const octo_octree *octree, size_t index)
{
    const octo_lane_ref ref =
        index < octree->pending_count ? octree->leaves->refs[octree->pending[index].number] : OCTO_NO_LANE;
    if (ref != OCTO_NO_LANE) {
        octo_prefetch_bytes(octo_ref_node(&octree->bvh, ref), sizeof(octo_node));
    }
}

/*
 * Updates an item's box in its leaf, and returns the node. Returns NULL if the item is new or has left the node's cell.
 */
static const octo_node *update_in_place(octo_octree *octree, const octo_build_item *item)
{
    const octo_lane_ref ref = octree->leaves->refs[item->number];
    if (ref == OCTO_NO_LANE) {
        return NULL;
    }
    octo_node *node = octo_ref_node(&octree->bvh, ref);
    const octo_box box = octo_item_box(item);
    if ((octo_morton_encode(&octree->grid, &box) ^ node->code) > node->free_bits) {
        return NULL;
    }
    octo_set_lane_box(node, octo_ref_lane(ref), &box);
    return node;
}

/*
 * Refits the pending items that are still in their cells, and leaves on the list those that must be inserted. Returns
 * false as soon as there are more than `max_inserts` of those; the tree must then be rebuilt or refitted.
 */
static bool refit_pending(octo_octree *octree, size_t max_inserts)
{
    const bool refits_at_end = octree->pending_count * REFIT_ALL_RATIO > octree->item_count;
    size_t insert_count = 0;
    for (size_t i = 0; i < octree->pending_count; i++) {
        prefetch_leaf_node(octree, i + PREFETCH_AHEAD);
        const octo_node *node = update_in_place(octree, &octree->pending[i]);
        if (node && !refits_at_end) {
            octo_refit_ancestors(&octree->bvh, node);
        }
        if (!node) {
            /* Swapping keeps every item on the list, which a rebuild needs. */
            const octo_build_item to_insert = octree->pending[i];
            octree->pending[i] = octree->pending[insert_count];
            octree->pending[insert_count++] = to_insert;
        }
        if (insert_count > max_inserts) {
            return false;
        }
    }
    octree->pending_count = insert_count;
    if (refits_at_end) {
        octo_bvh_refit(&octree->bvh);
    }
    return true;
}

/* An insertion adds at most one level. The stored height never falls, so near the limit it is recomputed. */
static bool has_room_to_grow(octo_bvh *bvh)
{
    if (bvh->height + 1 >= OCTO_MAX_BVH_HEIGHT) {
        bvh->height = 0;
        for (octo_node_iterator iterator = {0}; octo_next_node(&iterator, bvh);) {
            bvh->height = iterator.length > bvh->height ? iterator.length : bvh->height;
        }
    }
    return bvh->height + 1 < OCTO_MAX_BVH_HEIGHT;
}

static octo_status insert_pending(octo_octree *octree, octo_heap *heap)
{
    for (size_t i = 0; i < octree->pending_count; i++) {
        if (!has_room_to_grow(&octree->bvh)) {
            return rebuild_all(octree, heap);
        }
        prefetch_leaf_node(octree, i + 1);
        const octo_build_item *item = &octree->pending[i];
        const octo_box box = octo_item_box(item);
        OCTO_TRY(octo_octree_reserve_insert(octree, heap));
        octo_octree_remove(octree, item->number);
        octo_octree_insert_leaf(octree, item->number, &box);
    }
    return OCTO_OK;
}

static void free_pending(octo_octree *octree, octo_heap *heap)
{
    octo_free(heap, octree->pending, octree->pending_capacity, sizeof(octo_build_item));
    octree->pending = NULL;
    octree->pending_capacity = 0;
}

static bool has_outgrown_grid(const octo_octree *octree)
{
    return octree->outside_grid_count > octree->item_count / OUTSIDE_GRID_RATIO + OCTO_NODE_WIDTH &&
           !octo_morton_grid_spans(&octree->grid, &octree->bounds);
}

static octo_status apply_pending(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    const bool may_rebuild = rebuild != OCTO_REBUILD_NEVER;
    if (rebuild == OCTO_REBUILD_ALWAYS || (may_rebuild && (octree->item_count == 0 || has_outgrown_grid(octree)))) {
        return rebuild_all(octree, heap);
    }
    if (refit_pending(octree, may_rebuild ? MIN_INSERTS_TO_REBUILD + octree->item_count / REBUILD_RATIO : SIZE_MAX)) {
        return insert_pending(octree, heap);
    }
    const octo_status status = rebuild_all(octree, heap);
    if (status != OCTO_OK) {
        octo_bvh_refit(&octree->bvh);
    }
    return status;
}

octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    if (octree->item_count == 0 && octree->pending_count == 0) {
        return OCTO_OK;
    }
    OCTO_TRY(apply_pending(octree, heap, rebuild));
    octree->bounds = octo_node_box(octree->bvh.nodes);
    octree->pending_count = 0;
    if (octree->pending_capacity > MAX_PENDING_KEPT) {
        free_pending(octree, heap);
    }
    return OCTO_OK;
}

void octo_octree_free(octo_octree *octree, octo_heap *heap)
{
    free_pending(octree, heap);
    octo_bvh_free(&octree->bvh, heap);
}
