#include "broadphase/octree_edit.h"

#include "base/result.h"
#include "broadphase/octree_node.h"
#include "broadphase/octree_repair.h"

enum {
    OVERFULL = OCTO_NODE_WIDTH + 1,
    MIN_CHILDREN = 5 /* A node with fewer is merged into its parent, if there is room. */
};

/* A single entry needs no node around it. */
static octo_keyed_entry make_subtree(octo_octree *octree, const octo_keyed_entry *entries, const uint8_t *order,
                                     unsigned count)
{
    return count == 1 ? entries[order[0]] : octo_make_node(octree, entries, order, count);
}

/* Replaces a full node by the two halves of its entries and one more. */
static void split_node(octo_octree *octree, uint32_t number, const octo_keyed_entry *added, octo_keyed_entry halves[2])
{
    octo_keyed_entry entries[OVERFULL] = {[OCTO_NODE_WIDTH] = *added};
    uint8_t order[OVERFULL] = {[OCTO_NODE_WIDTH] = OCTO_NODE_WIDTH};
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        entries[lane] = octo_keyed_entry_at(octree, number, lane, number);
        order[lane] = (uint8_t)lane;
    }
    octo_free_node(octree, number);
    const unsigned left = octo_partition_by_key(entries, order, OVERFULL);
    halves[0] = make_subtree(octree, entries, order, left);
    halves[1] = make_subtree(octree, entries, order + left, OVERFULL - left);
}

/*
 * Adds an entry to a node, and returns the node whose shape has suffered, or OCTO_NO_NODE. A full node is split in two.
 * If its parent is full too, the halves go under a new node, since splitting the parent would thin out the levels that
 * most rays cross. Only where no repair would follow does a split propagate, as in a B-tree.
 */
static uint32_t add_entry(octo_octree *octree, uint32_t number, octo_keyed_entry added)
{
    octo_octree_pool *pool = octree->pool;
    uint32_t worn = OCTO_NO_NODE;
    while (pool->nodes[number].count == OCTO_NODE_WIDTH) {
        const octo_lane_ref ref = pool->nodes[number].parent;
        const uint32_t parent = octo_parent_of(pool, number);
        octo_keyed_entry halves[2];
        split_node(octree, number, &added, halves);
        if (parent == OCTO_NO_NODE ||
            (pool->nodes[parent].count == OCTO_NODE_WIDTH && octo_is_repairable(pool, parent))) {
            const octo_keyed_entry both = octo_make_node(octree, halves, (const uint8_t[]){0, 1}, 2);
            octo_attach_subtree(octree, ref, &both.entry);
            return parent == OCTO_NO_NODE ? octree->root : parent;
        }
        octo_set_entry(pool, ref, &halves[0].entry);
        added = halves[1];
        worn = number = parent;
    }
    octo_append_entry(pool, number, &added.entry);
    octo_refit_ancestors(pool->nodes, &pool->nodes[number]);
    /* Only a split, or a new layer, changes a summary. Working one out would read every sibling's mask. */
    if (worn != OCTO_NO_NODE || (octo_child_mask(pool, added.entry.child) & ~pool->nodes[number].mask) != 0) {
        octo_update_summaries(pool, number);
    }
    return worn;
}

static double distance_to_child(const octo_node *node, unsigned lane, const octo_box *box)
{
    const octo_box child = octo_lane_box(node, lane);
    return octo_max_abs(octo_sub(octo_box_centre(&child), octo_box_centre(box)));
}

/* One bit for each child whose box holds the centre of another. */
static unsigned lanes_around(const octo_node *node, const octo_box *box)
{
    static const unsigned bits[OCTO_NODE_WIDTH] = {1, 2, 4, 8, 16, 32, 64, 128};
    const float centre[3] = {octo_centre_along(box, 0), octo_centre_along(box, 1), octo_centre_along(box, 2)};
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        unsigned bit = bits[lane];
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            bit &= -(unsigned)(node->bounds[axis][0][lane] <= centre[axis]);
            bit &= -(unsigned)(centre[axis] <= node->bounds[axis][1][lane]);
        }
        lanes |= bit;
    }
    return lanes;
}

/*
 * Returns the inner child whose cell holds a key, or can expand to it without overlapping a sibling, or else
 * OCTO_NO_NODE. Cells overlap only where keys coincide, and then the nearest child is taken.
 */
