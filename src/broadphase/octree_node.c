#include "broadphase/octree_node.h"

octo_keyed_entry octo_keyed_entry_at(const octo_octree *octree, uint32_t number, unsigned lane, uint32_t within)
{
    const octo_octree_pool *pool = octree->pool;
    const octo_entry member = octo_entry_at(&pool->nodes[number], lane);
    if (!octo_is_leaf(member.child)) {
        return (octo_keyed_entry){member, pool->cells[member.child].cell};
    }
    octo_keyed_entry leaf = {member, octo_key_of(&octree->grid, &member.box)};
    octo_clamp_to_cell(&leaf.cell, &pool->cells[within].cell);
    return leaf;
}

unsigned octo_partition_by_key(const octo_keyed_entry *entries, uint8_t *order, unsigned count)
{
    const octo_cell *first = &entries[order[0]].cell;
    uint32_t differences[UINT8_MAX];
    uint32_t highest = 0;
    for (unsigned i = 1; i < count; i++) {
        differences[i] = octo_key_difference(first, &entries[order[i]].cell);
        highest = octo_max_rank(highest, differences[i]);
    }
    unsigned left = 1;
    for (unsigned i = 1; i < count; i++) {
        const uint8_t next = order[i];
        order[i] = order[left];
        order[left] = next;
        left += differences[i] < highest;
    }
    return highest == 0 ? count / 2 : left;
}

octo_keyed_entry octo_make_node(octo_octree *octree, const octo_keyed_entry *entries, const uint8_t *order,
                                unsigned count)
{
    octo_octree_pool *pool = octree->pool;
    const uint32_t number = octo_pool_take_node(pool);
    octree->node_count++;
    octo_node_clear(&pool->nodes[number], OCTO_NO_LANE);
    octo_cell cell = entries[order[0]].cell;
    for (unsigned i = 0; i < count; i++) {
        octo_append_entry(pool, number, &entries[order[i]].entry);
        octo_expand_cell(&cell, &entries[order[i]].cell);
    }
    pool->cells[number] = octo_loosen_cell(&octree->grid, &cell);
    octo_update_summaries(pool, number);
    return (octo_keyed_entry){{octo_node_box(&pool->nodes[number]), number}, cell};
}

void octo_attach_subtree(octo_octree *octree, octo_lane_ref ref, const octo_entry *subtree)
{
    const octo_octree_pool *pool = octree->pool;
    if (ref == OCTO_NO_LANE) {
        octree->root = subtree->child;
        return;
    }
    octo_set_entry(pool, ref, subtree);
    octo_refit_ancestors(pool->nodes, &pool->nodes[ref / OCTO_NODE_WIDTH]);
    octo_update_summaries(pool, ref / OCTO_NODE_WIDTH);
}

void octo_refit_ancestors(octo_node *nodes, const octo_node *node)
{
    while (node->parent != OCTO_NO_LANE) {
        octo_node *parent = &nodes[node->parent / OCTO_NODE_WIDTH];
        const octo_box now = octo_node_box(node);
        const octo_box before = octo_lane_box(parent, octo_ref_lane(node->parent));
        if (octo_box_contains(&now, &before) && octo_box_contains(&before, &now)) {
            return;
        }
        octo_set_lane_box(parent, octo_ref_lane(node->parent), &now);
        node = parent;
    }
}

void octo_update_summaries(const octo_octree_pool *pool, uint32_t number)
{
    for (; number != OCTO_NO_NODE; number = octo_parent_of(pool, number)) {
        octo_node *node = &pool->nodes[number];
        octo_filter_mask mask = 0;
        uint32_t height = 1;
        for (const uint32_t *child = node->children; child < node->children + node->count; child++) {
            mask |= octo_child_mask(pool, *child);
            if (!octo_is_leaf(*child) && pool->nodes[*child].height >= height) {
                height = pool->nodes[*child].height + 1;
            }
        }
        if (mask == node->mask && height == node->height) {
            return;
        }
        node->mask = mask;
        node->height = height;
    }
}
