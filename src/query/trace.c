#include "query/trace.h"

#include "query/cast.h"

static octo_rank rank_of(const octo_scene *scene, const octo_hit *hit)
{
    const octo_slot slot = octo_slot_of(hit->object);
    const int32_t priority = scene->targets[slot].is_plain ? 0 : octo_record_at(scene, slot)->priority;
    return (octo_rank){priority, hit->distance, slot, hit->triangle};
}

static bool hit_precedes(const void *a, const void *b, const void *scene)
{
    const octo_rank first = rank_of(scene, a);
    const octo_rank second = rank_of(scene, b);
    return octo_rank_precedes(scene, &first, &second);
}

octo_shortlist octo_hit_list(const octo_scene *scene, octo_hit *hits, size_t capacity)
{
    return (octo_shortlist){hits, sizeof *hits, capacity, 0, hit_precedes, scene};
}

void octo_trace_begin(octo_trace *trace, octo_scope *scope, const octo_ray *ray, octo_trace_goal goal)
{
    trace->scope = scope;
    trace->ray = *ray;
    if (scope->options->max_distance > 0) {
        trace->ray.max_distance = octo_minf(ray->max_distance, scope->options->max_distance);
    }
    trace->goal = goal;
    trace->is_plain = scope->is_plain && !scope->options->one_hit_per_object && goal != OCTO_TRACE_UNAVAILABLE &&
                      goal != OCTO_TRACE_CANDIDATES;
    trace->is_done = false;
    trace->limit = trace->ray.max_distance;
    trace->hits = NULL;
    trace->objects = NULL;
    trace->best.rank.slot = OCTO_TOP;
}

float octo_trace_reach(const octo_trace *trace, int32_t priority)
{
    const octo_hit *last = trace->hits ? octo_shortlist_last(trace->hits) : NULL;
    const octo_rank to_beat = last ? rank_of(trace->scope->scene, last) : trace->best.rank;
    if (trace->is_done) {
        return -1;
    }
    if (to_beat.slot == OCTO_TOP || priority > to_beat.priority) {
        return trace->ray.max_distance;
    }
    return priority == to_beat.priority ? to_beat.distance : -1;
}

static bool is_on_boundary(const octo_hit *hit)
{
    const bool is_near_miss = hit->pixel_distance > 0;
    const int zeros = (hit->barycentric[0] == 0) + (hit->barycentric[1] == 0) + (hit->barycentric[2] == 0);
    return zeros > (is_near_miss ? 1 : 0);
}

/* A ray through a shared edge or vertex hits each primitive there, but crosses the surface once. */
static void list_hit(octo_shortlist *list, const octo_hit *hit)
{
    const octo_hit *listed = list->items;
    for (size_t i = 0; i < list->count && is_on_boundary(hit); i++) {
        if (listed[i].object == hit->object && listed[i].distance == hit->distance && is_on_boundary(&listed[i])) {
            octo_shortlist_improve(list, i, hit);
            return;
        }
    }
    octo_shortlist_offer(list, hit);
}

void octo_trace_offer(octo_trace *trace, const octo_subject *subject, const octo_contact *contact)
{
    const octo_scene *scene = trace->scope->scene;
    if (trace->goal == OCTO_TRACE_ALL) {
        octo_hit hit;
        octo_describe(trace->scope, subject, &trace->ray, contact, &hit);
        list_hit(trace->hits, &hit);
    } else if (trace->best.rank.slot != OCTO_TOP && !octo_rank_precedes(scene, &contact->rank, &trace->best.rank)) {
        return;
    } else if (trace->goal == OCTO_TRACE_UNAVAILABLE) {
        octo_list_object(trace->objects, octo_handle_at(scene, contact->rank.slot));
        return;
    } else {
        trace->best = *contact;
    }
    trace->is_done = trace->scope->options->any_hit;
    trace->limit = octo_trace_reach(trace, 0);
}

void octo_trace_run(octo_trace *trace)
{
    const octo_scope *scope = trace->scope;
    if (octo_scope_is_listed(scope)) {
        size_t cursor = 0;
        for (octo_slot slot = OCTO_TOP; !trace->is_done && octo_scope_next_listed(scope, &cursor, &slot);) {
            trace->scope->work.objects_tested++;
            octo_cast_at(trace, slot);
        }
        return;
    }
    const octo_kernels *kernels = octo_kernels_for(scope->scene);
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        const octo_octree *index = &scope->scene->indexes[kind];
        /* A hit of a higher priority may lie at any distance. */
        const bool has_priorities = kind == OCTO_INDEX_RANKED || kind == OCTO_INDEX_THIN;
        if (index->item_count > 0) {
            kernels->walk_objects(trace, index, has_priorities ? &trace->ray.max_distance : &trace->limit);
        }
    }
}

void octo_trace_report(const octo_trace *trace, octo_hit *hit)
{
    const octo_scope *scope = trace->scope;
    const octo_slot slot = trace->best.rank.slot;
    if (slot == OCTO_TOP) {
        *hit = octo_miss();
    } else if (scope->is_plain && scope->scene->targets[slot].is_plain) {
        octo_describe(scope, NULL, &trace->ray, &trace->best, hit);
    } else {
        octo_subject subject;
        octo_scope_subject(scope, slot, &subject);
        octo_describe(scope, &subject, &trace->ray, &trace->best, hit);
    }
}
