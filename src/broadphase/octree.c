#include "broadphase/octree.h"

#include "base/result.h"
#include "broadphase/octree_edit.h"
#include "broadphase/octree_node.h"
#include "broadphase/octree_rebuild.h"
#include "broadphase/octree_sweep.h"

enum {
    SWEEP_RATIO = 8,   /* Once one item in this many is edited, a sweep beats refitting one path at a time. */
    REBUILD_RATIO = 6, /* One insertion costs about as much as building this many items. */
    SMALL_BATCH = 64,  /* No batch up to this size leads to a sweep or a rebuild. */
    PREFETCH_AHEAD = 20,
    /* A pending list with more room than this is freed after a batch that used less than an eighth of it. */
    MAX_IDLE_PENDING = 256,
    IDLE_RATIO = 8
};

void octo_octree_begin(octo_octree *octree)
{
    octree->pending_count = 0;
}

octo_status octo_octree_grow_batch(octo_octree *octree, octo_heap *heap)
{
    return octo_reserve(heap, &octree->pending, &octree->pending_capacity, 2 * octree->pending_count + 1,
                        sizeof(octo_build_item));
}

octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box,
                            octo_filter_mask mask)
{
    OCTO_TRY(octo_octree_move(octree, heap, item, box));
    const octo_octree_pool *pool = octree->pool;
    const bool changes_masks = pool->leaves[item] != OCTO_NO_LANE && pool->masks[item] != mask;
    pool->masks[item] = mask;
    if (changes_masks) {
        octo_update_summaries(pool, pool->leaves[item] / OCTO_NODE_WIDTH);
    }
    return OCTO_OK;
}

void octo_octree_remove(octo_octree *octree, uint32_t item)
{
    if (octree->pool->leaves[item] != OCTO_NO_LANE) {
        octo_octree_remove_leaf(octree, item);
    }
}

OCTO_ALWAYS_INLINE void prefetch_leaf_node(const octo_octree *octree, size_t index)
{
    const octo_octree_pool *pool = octree->pool;
    const octo_lane_ref ref =
        index < octree->pending_count ? pool->leaves[octree->pending[index].number] : OCTO_NO_LANE;
    if (ref != OCTO_NO_LANE) {
        octo_prefetch_node_and_cell(pool, ref / OCTO_NODE_WIDTH);
    }
}

/* Returns false if the item is new or has left its node. */
static bool refit_item(const octo_octree_pool *pool, const octo_build_item *item)
{
    const octo_lane_ref ref = pool->leaves[item->number];
    if (ref == OCTO_NO_LANE) {
        return false;
    }
    octo_node *node = &pool->nodes[ref / OCTO_NODE_WIDTH];
    const octo_box box = octo_item_box(item);
    if (!octo_fits_loosely(&pool->cells[ref / OCTO_NODE_WIDTH], &box) ||
        octo_has_jumped(node, octo_ref_lane(ref), &box)) {
        return false;
    }
    octo_set_lane_box(node, octo_ref_lane(ref), &box);
    octo_refit_ancestors(pool->nodes, node);
    return true;
}

/* Refits the pending items that can stay in their nodes, and leaves on the list those that must be inserted. */
static void refit_pending(octo_octree *octree)
{
    size_t insert_count = 0;
    for (size_t i = 0; i < octree->pending_count; i++) {
        prefetch_leaf_node(octree, i + PREFETCH_AHEAD);
        if (!refit_item(octree->pool, &octree->pending[i])) {
            octree->pending[insert_count++] = octree->pending[i];
        }
    }
    octree->pending_count = insert_count;
}

static octo_status insert_pending(octo_octree *octree, octo_heap *heap)
{
    for (size_t i = 0; i < octree->pending_count; i++) {
        if (octo_octree_height(octree) + 1 >= OCTO_MAX_BVH_HEIGHT) {
            return octo_octree_rebuild(octree, heap);
        }
        prefetch_leaf_node(octree, i + 1);
        const octo_box box = octo_item_box(&octree->pending[i]);
        OCTO_TRY(octo_octree_insert_leaf(octree, heap, octree->pending[i].number, &box));
    }
    return OCTO_OK;
}

static void free_pending(octo_octree *octree, octo_heap *heap)
{
    octo_free(heap, octree->pending, octree->pending_capacity, sizeof(octo_build_item));
    octree->pending = NULL;
    octree->pending_capacity = 0;
}

static octo_status apply_pending(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    const bool may_rebuild = rebuild != OCTO_REBUILD_NEVER;
    if (rebuild == OCTO_REBUILD_ALWAYS || (may_rebuild && octree->item_count == 0)) {
        return octo_octree_rebuild(octree, heap);
    }
    if (octree->pending_count <= SMALL_BATCH + octree->item_count / SWEEP_RATIO || octree->item_count == 0) {
        refit_pending(octree);
        return insert_pending(octree, heap);
    }
    OCTO_TRY(octo_pool_reserve_sweep(octree->pool, heap));
    const size_t insert_count = octo_octree_sweep(octree);
    if (may_rebuild && insert_count > SMALL_BATCH + octree->item_count / REBUILD_RATIO) {
        return octo_octree_rebuild(octree, heap);
    }
    octree->pending_count = insert_count;
    return insert_pending(octree, heap);
}

octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    /* A first build says nothing of the batches to come. */
    const size_t usual_batch = octree->item_count > 0 ? octree->pending_count : 0;
    if (octree->item_count > 0 || octree->pending_count > 0) {
        OCTO_TRY(apply_pending(octree, heap, rebuild));
        octree->bounds = octo_node_box(&octree->pool->nodes[octree->root]);
        octree->pending_count = 0;
    }
    if (octree->pending_capacity > MAX_IDLE_PENDING && octree->pending_capacity > IDLE_RATIO * usual_batch) {
        free_pending(octree, heap);
    }
    return OCTO_OK;
}

static uint32_t copy_node(const octo_octree_pool *pool, uint32_t number, octo_octree_pool *packed, octo_lane_ref parent)
{
    const uint32_t copy = octo_pool_take_node(packed);
    packed->nodes[copy] = pool->nodes[number];
    packed->nodes[copy].parent = parent;
    packed->cells[copy] = pool->cells[number];
    return copy;
}

void octo_octree_repack(octo_octree *octree, octo_heap *heap, octo_octree_pool *packed)
{
    free_pending(octree, heap);
    if (octree->item_count == 0) {
        return;
    }
    octree->root = copy_node(octree->pool, octree->root, packed, OCTO_NO_LANE);
    for (size_t number = octree->root; number < packed->node_count; number++) {
        for (unsigned lane = 0; lane < packed->nodes[number].count; lane++) {
            uint32_t *child = &packed->nodes[number].children[lane];
            if (octo_is_leaf(*child)) {
                packed->leaves[octo_leaf_item(*child)] = octo_make_lane_ref(number, lane);
                packed->masks[octo_leaf_item(*child)] = octo_child_mask(octree->pool, *child);
            } else {
                *child = copy_node(octree->pool, *child, packed, octo_make_lane_ref(number, lane));
            }
        }
    }
}

void octo_octree_free(octo_octree *octree, octo_heap *heap)
{
    free_pending(octree, heap);
    octo_octree_clear(octree);
}
