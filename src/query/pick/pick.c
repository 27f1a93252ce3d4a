#include "query/pick/pick.h"

#include "base/compiler.h"
#include "geometry/checks.h"
#include "query/pick/near_miss.h"
#include "query/ray/kernel.h"

#include <octopick/pick.h>

/* `screen` is NULL for a bare ray. */
OCTO_ALWAYS_INLINE void run_query(octo_ray_query *query, const octo_screen_query *screen)
{
    query->context->search.stats.queries++;
    octo_context_set_camera(query->context, screen ? screen->camera : NULL);
    query->context->eye = query->ray.origin;
    octo_ray_query_run(query);
    if (octo_may_have_near_misses(query->context)) {
        octo_find_near_misses(query, screen);
    }
}

OCTO_ALWAYS_INLINE void pick_nearest(octo_query_context *context, const octo_ray *ray, const octo_screen_query *screen,
                                     octo_hit *hit)
{
    octo_ray_query query;
    octo_ray_query_begin(&query, context, ray, octo_orthographic_ray(screen), OCTO_FIND_NEAREST);
    run_query(&query, screen);
    octo_ray_query_result(&query, hit);
}

void octo_pick_in_context(octo_query_context *context, const octo_ray *ray, octo_hit *hit)
{
    pick_nearest(context, ray, NULL, hit);
}

void octo_pick_interleaved(octo_query_context *context, const octo_ray *rays, size_t count, octo_hit *hits)
{
    static octo_interleaved_kernel *const kernels[] = {OCTO_KERNEL_TABLE(octo_cast_interleaved)};
    octo_ray_query queries[OCTO_INTERLEAVED_RAYS];
    for (size_t i = 0; i < count; i++) {
        octo_ray_query_begin(&queries[i], context, &rays[i], NULL, OCTO_FIND_NEAREST);
    }
    context->search.stats.queries += count;
    kernels[context->search.instruction_set](queries, count);
    for (size_t i = 0; i < count; i++) {
        context->eye = queries[i].ray.origin;
        if (octo_may_have_near_misses(context)) {
            octo_find_near_misses(&queries[i], NULL);
        }
        octo_ray_query_result(&queries[i], &hits[i]);
    }
}

/* Leaves a miss in the caller's hit, and passes the status on. */
static octo_status miss(octo_status status, octo_hit *hit)
{
    if (hit) {
        *hit = octo_miss();
    }
    return status;
}

OCTO_ALWAYS_INLINE octo_status open_for_ray(octo_query_context *context, octo_scene *scene, const octo_ray *ray,
                                            const octo_pick_options *options, octo_ray *unit)
{
    OCTO_TRY(octo_normalize_ray(ray, unit));
    return octo_context_open(context, scene, options);
}

octo_status octo_pick(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hit)
{
    octo_query_context context;
    octo_ray unit;
    const octo_status status = hit ? open_for_ray(&context, scene, ray, options, &unit) : OCTO_ERROR_NULL_ARGUMENT;
    if (status != OCTO_OK) {
        return miss(status, hit);
    }
    pick_nearest(&context, &unit, NULL, hit);
    octo_context_close(&context);
    return OCTO_OK;
}

octo_status octo_raycast(octo_scene *scene, const octo_ray *ray, const octo_object *objects, size_t count,
                         const octo_pick_options *options, octo_hit *hit)
{
    octo_query_context context;
    octo_ray unit;
    OCTO_TRY(miss(hit ? open_for_ray(&context, scene, ray, options, &unit) : OCTO_ERROR_NULL_ARGUMENT, hit));
    OCTO_TRY(octo_context_set_list(&context, objects, count));
    context.search.is_linear = true;
    pick_nearest(&context, &unit, NULL, hit);
    octo_context_close(&context);
    return OCTO_OK;
}

octo_status octo_pick_on_screen(octo_scene *scene, const octo_screen_query *screen, const octo_pick_options *options,
                                octo_hit *hit)
{
    octo_query_context context;
    const octo_status status = hit ? octo_context_open(&context, scene, options) : OCTO_ERROR_NULL_ARGUMENT;
    if (status != OCTO_OK || !screen->is_on_screen) {
        return miss(status, hit);
    }
    pick_nearest(&context, &screen->ray, screen, hit);
    octo_context_close(&context);
    return OCTO_OK;
}

