#include "query/kernel.h"

const octo_kernels *octo_kernels_for(const octo_scene *scene)
{
    static const octo_kernels *const kernels[] = {
        [OCTO_INSTRUCTIONS_PORTABLE] = &octo_kernels_portable,
#if defined(OCTO_HAS_SSE2)
        [OCTO_INSTRUCTIONS_SSE2] = &octo_kernels_sse2,
#endif
#if defined(OCTO_HAS_AVX2)
        [OCTO_INSTRUCTIONS_AVX2] = &octo_kernels_avx2,
#endif
#if defined(OCTO_HAS_NEON)
        [OCTO_INSTRUCTIONS_NEON] = &octo_kernels_neon,
#endif
    };
    return kernels[scene->instruction_set];
}
