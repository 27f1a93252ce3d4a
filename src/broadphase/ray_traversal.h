/* Ray traversal of a BVH. It tests a node's eight boxes at once, and yields the leaves nearest child first. */
#ifndef OCTO_BROADPHASE_RAY_TRAVERSAL_H
#define OCTO_BROADPHASE_RAY_TRAVERSAL_H

#include "base/lanes.h"
#include "broadphase/node_getter.h"
#include "broadphase/octree.h"
#include "broadphase/slab_ray.h"

#include <string.h>

/* The high half holds the bits of the entry distance, and the low half the child, so entries sort by distance. */
typedef uint64_t octo_stack_entry;

/* The traversal state that must be in memory. Keeping it apart lets octo_ray_traversal stay in registers. */
typedef struct octo_traversal_stack {
    struct octo_prefetch_array {
        const char *first;
        size_t item_size, line_step;
    } arrays[2]; /* Where to prefetch a child from: [0] for nodes, and [1] for the data of leaves. */
    octo_stack_entry entries[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
} octo_traversal_stack;

typedef struct octo_ray_traversal {
    octo_lanes entry_origin[3], entry_inverse[3], exit_origin[3], exit_inverse[3], min_distance;
    size_t entry_side[3]; /* The offset in bytes from the start of a node. */
    const void *nodes;
    octo_traversal_stack *stack;
    octo_stack_entry *top;
    octo_item_filter filter;
    uint64_t nodes_visited;
} octo_ray_traversal;

OCTO_ALWAYS_INLINE void traversal_load_axis(octo_ray_traversal *traversal, const octo_slab_ray *slab_ray, size_t axis)
{
    traversal->entry_origin[axis] = lanes_splat(slab_ray->entry_origin[axis]);
    traversal->entry_inverse[axis] = lanes_splat(slab_ray->entry_inverse[axis]);
    traversal->exit_origin[axis] = lanes_splat(slab_ray->exit_origin[axis]);
    traversal->exit_inverse[axis] = lanes_splat(slab_ray->exit_inverse[axis]);
    traversal->entry_side[axis] = (2 * axis + slab_ray->entry_side[axis]) * sizeof(float[OCTO_NODE_WIDTH]);
}

/* The tree has at least one node, in any format. The sizes are those of a node and a leaf, for prefetching. */
OCTO_ALWAYS_INLINE void octo_ray_traversal_begin_with(octo_ray_traversal *traversal, const void *nodes,
                                                      size_t node_size, const octo_slab_ray *slab_ray,
                                                      const void *leaves, size_t leaf_size, octo_traversal_stack *stack)
{
    traversal_load_axis(traversal, slab_ray, 0);
    traversal_load_axis(traversal, slab_ray, 1);
    traversal_load_axis(traversal, slab_ray, 2);
    traversal->min_distance = lanes_splat(slab_ray->min_distance);
    traversal->nodes = nodes;
    traversal->filter = (octo_item_filter){0};
    traversal->nodes_visited = 0;
    traversal->stack = stack;
    traversal->top = stack->entries + 1;
    stack->entries[0] = 0;
    stack->arrays[0] = (struct octo_prefetch_array){nodes, node_size, node_size / 4};
    stack->arrays[1] =
        (struct octo_prefetch_array){leaves, leaf_size, leaf_size > OCTO_CACHE_LINE ? OCTO_CACHE_LINE : 0};
}

OCTO_ALWAYS_INLINE void octo_ray_traversal_begin(octo_ray_traversal *traversal, const octo_bvh *bvh,
                                                 const octo_slab_ray *slab_ray, const void *leaves, size_t leaf_size,
                                                 octo_traversal_stack *stack)
{
    octo_ray_traversal_begin_with(traversal, bvh->nodes, sizeof(octo_node), slab_ray, leaves, leaf_size, stack);
}

/* The same for the items of an octree whose masks share a bit with `wanted`. */
OCTO_ALWAYS_INLINE void octo_ray_traversal_begin_octree(octo_ray_traversal *traversal, const octo_octree *octree,
                                                        octo_filter_mask wanted, const octo_slab_ray *slab_ray,
                                                        const void *leaves, size_t leaf_size,
                                                        octo_traversal_stack *stack)
{
    octo_ray_traversal_begin_with(traversal, octree->pool->nodes, sizeof(octo_node), slab_ray, leaves, leaf_size,
                                  stack);
    traversal->filter = octo_octree_filter(octree, wanted);
    stack->entries[0] = octree->root;
}

OCTO_ALWAYS_INLINE void traversal_clip_slab(const octo_ray_traversal *traversal, const octo_node *node, int axis,
                                            octo_lanes *entry, octo_lanes *exit_distance)
{
    const char *bounds = (const char *)node->bounds;
    const octo_lanes near_side = lanes_load((const float *)(bounds + traversal->entry_side[axis]));
    const octo_lanes far_side =
        lanes_load((const float *)(bounds + (traversal->entry_side[axis] ^ sizeof(float[OCTO_NODE_WIDTH]))));
    *entry = lanes_max(lanes_mul(lanes_sub(near_side, traversal->entry_origin[axis]), traversal->entry_inverse[axis]),
                       *entry);
    *exit_distance = lanes_min(
        lanes_mul(lanes_sub(far_side, traversal->exit_origin[axis]), traversal->exit_inverse[axis]), *exit_distance);
}

OCTO_ALWAYS_INLINE octo_stack_entry traversal_stack_entry(const float *distance, uint32_t child)
{
    uint32_t bits = 0;
    memcpy(&bits, distance, sizeof bits);
    return (octo_stack_entry)bits << 32 | child;
}

/* A limit in the form that compares with the high half of a stack entry. */
OCTO_ALWAYS_INLINE int32_t traversal_limit_bits(float limit)
{
    int32_t bits = 0;
    memcpy(&bits, &limit, sizeof bits);
    return bits;
}

/* A table lookup replaces the branch between leaf and node, which would be unpredictable. */
OCTO_ALWAYS_INLINE uint32_t traversal_prefetch_child(const octo_ray_traversal *traversal, const octo_node *node,
                                                     unsigned lane)
{
    const uint32_t child = node->children[lane];
    const struct octo_prefetch_array *array = &traversal->stack->arrays[octo_is_leaf(child)];
    const char *bytes = array->first + octo_leaf_item(child) * array->item_size;
    OCTO_PREFETCH(bytes);
    OCTO_PREFETCH(bytes + array->line_step);
    OCTO_PREFETCH(bytes + 2 * array->line_step);
    OCTO_PREFETCH(bytes + 3 * array->line_step);
    return child;
}

/*
 * Gives the nearest child that the ray enters, and pushes the others with the nearest on top. Returns false if it
 * enters none.
 */
OCTO_ALWAYS_INLINE bool traversal_visit_node(octo_ray_traversal *traversal, const octo_node *node, octo_lanes limit,
                                             uint32_t *nearest_child)
{
    octo_lanes entry = traversal->min_distance;
    traversal_clip_slab(traversal, node, 0, &entry, &limit);
    traversal_clip_slab(traversal, node, 1, &entry, &limit);
    traversal_clip_slab(traversal, node, 2, &entry, &limit);
    traversal->nodes_visited++;
    unsigned lanes = lanes_less_equal(entry, limit);
    if (OCTO_UNLIKELY(traversal->filter.pool)) {
        for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
            const unsigned lane = octo_lowest_bit(rest);
            lanes ^= (unsigned)!octo_filter_passes(traversal->filter, node->children[lane]) << lane;
        }
    }
    if (lanes == 0) {
        return false;
    }
    const unsigned first = octo_lowest_bit(lanes);
    *nearest_child = traversal_prefetch_child(traversal, node, first);
    lanes &= lanes - 1;
    if (lanes == 0) {
        return true;
    }

    float distances[OCTO_NODE_WIDTH];
    lanes_store(distances, entry);
    octo_stack_entry nearest = traversal_stack_entry(&distances[first], *nearest_child);
    const octo_stack_entry *bottom = traversal->top;
    do {
        const unsigned lane = octo_lowest_bit(lanes);
        const octo_stack_entry next =
            traversal_stack_entry(&distances[lane], traversal_prefetch_child(traversal, node, lane));
        const octo_stack_entry farther = next > nearest ? next : nearest;
        nearest = next > nearest ? nearest : next;
        octo_stack_entry *position = traversal->top++;
        for (; position > bottom && position[-1] < farther; position--) {
            position[0] = position[-1];
        }
        *position = farther;
        lanes &= lanes - 1;
    } while (lanes != 0);
    *nearest_child = (uint32_t)nearest;
    return true;
}

/* Gives the next leaf whose box the ray enters within `limit`. A negative limit ends the traversal. */
OCTO_ALWAYS_INLINE bool octo_ray_traversal_next_with(octo_ray_traversal *traversal, octo_node_getter get_node,
                                                     float limit, uint32_t *item)
{
    octo_node scratch;
    const int32_t limit_bits = traversal_limit_bits(limit);
    const octo_lanes limits = lanes_splat(limit);
    while (traversal->top != traversal->stack->entries) {
        const octo_stack_entry next = *--traversal->top;
        if ((int32_t)(next >> 32) > limit_bits) {
            continue;
        }
        uint32_t child = (uint32_t)next;
        do {
            if (octo_is_leaf(child)) {
                *item = octo_leaf_item(child);
                return true;
            }
        } while (traversal_visit_node(traversal, get_node(traversal->nodes, child, &scratch), limits, &child));
    }
    return false;
}

OCTO_ALWAYS_INLINE bool octo_ray_traversal_next(octo_ray_traversal *traversal, float limit, uint32_t *item)
{
    return octo_ray_traversal_next_with(traversal, octo_get_stored_node, limit, item);
}

#endif
