/* The lanes of lanes.h, as one AVX2 register. */
#ifndef OCTO_BASE_LANES_AVX2_H
#define OCTO_BASE_LANES_AVX2_H

#include "base/lanes_x86.h"

#include <immintrin.h>

#define OCTO_WITH_ISA_SUFFIX(name) name##_avx2

typedef __m256 octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return _mm256_load_ps(values);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_unaligned(const float *values)
{
    return _mm256_loadu_ps(values);
}

OCTO_ALWAYS_INLINE void lanes_store(float *to, octo_lanes a)
{
    _mm256_storeu_ps(to, a);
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

OCTO_ALWAYS_INLINE unsigned lanes_less_equal(octo_lanes a, octo_lanes b)
{
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_bytes(const uint8_t *values)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)values)));
}

OCTO_ALWAYS_INLINE void lanes_store_bytes(uint8_t *to, octo_lanes a)
{
    const __m256i whole = _mm256_cvttps_epi32(a);
    half_store_bytes(to, _mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
}

OCTO_ALWAYS_INLINE octo_lanes lanes_load_pairs(const void *const points[6], size_t offset)
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(half_load_pairs(points, offset)),
                                half_load_pairs(points + 4, offset), 1);
}

OCTO_ALWAYS_INLINE void lanes_gather_points(const void *const points[8], octo_lanes axes[3])
{
    const octo_lanes xy[2] = {lanes_load_pairs(points, 0), lanes_load_pairs(points + 2, 0)};
    axes[0] = _mm256_shuffle_ps(xy[0], xy[1], _MM_SHUFFLE(2, 0, 2, 0));
    axes[1] = _mm256_shuffle_ps(xy[0], xy[1], _MM_SHUFFLE(3, 1, 3, 1));
    axes[2] = _mm256_shuffle_ps(lanes_load_pairs(points, sizeof(float)), lanes_load_pairs(points + 2, sizeof(float)),
                                _MM_SHUFFLE(3, 1, 3, 1));
}

OCTO_ALWAYS_INLINE float lanes_least(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_min_ps, _mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
}

OCTO_ALWAYS_INLINE float lanes_greatest(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_max_ps, _mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
}

OCTO_ALWAYS_INLINE float lanes_sum(octo_lanes a)
{
    RETURN_FOLDED_HALVES(_mm_add_ps, _mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
}

#endif
