/* The part of a pick that is compiled once for each instruction set. */
#ifndef OCTO_QUERY_KERNEL_H
#define OCTO_QUERY_KERNEL_H

#include "query/object_ray.h"

typedef struct octo_kernels {
    /* Casts at each object that the scene's indexes find along the ray. */
    void (*walk_scene)(octo_ray_query *query);
    /* Hands the raycaster the runs of triangles that the mesh's index finds, or all of them if the scope is linear. */
    void (*cast_mesh)(octo_object_ray *cast);
} octo_kernels;

extern const octo_kernels octo_kernels_portable, octo_kernels_sse2, octo_kernels_avx2, octo_kernels_neon;

static inline const octo_kernels *octo_kernels_for(const octo_scene *scene)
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

/* Tests the ray against everything but lines and points. */
static inline void octo_ray_query_run(octo_ray_query *query)
{
    if (query->context->is_listed) {
        octo_trace_listed(query);
    } else {
        octo_kernels_for(query->context->scene)->walk_scene(query);
    }
}

#endif
