#include "broadphase/graft.h"

/* As a share of a node's longest side. */
#define LEEWAY 0.2f

enum { OVERFULL = OCTO_NODE_WIDTH + 1, SMALLEST_HALF = 3 };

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

static void grant_leeway(octo_node *node)
{
    node->leeway = octo_node_box(node);
    octo_box_pad(&node->leeway, LEEWAY * octo_box_longest_side(&node->leeway));
}

void octo_settle_node(octo_octree *octree, uint32_t number)
{
    octo_node *node = &octree->tree.nodes[number];
    for (unsigned lane = 0; lane < node->count; lane++) {
        tell_child(octree, node->children[lane], octo_place_at(number, lane));
    }
    grant_leeway(node);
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
    grant_leeway(node);
    return (branch){octo_node_box(node), number};
}

static void sort_along(branch branches[OVERFULL], int axis)
{
    for (unsigned i = 1; i < OVERFULL; i++) {
        const branch next = branches[i];
        const float centre = next.box.min[axis] + next.box.max[axis];
        unsigned position = i;
        for (; position > 0 && branches[position - 1].box.min[axis] + branches[position - 1].box.max[axis] > centre;
             position--) {
            branches[position] = branches[position - 1];
        }
        branches[position] = next;
    }
}

/* Orders the branches so that the best two nodes are a prefix and the rest. Returns the length of the prefix. */
static unsigned choose_halves(branch branches[OVERFULL])
{
    float least_cost = INFINITY;
    int best_axis = 0;
    unsigned best_count = OVERFULL / 2;
    for (int axis = 0; axis < 3; axis++) {
        sort_along(branches, axis);
        float area_from[OVERFULL];
        octo_box box = octo_empty_box();
        for (unsigned i = OVERFULL; i-- > 0;) {
            octo_box_add_box(&box, &branches[i].box);
            area_from[i] = octo_box_area(&box);
        }
        box = octo_empty_box();
        for (unsigned count = 1; count <= OVERFULL - SMALLEST_HALF; count++) {
            octo_box_add_box(&box, &branches[count - 1].box);
            const float cost = octo_box_area(&box) + area_from[count];
            if (count >= SMALLEST_HALF && cost < least_cost) {
                least_cost = cost;
                best_axis = axis;
                best_count = count;
            }
        }
    }
    sort_along(branches, best_axis);
    return best_count;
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
        const unsigned first = choose_halves(branches);
        const octo_place parent = node->parent;
        const branch halves[2] = {
            fill_node(octree, number == 0 ? take_node(octree) : number, parent, branches, first),
            fill_node(octree, take_node(octree), parent, branches + first, OVERFULL - first),
        };
        if (number == 0) {
            (void)fill_node(octree, 0, OCTO_NOWHERE, halves, 2);
            octree->tree.height++;
            return;
        }
        set_branch(octree, parent, &halves[0]);
        newcomer = halves[1];
        number = parent / OCTO_NODE_WIDTH;
        node = &octree->tree.nodes[number];
    }
    set_branch(octree, octo_place_at(number, node->count++), &newcomer);
    grant_leeway(node);
    octo_refit_ancestors(&octree->tree, node);
}

/* The inner child that the box would enlarge least, or 0 if the box had better join this node. */
static uint32_t choose_child(const octo_node *node, const octo_box *box)
{
    float areas[OCTO_NODE_WIDTH];
    float joined_areas[OCTO_NODE_WIDTH];
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        octo_box lane_box = octo_lane_box(node, lane);
        areas[lane] = octo_box_area(&lane_box);
        octo_box_add_box(&lane_box, box);
        joined_areas[lane] = octo_box_area(&lane_box);
    }
    uint32_t chosen = 0;
    float least_cost = INFINITY;
    for (unsigned lane = 0; lane < node->count; lane++) {
        /* The area counts a little too, so that of two children that both contain the box, the smaller wins. */
        const float cost = joined_areas[lane] - areas[lane] * (1 - 1.0f / 64);
        if (!octo_is_leaf(node->children[lane]) && cost < least_cost && octo_box_area(box) <= areas[lane]) {
            chosen = node->children[lane];
            least_cost = cost;
        }
    }
    return chosen;
}

void octo_graft(octo_octree *octree, uint32_t item, const octo_box *box)
{
    octo_tree *tree = &octree->tree;
    if (tree->node_count == 0) {
        octo_node_clear(&tree->nodes[tree->node_count++], OCTO_NOWHERE);
        tree->height = 1;
    }
    uint32_t number = 0;
    for (uint32_t child = choose_child(tree->nodes, box); child != 0; child = choose_child(&tree->nodes[child], box)) {
        number = child;
    }
    add_branch(octree, number, (branch){*box, OCTO_LEAF_BIT | item});
    octree->item_count++;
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
    if (node->count >= SMALLEST_HALF || parent->count - 1 + node->count > OCTO_NODE_WIDTH) {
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
