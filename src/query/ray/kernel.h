/* Running a ray query, on the scene's instruction set. */
#ifndef OCTO_QUERY_KERNEL_H
#define OCTO_QUERY_KERNEL_H

#include "base/kernels.h"
#include "query/ray/object_ray.h"

/* Casts at each object that the scene's indexes find along the ray. */
typedef void octo_scene_kernel(octo_ray_query *query);
octo_scene_kernel OCTO_KERNEL_VERSIONS(octo_cast_at_scene);

/* Enough rays to hide a cache miss, and few enough that their stacks, for an index of this height, stay small. */
enum { OCTO_INTERLEAVED_RAYS = 16, OCTO_MAX_INTERLEAVED_HEIGHT = 16 };

/* The same for several bare rays that share a context, which allows the fast path. */
typedef void octo_interleaved_kernel(octo_ray_query *queries, size_t count);
octo_interleaved_kernel OCTO_KERNEL_VERSIONS(octo_cast_interleaved);

/* Tests the ray against everything but lines and points. */
static inline void octo_ray_query_run(octo_ray_query *query)
{
    static octo_scene_kernel *const kernels[] = {OCTO_KERNEL_TABLE(octo_cast_at_scene)};
    if (query->context->is_listed) {
        octo_cast_at_candidates(query, OCTO_ALL_OBJECTS);
    } else {
        kernels[query->context->search.instruction_set](query);
    }
}

#endif
