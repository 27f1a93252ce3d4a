/*
 * The error bounds, the exact arithmetic and the checks for NaN all need IEEE 754 arithmetic, done as written. Meson
 * passes the flags for that. In any other build this header either corrects the compiler's settings or stops the build.
 * Every source file of the libraries includes it, directly or not, before any code that computes.
 */
#ifndef OCTO_BASE_STRICT_MATH_H
#define OCTO_BASE_STRICT_MATH_H

#include <float.h>

#if defined(__clang__)
#if defined(__x86_64__) || defined(__i386__)
#pragma float_control(precise, on)
/* Clang otherwise computes values that a branch guards against, and divides in vector lanes that hold nothing. */
#pragma clang fp exceptions(maytrap)
#endif
#pragma clang fp contract(off) reassociate(off)
#elif defined(__GNUC__)
/* GCC fuses multiply-adds unless it is asked for ISO C. */
#if __GCC_IEC_559 == 0 || defined(__NO_TRAPPING_MATH__) || (defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__))
#pragma GCC optimize("no-fast-math", "no-unsafe-math-optimizations", "no-finite-math-only", "no-associative-math",     \
                     "no-reciprocal-math", "signed-zeros", "trapping-math", "fp-contract=off")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

/* GCC 12 and later clear these macros when the pragmas above take effect. */
#if defined(__FAST_MATH__)
#error "Octopick cannot be built with -ffast-math or -Ofast: add -fno-fast-math"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "Octopick cannot be built with -ffinite-math-only: add -fno-finite-math-only"
#elif FLT_EVAL_METHOD == 2 || (FLT_EVAL_METHOD < 0 && (defined(__i386__) || defined(__x86_64__)))
#error "Octopick cannot be built for x87 arithmetic (-mfpmath=387): add -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 1.0 == sizeof(double), "Octopick cannot be built with -fsingle-precision-constant");

#endif
