/*
 * The raycaster's first step: Möller–Trumbore on eight triangles at once ("Fast, Minimum Storage Ray/Triangle
 * Intersection", 1997). It discards a triangle only if the ray's line misses it by more than the rounding error.
 * What is left, rarely more than the one that is hit, goes to octo_cross_triangle.
 */
#ifndef OCTO_NARROWPHASE_SIEVE_H
#define OCTO_NARROWPHASE_SIEVE_H

#include "base/lanes.h"
#include "geometry/vector.h"
#include "narrowphase/block.h"

typedef struct lane_vectors {
    octo_lanes x, y, z;
} lane_vectors;

OCTO_ALWAYS_INLINE lane_vectors vectors_load(const float (*axes)[OCTO_BLOCK_SIZE])
{
    return (lane_vectors){lanes_load(axes[0]), lanes_load(axes[1]), lanes_load(axes[2])};
}

OCTO_ALWAYS_INLINE lane_vectors vectors_splat(const float v[3], float factor)
{
    return (lane_vectors){lanes_splat(v[0] * factor), lanes_splat(v[1] * factor), lanes_splat(v[2] * factor)};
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

OCTO_ALWAYS_INLINE octo_lanes vectors_largest(lane_vectors v)
{
    return lanes_max(lanes_max(lanes_abs(v.x), lanes_abs(v.y)), lanes_abs(v.z));
}

/* A ray in every lane, with no component of its direction above 1. */
typedef struct octo_sieve {
    lane_vectors origin, direction;
} octo_sieve;

OCTO_ALWAYS_INLINE octo_sieve octo_sieve_for(const float origin[3], const float direction[3])
{
    const float largest = octo_maxf(octo_maxf(fabsf(direction[0]), fabsf(direction[1])), fabsf(direction[2]));
    return (octo_sieve){vectors_splat(origin, 1), vectors_splat(direction, 1 / largest)};
}

/* Returns one bit for each lane that the ray may hit. */
OCTO_ALWAYS_INLINE unsigned octo_sieve_block(const octo_sieve *ray, const octo_block *block)
{
    const lane_vectors first = vectors_load(block->corners[0]);
    const lane_vectors edge1 = vectors_sub(vectors_load(block->corners[1]), first);
    const lane_vectors edge2 = vectors_sub(vectors_load(block->corners[2]), first);
    const lane_vectors offset = vectors_sub(ray->origin, first);

    /* The three barycentric weights, each times the determinant. */
    const lane_vectors across = vectors_cross(ray->direction, edge2);
    const octo_lanes u = vectors_dot(offset, across);
    const octo_lanes v = vectors_dot(ray->direction, vectors_cross(offset, edge1));
    const octo_lanes w = lanes_sub(lanes_sub(vectors_dot(edge1, across), u), v);

    /*
     * Each weight is within 128 * 2^-24 * size * (size + distance) of the truth. The factor is split so that the bound
     * overflows before a weight can, and the tiny term covers underflow.
     */
    const octo_lanes tiny = lanes_splat(0x1p-100f);
    const octo_lanes size = lanes_add(lanes_max(vectors_largest(edge1), vectors_largest(edge2)), tiny);
    const octo_lanes reach = lanes_mul(lanes_mul(size, lanes_splat(16)), lanes_add(size, vectors_largest(offset)));
    const octo_lanes error = lanes_add(lanes_mul(reach, lanes_splat(0x1p-21f)), tiny);

    const octo_keys none_is_positive = lanes_not_less(error, lanes_max(lanes_max(u, v), w));
    const octo_keys none_is_negative = lanes_not_less(lanes_add(lanes_min(lanes_min(u, v), w), error), lanes_splat(0));
    return keys_top_bits(keys_or(none_is_positive, none_is_negative));
}

#endif
