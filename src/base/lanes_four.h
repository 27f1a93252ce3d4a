/* Four floats at a time, for code that is compiled only once. A result may overwrite an operand. */
#ifndef OCTO_BASE_LANES_FOUR_H
#define OCTO_BASE_LANES_FOUR_H

#include "base/compiler.h"

#include <string.h>

/* Compilers vectorise the plain loop, except Clang on x86, where strict_math.h holds it back. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define OCTO_COMBINE_FOUR(intrinsic, value_at_i) _mm_storeu_ps(result, intrinsic(_mm_loadu_ps(a), _mm_loadu_ps(b)))
#else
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
    const float b[4] = {factor, factor, factor, factor};
    OCTO_COMBINE_FOUR(_mm_mul_ps, a[i] * b[i]);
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
