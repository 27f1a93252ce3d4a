#include "broadphase/octree_edit.h"

enum {
    OVERFULL = OCTO_NODE_WIDTH + 1,
    MIN_CHILDREN = 5 /* A node with fewer is merged into its parent, if there is room. */
};

/* One lane of a node: a child and its box. */
typedef struct entry {
    octo_box box;
    uint32_t child;
} entry;

static entry entry_at(const octo_node *node, unsigned lane)
{
    return (entry){octo_lane_box(node, lane), node->children[lane]};
}

static void set_parent_ref(octo_octree *octree, uint32_t child, octo_lane_ref ref)
{
    if (octo_is_leaf(child)) {
        octree->leaves->refs[octo_leaf_item(child)] = ref;
    } else {
        octree->bvh.nodes[child].parent = ref;
    }
}

static void set_entry(octo_octree *octree, octo_lane_ref ref, const entry *new_entry)
{
    octo_node *node = octo_ref_node(&octree->bvh, ref);
    octo_set_lane_box(node, octo_ref_lane(ref), &new_entry->box);
    node->children[octo_ref_lane(ref)] = new_entry->child;
    set_parent_ref(octree, new_entry->child, ref);
}

typedef struct cell {
    octo_morton_code code, free_bits;
} cell;

static cell cell_of(const octo_octree *octree, const entry *member)
{
    if (octo_is_leaf(member->child)) {
        return (cell){octo_morton_encode(&octree->grid, &member->box), 0};
    }
    return (cell){octree->bvh.nodes[member->child].code, octree->bvh.nodes[member->child].free_bits};
}

static void expand_cell(octo_node *node, cell other)
{
    node->free_bits = octo_free_bits(node->free_bits | other.free_bits | (node->code ^ other.code));
}

void octo_octree_link_children(octo_octree *octree, uint32_t number)
{
    octo_node *node = &octree->bvh.nodes[number];
    octo_morton_code differing = 0;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const entry member = entry_at(node, lane);
        const cell inner = cell_of(octree, &member);
        set_parent_ref(octree, member.child, octo_make_lane_ref(number, lane));
        node->code = lane == 0 ? inner.code : node->code;
        differing |= inner.free_bits | (inner.code ^ node->code);
    }
    node->free_bits = octo_free_bits(differing);
}

void octo_refit_ancestors(const octo_bvh *bvh, const octo_node *node)
{
    while (node->parent != OCTO_NO_LANE) {
        octo_node *parent = octo_ref_node(bvh, node->parent);
        const octo_box now = octo_node_box(node);
        const octo_box before = octo_lane_box(parent, octo_ref_lane(node->parent));
        if (octo_box_contains(&now, &before) && octo_box_contains(&before, &now)) {
            return;
        }
        octo_set_lane_box(parent, octo_ref_lane(node->parent), &now);
        node = parent;
    }
}

octo_status octo_octree_reserve_insert(octo_octree *octree, octo_heap *heap)
{
    octo_bvh *bvh = &octree->bvh;
    const size_t needed = bvh->node_count - octree->spare_node_count + bvh->height + 2;
    return octo_reserve(heap, &bvh->nodes, &bvh->node_capacity, needed, sizeof(octo_node));
}

static uint32_t allocate_node(octo_octree *octree)
{
    const uint32_t reused = octree->first_free_node;
    if (reused == 0) {
        return (uint32_t)octree->bvh.node_count++;
    }
    octree->first_free_node = octree->bvh.nodes[reused].parent;
    octree->spare_node_count--;
    return reused;
}

static void free_node(octo_octree *octree, uint32_t number)
{
    octree->bvh.nodes[number].count = 0;
    octree->bvh.nodes[number].parent = octree->first_free_node;
    octree->first_free_node = number;
    octree->spare_node_count++;
}

/* Fills a node with exactly these entries, and returns the entry for that node. */
static entry fill_node(octo_octree *octree, uint32_t number, octo_lane_ref parent, const entry *entries, unsigned count)
{
    octo_node *node = &octree->bvh.nodes[number];
    octo_node_clear(node, parent);
    for (; node->count < count; node->count++) {
        set_entry(octree, octo_make_lane_ref(number, node->count), &entries[node->count]);
    }
    octo_octree_link_children(octree, number);
    return (entry){octo_node_box(node), number};
}

/* Partitions the entries at the highest bit in which their codes differ, and returns the size of the left side. */
static unsigned partition_by_code(const octo_octree *octree, entry entries[OVERFULL])
{
    octo_morton_code codes[OVERFULL];
    octo_morton_code differing = 0;
    for (unsigned i = 0; i < OVERFULL; i++) {
        codes[i] = cell_of(octree, &entries[i]).code;
        differing |= codes[i] ^ codes[0];
    }
    const octo_morton_code split_bit = octo_split_bit(differing);
    unsigned left = 0;
    for (unsigned i = 0; i < OVERFULL; i++) {
        if ((codes[i] & split_bit) == 0) {
            const entry other = entries[left];
            entries[left++] = entries[i];
            entries[i] = other;
        }
    }
    return split_bit == 0 ? OVERFULL / 2 : left;
}

/* A single entry needs no node around it. */
static entry make_subtree(octo_octree *octree, const entry *entries, unsigned count)
{
    return count == 1 ? entries[0] : fill_node(octree, allocate_node(octree), OCTO_NO_LANE, entries, count);
}

