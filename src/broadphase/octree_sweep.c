/*
 * Items arrive in their owner's order, which is random in the tree, and a leaf's box is spread over three cache lines.
 * So each item only notes its position on the pending list in a small table, and the nodes are then read in the order
 * of their addresses, which memory serves several times as fast.
 */
#include "broadphase/octree_sweep.h"

#include "broadphase/octree_node.h"

enum { MOVED_LANES = (1u << OCTO_NODE_WIDTH) - 1, MOVED_INNER_CHILD = 1u << OCTO_NODE_WIDTH };

/* How far ahead to prefetch. A node's positions must arrive before its items can be asked for. */
enum { ITEMS_AHEAD = 32, NODES_AHEAD = 12, POSITIONS_AHEAD = 48 };

/*
 * A node is worn once its box overhangs its cell by some of the cell's half size, divided by its height. Until then its
 * items stay: a batch this large will probably come again, and insertions would be most of its cost. Each sweep repairs
 * a few slightly worn nodes, and all that are badly worn.
 */
#define SLIGHT_OVERHANG 0.7f
#define BAD_OVERHANG 1.5f
enum { LEAST_REPAIRS = 64, ITEMS_A_REPAIR = 1024 };

/* Marks the number of a pending item that must be inserted. */
#define STRAY_BIT OCTO_LEAF_BIT

/* The numbers from `first` to before `end`. */
typedef struct node_range {
    uint32_t first, end;
} node_range;

static void add_to_node_range(node_range *range, uint32_t number)
{
    range->first = number < range->first ? number : range->first;
    range->end = number >= range->end ? number + 1 : range->end;
}

static node_range note_moves(const octo_octree *octree)
{
    const octo_octree_pool *pool = octree->pool;
    node_range moved = {UINT32_MAX, 0};
    for (size_t i = 0; i < octree->pending_count; i++) {
        const octo_lane_ref ahead = i + ITEMS_AHEAD < octree->pending_count
                                        ? pool->leaves[octree->pending[i + ITEMS_AHEAD].number]
                                        : OCTO_NO_LANE;
        if (ahead != OCTO_NO_LANE) {
            OCTO_PREFETCH(&pool->positions[ahead]);
        }
        const octo_lane_ref ref = pool->leaves[octree->pending[i].number];
        if (ref == OCTO_NO_LANE) {
            octree->pending[i].number |= STRAY_BIT;
        } else {
            pool->positions[ref] = (uint32_t)i;
            pool->moves[ref / OCTO_NODE_WIDTH] |= (uint16_t)(1u << octo_ref_lane(ref));
            add_to_node_range(&moved, ref / OCTO_NODE_WIDTH);
        }
    }
    return moved;
}

static octo_build_item *item_in_lane(const octo_octree *octree, uint32_t number, unsigned lane)
{
    return &octree->pending[octree->pool->positions[octo_make_lane_ref(number, lane)]];
}

OCTO_ALWAYS_INLINE void prefetch_nodes_before(const octo_octree *octree, uint32_t current)
{
    const octo_octree_pool *pool = octree->pool;
    if (current < POSITIONS_AHEAD) {
        return;
    }
    if (pool->moves[current - POSITIONS_AHEAD] != 0) {
        OCTO_PREFETCH(&pool->positions[octo_make_lane_ref(current - POSITIONS_AHEAD, 0)]);
    }
    const uint32_t number = current - NODES_AHEAD;
    const unsigned moves = pool->moves[number];
    if (moves != 0) {
        octo_prefetch_node_and_cell(pool, number);
        /* A lane that does not move fetches the first item, which costs less than a branch. */
        OCTO_UNROLLED
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            OCTO_PREFETCH(&octree->pending[pool->positions[octo_make_lane_ref(number, lane)] & -(moves >> lane & 1u)]);
        }
    }
}

static bool is_worn(const octo_loose_cell *cell, const octo_box *box, float overhang)
{
    bool worn = false;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const float reach = octo_maxf(box->max[axis] - cell->centre[axis], cell->centre[axis] - box->min[axis]);
        worn |= reach > (1 + overhang) * cell->half_size[axis];
    }
    return worn;
}

/* Returns how many it marks. */
static size_t mark_strays(const octo_octree *octree, uint32_t number, unsigned lanes)
{
    size_t count = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        octo_build_item *item = item_in_lane(octree, number, octo_lowest_bit(lanes));
        const octo_box box = octo_item_box(item);
        if (!octo_fits_loosely(&octree->pool->cells[number], &box)) {
            item->number |= STRAY_BIT;
            count++;
        }
    }
    return count;
}

/* Moves a node's leaves, marks those that cannot stay, and returns its box. */
static octo_box sweep_node(const octo_octree *octree, uint32_t number, unsigned lanes, size_t *repairs)
{
    octo_node *node = &octree->pool->nodes[number];
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
        const unsigned lane = octo_lowest_bit(rest);
        octo_build_item *item = item_in_lane(octree, number, lane);
        const octo_box box = octo_item_box(item);
        if (octo_has_jumped(node, lane, &box)) {
            item->number |= STRAY_BIT;
        }
        octo_set_lane_box(node, lane, &box);
    }
    const octo_box box = octo_node_box(node);
    const float overhang =
        *repairs < LEAST_REPAIRS + octree->item_count / ITEMS_A_REPAIR ? SLIGHT_OVERHANG : BAD_OVERHANG;
    if (lanes != 0 && is_worn(&octree->pool->cells[number], &box, overhang / (float)node->height)) {
        *repairs += mark_strays(octree, number, lanes);
    }
    return box;
}

/* It goes backwards, as a build puts children after their parents. Returns the parents that it had already passed. */
static node_range sweep_nodes(const octo_octree *octree, node_range range, size_t *repairs)
{
    const octo_octree_pool *pool = octree->pool;
    node_range passed = {UINT32_MAX, 0};
    for (uint32_t number = range.end; number-- > range.first;) {
        prefetch_nodes_before(octree, number);
        if (pool->moves[number] == 0) {
            continue;
        }
        const octo_box box = sweep_node(octree, number, pool->moves[number] & MOVED_LANES, repairs);
        pool->moves[number] = 0;
        const uint32_t parent = octo_parent_of(pool, number);
        if (parent != OCTO_NO_NODE) {
            octo_set_lane_box(&pool->nodes[parent], octo_ref_lane(pool->nodes[number].parent), &box);
            pool->moves[parent] |= MOVED_INNER_CHILD;
            add_to_node_range(parent > number ? &passed : &range, parent);
        }
    }
    return passed;
}

/* Swapping keeps every item on the list, which a rebuild needs. */
static size_t bring_strays_forward(const octo_octree *octree)
{
    size_t count = 0;
    for (size_t i = 0; i < octree->pending_count; i++) {
        if (octree->pending[i].number & STRAY_BIT) {
            octo_build_item stray = octree->pending[i];
            stray.number &= ~STRAY_BIT;
            octree->pending[i] = octree->pending[count];
            octree->pending[count++] = stray;
        }
    }
    return count;
}

size_t octo_octree_sweep(octo_octree *octree)
{
    size_t repairs = 0;
    for (node_range range = note_moves(octree); range.end > 0;) {
        range = sweep_nodes(octree, range, &repairs);
    }
    return bring_strays_forward(octree);
}
