/* The few compiler extensions that the library uses, each with a plain fallback. */
#ifndef OCTO_BASE_COMPILER_H
#define OCTO_BASE_COMPILER_H

#include "base/strict_math.h"
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define OCTO_ALWAYS_INLINE static inline __attribute__((always_inline))
#define OCTO_NEVER_INLINE __attribute__((noinline))
#define OCTO_PREFETCH(address) __builtin_prefetch(address)
#define OCTO_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define OCTO_ALWAYS_INLINE static inline
#define OCTO_NEVER_INLINE
#define OCTO_PREFETCH(address) ((void)(address))
#define OCTO_UNLIKELY(condition) (condition)
#endif

/* Unoptimised, GCC warns that it ignores this. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define OCTO_UNROLLED _Pragma("GCC unroll 8")
#else
#define OCTO_UNROLLED
#endif

enum { OCTO_CACHE_LINE = 64 };

OCTO_ALWAYS_INLINE void octo_prefetch_bytes(const void *first, size_t size)
{
    for (size_t offset = 0; offset < size; offset += OCTO_CACHE_LINE) {
        OCTO_PREFETCH((const char *)first + offset);
    }
}

/* The position of the lowest set bit. `bits` is not zero. */
static inline unsigned octo_lowest_bit(uint32_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(bits);
#else
    unsigned position = 0;
    while ((bits >> position & 1u) == 0) {
        position++;
    }
    return position;
#endif
}

/* The position of the highest set bit. `bits` is not zero. */
static inline unsigned octo_highest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return 63 - (unsigned)__builtin_clzll(bits);
#else
    unsigned position = 0;
    while (bits >> position > 1) {
        position++;
    }
    return position;
#endif
}

#endif
