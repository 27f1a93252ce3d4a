/*
 * A kernel is a function that the build compiles once for each instruction set. Its source defines it under the name
 * OCTO_WITH_ISA_SUFFIX(name), from lanes.h.
 */
#ifndef OCTO_BASE_KERNELS_H
#define OCTO_BASE_KERNELS_H

#include <octopick/scene.h>

/* Follows a function type, to declare every version of a kernel. */
#define OCTO_KERNEL_VERSIONS(name) name##_portable, name##_sse2, name##_avx2, name##_neon, name##_simd128

#if defined(OCTO_HAS_AVX2)
#define OCTO_VECTOR_KERNELS(name) [OCTO_INSTRUCTIONS_SSE2] = name##_sse2, [OCTO_INSTRUCTIONS_AVX2] = name##_avx2
#elif defined(OCTO_HAS_NEON)
#define OCTO_VECTOR_KERNELS(name) [OCTO_INSTRUCTIONS_NEON] = name##_neon
#elif defined(OCTO_HAS_SIMD128)
#define OCTO_VECTOR_KERNELS(name) [OCTO_INSTRUCTIONS_SIMD128] = name##_simd128
#else
#define OCTO_VECTOR_KERNELS(name)
#endif

/* Initialises an array, indexed by octo_instruction_set, with the versions that this build has. */
#define OCTO_KERNEL_TABLE(name) [OCTO_INSTRUCTIONS_PORTABLE] = name##_portable, OCTO_VECTOR_KERNELS(name)

#endif