/* Adds an entry to a node. A full node is split in two, and the split propagates upwards as in a B-tree. */
static void add_entry(octo_octree *octree, uint32_t number, entry added)
{
    octo_node *node = &octree->bvh.nodes[number];
    while (node->count == OCTO_NODE_WIDTH) {
        entry entries[OVERFULL] = {[OCTO_NODE_WIDTH] = added};
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            entries[lane] = entry_at(node, lane);
        }
        const octo_lane_ref ref = node->parent;
        if (number != 0) {
            free_node(octree, number);
        }
        const unsigned left = partition_by_code(octree, entries);
        const entry halves[2] = {make_subtree(octree, entries, left),
                                 make_subtree(octree, entries + left, OVERFULL - left)};
        if (number == 0) {
            (void)fill_node(octree, 0, OCTO_NO_LANE, halves, 2);
            octree->bvh.height++;
            return;
        }
        set_entry(octree, ref, &halves[0]);
        added = halves[1];
        number = ref / OCTO_NODE_WIDTH;
        node = &octree->bvh.nodes[number];
    }
    set_entry(octree, octo_make_lane_ref(number, node->count++), &added);
    octo_refit_ancestors(&octree->bvh, node);
}

/* Several inner children may have cells that contain the code. This returns the one nearest to the box. */
static uint32_t nearest_containing_child(const octo_bvh *bvh, const octo_node *node, octo_morton_code code,
                                         const octo_box *box)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const entry member = entry_at(node, lane);
        const double distance = octo_max_abs(octo_sub(octo_box_centre(&member.box), octo_box_centre(box)));
        if (!octo_is_leaf(member.child) &&
            (bvh->nodes[member.child].code ^ code) <= bvh->nodes[member.child].free_bits && distance < least) {
            nearest = member.child;
            least = distance;
        }
    }
    return nearest;
}

/*
 * Returns the inner child whose cell contains the code, or can expand to it without overlapping a sibling. Returns 0 if
 * there is none.
 */
static uint32_t choose_child(const octo_octree *octree, const octo_node *node, octo_morton_code code,
                             const octo_box *box)
{
    const octo_bvh *bvh = &octree->bvh;
    uint32_t closest = 0;
    octo_morton_code least = UINT64_MAX;
    for (const uint32_t *child = node->children; child < node->children + node->count; child++) {
        const octo_morton_code differing = octo_is_leaf(*child) ? UINT64_MAX : bvh->nodes[*child].code ^ code;
        closest = differing < least ? *child : closest;
        least = differing < least ? differing : least;
    }
    if (closest == 0 || least == 0) {
        return closest == 0 ? 0 : nearest_containing_child(bvh, node, code, box);
    }
    const octo_morton_code expanded = octo_free_bits(least);
    for (unsigned lane = 0; lane < node->count && least > bvh->nodes[closest].free_bits; lane++) {
        const entry member = entry_at(node, lane);
        if (member.child != closest && (cell_of(octree, &member).code ^ code) <= expanded) {
            return 0;
        }
    }
    return closest;
}

void octo_octree_insert_leaf(octo_octree *octree, uint32_t item, const octo_box *box)
{
    octo_bvh *bvh = &octree->bvh;
    const entry added = {*box, OCTO_LEAF_BIT | item};
    if (octree->item_count++ == 0) {
        octo_grid_stats stats = octo_empty_grid_stats();
        octo_grid_stats_add(&stats, box);
        octree->grid = octo_fit_morton_grid(&stats);
        (void)fill_node(octree, allocate_node(octree), OCTO_NO_LANE, &added, 1);
        bvh->height = 1;
        return;
    }
    octree->outside_grid_count += !octo_morton_grid_covers(&octree->grid, box);
    const cell leaf_cell = cell_of(octree, &added);
    uint32_t number = 0;
    for (;;) {
        expand_cell(&bvh->nodes[number], leaf_cell);
        const uint32_t child = choose_child(octree, &bvh->nodes[number], leaf_cell.code, box);
        if (child == 0) {
            break;
        }
        number = child;
    }
    add_entry(octree, number, added);
}

/* Removes an entry by moving its node's last lane into the gap. */
static void remove_entry(octo_octree *octree, octo_lane_ref ref)
{
    octo_node *node = octo_ref_node(&octree->bvh, ref);
    const unsigned last = --node->count;
    if (octo_ref_lane(ref) != last) {
        const entry moved = entry_at(node, last);
        set_entry(octree, ref, &moved);
    }
    const octo_box empty = octo_empty_box();
    octo_set_lane_box(node, last, &empty);
}

/* Moves a node's children into its parent, if they fit. Returns the node that holds them afterwards. */
static const octo_node *merge_into_parent(octo_octree *octree, uint32_t number)
{
    const octo_node *node = &octree->bvh.nodes[number];
    if (number == 0) {
        return node;
    }
    const uint32_t parent_number = node->parent / OCTO_NODE_WIDTH;
    octo_node *parent = &octree->bvh.nodes[parent_number];
    if (node->count >= MIN_CHILDREN || parent->count - 1 + node->count > OCTO_NODE_WIDTH) {
        return node;
    }
    remove_entry(octree, node->parent);
    for (unsigned lane = 0; lane < node->count; lane++) {
        const entry moved = entry_at(node, lane);
        set_entry(octree, octo_make_lane_ref(parent_number, parent->count++), &moved);
    }
    free_node(octree, number);
    return parent;
}

void octo_octree_remove_leaf(octo_octree *octree, uint32_t item)
{
    const octo_lane_ref ref = octree->leaves->refs[item];
    octree->leaves->refs[item] = OCTO_NO_LANE;
    remove_entry(octree, ref);
    octo_refit_ancestors(&octree->bvh, merge_into_parent(octree, ref / OCTO_NODE_WIDTH));
    if (--octree->item_count == 0) {
        octree->bvh.node_count = 0;
        octree->bvh.height = 0;
        octree->first_free_node = 0;
        octree->spare_node_count = 0;
    }
}