octo_status octo_pick_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                             const octo_pick_options *options, octo_hit *hit)
{
    octo_screen_query screen;
    const octo_status status = octo_screen_query_from_camera(&screen, camera, x, y);
    return status == OCTO_OK ? octo_pick_on_screen(scene, &screen, options, hit) : miss(status, hit);
}

octo_status octo_pick_display(octo_scene *scene, const octo_display *display, float x, float y,
                              const octo_pick_options *options, octo_hit *hit)
{
    octo_screen_query screen;
    const octo_status status = octo_screen_query_from_display(&screen, display, x, y);
    return status == OCTO_OK ? octo_pick_on_screen(scene, &screen, options, hit) : miss(status, hit);
}

static size_t list_hits(octo_query_context *context, const octo_ray *ray, const octo_screen_query *screen,
                        octo_hit *hits, size_t capacity)
{
    if (capacity == 0) {
        return 0;
    }
    octo_ray_query query;
    octo_ray_query_begin(&query, context, ray, octo_orthographic_ray(screen), OCTO_FIND_ALL);
    octo_top_k list = octo_hit_list(&query, hits, capacity);
    query.hits = &list;
    run_query(&query, screen);
    octo_top_k_sort(&list);
    octo_context_close(context);
    return list.count;
}

octo_status octo_pick_all(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hits,
                          size_t capacity, size_t *count)
{
    octo_query_context context;
    octo_ray unit;
    OCTO_TRY(octo_start_results(hits, capacity, count));
    OCTO_TRY(open_for_ray(&context, scene, ray, options, &unit));
    *count = list_hits(&context, &unit, NULL, hits, capacity);
    return OCTO_OK;
}

octo_status octo_pick_all_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                                 const octo_pick_options *options, octo_hit *hits, size_t capacity, size_t *count)
{
    octo_query_context context;
    octo_screen_query screen;
    OCTO_TRY(octo_start_results(hits, capacity, count));
    OCTO_TRY(octo_screen_query_from_camera(&screen, camera, x, y));
    OCTO_TRY(octo_context_open(&context, scene, options));
    *count = screen.is_on_screen ? list_hits(&context, &screen.ray, &screen, hits, capacity) : 0;
    return OCTO_OK;
}

octo_status octo_pick_strict(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hit,
                             octo_object *unavailable, size_t capacity, size_t *count)
{
    octo_pick_options strict = options ? *options : (octo_pick_options){0};
    strict.precision = OCTO_PRECISION_TRIANGLES;
    strict.any_hit = false;
    octo_query_context context;
    octo_ray unit;
    OCTO_TRY(miss(octo_start_results(unavailable, capacity, count), hit));
    OCTO_TRY(hit ? open_for_ray(&context, scene, ray, &strict, &unit) : OCTO_ERROR_NULL_ARGUMENT);
    pick_nearest(&context, &unit, NULL, hit);

    if (hit->outcome == OCTO_UNAVAILABLE) {
        octo_ray_query query;
        octo_ray_query_begin(&query, &context, &unit, NULL, OCTO_FIND_NEAREST_AVAILABLE);
        strict.radius = 0;
        run_query(&query, NULL);
        octo_object_list in_the_way = {unavailable, capacity, 0};
        query.goal = OCTO_FIND_UNAVAILABLE;
        query.objects = &in_the_way;
        query.limit = octo_ray_query_limit(&query, 0);
        octo_ray_query_run(&query);
        if (in_the_way.count == 0) {
            /* The ray only came within the radius of its box. */
            octo_list_object(&in_the_way, hit->object);
        }
        *count = in_the_way.count;
        context.search.stats.queries = 1;
    }
    octo_context_close(&context);
    return OCTO_OK;
}

octo_status octo_scene_query_ray(octo_scene *scene, const octo_ray *ray, octo_object *candidates, size_t capacity,
                                 size_t *count)
{
    octo_query_context context;
    octo_ray unit;
    OCTO_TRY(octo_start_results(candidates, capacity, count));
    OCTO_TRY(open_for_ray(&context, scene, ray, NULL, &unit));
    octo_object_list found = {candidates, capacity, 0};
    octo_ray_query query;
    octo_ray_query_begin(&query, &context, &unit, NULL, OCTO_FIND_CANDIDATES);
    query.objects = &found;
    context.eye = unit.origin;
    octo_ray_query_run(&query);
    *count = found.count;
    return OCTO_OK;
}
