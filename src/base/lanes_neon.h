/* The lanes of lanes.h, as two NEON registers. */
#ifndef OCTO_BASE_LANES_NEON_H
#define OCTO_BASE_LANES_NEON_H

#include "base/compiler.h"

#include <arm_neon.h>

typedef struct octo_lanes {
    float32x4_t low, high;
} octo_lanes;

typedef struct octo_keys {
    uint32x4_t low, high;
} octo_keys;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){vld1q_f32(values), vld1q_f32(values + 4)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_splat(float value)
{
    return (octo_lanes){vdupq_n_f32(value), vdupq_n_f32(value)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){vminnmq_f32(a.low, b.low), vminnmq_f32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){vmaxnmq_f32(a.low, b.low), vmaxnmq_f32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_abs(octo_lanes a)
{
    return (octo_lanes){vabsq_f32(a.low), vabsq_f32(a.high)};
}

OCTO_ALWAYS_INLINE octo_keys lanes_bits(octo_lanes a)
{
    return (octo_keys){vreinterpretq_u32_f32(a.low), vreinterpretq_u32_f32(a.high)};
}

OCTO_ALWAYS_INLINE octo_keys lanes_not_less(octo_lanes a, octo_lanes b)
{
    return (octo_keys){vmvnq_u32(vcltq_f32(a.low, b.low)), vmvnq_u32(vcltq_f32(a.high, b.high))};
}

OCTO_ALWAYS_INLINE octo_keys keys_splat(uint32_t key)
{
    return (octo_keys){vdupq_n_u32(key), vdupq_n_u32(key)};
}

OCTO_ALWAYS_INLINE octo_keys keys_lane_numbers(void)
{
    static const uint32_t numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (octo_keys){vld1q_u32(numbers), vld1q_u32(numbers + 4)};
}

OCTO_ALWAYS_INLINE octo_keys keys_and(octo_keys a, octo_keys b)
{
    return (octo_keys){vandq_u32(a.low, b.low), vandq_u32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_keys keys_or(octo_keys a, octo_keys b)
{
    return (octo_keys){vorrq_u32(a.low, b.low), vorrq_u32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_keys keys_equal(octo_keys a, octo_keys b)
{
    return (octo_keys){vceqq_u32(a.low, b.low), vceqq_u32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_keys keys_smallest(octo_keys a)
{
    return keys_splat(vminvq_u32(vminq_u32(a.low, a.high)));
}

OCTO_ALWAYS_INLINE uint32_t keys_first(octo_keys a)
{
    return vgetq_lane_u32(a.low, 0);
}

OCTO_ALWAYS_INLINE unsigned keys_top_bits(octo_keys a)
{
    const octo_keys places = keys_lane_numbers();
    const uint32x4_t low = vshlq_u32(vshrq_n_u32(a.low, 31), vreinterpretq_s32_u32(places.low));
    const uint32x4_t high = vshlq_u32(vshrq_n_u32(a.high, 31), vreinterpretq_s32_u32(places.high));
    return vaddvq_u32(vorrq_u32(low, high));
}

#endif
