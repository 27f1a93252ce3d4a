#include "broadphase/graft.h"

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

static void tell_child(octo_octree *octree, uint32_t child, octo_place place)
{
    if (octo_is_leaf(child)) {
        octree->places[octo_leaf_item(child)] = place;
    } else {
        octree->tree.nodes[child].parent = place;
    }
}

static void set_branch(octo_octree *octree, octo_place place, const branch *new_branch)
{
    octo_node *node = octo_place_node(&octree->tree, place);
    octo_set_lane_box(node, octo_place_lane(place), &new_branch->box);
    node->children[octo_place_lane(place)] = new_branch->child;
    tell_child(octree, new_branch->child, place);
}

typedef struct cell {
    octo_code code, free_bits;
} cell;

static cell cell_of(const octo_octree *octree, const branch *member)
{
    if (octo_is_leaf(member->child)) {
        return (cell){octo_code_of(&octree->lattice, &member->box), 0};
    }
    return (cell){octree->tree.nodes[member->child].code, octree->tree.nodes[member->child].free_bits};
}

static void widen_cell(octo_node *node, cell other)
{
    node->free_bits = octo_free_bits(node->free_bits | other.free_bits | (node->code ^ other.code));
}

void octo_settle_node(octo_octree *octree, uint32_t number)
{
    octo_node *node = &octree->tree.nodes[number];
    octo_code differing = 0;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch member = branch_at(node, lane);
        const cell inner = cell_of(octree, &member);
        tell_child(octree, member.child, octo_place_at(number, lane));
        node->code = lane == 0 ? inner.code : node->code;
        differing |= inner.free_bits | (inner.code ^ node->code);
    }
    node->free_bits = octo_free_bits(differing);
}

void octo_refit_ancestors(const octo_tree *tree, const octo_node *node)
{
    while (node->parent != OCTO_NOWHERE) {
        octo_node *parent = octo_place_node(tree, node->parent);
        const octo_box now = octo_node_box(node);
        const octo_box before = octo_lane_box(parent, octo_place_lane(node->parent));
        if (octo_box_contains(&now, &before) && octo_box_contains(&before, &now)) {
            return;
        }
        octo_set_lane_box(parent, octo_place_lane(node->parent), &now);
        node = parent;
    }
}

octo_status octo_reserve_graft(octo_octree *octree, octo_heap *heap)
{
    octo_tree *tree = &octree->tree;
    const size_t needed = tree->node_count - octree->spare_node_count + tree->height + 2;
    return octo_reserve(heap, &tree->nodes, &tree->node_capacity, needed, sizeof(octo_node));
}

static uint32_t take_node(octo_octree *octree)
{
    const uint32_t spare = octree->first_spare_node;
    if (spare == 0) {
        return (uint32_t)octree->tree.node_count++;
    }
    octree->first_spare_node = octree->tree.nodes[spare].parent;
    octree->spare_node_count--;
    return spare;
}

static void give_back_node(octo_octree *octree, uint32_t number)
{
    octree->tree.nodes[number].count = 0;
    octree->tree.nodes[number].parent = octree->first_spare_node;
    octree->first_spare_node = number;
    octree->spare_node_count++;
}

/* Makes a node hold just these branches, and returns it as a branch. */
static branch fill_node(octo_octree *octree, uint32_t number, octo_place parent, const branch *branches, unsigned count)
{
    octo_node *node = &octree->tree.nodes[number];
    octo_node_clear(node, parent);
    for (; node->count < count; node->count++) {
        set_branch(octree, octo_place_at(number, node->count), &branches[node->count]);
    }
    octo_settle_node(octree, number);
    return (branch){octo_node_box(node), number};
}

/* Puts the branches on one side of the largest wall between them first, and returns their number. */
static unsigned part_at_wall(const octo_octree *octree, branch branches[OVERFULL])
{
    octo_code codes[OVERFULL];
    octo_code differing = 0;
    for (unsigned i = 0; i < OVERFULL; i++) {
        codes[i] = cell_of(octree, &branches[i]).code;
        differing |= codes[i] ^ codes[0];
    }
    const octo_code wall = octo_wall_bit(differing);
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
    return count == 1 ? branches[0] : fill_node(octree, take_node(octree), OCTO_NOWHERE, branches, count);
}

/* Adds a branch to a node. A full node is split in two, and its parent takes the second half in the same way. */
static void add_branch(octo_octree *octree, uint32_t number, branch newcomer)
{
    octo_node *node = &octree->tree.nodes[number];
    while (node->count == OCTO_NODE_WIDTH) {
        branch branches[OVERFULL] = {[OCTO_NODE_WIDTH] = newcomer};
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            branches[lane] = branch_at(node, lane);
        }
        const octo_place place = node->parent;
        if (number != 0) {
            give_back_node(octree, number);
        }
        const unsigned first = part_at_wall(octree, branches);
        const branch halves[2] = {bundle(octree, branches, first), bundle(octree, branches + first, OVERFULL - first)};
        if (number == 0) {
            (void)fill_node(octree, 0, OCTO_NOWHERE, halves, 2);
            octree->tree.height++;
            return;
        }
        set_branch(octree, place, &halves[0]);
        newcomer = halves[1];
        number = place / OCTO_NODE_WIDTH;
        node = &octree->tree.nodes[number];
    }
    set_branch(octree, octo_place_at(number, node->count++), &newcomer);
    octo_refit_ancestors(&octree->tree, node);
}

