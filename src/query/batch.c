#include "query/batch.h"

#include "geometry/checks.h"
#include "query/pick.h"

#include <string.h>

/* Enough shares to even out the threads, each long enough to be worth handing out. */
enum { MOST_SHARES = 256, FEWEST_RAYS_A_SHARE = 64 };

typedef struct shared_batch {
    const octo_query_context *context;
    const octo_ray *rays;
    octo_hit *hits;
    size_t count, rays_per_share;
    octo_query_stats work[MOST_SHARES];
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

static void cast_share(size_t share, void *user)
{
    shared_batch *batch = user;
    octo_query_context context = *batch->context;
    const size_t first = share * batch->rays_per_share;
    for (size_t i = first; i < first + batch->rays_per_share && i < batch->count; i++) {
        octo_ray unit;
        (void)octo_normalize_ray(&batch->rays[i], &unit);
        octo_pick_in_context(&context, &unit, &batch->hits[i]);
    }
    batch->work[share] = context.work;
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
    batch.rays_per_share = settings.parallel_for ? count / MOST_SHARES + FEWEST_RAYS_A_SHARE : count + 1;
    const size_t share_count = (count + batch.rays_per_share - 1) / batch.rays_per_share;
    memset(batch.work, 0, share_count * sizeof batch.work[0]);
    if (share_count > 1 && settings.parallel_for) {
        settings.parallel_for(share_count, cast_share, &batch, settings.parallel_user);
    } else {
        cast_share(0, &batch);
    }
    for (size_t share = 0; share < share_count; share++) {
        octo_add_stats(&context.work, &batch.work[share]);
    }
    octo_context_close(&context);
    return OCTO_OK;
}
