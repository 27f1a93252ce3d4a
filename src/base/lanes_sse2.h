/* The lanes of lanes.h, as two SSE2 registers. */
#ifndef OCTO_BASE_LANES_SSE2_H
#define OCTO_BASE_LANES_SSE2_H

#include "base/compiler.h"

#include <emmintrin.h>

typedef struct octo_lanes {
    __m128 low, high;
} octo_lanes;

OCTO_ALWAYS_INLINE octo_lanes lanes_load(const float *values)
{
    return (octo_lanes){_mm_load_ps(values), _mm_load_ps(values + 4)};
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

#endif
