/* Four floats at a time, for code that is compiled only once. A result may overwrite an operand. */
#ifndef OCTO_BASE_LANES_FOUR_H
#define OCTO_BASE_LANES_FOUR_H

#include "base/compiler.h"

#include <math.h>
#include <string.h>

/* Compilers vectorise the plain loop, except Clang on x86, where strict_math.h holds it back. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define OCTO_COMBINE_FOUR(intrinsic, value_at_i) _mm_storeu_ps(result, intrinsic(_mm_loadu_ps(a), _mm_loadu_ps(b)))

OCTO_ALWAYS_INLINE __m128 octo_copy_sign_sse(__m128 magnitude, __m128 sign)
{
    const __m128 bit = _mm_set1_ps(-0.0f);
    return _mm_or_ps(_mm_andnot_ps(bit, magnitude), _mm_and_ps(bit, sign));
}

OCTO_ALWAYS_INLINE void octo_splat_four(float value, float result[4])
{
    _mm_storeu_ps(result, _mm_set1_ps(value));
}

/* One bit a lane, set where a != b. */
OCTO_ALWAYS_INLINE unsigned octo_differ_four(const float a[4], const float b[4])
{
    return (unsigned)_mm_movemask_ps(_mm_cmpneq_ps(_mm_loadu_ps(a), _mm_loadu_ps(b)));
}
#else
OCTO_ALWAYS_INLINE void octo_splat_four(float value, float result[4])
{
    result[0] = result[1] = result[2] = result[3] = value;
}

OCTO_ALWAYS_INLINE unsigned octo_differ_four(const float a[4], const float b[4])
{
    unsigned lanes = 0;
    for (int i = 0; i < 4; i++) {
        lanes |= (unsigned)(a[i] != b[i]) << i;
    }
    return lanes;
}

#define OCTO_COMBINE_FOUR(intrinsic, value_at_i)                                                                       \
    float values[4];                                                                                                   \
    for (int i = 0; i < 4; i++) {                                                                                      \
        values[i] = (value_at_i);                                                                                      \
    }                                                                                                                  \
    memcpy(result, values, sizeof values)
#endif

OCTO_ALWAYS_INLINE void octo_add_four(const float a[4], const float b[4], float result[4])
{
    OCTO_COMBINE_FOUR(_mm_add_ps, a[i] + b[i]);
}

OCTO_ALWAYS_INLINE void octo_scale_four(const float a[4], float factor, float result[4])
{
    float b[4];
    octo_splat_four(factor, b);
    OCTO_COMBINE_FOUR(_mm_mul_ps, a[i] * b[i]);
}

OCTO_ALWAYS_INLINE void octo_divide_four(const float a[4], const float b[4], float result[4])
{
    OCTO_COMBINE_FOUR(_mm_div_ps, a[i] / b[i]);
}

/* The magnitudes of `a` with the signs of `b`. */
OCTO_ALWAYS_INLINE void octo_copy_sign_four(const float a[4], const float b[4], float result[4])
{
    OCTO_COMBINE_FOUR(octo_copy_sign_sse, copysignf(a[i], b[i]));
}

OCTO_ALWAYS_INLINE void octo_min_four(const float a[4], const float b[4], float result[4])
{
    OCTO_COMBINE_FOUR(_mm_min_ps, a[i] < b[i] ? a[i] : b[i]);
}

OCTO_ALWAYS_INLINE void octo_max_four(const float a[4], const float b[4], float result[4])
{
    OCTO_COMBINE_FOUR(_mm_max_ps, a[i] > b[i] ? a[i] : b[i]);
}

#endif
