#include "broadphase/octree_edit.h"

enum {
    OVERFULL = OCTO_NODE_WIDTH + 1,
    FEWEST_CHILDREN = 5 /* a node with fewer joins its parent, if there is room */
};

/* A child on its way into a node. */
typedef struct branch {
    octo_box box;
    uint32_t child;
} branch;

static branch branch_at(const octo_node *node, unsigned lane)
{
    return (branch){octo_lane_box(node, lane), node->children[lane]};
}

static void tell_child(octo_octree *octree, uint32_t child, octo_lane_ref place)
{
    if (octo_is_leaf(child)) {
        octree->places[octo_leaf_item(child)] = place;
    } else {
        octree->bvh.nodes[child].parent = place;
    }
}

static void set_branch(octo_octree *octree, octo_lane_ref place, const branch *new_branch)
{
    octo_node *node = octo_ref_node(&octree->bvh, place);
    octo_set_lane_box(node, octo_ref_lane(place), &new_branch->box);
    node->children[octo_ref_lane(place)] = new_branch->child;
    tell_child(octree, new_branch->child, place);
}

typedef struct cell {
    octo_morton_code code, free_bits;
} cell;

static cell cell_of(const octo_octree *octree, const branch *member)
{
    if (octo_is_leaf(member->child)) {
        return (cell){octo_morton_encode(&octree->grid, &member->box), 0};
    }
    return (cell){octree->bvh.nodes[member->child].code, octree->bvh.nodes[member->child].free_bits};
}

static void widen_cell(octo_node *node, cell other)
{
    node->free_bits = octo_free_bits(node->free_bits | other.free_bits | (node->code ^ other.code));
}

void octo_octree_link_children(octo_octree *octree, uint32_t number)
{
    octo_node *node = &octree->bvh.nodes[number];
    octo_morton_code differing = 0;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch member = branch_at(node, lane);
        const cell inner = cell_of(octree, &member);
        tell_child(octree, member.child, octo_make_lane_ref(number, lane));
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

static uint32_t take_node(octo_octree *octree)
{
    const uint32_t spare = octree->first_spare_node;
    if (spare == 0) {
        return (uint32_t)octree->bvh.node_count++;
    }
    octree->first_spare_node = octree->bvh.nodes[spare].parent;
    octree->spare_node_count--;
    return spare;
}

static void give_back_node(octo_octree *octree, uint32_t number)
{
    octree->bvh.nodes[number].count = 0;
    octree->bvh.nodes[number].parent = octree->first_spare_node;
    octree->first_spare_node = number;
    octree->spare_node_count++;
}

/* Makes a node hold just these branches, and returns it as a branch. */
static branch fill_node(octo_octree *octree, uint32_t number, octo_lane_ref parent, const branch *branches,
                        unsigned count)
{
    octo_node *node = &octree->bvh.nodes[number];
    octo_node_clear(node, parent);
    for (; node->count < count; node->count++) {
        set_branch(octree, octo_make_lane_ref(number, node->count), &branches[node->count]);
    }
    octo_octree_link_children(octree, number);
    return (branch){octo_node_box(node), number};
}

/* Puts the branches on one side of the largest wall between them first, and returns their number. */
static unsigned part_at_wall(const octo_octree *octree, branch branches[OVERFULL])
{
    octo_morton_code codes[OVERFULL];
    octo_morton_code differing = 0;
    for (unsigned i = 0; i < OVERFULL; i++) {
        codes[i] = cell_of(octree, &branches[i]).code;
        differing |= codes[i] ^ codes[0];
    }
    const octo_morton_code wall = octo_split_bit(differing);
    unsigned first = 0;
    for (unsigned i = 0; i < OVERFULL; i++) {
        if ((codes[i] & wall) == 0) {
            const branch other = branches[first];
            branches[first++] = branches[i];
            branches[i] = other;
        }
    }
    return wall == 0 ? OVERFULL / 2 : first;
}

/* A lone branch needs no node around it. */
static branch bundle(octo_octree *octree, const branch *branches, unsigned count)
{
    return count == 1 ? branches[0] : fill_node(octree, take_node(octree), OCTO_NO_LANE, branches, count);
}

/* Adds a branch to a node. A full node is split in two, and its parent takes the second half in the same way. */
static void add_branch(octo_octree *octree, uint32_t number, branch newcomer)
{
    octo_node *node = &octree->bvh.nodes[number];
    while (node->count == OCTO_NODE_WIDTH) {
        branch branches[OVERFULL] = {[OCTO_NODE_WIDTH] = newcomer};
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            branches[lane] = branch_at(node, lane);
        }
        const octo_lane_ref place = node->parent;
        if (number != 0) {
            give_back_node(octree, number);
        }
        const unsigned first = part_at_wall(octree, branches);
        const branch halves[2] = {bundle(octree, branches, first), bundle(octree, branches + first, OVERFULL - first)};
        if (number == 0) {
            (void)fill_node(octree, 0, OCTO_NO_LANE, halves, 2);
            octree->bvh.height++;
            return;
        }
        set_branch(octree, place, &halves[0]);
        newcomer = halves[1];
        number = place / OCTO_NODE_WIDTH;
        node = &octree->bvh.nodes[number];
    }
    set_branch(octree, octo_make_lane_ref(number, node->count++), &newcomer);
    octo_refit_ancestors(&octree->bvh, node);
}

