#include "broadphase/octree_rebuild.h"

#include "base/result.h"
#include "broadphase/octree_node.h"

/* A build leaves this share of spare nodes, so that the next few insertions do not copy the whole pool. */
enum { HEADROOM_RATIO = 32 };

/* A built array with more than this share to spare is copied, and not kept. */
enum { SPARE_RATIO = 16 };

/* Appends the unchanged items to the pending list, so that it holds every item. */
static octo_status collect_all_items(octo_octree *octree, octo_heap *heap)
{
    const octo_octree_pool *pool = octree->pool;
    size_t total = octree->item_count;
    for (size_t i = 0; i < octree->pending_count; i++) {
        total += pool->leaves[octree->pending[i].number] == OCTO_NO_LANE;
    }
    OCTO_TRY(octo_reserve(heap, &octree->pending, &octree->pending_capacity, total, sizeof(octo_build_item)));
    if (total == octree->pending_count) {
        return OCTO_OK;
    }
    /* The leaf bit is borrowed to mark the items whose box in the tree is out of date. */
    for (size_t i = 0; i < octree->pending_count; i++) {
        pool->leaves[octree->pending[i].number] |= OCTO_LEAF_BIT;
    }
    const octo_bvh bvh = octo_octree_bvh(octree);
    octo_node_iterator iterator = {0};
    for (const octo_node *node = octo_next_node(&iterator, &bvh); node; node = octo_next_node(&iterator, &bvh)) {
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (!octo_is_leaf(node->children[lane])) {
                continue;
            }
            const uint32_t item = octo_leaf_item(node->children[lane]);
            if (!octo_is_leaf(pool->leaves[item])) {
                const octo_box box = octo_lane_box(node, lane);
                octree->pending[octree->pending_count++] = octo_make_build_item(&box, item);
            }
            pool->leaves[item] &= ~OCTO_LEAF_BIT;
        }
    }
    return OCTO_OK;
}

void octo_octree_clear(octo_octree *octree)
{
    const octo_bvh bvh = octo_octree_bvh(octree);
    octo_node_iterator iterator = {0};
    for (const octo_node *node = octo_next_node(&iterator, &bvh); node; node = octo_next_node(&iterator, &bvh)) {
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (octo_is_leaf(node->children[lane])) {
                octree->pool->leaves[octo_leaf_item(node->children[lane])] = OCTO_NO_LANE;
            }
        }
        octo_pool_return_node(octree->pool, (uint32_t)(node - bvh.nodes));
    }
    octree->node_count = 0;
    octree->item_count = 0;
}

/* Inlined, gcc adds the corners in vectors that take in the next lane, whose infinities raise an exception. */
static OCTO_NEVER_INLINE void add_leaf(octo_extent *extent, const octo_box *box)
{
    octo_extent_add(extent, box);
}

/* Points a node's children back at it, and works out the rest of it. Inner children must be linked first. */
static void link_node(const octo_octree *octree, uint32_t number)
{
    const octo_octree_pool *pool = octree->pool;
    octo_node *node = &pool->nodes[number];
    octo_extent leaves = octo_empty_extent();
    bool has_leaves = false;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const uint32_t child = node->children[lane];
        if (octo_is_leaf(child)) {
            const octo_box box = octo_lane_box(node, lane);
            add_leaf(&leaves, &box);
            has_leaves = true;
            pool->leaves[octo_leaf_item(child)] = octo_make_lane_ref(number, lane);
        }
    }
    octo_cell cell = has_leaves ? octo_cell_around(&octree->grid, &leaves) : pool->cells[node->children[0]].cell;
    for (unsigned lane = 0; lane < node->count; lane++) {
        if (!octo_is_leaf(node->children[lane])) {
            octo_expand_cell(&cell, &pool->cells[node->children[lane]].cell);
            pool->nodes[node->children[lane]].parent = octo_make_lane_ref(number, lane);
        }
    }
    pool->cells[number] = octo_loosen_cell(&octree->grid, &cell);
    node->parent = OCTO_NO_LANE;
    octo_update_summaries(pool, number);
}

/* Copies a built tree into the pool, children first. Each built node's `parent` is left holding its new number. */
static void copy_nodes(octo_octree *octree, const octo_bvh *built)
{
    octo_octree_pool *pool = octree->pool;
    for (size_t i = 0; i < built->node_count; i++) {
        built->nodes[i].parent = octo_pool_take_node(pool);
    }
    for (size_t i = built->node_count; i-- > 0;) {
        octo_node *node = &pool->nodes[built->nodes[i].parent];
        *node = built->nodes[i];
        for (uint32_t *child = node->children; child < node->children + node->count; child++) {
            *child = octo_is_leaf(*child) ? *child : built->nodes[*child].parent;
        }
        link_node(octree, built->nodes[i].parent);
    }
    octree->root = built->nodes[0].parent;
}

/* Swaps the built tree's array with that of an empty pool, which saves the copy. */
static void adopt_nodes(octo_octree *octree, octo_bvh *built)
{
    octo_octree_pool *pool = octree->pool;
    const octo_bvh old = {.nodes = pool->nodes, .node_capacity = pool->node_capacity};
    pool->nodes = built->nodes;
    pool->node_count = built->node_count;
    pool->node_capacity = built->node_capacity;
    *built = old;
    for (size_t i = pool->node_count; i-- > 0;) {
        link_node(octree, (uint32_t)i);
    }
    octree->root = 0;
}

static octo_status replace_nodes(octo_octree *octree, octo_heap *heap, octo_bvh *built, const octo_octree_grid *grid)
{
    octo_octree_pool *pool = octree->pool;
    const size_t wanted = built->node_count + built->node_count / HEADROOM_RATIO;
    const bool adopts = pool->node_count - pool->free_count == octree->node_count &&
                        built->node_count > pool->node_capacity && wanted <= built->node_capacity &&
                        built->node_capacity <= wanted + wanted / SPARE_RATIO;
    if (adopts) {
        OCTO_TRY(octo_reserve(heap, &pool->cells, &pool->cell_capacity, built->node_capacity, sizeof *pool->cells));
    } else if (wanted > octree->node_count) {
        OCTO_TRY(octo_pool_reserve_nodes(pool, heap, wanted - octree->node_count));
    }
    octo_octree_clear(octree);
    octree->grid = *grid;
    octree->node_count = built->node_count;
    octree->item_count = octree->pending_count;
    octree->build_count++;
    if (adopts) {
        adopt_nodes(octree, built);
    } else {
        copy_nodes(octree, built);
    }
    return OCTO_OK;
}

octo_status octo_octree_rebuild(octo_octree *octree, octo_heap *heap)
{
    OCTO_TRY(collect_all_items(octree, heap));
    octo_bvh built;
    octo_octree_grid grid;
    OCTO_TRY(octo_build_morton(&built, heap, octree->pending, octree->pending_count, &grid));
    const octo_status status = replace_nodes(octree, heap, &built, &grid);
    octo_bvh_free(&built, heap);
    return status;
}
