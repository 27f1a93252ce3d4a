#include "query/pick.h"

#include "base/compiler.h"
#include "geometry/checks.h"
#include "query/kernel.h"
#include "query/near_miss.h"

#include <octopick/pick.h>

/* `sight` is NULL for a bare ray. */
OCTO_ALWAYS_INLINE void complete(octo_trace *trace, const octo_sight *sight)
{
    trace->scope->work.queries++;
    octo_trace_run(trace);
    if (octo_may_have_near_misses(trace->scope)) {
        octo_trace_near_misses(trace, sight);
    }
}

OCTO_ALWAYS_INLINE void pick_first(octo_scope *scope, const octo_ray *ray, const octo_sight *sight, octo_hit *hit)
{
    octo_trace trace;
    octo_trace_begin(&trace, scope, ray, OCTO_TRACE_FIRST);
    complete(&trace, sight);
    octo_trace_report(&trace, hit);
}

void octo_pick_in_scope(octo_scope *scope, const octo_ray *ray, octo_hit *hit)
{
    pick_first(scope, ray, NULL, hit);
}

/* Leaves a miss in the caller's hit, and passes the status on. */
static octo_status miss(octo_status status, octo_hit *hit)
{
    if (hit) {
        *hit = octo_miss();
    }
    return status;
}

OCTO_ALWAYS_INLINE octo_status open_for_ray(octo_scope *scope, octo_scene *scene, const octo_ray *ray,
                                            const octo_pick_options *options, octo_ray *unit)
{
    OCTO_TRY(octo_normalize_ray(ray, unit));
    return octo_scope_open(scope, scene, options);
}

octo_status octo_pick(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hit)
{
    octo_scope scope;
    octo_ray unit;
    const octo_status status = hit ? open_for_ray(&scope, scene, ray, options, &unit) : OCTO_ERROR_NULL_ARGUMENT;
    if (status != OCTO_OK) {
        return miss(status, hit);
    }
    pick_first(&scope, &unit, NULL, hit);
    octo_scope_close(&scope);
    return OCTO_OK;
}

octo_status octo_raycast(octo_scene *scene, const octo_ray *ray, const octo_object *objects, size_t count,
                         const octo_pick_options *options, octo_hit *hit)
{
    octo_scope scope;
    octo_ray unit;
    OCTO_TRY(miss(hit ? open_for_ray(&scope, scene, ray, options, &unit) : OCTO_ERROR_NULL_ARGUMENT, hit));
    OCTO_TRY(octo_scope_set_list(&scope, objects, count));
    scope.is_linear = true;
    pick_first(&scope, &unit, NULL, hit);
    octo_scope_close(&scope);
    return OCTO_OK;
}

octo_status octo_pick_in_sight(octo_scene *scene, const octo_sight *sight, const octo_pick_options *options,
                               octo_hit *hit)
{
    octo_scope scope;
    const octo_status status = hit ? octo_scope_open(&scope, scene, options) : OCTO_ERROR_NULL_ARGUMENT;
    if (status != OCTO_OK || !sight->sees) {
        return miss(status, hit);
    }
    pick_first(&scope, &sight->ray, sight, hit);
    octo_scope_close(&scope);
    return OCTO_OK;
}

octo_status octo_pick_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                             const octo_pick_options *options, octo_hit *hit)
{
    octo_sight sight;
    const octo_status status = octo_sight_from_camera(&sight, camera, x, y);
    return status == OCTO_OK ? octo_pick_in_sight(scene, &sight, options, hit) : miss(status, hit);
}

octo_status octo_pick_display(octo_scene *scene, const octo_display *display, float x, float y,
                              const octo_pick_options *options, octo_hit *hit)
{
    octo_sight sight;
    const octo_status status = octo_sight_from_display(&sight, display, x, y);
    return status == OCTO_OK ? octo_pick_in_sight(scene, &sight, options, hit) : miss(status, hit);
}

static size_t list_hits(octo_scope *scope, const octo_ray *ray, const octo_sight *sight, octo_hit *hits,
                        size_t capacity)
{
    if (capacity == 0) {
        return 0;
    }
    octo_shortlist list = octo_hit_list(scope->scene, hits, capacity);
    octo_trace trace;
    octo_trace_begin(&trace, scope, ray, OCTO_TRACE_ALL);
    trace.hits = &list;
    complete(&trace, sight);
    octo_shortlist_sort(&list);
    octo_scope_close(scope);
    return list.count;
}

octo_status octo_pick_all(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hits,
                          size_t capacity, size_t *count)
{
    octo_scope scope;
    octo_ray unit;
    OCTO_TRY(octo_start_results(hits, capacity, count));
    OCTO_TRY(open_for_ray(&scope, scene, ray, options, &unit));
    *count = list_hits(&scope, &unit, NULL, hits, capacity);
    return OCTO_OK;
}

octo_status octo_pick_all_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                                 const octo_pick_options *options, octo_hit *hits, size_t capacity, size_t *count)
{
    octo_scope scope;
    octo_sight sight;
    OCTO_TRY(octo_start_results(hits, capacity, count));
    OCTO_TRY(octo_sight_from_camera(&sight, camera, x, y));
    OCTO_TRY(octo_scope_open(&scope, scene, options));
    *count = sight.sees ? list_hits(&scope, &sight.ray, &sight, hits, capacity) : 0;
    return OCTO_OK;
}

octo_status octo_pick_strict(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hit,
                             octo_object *unavailable, size_t capacity, size_t *count)
{
    octo_pick_options strict = options ? *options : (octo_pick_options){0};
    strict.precision = OCTO_PRECISION_TRIANGLES;
    strict.any_hit = false;
    octo_scope scope;
    octo_ray unit;
    OCTO_TRY(miss(octo_start_results(unavailable, capacity, count), hit));
    OCTO_TRY(hit ? open_for_ray(&scope, scene, ray, &strict, &unit) : OCTO_ERROR_NULL_ARGUMENT);
    pick_first(&scope, &unit, NULL, hit);

    if (hit->outcome == OCTO_UNAVAILABLE) {
        octo_trace trace;
        octo_trace_begin(&trace, &scope, &unit, OCTO_TRACE_FIRST_SURE);
        strict.radius = 0;
        complete(&trace, NULL);
        octo_object_list in_the_way = {unavailable, capacity, 0};
        trace.goal = OCTO_TRACE_UNAVAILABLE;
        trace.is_plain = false;
        trace.objects = &in_the_way;
        trace.limit = octo_trace_reach(&trace, 0);
        octo_trace_run(&trace);
        if (in_the_way.count == 0) {
            /* The ray only came within the radius of its box. */
            octo_list_object(&in_the_way, hit->object);
        }
        *count = in_the_way.count;
        scope.work.queries = 1;
    }
    octo_scope_close(&scope);
    return OCTO_OK;
}

octo_status octo_scene_query_ray(octo_scene *scene, const octo_ray *ray, octo_object *candidates, size_t capacity,
                                 size_t *count)
{
    octo_scope scope;
    octo_ray unit;
    OCTO_TRY(octo_start_results(candidates, capacity, count));
    OCTO_TRY(open_for_ray(&scope, scene, ray, NULL, &unit));
    octo_object_list found = {candidates, capacity, 0};
    octo_trace trace;
    octo_trace_begin(&trace, &scope, &unit, OCTO_TRACE_CANDIDATES);
    trace.objects = &found;
    octo_trace_run(&trace);
    *count = found.count;
    return OCTO_OK;
}
