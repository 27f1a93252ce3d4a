/* The lanes of lanes.h, as two SSE2 registers. */
#ifndef OCTO_BASE_LANES_SSE2_H
#define OCTO_BASE_LANES_SSE2_H

#include "base/compiler.h"

#include <emmintrin.h>

typedef struct octo_lanes {
    __m128 low, high;
} octo_lanes;

typedef struct octo_keys {
    __m128i low, high;
} octo_keys;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){_mm_load_ps(values), _mm_load_ps(values + 4)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_splat(float value)
{
    return (octo_lanes){_mm_set1_ps(value), _mm_set1_ps(value)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    return (octo_lanes){_mm_max_ps(a.low, b.low), _mm_max_ps(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_abs(octo_lanes a)
{
    const __m128 sign = _mm_set1_ps(-0.0f);
    return (octo_lanes){_mm_andnot_ps(sign, a.low), _mm_andnot_ps(sign, a.high)};
}

OCTO_ALWAYS_INLINE octo_keys lanes_bits(octo_lanes a)
{
    return (octo_keys){_mm_castps_si128(a.low), _mm_castps_si128(a.high)};
}

OCTO_ALWAYS_INLINE octo_keys lanes_not_less(octo_lanes a, octo_lanes b)
{
    return lanes_bits((octo_lanes){_mm_cmpnlt_ps(a.low, b.low), _mm_cmpnlt_ps(a.high, b.high)});
}

OCTO_ALWAYS_INLINE octo_keys keys_splat(uint32_t key)
{
    return (octo_keys){_mm_set1_epi32((int)key), _mm_set1_epi32((int)key)};
}

OCTO_ALWAYS_INLINE octo_keys keys_lane_numbers(void)
{
    return (octo_keys){_mm_setr_epi32(0, 1, 2, 3), _mm_setr_epi32(4, 5, 6, 7)};
}

OCTO_ALWAYS_INLINE octo_keys keys_and(octo_keys a, octo_keys b)
{
    return (octo_keys){_mm_and_si128(a.low, b.low), _mm_and_si128(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_keys keys_or(octo_keys a, octo_keys b)
{
    return (octo_keys){_mm_or_si128(a.low, b.low), _mm_or_si128(a.high, b.high)};
}

OCTO_ALWAYS_INLINE octo_keys keys_equal(octo_keys a, octo_keys b)
{
    return (octo_keys){_mm_cmpeq_epi32(a.low, b.low), _mm_cmpeq_epi32(a.high, b.high)};
}

OCTO_ALWAYS_INLINE __m128i smaller_signed(__m128i a, __m128i b)
{
    return _mm_xor_si128(a, _mm_and_si128(_mm_xor_si128(a, b), _mm_cmpgt_epi32(a, b)));
}

/* SSE2 compares only signed integers, so the top bit is flipped on the way in and out. */
OCTO_ALWAYS_INLINE octo_keys keys_smallest(octo_keys a)
{
    const __m128i top = _mm_set1_epi32(INT32_MIN);
    __m128i least = smaller_signed(_mm_xor_si128(a.low, top), _mm_xor_si128(a.high, top));
    least = smaller_signed(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(2, 3, 0, 1)));
    least = smaller_signed(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(1, 0, 3, 2)));
    least = _mm_xor_si128(least, top);
    return (octo_keys){least, least};
}

OCTO_ALWAYS_INLINE uint32_t keys_first(octo_keys a)
{
    return (uint32_t)_mm_cvtsi128_si32(a.low);
}

OCTO_ALWAYS_INLINE unsigned keys_top_bits(octo_keys a)
{
    return (unsigned)(_mm_movemask_ps(_mm_castsi128_ps(a.low)) | _mm_movemask_ps(_mm_castsi128_ps(a.high)) << 4);
}

#endif
