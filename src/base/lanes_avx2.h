/* The lanes of lanes.h, as one AVX2 register. */
#ifndef OCTO_BASE_LANES_AVX2_H
#define OCTO_BASE_LANES_AVX2_H

#include "base/compiler.h"

#include <immintrin.h>

typedef __m256 octo_lanes;
typedef __m256i octo_keys;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return _mm256_load_ps(values);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_splat(float value)
{
    return _mm256_set1_ps(value);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    return _mm256_add_ps(a, b);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    return _mm256_sub_ps(a, b);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    return _mm256_mul_ps(a, b);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    return _mm256_min_ps(a, b);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    return _mm256_max_ps(a, b);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_abs(octo_lanes a)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a);
}

OCTO_ALWAYS_INLINE octo_keys lanes_bits(octo_lanes a)
{
    return _mm256_castps_si256(a);
}

OCTO_ALWAYS_INLINE octo_keys lanes_not_less(octo_lanes a, octo_lanes b)
{
    return lanes_bits(_mm256_cmp_ps(a, b, _CMP_NLT_UQ));
}

OCTO_ALWAYS_INLINE octo_keys keys_splat(uint32_t key)
{
    return _mm256_set1_epi32((int)key);
}

OCTO_ALWAYS_INLINE octo_keys keys_lane_numbers(void)
{
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

OCTO_ALWAYS_INLINE octo_keys keys_and(octo_keys a, octo_keys b)
{
    return _mm256_and_si256(a, b);
}

OCTO_ALWAYS_INLINE octo_keys keys_or(octo_keys a, octo_keys b)
{
    return _mm256_or_si256(a, b);
}

OCTO_ALWAYS_INLINE octo_keys keys_equal(octo_keys a, octo_keys b)
{
    return _mm256_cmpeq_epi32(a, b);
}

OCTO_ALWAYS_INLINE octo_keys keys_smallest(octo_keys a)
{
    a = _mm256_min_epu32(a, _mm256_shuffle_epi32(a, _MM_SHUFFLE(2, 3, 0, 1)));
    a = _mm256_min_epu32(a, _mm256_shuffle_epi32(a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_min_epu32(a, _mm256_permute2x128_si256(a, a, 1));
}

OCTO_ALWAYS_INLINE uint32_t keys_first(octo_keys a)
{
    return (uint32_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(a));
}

OCTO_ALWAYS_INLINE unsigned keys_top_bits(octo_keys a)
{
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(a));
}

#endif
