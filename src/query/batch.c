#include "query/batch.h"

#include "geometry/checks.h"
#include "query/pick.h"

#include <string.h>

/* Enough chunks to even out the threads, each long enough to be worth handing out. */
enum { MAX_CHUNKS = 256, MIN_RAYS_PER_CHUNK = 64 };

typedef struct shared_batch {
    const octo_query_context *context;
    const octo_ray *rays;
    octo_hit *hits;
    size_t count, rays_per_chunk;
    octo_query_stats stats[MAX_CHUNKS];
} shared_batch;

octo_status octo_check_rays(const octo_ray *rays, size_t count)
{
    if (count > OCTO_MAX_BATCH_RAYS) {
        return OCTO_ERROR_TOO_MANY_RAYS;
    }
    if (count > 0 && !rays) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        octo_ray unit;
        OCTO_TRY(octo_normalize_ray(&rays[i], &unit));
    }
    return OCTO_OK;
}

static void cast_chunk(size_t chunk, void *user)
{
    shared_batch *batch = user;
    octo_query_context context = *batch->context;
    const size_t first = chunk * batch->rays_per_chunk;
    for (size_t i = first; i < first + batch->rays_per_chunk && i < batch->count; i++) {
        octo_ray unit;
        (void)octo_normalize_ray(&batch->rays[i], &unit);
        octo_pick_in_context(&context, &unit, &batch->hits[i]);
    }
    batch->stats[chunk] = context.search.stats;
}

octo_status octo_pick_batch(octo_scene *scene, const octo_ray *rays, size_t count, const octo_batch_options *options,
                            octo_hit *hits)
{
    const octo_batch_options settings = options ? *options : (octo_batch_options){0};
    octo_query_context context;
    OCTO_TRY(hits || count == 0 ? octo_check_rays(rays, count) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_context_open(&context, scene, settings.pick));

    shared_batch batch;
    batch.context = &context;
    batch.rays = rays;
    batch.hits = hits;
    batch.count = count;
    batch.rays_per_chunk = settings.parallel_for ? count / MAX_CHUNKS + MIN_RAYS_PER_CHUNK : count + 1;
    const size_t chunk_count = (count + batch.rays_per_chunk - 1) / batch.rays_per_chunk;
    memset(batch.stats, 0, chunk_count * sizeof batch.stats[0]);
    if (chunk_count > 1 && settings.parallel_for) {
        settings.parallel_for(chunk_count, cast_chunk, &batch, settings.parallel_user);
    } else {
        cast_chunk(0, &batch);
    }
    for (size_t chunk = 0; chunk < chunk_count; chunk++) {
        octo_add_stats(&context.search.stats, &batch.stats[chunk]);
    }
    octo_context_close(&context);
    return OCTO_OK;
}
