/*
 * Walks a tree along a ray and yields its leaves, nearest child first, testing a node's eight boxes at once.
 *
 * Each child that the ray enters gets a key: the bits of the entry distance, which sort as the distance does, with
 * the lane in the lowest three. The walk always takes the smallest key, so no branch depends on how many were hit.
 */
#ifndef OCTO_BROADPHASE_WALK_H
#define OCTO_BROADPHASE_WALK_H

#include "base/lanes.h"
#include "broadphase/probe.h"
#include "broadphase/tree.h"

#include <string.h>

/* Children of a node that are still to be visited. The others have keys of all ones. */
typedef struct octo_walk_step {
    octo_keys keys;
    const octo_node *node;
} octo_walk_step;

typedef struct octo_walk {
    octo_lanes entry_origin[3], entry_rate[3], exit_origin[3], exit_rate[3], min_distance;
    size_t entry_side[3];
    const octo_node *nodes;
    octo_walk_step *first_step;
    octo_walk_step *next_step;
    uint64_t nodes_visited;
} octo_walk;

OCTO_ALWAYS_INLINE octo_lanes walk_entry(const octo_walk *walk, const octo_node *node, int axis)
{
    const octo_lanes side = lanes_load(node->bounds[axis][walk->entry_side[axis]]);
    return lanes_mul(lanes_sub(side, walk->entry_origin[axis]), walk->entry_rate[axis]);
}

OCTO_ALWAYS_INLINE octo_lanes walk_exit(const octo_walk *walk, const octo_node *node, int axis)
{
    const octo_lanes side = lanes_load(node->bounds[axis][walk->entry_side[axis] ^ 1]);
    return lanes_mul(lanes_sub(side, walk->exit_origin[axis]), walk->exit_rate[axis]);
}

OCTO_ALWAYS_INLINE octo_walk_step walk_into(octo_walk *walk, const octo_node *node)
{
    OCTO_PREFETCH(node->children);
    walk->nodes_visited++;
    const octo_lanes entry = lanes_max(lanes_max(walk_entry(walk, node, 0), walk_entry(walk, node, 1)),
                                       lanes_max(walk_entry(walk, node, 2), walk->min_distance));
    const octo_lanes leaving =
        lanes_min(lanes_min(walk_exit(walk, node, 0), walk_exit(walk, node, 1)), walk_exit(walk, node, 2));
    const octo_keys keys = keys_or(keys_and(lanes_bits(entry), keys_splat(0x7ffffff8u)), keys_lane_numbers());
    return (octo_walk_step){keys_or(keys, lanes_not_less(entry, leaving)), node};
}

OCTO_ALWAYS_INLINE void walk_take_axis(octo_walk *walk, const octo_probe *probe, int axis)
{
    walk->entry_origin[axis] = lanes_splat(probe->entry_origin[axis]);
    walk->entry_rate[axis] = lanes_splat(probe->entry_rate[axis]);
    walk->exit_origin[axis] = lanes_splat(probe->exit_origin[axis]);
    walk->exit_rate[axis] = lanes_splat(probe->exit_rate[axis]);
    walk->entry_side[axis] = probe->entry_side[axis];
}

/* The tree has at least one node. */
OCTO_ALWAYS_INLINE void octo_walk_begin(octo_walk *walk, const octo_tree *tree, const octo_probe *probe,
                                        octo_walk_step stack[OCTO_MAX_TREE_HEIGHT])
{
    walk_take_axis(walk, probe, 0);
    walk_take_axis(walk, probe, 1);
    walk_take_axis(walk, probe, 2);
    walk->min_distance = lanes_splat(probe->min_distance);
    walk->nodes = tree->nodes;
    walk->nodes_visited = 0;
    walk->first_step = stack;
    walk->next_step = stack + 1;
    stack[0] = walk_into(walk, tree->nodes);
}

/* Gives the next leaf whose box the ray enters within `limit`. A negative limit ends the walk. */
OCTO_ALWAYS_INLINE bool octo_walk_next(octo_walk *walk, float limit, uint32_t *item)
{
    if (limit < 0) {
        return false;
    }
    /* Infinity is left out, for that is where an empty lane is entered. */
    const float finite_limit = octo_minf(fabsf(limit), 0x1p127f);
    uint32_t last_key = 0;
    memcpy(&last_key, &finite_limit, sizeof last_key);
    last_key |= 7;

    while (walk->next_step != walk->first_step) {
        octo_walk_step step = *--walk->next_step;
        for (;;) {
            const octo_keys nearest = keys_smallest(step.keys);
            const uint32_t key = keys_first(nearest);
            if (key > last_key) {
                break;
            }
            const octo_keys others = keys_or(step.keys, keys_equal(step.keys, nearest));
            walk->next_step->keys = others;
            walk->next_step->node = step.node;
            walk->next_step += keys_top_bits(others) != 0xffu;

            const uint32_t child = step.node->children[key & 7];
            if (octo_is_leaf(child)) {
                *item = octo_leaf_item(child);
                return true;
            }
            step = walk_into(walk, &walk->nodes[child]);
        }
    }
    return false;
}

#endif
