/* The lanes of lanes.h, as two NEON registers. */
#ifndef OCTO_BASE_LANES_NEON_H
#define OCTO_BASE_LANES_NEON_H

#include "base/compiler.h"

#include <arm_neon.h>
#include <string.h>

#define OCTO_WITH_ISA_SUFFIX(name) name##_neon

typedef struct octo_lanes {
    float32x4_t low, high;
} octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){vld1q_f32(values), vld1q_f32(values + 4)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_unaligned(const float *values)
{
    return lanes_load(values);
}

OCTO_ALWAYS_INLINE void lanes_store(float *to, octo_lanes a)
{
    vst1q_f32(to, a.low);
    vst1q_f32(to + 4, a.high);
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

OCTO_ALWAYS_INLINE unsigned lanes_less_equal(octo_lanes a, octo_lanes b)
{
    static const uint32_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint32x4_t low = vandq_u32(vcleq_f32(a.low, b.low), vld1q_u32(bits));
    const uint32x4_t high = vandq_u32(vcleq_f32(a.high, b.high), vld1q_u32(bits + 4));
    return vaddvq_u32(vorrq_u32(low, high));
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_bytes(const uint8_t *values)
{
    const uint16x8_t words = vmovl_u8(vld1_u8(values));
    return (octo_lanes){vcvtq_f32_u32(vmovl_u16(vget_low_u16(words))), vcvtq_f32_u32(vmovl_u16(vget_high_u16(words)))};
}

OCTO_ALWAYS_INLINE void lanes_store_bytes(uint8_t *to, octo_lanes a)
{
    vst1_u8(to, vqmovun_s16(vcombine_s16(vmovn_s32(vcvtq_s32_f32(a.low)), vmovn_s32(vcvtq_s32_f32(a.high)))));
}

OCTO_ALWAYS_INLINE void lanes_gather_points(const void *const points[8], octo_lanes axes[3])
{
    float packed[24];
    for (size_t i = 0; i < 8; i++) {
        memcpy(&packed[3 * i], points[i], 3 * sizeof(float));
    }
    const float32x4x3_t low = vld3q_f32(packed);
    const float32x4x3_t high = vld3q_f32(packed + 12);
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = (octo_lanes){low.val[axis], high.val[axis]};
    }
}

OCTO_ALWAYS_INLINE float lanes_least(octo_lanes a)
{
    return vminnmvq_f32(vminnmq_f32(a.low, a.high));
}

OCTO_ALWAYS_INLINE float lanes_greatest(octo_lanes a)
{
    return vmaxnmvq_f32(vmaxnmq_f32(a.low, a.high));
}

OCTO_ALWAYS_INLINE float lanes_sum(octo_lanes a)
{
    const float32x4_t four = vaddq_f32(a.low, a.high);
    return vaddv_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)));
}

#endif
