/* The lanes of lanes.h, in plain C. */
#ifndef OCTO_BASE_LANES_PORTABLE_H
#define OCTO_BASE_LANES_PORTABLE_H

#include "base/compiler.h"

#include <math.h>
#include <string.h>

typedef struct octo_lanes {
    float at[8];
} octo_lanes;

typedef struct octo_keys {
    uint32_t at[8];
} octo_keys;

#define RETURN_EACH_LANE(type, value_at_i)                                                                             \
    type result;                                                                                                       \
    for (unsigned i = 0; i < 8; i++) {                                                                                 \
        result.at[i] = (value_at_i);                                                                                   \
    }                                                                                                                  \
    return result

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    RETURN_EACH_LANE(octo_lanes, values[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_splat(float value)
{
    RETURN_EACH_LANE(octo_lanes, value);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_lanes, a.at[i] + b.at[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_lanes, a.at[i] - b.at[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_lanes, a.at[i] * b.at[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_lanes, a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_lanes, a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_abs(octo_lanes a)
{
    RETURN_EACH_LANE(octo_lanes, fabsf(a.at[i]));
}

OCTO_ALWAYS_INLINE octo_keys lanes_bits(octo_lanes a)
{
    octo_keys bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

OCTO_ALWAYS_INLINE octo_keys lanes_not_less(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(octo_keys, a.at[i] < b.at[i] ? 0 : UINT32_MAX);
}

OCTO_ALWAYS_INLINE octo_keys keys_splat(uint32_t key)
{
    RETURN_EACH_LANE(octo_keys, key);
}

OCTO_ALWAYS_INLINE octo_keys keys_lane_numbers(void)
{
    RETURN_EACH_LANE(octo_keys, i);
}

OCTO_ALWAYS_INLINE octo_keys keys_and(octo_keys a, octo_keys b)
{
    RETURN_EACH_LANE(octo_keys, a.at[i] & b.at[i]);
}

OCTO_ALWAYS_INLINE octo_keys keys_or(octo_keys a, octo_keys b)
{
    RETURN_EACH_LANE(octo_keys, a.at[i] | b.at[i]);
}

OCTO_ALWAYS_INLINE octo_keys keys_equal(octo_keys a, octo_keys b)
{
    RETURN_EACH_LANE(octo_keys, a.at[i] == b.at[i] ? UINT32_MAX : 0);
}

OCTO_ALWAYS_INLINE octo_keys keys_smallest(octo_keys a)
{
    uint32_t least = a.at[0];
    for (unsigned i = 1; i < 8; i++) {
        least = a.at[i] < least ? a.at[i] : least;
    }
    return keys_splat(least);
}

OCTO_ALWAYS_INLINE uint32_t keys_first(octo_keys a)
{
    return a.at[0];
}

OCTO_ALWAYS_INLINE unsigned keys_top_bits(octo_keys a)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < 8; i++) {
        bits |= a.at[i] >> 31 << i;
    }
    return bits;
}

#endif
