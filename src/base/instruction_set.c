#include "base/instruction_set.h"

#include "base/strict_math.h"

#if defined(OCTO_HAS_AVX2) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>
#endif

static bool can_use_avx2(void)
{
#if defined(OCTO_HAS_AVX2) && defined(_MSC_VER)
    enum { OSXSAVE_AND_AVX = 3 << 27, SAVES_YMM = 6, AVX2 = 1 << 5 };
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX && (_xgetbv(0) & SAVES_YMM) == SAVES_YMM &&
           (extended[1] & AVX2) != 0;
#elif defined(OCTO_HAS_AVX2) && (defined(__GNUC__) || defined(__clang__))
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

bool octo_instruction_set_supported(octo_instruction_set set)
{
    switch (set) {
    case OCTO_INSTRUCTIONS_BEST:
    case OCTO_INSTRUCTIONS_PORTABLE:
#if defined(OCTO_HAS_SSE2)
    case OCTO_INSTRUCTIONS_SSE2:
#endif
#if defined(OCTO_HAS_NEON)
    case OCTO_INSTRUCTIONS_NEON:
#endif
#if defined(OCTO_HAS_SIMD128)
    case OCTO_INSTRUCTIONS_SIMD128:
#endif
        return true;
    case OCTO_INSTRUCTIONS_AVX2:
        return can_use_avx2();
    default:
        return false;
    }
}

const char *octo_instruction_set_name(octo_instruction_set set)
{
    static const char *const names[] = {
        [OCTO_INSTRUCTIONS_BEST] = "best", [OCTO_INSTRUCTIONS_PORTABLE] = "portable",
        [OCTO_INSTRUCTIONS_SSE2] = "SSE2", [OCTO_INSTRUCTIONS_AVX2] = "AVX2",
        [OCTO_INSTRUCTIONS_NEON] = "NEON", [OCTO_INSTRUCTIONS_SIMD128] = "SIMD128",
    };
    return (size_t)set < sizeof names / sizeof names[0] ? names[set] : "unknown";
}

octo_status octo_choose_instruction_set(octo_instruction_set wanted, octo_instruction_set *chosen)
{
    static const octo_instruction_set fastest_first[] = {OCTO_INSTRUCTIONS_AVX2, OCTO_INSTRUCTIONS_NEON,
                                                         OCTO_INSTRUCTIONS_SIMD128, OCTO_INSTRUCTIONS_SSE2,
                                                         OCTO_INSTRUCTIONS_PORTABLE};
    if ((unsigned)wanted > OCTO_INSTRUCTIONS_SIMD128) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    for (size_t i = 0; i < sizeof fastest_first / sizeof fastest_first[0]; i++) {
        const bool is_wanted = wanted == OCTO_INSTRUCTIONS_BEST || wanted == fastest_first[i];
        if (is_wanted && octo_instruction_set_supported(fastest_first[i])) {
            *chosen = fastest_first[i];
            return OCTO_OK;
        }
    }
    return OCTO_ERROR_UNSUPPORTED_INSTRUCTIONS;
}
