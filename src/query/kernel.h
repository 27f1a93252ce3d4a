/* kernel.c, as compiled for each instruction set that the build has. */
#ifndef OCTO_QUERY_KERNEL_H
#define OCTO_QUERY_KERNEL_H

#include "query/cast.h"

extern const octo_kernels octo_kernels_portable, octo_kernels_sse2, octo_kernels_avx2, octo_kernels_neon;

#endif
