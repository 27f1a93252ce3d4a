/* The lanes of lanes.h, as two SSE2 registers. */
#ifndef OCTO_BASE_LANES_SSE2_H
#define OCTO_BASE_LANES_SSE2_H

#include "base/lanes_x86.h"

#define OCTO_WITH_ISA_SUFFIX(name) name##_sse2

typedef struct octo_lanes {
    __m128 low, high;
} octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){_mm_load_ps(values), _mm_load_ps(values + 4)};
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_unaligned(const float *values)
{
    return (octo_lanes){_mm_loadu_ps(values), _mm_loadu_ps(values + 4)};
}

OCTO_ALWAYS_INLINE void lanes_store(float *to, octo_lanes a)
{
    _mm_storeu_ps(to, a.low);
    _mm_storeu_ps(to + 4, a.high);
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

OCTO_ALWAYS_INLINE unsigned lanes_less_equal(octo_lanes a, octo_lanes b)
{
    return (unsigned)(_mm_movemask_ps(_mm_cmple_ps(a.low, b.low)) | _mm_movemask_ps(_mm_cmple_ps(a.high, b.high)) << 4);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_bytes(const uint8_t *values)
{
    const __m128i zero = _mm_setzero_si128();
    const __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)values), zero);
    return (octo_lanes){_mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero)),
                        _mm_cvtepi32_ps(_mm_unpackhi_epi16(words, zero))};
}

OCTO_ALWAYS_INLINE void lanes_store_bytes(uint8_t *to, octo_lanes a)
{
    half_store_bytes(to, _mm_cvttps_epi32(a.low), _mm_cvttps_epi32(a.high));
}

OCTO_ALWAYS_INLINE void half_gather_points(const void *const points[4], __m128 *x, __m128 *y, __m128 *z)
{
    const __m128 xy[2] = {half_load_pairs(points, 0), half_load_pairs(points + 2, 0)};
    *x = _mm_shuffle_ps(xy[0], xy[1], _MM_SHUFFLE(2, 0, 2, 0));
    *y = _mm_shuffle_ps(xy[0], xy[1], _MM_SHUFFLE(3, 1, 3, 1));
    *z = _mm_shuffle_ps(half_load_pairs(points, sizeof(float)), half_load_pairs(points + 2, sizeof(float)),
                        _MM_SHUFFLE(3, 1, 3, 1));
}

OCTO_ALWAYS_INLINE void lanes_gather_points(const void *const points[8], octo_lanes axes[3])
{
    half_gather_points(points, &axes[0].low, &axes[1].low, &axes[2].low);
    half_gather_points(points + 4, &axes[0].high, &axes[1].high, &axes[2].high);
}

OCTO_ALWAYS_INLINE float lanes_least(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_min_ps, a.low, a.high);
}

OCTO_ALWAYS_INLINE float lanes_greatest(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_max_ps, a.low, a.high);
}

OCTO_ALWAYS_INLINE float lanes_sum(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_add_ps, a.low, a.high);
}

#endif
