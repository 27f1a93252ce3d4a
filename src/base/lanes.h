/*
 * Eight floats, or eight 32-bit keys, at a time. Vector code is written once over this layer, and the build compiles
 * it once for each instruction set. Each set defines the following, all rounded as plain C rounds them:
 *
 *   octo_lanes   lanes_load (32-byte aligned), lanes_splat, lanes_add, lanes_sub, lanes_mul, lanes_abs,
 *                lanes_min and lanes_max (either operand if one is NaN), lanes_bits (the same bits, as keys),
 *                lanes_not_less (all ones where a < b is false, so also for NaN)
 *   octo_keys    keys_splat, keys_lane_numbers, keys_and, keys_or, keys_equal,
 *                keys_smallest (unsigned, in every lane), keys_first (lane 0), keys_top_bits (one bit a lane)
 */
#ifndef OCTO_BASE_LANES_H
#define OCTO_BASE_LANES_H

#include "base/compiler.h"

#if defined(OCTO_LANES_AVX2)
#include "base/lanes_avx2.h"
#define OCTO_FOR_THESE_LANES(name) name##_avx2
#elif defined(OCTO_LANES_SSE2)
#include "base/lanes_sse2.h"
#define OCTO_FOR_THESE_LANES(name) name##_sse2
#elif defined(OCTO_LANES_NEON)
#include "base/lanes_neon.h"
#define OCTO_FOR_THESE_LANES(name) name##_neon
#else
#include "base/lanes_portable.h"
#define OCTO_FOR_THESE_LANES(name) name##_portable
#endif

#endif
