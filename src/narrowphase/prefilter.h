/*
 * The triangle prefilter, which is the raycaster's first step: Möller–Trumbore on eight triangles at once ("Fast,
 * Minimum Storage Ray/Triangle Intersection", 1997). It discards a triangle only if the ray's line misses it by more
 * than the rounding error. The survivors, rarely more than the one that is hit, go to octo_intersect_triangle.
 */
#ifndef OCTO_NARROWPHASE_PREFILTER_H
#define OCTO_NARROWPHASE_PREFILTER_H

#include "base/lanes.h"
#include "geometry/line.h"
#include "narrowphase/block.h"

#include <math.h>

typedef struct lane_vectors {
    octo_lanes x, y, z;
} lane_vectors;

OCTO_ALWAYS_INLINE lane_vectors vectors_load(const float (*axes)[OCTO_BLOCK_SIZE])
{
    return (lane_vectors){lanes_load(axes[0]), lanes_load(axes[1]), lanes_load(axes[2])};
}

OCTO_ALWAYS_INLINE lane_vectors vectors_splat(const float v[3])
{
    return (lane_vectors){lanes_splat(v[0]), lanes_splat(v[1]), lanes_splat(v[2])};
}

OCTO_ALWAYS_INLINE lane_vectors vectors_sub(lane_vectors a, lane_vectors b)
{
    return (lane_vectors){lanes_sub(a.x, b.x), lanes_sub(a.y, b.y), lanes_sub(a.z, b.z)};
}

OCTO_ALWAYS_INLINE lane_vectors vectors_cross(lane_vectors a, lane_vectors b)
{
    return (lane_vectors){lanes_sub(lanes_mul(a.y, b.z), lanes_mul(a.z, b.y)),
                          lanes_sub(lanes_mul(a.z, b.x), lanes_mul(a.x, b.z)),
                          lanes_sub(lanes_mul(a.x, b.y), lanes_mul(a.y, b.x))};
}

OCTO_ALWAYS_INLINE octo_lanes vectors_dot(lane_vectors a, lane_vectors b)
{
    return lanes_add(lanes_add(lanes_mul(a.x, b.x), lanes_mul(a.y, b.y)), lanes_mul(a.z, b.z));
}

OCTO_ALWAYS_INLINE octo_lanes vectors_max_abs(lane_vectors v)
{
    return lanes_max(lanes_max(lanes_abs(v.x), lanes_abs(v.y)), lanes_abs(v.z));
}

/*
 * Returns one bit for each lane that the line may cross, and gives the bound on each lane's rounding error.
 * The largest component of the line's direction is between 2^-42 and 2^42.
 */
OCTO_ALWAYS_INLINE unsigned octo_prefilter_block(const octo_line *line, const octo_block *block,
                                                 float errors[OCTO_BLOCK_SIZE])
{
    OCTO_PREFETCH(block->primitives);
    const lane_vectors direction = vectors_splat(line->direction);
    const lane_vectors first = vectors_load(block->corners[0]);
    const lane_vectors edge1 = vectors_sub(vectors_load(block->corners[1]), first);
    const lane_vectors edge2 = vectors_sub(vectors_load(block->corners[2]), first);
    const lane_vectors offset = vectors_sub(vectors_splat(line->origin), first);

    const octo_lanes tiny = lanes_splat(0x1p-60f);
    const octo_lanes size = lanes_max(lanes_max(vectors_max_abs(edge1), vectors_max_abs(edge2)), tiny);
    const octo_lanes reach = lanes_add(size, vectors_max_abs(offset));
    if (OCTO_UNLIKELY(lanes_less_equal(lanes_splat(0x1p40f), reach) != 0)) {
        /* The weights could overflow, so exact arithmetic decides every lane. */
        lanes_store(errors, lanes_splat(INFINITY));
        return 0xffu;
    }

    /* Each weight below is within 2^-17 * |direction| * size * reach of the truth. The tiny terms cover underflow. */
    const octo_lanes error = lanes_add(
        lanes_mul(lanes_mul(size, reach), lanes_mul(vectors_max_abs(direction), lanes_splat(0x1p-17f))), tiny);
    lanes_store(errors, error);

    /* The three barycentric weights, each times the determinant. */
    const lane_vectors p = vectors_cross(direction, edge2);
    const octo_lanes u = vectors_dot(offset, p);
    const octo_lanes v = vectors_dot(direction, vectors_cross(offset, edge1));
    const octo_lanes w = lanes_sub(lanes_sub(vectors_dot(edge1, p), u), v);

    /* The line misses if the weights exceed the error with both signs. */
    const octo_lanes straddle =
        lanes_min(lanes_max(lanes_max(u, v), w), lanes_sub(lanes_splat(0), lanes_min(lanes_min(u, v), w)));
    return lanes_less_equal(error, straddle) ^ 0xffu;
}

#endif