static uint32_t choose_child(const octo_octree *octree, uint32_t number, const octo_keyed_entry *added)
{
    const octo_octree_pool *pool = octree->pool;
    const octo_node *node = &pool->nodes[number];
    /* The boxes usually point to the right cell, which saves reading the others from memory. */
    for (unsigned lanes = lanes_around(node, &added->entry.box); lanes != 0; lanes &= lanes - 1) {
        const uint32_t child = node->children[octo_lowest_bit(lanes)];
        if (!octo_is_leaf(child)) {
            const octo_cell *cell = &pool->cells[child].cell;
            octo_prefetch_bytes(&pool->nodes[child], sizeof *node);
            if (cell->rank > 0 && octo_key_difference(cell, &added->cell) <= cell->rank) {
                return child;
            }
        }
    }
    unsigned best = 0;
    uint32_t least = UINT32_MAX; /* The rank that the best child must expand to, or 0 if it need not. */
    for (unsigned lane = 0; lane < node->count; lane++) {
        if (octo_is_leaf(node->children[lane])) {
            continue;
        }
        const octo_cell *cell = &pool->cells[node->children[lane]].cell;
        const uint32_t difference = octo_key_difference(cell, &added->cell);
        const uint32_t needed = difference > cell->rank ? difference : 0;
        const bool is_better = (needed | least) == 0 ? distance_to_child(node, lane, &added->entry.box) <
                                                           distance_to_child(node, best, &added->entry.box)
                                                     : needed < least;
        best = is_better ? lane : best;
        least = is_better ? needed : least;
    }
    if (least == UINT32_MAX) {
        return OCTO_NO_NODE;
    }
    for (unsigned lane = 0; lane < node->count && least > 0; lane++) {
        const octo_cell sibling = octo_keyed_entry_at(octree, number, lane, number).cell;
        if (lane != best && octo_key_difference(&sibling, &added->cell) <= least) {
            return OCTO_NO_NODE;
        }
    }
    return node->children[best];
}

/* Removes an entry by moving its node's last lane into the gap. */
static void remove_entry(const octo_octree_pool *pool, octo_lane_ref ref)
{
    octo_node *node = &pool->nodes[ref / OCTO_NODE_WIDTH];
    const unsigned last = --node->count;
    if (octo_ref_lane(ref) != last) {
        const octo_entry moved = octo_entry_at(node, last);
        octo_set_entry(pool, ref, &moved);
    }
    const octo_box empty = octo_empty_box();
    octo_set_lane_box(node, last, &empty);
}

/* Moves a node's children into its parent, if they fit. Returns the node that holds them afterwards. */
static uint32_t merge_into_parent(octo_octree *octree, uint32_t number)
{
    const octo_octree_pool *pool = octree->pool;
    const octo_node *node = &pool->nodes[number];
    const uint32_t parent = octo_parent_of(pool, number);
    if (parent == OCTO_NO_NODE || node->count >= MIN_CHILDREN ||
        pool->nodes[parent].count - 1 + node->count > OCTO_NODE_WIDTH) {
        return number;
    }
    remove_entry(pool, node->parent);
    for (unsigned lane = 0; lane < node->count; lane++) {
        const octo_entry moved = octo_entry_at(node, lane);
        octo_append_entry(pool, parent, &moved);
    }
    octo_free_node(octree, number);
    return parent;
}

/* Returns the node that holds the item's former siblings, if the tree still has items. */
static uint32_t take_out_leaf(octo_octree *octree, uint32_t item)
{
    const octo_octree_pool *pool = octree->pool;
    const octo_lane_ref ref = pool->leaves[item];
    pool->leaves[item] = OCTO_NO_LANE;
    remove_entry(pool, ref);
    const uint32_t number = merge_into_parent(octree, ref / OCTO_NODE_WIDTH);
    octo_refit_ancestors(pool->nodes, &pool->nodes[number]);
    const octo_node *node = &pool->nodes[number];
    if (number != ref / OCTO_NODE_WIDTH || node->count == 0 || octo_child_mask(pool, node->children[0]) != node->mask) {
        octo_update_summaries(pool, number);
    }
    if (--octree->item_count == 0) {
        octo_free_node(octree, number);
    }
    return number;
}

void octo_octree_remove_leaf(octo_octree *octree, uint32_t item)
{
    (void)take_out_leaf(octree, item);
}

static void make_root(octo_octree *octree, const octo_entry *leaf)
{
    octo_extent extent = octo_empty_extent();
    octo_extent_add(&extent, &leaf->box);
    octree->grid = octo_fit_octree_grid(&extent);
    const octo_keyed_entry only = {*leaf, octo_key_of(&octree->grid, &leaf->box)};
    octree->root = octo_make_node(octree, &only, (const uint8_t[]){0}, 1).entry.child;
}

octo_status octo_octree_insert_leaf(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box)
{
    octo_octree_pool *pool = octree->pool;
    OCTO_TRY(octo_pool_reserve_nodes(pool, heap, octo_octree_height(octree) + 2));
    uint32_t number = pool->leaves[item] != OCTO_NO_LANE ? take_out_leaf(octree, item) : octree->root;
    const octo_entry leaf = {*box, OCTO_LEAF_BIT | item};
    if (octree->item_count++ == 0) {
        make_root(octree, &leaf);
        return OCTO_OK;
    }
    /* Most moves are short, so the search starts from where the item was. */
    const octo_keyed_entry added = {leaf, octo_key_of(&octree->grid, box)};
    while (number != octree->root &&
           octo_key_difference(&pool->cells[number].cell, &added.cell) > pool->cells[number].cell.rank) {
        number = octo_parent_of(pool, number);
    }
    for (uint32_t child = number; child != OCTO_NO_NODE; child = choose_child(octree, number, &added)) {
        number = child;
        octo_cell cell = pool->cells[number].cell;
        octo_expand_cell(&cell, &added.cell);
        if (cell.rank != pool->cells[number].cell.rank) {
            pool->cells[number] = octo_loosen_cell(&octree->grid, &cell);
        }
    }
    return octo_octree_repair(octree, heap, item, add_entry(octree, number, added));
}
