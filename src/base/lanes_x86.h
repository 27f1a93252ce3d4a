/* What the SSE2 and AVX2 lanes share: operations on half of the lanes. */
#ifndef OCTO_BASE_LANES_X86_H
#define OCTO_BASE_LANES_X86_H

#include "base/compiler.h"

#include <emmintrin.h>

/* Two floats from `offset` bytes into each of two points. */
OCTO_ALWAYS_INLINE __m128 half_load_pairs(const void *const points[2], size_t offset)
{
    return _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadl_epi64((const void *)((const char *)points[0] + offset)),
                                               _mm_loadl_epi64((const void *)((const char *)points[1] + offset))));
}

OCTO_ALWAYS_INLINE void half_store_bytes(uint8_t *to, __m128i low, __m128i high)
{
    const __m128i words = _mm_packs_epi32(low, high);
    _mm_storel_epi64((void *)to, _mm_packus_epi16(words, words));
}

#define RETURN_FOLDED_HALVES(operation, low, high)                                                                     \
    const __m128 four = operation(low, high);                                                                          \
    const __m128 two = operation(four, _mm_movehl_ps(four, four));                                                     \
    return _mm_cvtss_f32(operation(two, _mm_shuffle_ps(two, two, 1)))

#endif