/* Where the lattice cannot tell children apart: the nearest to the box of the inner ones that hold this code. */
static uint32_t nearest_twin(const octo_tree *tree, const octo_node *node, octo_code code, const octo_box *box)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch member = branch_at(node, lane);
        const double distance = octo_largest(octo_sub(octo_box_centre(&member.box), octo_box_centre(box)));
        if (!octo_is_leaf(member.child) &&
            (tree->nodes[member.child].code ^ code) <= tree->nodes[member.child].free_bits && distance < least) {
            nearest = member.child;
            least = distance;
        }
    }
    return nearest;
}

/* The inner child whose cell holds the code, or can be widened to without taking in another. 0 if there is none. */
static uint32_t choose_child(const octo_octree *octree, const octo_node *node, octo_code code, const octo_box *box)
{
    const octo_tree *tree = &octree->tree;
    uint32_t closest = 0;
    octo_code least = UINT64_MAX;
    for (const uint32_t *child = node->children; child < node->children + node->count; child++) {
        const octo_code differing = octo_is_leaf(*child) ? UINT64_MAX : tree->nodes[*child].code ^ code;
        closest = differing < least ? *child : closest;
        least = differing < least ? differing : least;
    }
    if (closest == 0 || least == 0) {
        return closest == 0 ? 0 : nearest_twin(tree, node, code, box);
    }
    const octo_code widened = octo_free_bits(least);
    for (unsigned lane = 0; lane < node->count && least > tree->nodes[closest].free_bits; lane++) {
        const branch member = branch_at(node, lane);
        if (member.child != closest && (cell_of(octree, &member).code ^ code) <= widened) {
            return 0;
        }
    }
    return closest;
}

void octo_graft(octo_octree *octree, uint32_t item, const octo_box *box)
{
    octo_tree *tree = &octree->tree;
    const branch newcomer = {*box, OCTO_LEAF_BIT | item};
    if (octree->item_count++ == 0) {
        octo_census census = octo_no_census();
        octo_census_add(&census, box);
        octree->lattice = octo_fit_lattice(&census);
        (void)fill_node(octree, take_node(octree), OCTO_NOWHERE, &newcomer, 1);
        tree->height = 1;
        return;
    }
    octree->misfit_count += !octo_lattice_covers(&octree->lattice, box);
    const cell spot = cell_of(octree, &newcomer);
    uint32_t number = 0;
    for (;;) {
        widen_cell(&tree->nodes[number], spot);
        const uint32_t child = choose_child(octree, &tree->nodes[number], spot.code, box);
        if (child == 0) {
            break;
        }
        number = child;
    }
    add_branch(octree, number, newcomer);
}

/* Closes the gap at a place with its node's last lane. */
static void remove_branch(octo_octree *octree, octo_place place)
{
    octo_node *node = octo_place_node(&octree->tree, place);
    const unsigned last = --node->count;
    if (octo_place_lane(place) != last) {
        const branch moved = branch_at(node, last);
        set_branch(octree, place, &moved);
    }
    const octo_box empty = octo_empty_box();
    octo_set_lane_box(node, last, &empty);
}

/* Moves a node's children into its parent, if they fit. Returns the node that holds them afterwards. */
static const octo_node *dissolve(octo_octree *octree, uint32_t number)
{
    const octo_node *node = &octree->tree.nodes[number];
    if (number == 0) {
        return node;
    }
    const uint32_t parent_number = node->parent / OCTO_NODE_WIDTH;
    octo_node *parent = &octree->tree.nodes[parent_number];
    if (node->count >= FEWEST_CHILDREN || parent->count - 1 + node->count > OCTO_NODE_WIDTH) {
        return node;
    }
    remove_branch(octree, node->parent);
    for (unsigned lane = 0; lane < node->count; lane++) {
        const branch moved = branch_at(node, lane);
        set_branch(octree, octo_place_at(parent_number, parent->count++), &moved);
    }
    give_back_node(octree, number);
    return parent;
}

void octo_prune(octo_octree *octree, uint32_t item)
{
    const octo_place place = octree->places[item];
    octree->places[item] = OCTO_NOWHERE;
    remove_branch(octree, place);
    octo_refit_ancestors(&octree->tree, dissolve(octree, place / OCTO_NODE_WIDTH));
    if (--octree->item_count == 0) {
        octree->tree.node_count = 0;
        octree->tree.height = 0;
        octree->first_spare_node = 0;
        octree->spare_node_count = 0;
    }
}
