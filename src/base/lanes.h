/*
 * Eight floats at a time. Vector code is written once over this layer, and the build compiles it once for each
 * instruction set. Each set defines OCTO_WITH_ISA_SUFFIX, the type octo_lanes, and these, which round as plain C does:
 *
 *   lanes_load (32-byte aligned), lanes_load_unaligned, lanes_store, lanes_splat, lanes_add, lanes_sub, lanes_mul,
 *   lanes_abs, lanes_min, lanes_max, and lanes_less_equal, which gives one bit a lane, set where a <= b
 *   lanes_load_bytes, and lanes_store_bytes, which truncates values above -1 and below 256
 *   lanes_gather_points, which reads three floats from each of eight addresses of any alignment, and nothing beyond
 *   lanes_least, lanes_greatest and lanes_sum, which fold the lanes in halves
 *
 * No lane may hold a NaN, even an unused one: comparing it would raise an exception.
 */
#ifndef OCTO_BASE_LANES_H
#define OCTO_BASE_LANES_H

#include "base/compiler.h"

#if defined(OCTO_LANES_AVX2)
#include "base/lanes_avx2.h"
#elif defined(OCTO_LANES_SSE2)
#include "base/lanes_sse2.h"
#elif defined(OCTO_LANES_NEON)
#include "base/lanes_neon.h"
#elif defined(OCTO_LANES_SIMD128)
#include "base/lanes_simd128.h"
#else
#include "base/lanes_portable.h"
#endif

#endif
