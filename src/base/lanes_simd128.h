/* The lanes of lanes.h, as two WebAssembly vectors. */
#ifndef OCTO_BASE_LANES_SIMD128_H
#define OCTO_BASE_LANES_SIMD128_H

#include "base/compiler.h"

#include <wasm_simd128.h>

#define OCTO_WITH_ISA_SUFFIX(name) name##_simd128

typedef struct octo_lanes {
    v128_t low, high;
} octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){wasm_v128_load(values), wasm_v128_load(values + 4)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_unaligned(const float *values)
{
    return lanes_load(values);
}

OCTO_ALWAYS_INLINE void lanes_store(float *to, octo_lanes a)
{
    wasm_v128_store(to, a.low);
    wasm_v128_store(to + 4, a.high);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_splat(float value)
{
    return (octo_lanes){wasm_f32x4_splat(value), wasm_f32x4_splat(value)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){wasm_f32x4_add(a.low, b.low), wasm_f32x4_add(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){wasm_f32x4_sub(a.low, b.low), wasm_f32x4_sub(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){wasm_f32x4_mul(a.low, b.low), wasm_f32x4_mul(a.high, b.high)};
}

/* pmin and pmax give their first operand on a tie, so swapping the two gives the zero that plain C chooses. */
OCTO_ALWAYS_INLINE v128_t half_min(v128_t a, v128_t b)
{
    return wasm_f32x4_pmin(b, a);
}

OCTO_ALWAYS_INLINE v128_t half_max(v128_t a, v128_t b)
{
    return wasm_f32x4_pmax(b, a);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){half_min(a.low, b.low), half_min(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){half_max(a.low, b.low), half_max(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_abs(octo_lanes a)
{
    return (octo_lanes){wasm_f32x4_abs(a.low), wasm_f32x4_abs(a.high)};
}

OCTO_ALWAYS_INLINE unsigned lanes_less_equal(octo_lanes a, octo_lanes b)
{
    return (unsigned)wasm_i16x8_bitmask(
        wasm_i16x8_narrow_i32x4(wasm_f32x4_le(a.low, b.low), wasm_f32x4_le(a.high, b.high)));
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_bytes(const uint8_t *values)
{
    const v128_t words = wasm_u16x8_load8x8(values);
    return (octo_lanes){wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(words)),
                        wasm_f32x4_convert_i32x4(wasm_u32x4_extend_high_u16x8(words))};
}

OCTO_ALWAYS_INLINE void lanes_store_bytes(uint8_t *to, octo_lanes a)
{
    const v128_t words = wasm_i16x8_narrow_i32x4(wasm_i32x4_trunc_sat_f32x4(a.low), wasm_i32x4_trunc_sat_f32x4(a.high));
    wasm_v128_store64_lane(to, wasm_u8x16_narrow_i16x8(words, words), 0);
}

/* Two floats from `offset` bytes into each of two points. */
OCTO_ALWAYS_INLINE v128_t half_load_pairs(const void *const points[2], size_t offset)
{
    return wasm_v128_load64_lane((const char *)points[1] + offset,
                                 wasm_v128_load64_zero((const char *)points[0] + offset), 1);
}

OCTO_ALWAYS_INLINE void half_gather_points(const void *const points[4], v128_t *x, v128_t *y, v128_t *z)
{
    const v128_t xy[2] = {half_load_pairs(points, 0), half_load_pairs(points + 2, 0)};
    const v128_t yz[2] = {half_load_pairs(points, sizeof(float)), half_load_pairs(points + 2, sizeof(float))};
    *x = wasm_i32x4_shuffle(xy[0], xy[1], 0, 2, 4, 6);
    *y = wasm_i32x4_shuffle(xy[0], xy[1], 1, 3, 5, 7);
    *z = wasm_i32x4_shuffle(yz[0], yz[1], 1, 3, 5, 7);
}

OCTO_ALWAYS_INLINE void lanes_gather_points(const void *const points[8], octo_lanes axes[3])
{
    half_gather_points(points, &axes[0].low, &axes[1].low, &axes[2].low);
    half_gather_points(points + 4, &axes[0].high, &axes[1].high, &axes[2].high);
}

#define RETURN_FOLDED_HALVES(operation, a)                                                                             \
    const v128_t four = operation((a).low, (a).high);                                                                  \
    const v128_t two = operation(four, wasm_i32x4_shuffle(four, four, 2, 3, 2, 3));                                    \
    return wasm_f32x4_extract_lane(operation(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0)

OCTO_ALWAYS_INLINE float lanes_least(octo_lanes a)
{
    RETURN_FOLDED_HALVES(half_min, a);
}

OCTO_ALWAYS_INLINE float lanes_greatest(octo_lanes a)
{
    RETURN_FOLDED_HALVES(half_max, a);
}

OCTO_ALWAYS_INLINE float lanes_sum(octo_lanes a)
{
    RETURN_FOLDED_HALVES(wasm_f32x4_add, a);
}

#endif
