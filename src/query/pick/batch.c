#include "query/pick/batch.h"

#include "geometry/checks.h"
#include "query/pick/pick.h"
#include "query/ray/kernel.h"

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

/* Interleaving only hides cache misses, so it costs time unless an index outgrows the cache. */
static bool may_interleave(const octo_query_context *context)
{
    enum { MIN_OBJECTS = 50000 };
    size_t objects = 0;
    bool is_shallow = true;
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        const octo_octree *index = &context->scene->spaces.world.indexes[kind];
        objects += index->item_count;
        is_shallow &= octo_octree_height(index) <= OCTO_MAX_INTERLEAVED_HEIGHT;
    }
    return context->allows_fast_path && is_shallow && objects >= MIN_OBJECTS;
}

/* Rays that are neighbours often hit the same object, and find their nodes in the cache. */
static bool are_scattered(const octo_hit *hits, size_t count)
{
    size_t repeats = 0;
    size_t misses = 0;
    for (size_t i = 1; i < count; i++) {
        repeats += hits[i].object != OCTO_NONE && hits[i].object == hits[i - 1].object;
        misses += hits[i].object == OCTO_NONE;
    }
    return repeats < 2 && misses + 1 < count;
}

static void cast_chunk(size_t chunk, void *user)
{
    shared_batch *batch = user;
    octo_query_context context = *batch->context;
    const size_t first = chunk * batch->rays_per_chunk;
    const size_t end = batch->count - first < batch->rays_per_chunk ? batch->count : first + batch->rays_per_chunk;
    const bool is_allowed = may_interleave(&context);
    bool interleaves = is_allowed;
    for (size_t start = first; start < end; start += OCTO_INTERLEAVED_RAYS) {
        const size_t count = end - start < OCTO_INTERLEAVED_RAYS ? end - start : OCTO_INTERLEAVED_RAYS;
        octo_hit *hits = &batch->hits[start];
        octo_ray units[OCTO_INTERLEAVED_RAYS];
        for (size_t i = 0; i < count; i++) {
            (void)octo_normalize_ray(&batch->rays[start + i], &units[i]);
        }
        if (interleaves) {
            octo_pick_interleaved(&context, units, count, hits);
        }
        for (size_t i = 0; i < count && !interleaves; i++) {
            octo_pick_in_context(&context, &units[i], &hits[i]);
        }
        interleaves = is_allowed && are_scattered(hits, count);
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
