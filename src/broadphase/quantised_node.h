/*
 * Quantising a node's boxes, and reading them back, over the vector lanes.
 *
 * A box never shrinks. On one axis, let o be the origin, s the step and x a side, with t = (x - o) / s exactly. The
 * step is a power of two above 1/254 of the node's extent, so 0 <= t < 254.001. Computing t rounds the difference once,
 * by under 2^-16 steps, and the product is exact but for underflow. Adding the margin rounds by under 2^-16 again. Both
 * together are less than the margin of 2^-10, so the low bound q is at most t, and the high bound is above t and at
 * most 255. Reading back, q * s is exact, and o + q * s is rounded once. Rounding is monotonic and x is a float, so a
 * sum that is at most x cannot round to more than x, nor one that is at least x to less.
 *
 * A box grows by about a step at most, which is under 1% of the node's extent. So no side is far beyond
 * OCTO_MAX_COORDINATE, and the slab test, which has a factor of 16 to spare, cannot overflow.
 */
#ifndef OCTO_BROADPHASE_QUANTISED_NODE_H
#define OCTO_BROADPHASE_QUANTISED_NODE_H

#include "base/lanes.h"
#include "broadphase/quantised_bvh.h"

#include <string.h>

OCTO_ALWAYS_INLINE float quantised_power_of_two(uint32_t biased_exponent)
{
    const uint32_t bits = biased_exponent << 23;
    float power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Stores the sides of eight boxes on one axis, and sets that axis of the box around them. */
OCTO_ALWAYS_INLINE void octo_quantise_axis(octo_quantised_node *node, int axis, octo_lanes low, octo_lanes high,
                                           octo_box *box)
{
    box->min[axis] = node->origin[axis] = lanes_least(low);
    box->max[axis] = lanes_greatest(high);
    const float least_step = (box->max[axis] - box->min[axis]) * (1.0f / 254);
    uint32_t bits = 0;
    memcpy(&bits, &least_step, sizeof bits);
    node->exponents[axis] = (uint8_t)((bits >> 23 & 0xffu) + 1);

    const octo_lanes origin = lanes_splat(node->origin[axis]);
    const octo_lanes per_step = lanes_splat(quantised_power_of_two(254u - node->exponents[axis]));
    lanes_store_bytes(node->bounds[axis][0],
                      lanes_sub(lanes_mul(lanes_sub(low, origin), per_step), lanes_splat(0x1p-10f)));
    lanes_store_bytes(node->bounds[axis][1],
                      lanes_add(lanes_mul(lanes_sub(high, origin), per_step), lanes_splat(1 + 0x1p-10f)));
}

/* An octo_node_getter. An unused lane starts at infinity along x, so no ray enters it. */
static inline const octo_node *octo_get_quantised_node(const void *nodes, uint32_t number, octo_node *scratch)
{
    /* Eight of these, from the right place on, raise only the unused lanes. */
    static const float floors[2 * OCTO_NODE_WIDTH] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY,
                                                      -INFINITY, -INFINITY, INFINITY,  INFINITY,  INFINITY,  INFINITY,
                                                      INFINITY,  INFINITY,  INFINITY,  INFINITY};
    const octo_quantised_node *node = (const octo_quantised_node *)nodes + number;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const octo_lanes origin = lanes_splat(node->origin[axis]);
        const octo_lanes step = lanes_splat(quantised_power_of_two(node->exponents[axis]));
        const octo_lanes low = lanes_add(origin, lanes_mul(lanes_load_bytes(node->bounds[axis][0]), step));
        lanes_store(scratch->bounds[axis][0],
                    axis == 0 ? lanes_max(low, lanes_load_unaligned(&floors[OCTO_NODE_WIDTH - node->count])) : low);
        lanes_store(scratch->bounds[axis][1],
                    lanes_add(origin, lanes_mul(lanes_load_bytes(node->bounds[axis][1]), step)));
    }
    memcpy(scratch->children, node->children, sizeof node->children);
    scratch->count = node->count;
    return scratch;
}

#endif
