/* The lanes of lanes.h, as one AVX2 register. */
#ifndef OCTO_BASE_LANES_AVX2_H
#define OCTO_BASE_LANES_AVX2_H

#include "base/compiler.h"

#include <immintrin.h>

typedef __m256 octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return _mm256_load_ps(values);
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

#endif