/* Where the lattice cannot tell children apart: the nearest to the box of the inner ones that hold this code. */
static uint32_t nearest_twin(const octo_bvh *bvh, const octo_node *node, octo_morton_code code, const octo_box *box)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch member = branch_at(node, lane);
        const double distance = octo_max_abs(octo_sub(octo_box_centre(&member.box), octo_box_centre(box)));
        if (!octo_is_leaf(member.child) &&
            (bvh->nodes[member.child].code ^ code) <= bvh->nodes[member.child].free_bits && distance < least) {
            nearest = member.child;
            least = distance;
        }
    }
    return nearest;
}

/* The inner child whose cell holds the code, or can be widened to without taking in another. 0 if there is none. */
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
        return closest == 0 ? 0 : nearest_twin(bvh, node, code, box);
    }
    const octo_morton_code widened = octo_free_bits(least);
    for (unsigned lane = 0; lane < node->count && least > bvh->nodes[closest].free_bits; lane++) {
        const branch member = branch_at(node, lane);
        if (member.child != closest && (cell_of(octree, &member).code ^ code) <= widened) {
            return 0;
        }
    }
    return closest;
}

void octo_octree_insert_leaf(octo_octree *octree, uint32_t item, const octo_box *box)
{
    octo_bvh *bvh = &octree->bvh;
    const branch newcomer = {*box, OCTO_LEAF_BIT | item};
    if (octree->item_count++ == 0) {
        octo_grid_stats stats = octo_empty_grid_stats();
        octo_grid_stats_add(&stats, box);
        octree->grid = octo_fit_morton_grid(&stats);
        (void)fill_node(octree, take_node(octree), OCTO_NO_LANE, &newcomer, 1);
        bvh->height = 1;
        return;
    }
    octree->misfit_count += !octo_morton_grid_covers(&octree->grid, box);
    const cell spot = cell_of(octree, &newcomer);
    uint32_t number = 0;
    for (;;) {
        widen_cell(&bvh->nodes[number], spot);
        const uint32_t child = choose_child(octree, &bvh->nodes[number], spot.code, box);
        if (child == 0) {
            break;
        }
        number = child;
    }
    add_branch(octree, number, newcomer);
}

/* Closes the gap at a place with its node's last lane. */
static void remove_branch(octo_octree *octree, octo_lane_ref place)
{
    octo_node *node = octo_ref_node(&octree->bvh, place);
    const unsigned last = --node->count;
    if (octo_ref_lane(place) != last) {
        const branch moved = branch_at(node, last);
        set_branch(octree, place, &moved);
    }
    const octo_box empty = octo_empty_box();
    octo_set_lane_box(node, last, &empty);
}

/* Moves a node's children into its parent, if they fit. Returns the node that holds them afterwards. */
static const octo_node *dissolve(octo_octree *octree, uint32_t number)
{
    const octo_node *node = &octree->bvh.nodes[number];
    if (number == 0) {
        return node;
    }
    const uint32_t parent_number = node->parent / OCTO_NODE_WIDTH;
    octo_node *parent = &octree->bvh.nodes[parent_number];
    if (node->count >= FEWEST_CHILDREN || parent->count - 1 + node->count > OCTO_NODE_WIDTH) {
        return node;
    }
    remove_branch(octree, node->parent);
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch moved = branch_at(node, lane);
        set_branch(octree, octo_make_lane_ref(parent_number, parent->count++), &moved);
    }
    give_back_node(octree, number);
    return parent;
}

void octo_octree_remove_leaf(octo_octree *octree, uint32_t item)
{
    const octo_lane_ref place = octree->places[item];
    octree->places[item] = OCTO_NO_LANE;
    remove_branch(octree, place);
    octo_refit_ancestors(&octree->bvh, dissolve(octree, place / OCTO_NODE_WIDTH));
    if (--octree->item_count == 0) {
        octree->bvh.node_count = 0;
        octree->bvh.height = 0;
        octree->first_spare_node = 0;
        octree->spare_node_count = 0;
    }
}
