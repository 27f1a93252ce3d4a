/* The parts of a pick proxy that follow the world matrix. They are inline for the loop over moved objects. */
#ifndef OCTO_SCENE_PROXY_PLACEMENT_H
#define OCTO_SCENE_PROXY_PLACEMENT_H

#include "base/lanes_four.h"
#include "scene/pick_proxy.h"

/* A rotation with any scale has at most 3. OCTO_RAY_SPREAD allows for 9 rounding errors times this, and more. */
#define OCTO_WORST_CONDITION 4.0

#define OCTO_LARGEST_RATE 0x1p40

/* Whether the rounding errors of a float inverse stay small when they are carried back to the world (Skeel, 1979). */
OCTO_ALWAYS_INLINE bool octo_is_well_conditioned(const octo_affine *world, const octo_inverse *inverse)
{
    const octo_dvec3 sums = octo_inverse_row_sums(inverse);
    return octo_max_abs(octo_affine_extent(world, sums)) <= OCTO_WORST_CONDITION &&
           octo_max_abs(sums) < OCTO_LARGEST_RATE && octo_min(octo_min(sums.x, sums.y), sums.z) > 1 / OCTO_LARGEST_RATE;
}

/* Returns false, and changes nothing, if the matrix is ill conditioned. It is finite. */
OCTO_ALWAYS_INLINE bool octo_set_proxy_inverse(octo_pick_proxy *proxy, const octo_affine *world)
{
    octo_inverse inverse;
    if (!octo_affine_invert(world, &inverse) || !octo_is_well_conditioned(world, &inverse)) {
        return false;
    }
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        proxy->axes[0][row] = (float)inverse.rows[row].x;
        proxy->axes[1][row] = (float)inverse.rows[row].y;
        proxy->axes[2][row] = (float)inverse.rows[row].z;
    }
    return true;
}

OCTO_ALWAYS_INLINE void octo_set_proxy_position(octo_pick_proxy *proxy, const octo_affine *world)
{
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        proxy->axes[axis][3] = world->origin[axis];
    }
}

/* The largest magnitude of the position, or FLT_MAX if it is not finite. Comparing bits raises no exception. */
OCTO_ALWAYS_INLINE float octo_largest_offset(const octo_affine *world)
{
    uint32_t largest = 0;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t bits = octo_float_bits(&world->origin[axis]) & INT32_MAX;
        largest = bits > largest ? bits : largest;
    }
    float offset = FLT_MAX;
    if (largest < octo_float_bits(&offset)) {
        memcpy(&offset, &largest, sizeof offset);
    }
    return offset;
}

/*
 * Gives the padded world box around a mesh's bounds, or false if that is out of range or the position is not finite. No
 * sum of products of the axes and the bounds may overflow, and none can if the matrix is well conditioned. The rounding
 * errors before the position is added come to less than 2^-21 of the size, which counts as at least `least_size`.
 */
OCTO_ALWAYS_INLINE bool octo_proxy_box(const octo_affine *world, const octo_box *bounds, float least_size,
                                       octo_box *box)
{
    const float offset = octo_largest_offset(world);
    if (offset > OCTO_MAX_COORDINATE) {
        return false;
    }
    float low[3][4];
    float high[3][4];
    float sizes[3][4];
    OCTO_UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        float column[4]; /* The fourth lane is the matrix's next entry, which is as safe to multiply. */
        float at_min[4];
        float at_max[4];
        memcpy(column, (const char *)world + axis * sizeof world->axes[0], sizeof column);
        octo_scale_four(column, bounds->min[axis], at_min);
        octo_scale_four(column, bounds->max[axis], at_max);
        octo_min_four(at_min, at_max, low[axis]);
        octo_max_four(at_min, at_max, high[axis]);
        octo_scale_four(low[axis], -1, sizes[axis]);
        octo_max_four(sizes[axis], high[axis], sizes[axis]);
    }
    OCTO_UNROLLED
    for (int axis = 1; axis < 3; axis++) {
        octo_add_four(low[0], low[axis], low[0]);
        octo_add_four(high[0], high[axis], high[0]);
        octo_add_four(sizes[0], sizes[axis], sizes[0]);
    }
    const float size = octo_maxf(octo_maxf(sizes[0][0], sizes[0][1]), octo_maxf(sizes[0][2], least_size));
    const float margin = (OCTO_RAY_SPREAD + 0x1p-21f) * size + 0x1p-22f * offset;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = (low[0][axis] - margin) + world->origin[axis];
        box->max[axis] = (high[0][axis] + margin) + world->origin[axis];
    }
    return offset + size < OCTO_MAX_COORDINATE / 2 || octo_box_is_in_range(box);
}

#endif
