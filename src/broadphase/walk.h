/* Walks a tree along a ray and yields its leaves, nearest child first, testing a node's eight boxes at once. */
#ifndef OCTO_BROADPHASE_WALK_H
#define OCTO_BROADPHASE_WALK_H

#include "base/lanes.h"
#include "broadphase/probe.h"
#include "broadphase/tree.h"

#include <string.h>

/* A child that the ray enters: the bits of the distance, which sort as the distance does, above the child itself. */
typedef uint64_t octo_entered;

/* The part of a walk that lives in memory. Apart from it, a walk can live in registers. */
typedef struct octo_walk_stack {
    struct octo_walk_array {
        const char *first;
        size_t item_size, line_step;
    } arrays[2]; /* the nodes, and what the leaves name, so that each is on its way from memory before it is needed */
    octo_entered waiting[OCTO_MAX_TREE_HEIGHT * OCTO_NODE_WIDTH];
} octo_walk_stack;

typedef struct octo_walk {
    octo_lanes entry_origin[3], entry_rate[3], exit_origin[3], exit_rate[3], min_distance;
    size_t entry_side[3]; /* in bytes from the start of a node */
    const octo_node *nodes;
    octo_walk_stack *stack;
    octo_entered *top;
    uint64_t nodes_visited;
} octo_walk;

OCTO_ALWAYS_INLINE void walk_take_axis(octo_walk *walk, const octo_probe *probe, size_t axis)
{
    walk->entry_origin[axis] = lanes_splat(probe->entry_origin[axis]);
    walk->entry_rate[axis] = lanes_splat(probe->entry_rate[axis]);
    walk->exit_origin[axis] = lanes_splat(probe->exit_origin[axis]);
    walk->exit_rate[axis] = lanes_splat(probe->exit_rate[axis]);
    walk->entry_side[axis] = (2 * axis + probe->entry_side[axis]) * sizeof(float[OCTO_NODE_WIDTH]);
}

/* The tree has at least one node. */
OCTO_ALWAYS_INLINE void octo_walk_begin(octo_walk *walk, const octo_tree *tree, const octo_probe *probe,
                                        const void *leaves, size_t leaf_size, octo_walk_stack *stack)
{
    walk_take_axis(walk, probe, 0);
    walk_take_axis(walk, probe, 1);
    walk_take_axis(walk, probe, 2);
    walk->min_distance = lanes_splat(probe->min_distance);
    walk->nodes = tree->nodes;
    walk->nodes_visited = 0;
    walk->stack = stack;
    walk->top = stack->waiting + 1;
    stack->waiting[0] = 0;
    stack->arrays[0] = (struct octo_walk_array){(const char *)tree->nodes, sizeof(octo_node), OCTO_CACHE_LINE};
    stack->arrays[1] = (struct octo_walk_array){leaves, leaf_size, leaf_size > OCTO_CACHE_LINE ? OCTO_CACHE_LINE : 0};
}

/* A ray that lies in a box's face gives 0 * infinity. The lanes pass over that NaN, and so count the face as inside. */
OCTO_ALWAYS_INLINE void walk_slab(const octo_walk *walk, const octo_node *node, int axis, octo_lanes *entry,
                                  octo_lanes *leaving)
{
    const char *bounds = (const char *)node->bounds;
    const octo_lanes near_side = lanes_load((const float *)(bounds + walk->entry_side[axis]));
    const octo_lanes far_side =
        lanes_load((const float *)(bounds + (walk->entry_side[axis] ^ sizeof(float[OCTO_NODE_WIDTH]))));
    *entry = lanes_max(lanes_mul(lanes_sub(near_side, walk->entry_origin[axis]), walk->entry_rate[axis]), *entry);
    *leaving = lanes_min(lanes_mul(lanes_sub(far_side, walk->exit_origin[axis]), walk->exit_rate[axis]), *leaving);
}

OCTO_ALWAYS_INLINE octo_entered walk_entered(const float *distance, uint32_t child)
{
    uint32_t bits = 0;
    memcpy(&bits, distance, sizeof bits);
    return (octo_entered)bits << 32 | child;
}

/* Tables, not branches, tell a leaf from a node here, since which it is cannot be predicted. */
OCTO_ALWAYS_INLINE uint32_t walk_fetch_child(const octo_walk *walk, const octo_node *node, unsigned lane)
{
    const uint32_t child = node->children[lane];
    const struct octo_walk_array *array = &walk->stack->arrays[octo_is_leaf(child)];
    const char *bytes = array->first + octo_leaf_item(child) * array->item_size;
    OCTO_PREFETCH(bytes);
    OCTO_PREFETCH(bytes + array->line_step);
    OCTO_PREFETCH(bytes + 2 * array->line_step);
    OCTO_PREFETCH(bytes + 3 * array->line_step);
    return child;
}

/* Stacks the children that the ray enters, nearest on top, but returns the nearest of all. False if there are none. */
OCTO_ALWAYS_INLINE bool walk_open(octo_walk *walk, const octo_node *node, octo_lanes limit, uint32_t *nearest_child)
{
    octo_lanes entry = walk->min_distance;
    walk_slab(walk, node, 0, &entry, &limit);
    walk_slab(walk, node, 1, &entry, &limit);
    walk_slab(walk, node, 2, &entry, &limit);
    walk->nodes_visited++;
    unsigned lanes = lanes_at_most(entry, limit);
    if (lanes == 0) {
        return false;
    }
    const unsigned first = octo_lowest_bit(lanes);
    *nearest_child = walk_fetch_child(walk, node, first);
    lanes &= lanes - 1;
    if (lanes == 0) {
        return true;
    }

    float distances[OCTO_NODE_WIDTH];
    lanes_store(distances, entry);
    octo_entered nearest = walk_entered(&distances[first], *nearest_child);
    const octo_entered *floor = walk->top;
    do {
        const unsigned lane = octo_lowest_bit(lanes);
        const octo_entered next = walk_entered(&distances[lane], walk_fetch_child(walk, node, lane));
        const octo_entered farther = next > nearest ? next : nearest;
        nearest = next > nearest ? nearest : next;
        octo_entered *position = walk->top++;
        for (; position > floor && position[-1] < farther; position--) {
            position[0] = position[-1];
        }
        *position = farther;
        lanes &= lanes - 1;
    } while (lanes != 0);
    *nearest_child = (uint32_t)nearest;
    return true;
}

/* Gives the next leaf whose box the ray enters within `limit`. A negative limit ends the walk. */
OCTO_ALWAYS_INLINE bool octo_walk_next(octo_walk *walk, float limit, uint32_t *item)
{
    int32_t limit_bits = 0;
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    const octo_lanes limits = lanes_splat(limit);
    while (walk->top != walk->stack->waiting) {
        const octo_entered next = *--walk->top;
        if ((int32_t)(next >> 32) > limit_bits) {
            continue;
        }
        uint32_t child = (uint32_t)next;
        do {
            if (octo_is_leaf(child)) {
                *item = octo_leaf_item(child);
                return true;
            }
        } while (walk_open(walk, &walk->nodes[child], limits, &child));
    }
    return false;
}

#endif
