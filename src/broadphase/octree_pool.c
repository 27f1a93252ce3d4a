#include "broadphase/octree_pool.h"

#include "base/result.h"

octo_status octo_pool_reserve_items(octo_octree_pool *pool, octo_heap *heap, size_t count)
{
    const size_t old_capacity = pool->leaf_capacity;
    OCTO_TRY(octo_reserve(heap, &pool->masks, &pool->mask_capacity, count, sizeof *pool->masks));
    OCTO_TRY(octo_reserve(heap, &pool->leaves, &pool->leaf_capacity, count, sizeof *pool->leaves));
    for (size_t i = old_capacity; i < pool->leaf_capacity; i++) {
        pool->leaves[i] = OCTO_NO_LANE;
    }
    return OCTO_OK;
}

octo_status octo_pool_reserve_nodes(octo_octree_pool *pool, octo_heap *heap, size_t count)
{
    const size_t needed = pool->node_count - pool->free_count + count;
    OCTO_TRY(octo_reserve(heap, &pool->nodes, &pool->node_capacity, needed, sizeof *pool->nodes));
    return octo_reserve(heap, &pool->cells, &pool->cell_capacity, pool->node_capacity, sizeof *pool->cells);
}

octo_status octo_pool_reserve_scratch(octo_octree_pool *pool, octo_heap *heap)
{
    if (!pool->scratch) {
        pool->scratch = octo_allocate(heap, 1, OCTO_POOL_SCRATCH_SIZE);
    }
    return pool->scratch ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
}

static octo_status reserve_zeroed(octo_heap *heap, void *array, size_t *capacity, size_t needed, size_t item_size)
{
    const size_t old_capacity = *capacity;
    OCTO_TRY(octo_reserve(heap, array, capacity, needed, item_size));
    char *items = NULL;
    memcpy(&items, array, sizeof items);
    memset(items + old_capacity * item_size, 0, (*capacity - old_capacity) * item_size);
    return OCTO_OK;
}

octo_status octo_pool_reserve_sweep(octo_octree_pool *pool, octo_heap *heap)
{
    OCTO_TRY(reserve_zeroed(heap, &pool->moves, &pool->move_capacity, pool->node_capacity, sizeof *pool->moves));
    return reserve_zeroed(heap, &pool->positions, &pool->position_capacity, pool->node_capacity * OCTO_NODE_WIDTH,
                          sizeof *pool->positions);
}

octo_status octo_pool_set_aside(octo_octree_pool *pool, octo_heap *heap, size_t item_count)
{
    OCTO_TRY(octo_pool_reserve_items(pool, heap, item_count));
    OCTO_TRY(item_count > OCTO_NODE_WIDTH ? octo_pool_reserve_scratch(pool, heap) : OCTO_OK);
    OCTO_TRY(octo_pool_reserve_nodes(pool, heap, item_count / 3 + OCTO_NODE_WIDTH));
    return octo_pool_reserve_sweep(pool, heap);
}

uint32_t octo_pool_take_node(octo_octree_pool *pool)
{
    if (pool->free_count == 0) {
        return (uint32_t)pool->node_count++;
    }
    const uint32_t number = pool->first_free;
    pool->first_free = pool->nodes[number].parent;
    pool->free_count--;
    return number;
}

void octo_pool_return_node(octo_octree_pool *pool, uint32_t number)
{
    pool->nodes[number].parent = pool->first_free;
    pool->first_free = number;
    /* An empty pool starts afresh, so that a rebuilt tree is in order in memory. */
    if (++pool->free_count == pool->node_count) {
        pool->node_count = 0;
        pool->free_count = 0;
    }
}

void octo_pool_free(octo_octree_pool *pool, octo_heap *heap)
{
    octo_free(heap, pool->nodes, pool->node_capacity, sizeof *pool->nodes);
    octo_free(heap, pool->cells, pool->cell_capacity, sizeof *pool->cells);
    octo_free(heap, pool->leaves, pool->leaf_capacity, sizeof *pool->leaves);
    octo_free(heap, pool->masks, pool->mask_capacity, sizeof *pool->masks);
    octo_free(heap, pool->scratch, 1, OCTO_POOL_SCRATCH_SIZE);
    octo_free(heap, pool->moves, pool->move_capacity, sizeof *pool->moves);
    octo_free(heap, pool->positions, pool->position_capacity, sizeof *pool->positions);
    *pool = (octo_octree_pool){0};
}
