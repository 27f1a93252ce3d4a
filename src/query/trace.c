#include "query/trace.h"

#include "base/compiler.h"
#include "query/kernel.h"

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
        octo_describe(subject, &trace->ray, contact, &hit);
        list_hit(trace->hits, &hit);
    } else if (!octo_trace_wants(trace, &contact->rank)) {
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

static OCTO_NEVER_INLINE void run_through_list(octo_trace *trace)
{
    size_t cursor = 0;
    for (octo_slot slot = OCTO_TOP; !trace->is_done && octo_scope_next_listed(trace->scope, &cursor, &slot);) {
        trace->scope->work.objects_tested++;
        octo_cast_at(trace, slot);
    }
}

void octo_trace_run(octo_trace *trace)
{
    if (trace->scope->is_listed) {
        run_through_list(trace);
    } else {
        octo_kernels_for(trace->scope->scene)->walk_scene(trace);
    }
}

static OCTO_NEVER_INLINE void describe_best(const octo_trace *trace, octo_hit *hit)
{
    octo_subject subject;
    octo_scope_subject(trace->scope, trace->best.rank.slot, &subject);
    octo_describe(&subject, &trace->ray, &trace->best, hit);
}

void octo_trace_report(const octo_trace *trace, octo_hit *hit)
{
    const octo_scene *scene = trace->scope->scene;
    const octo_slot slot = trace->best.rank.slot;
    if (slot == OCTO_TOP) {
        octo_set_miss(hit);
    } else if (trace->is_plain && scene->targets[slot].is_plain && trace->scope->options->radius == 0) {
        octo_describe_plain(scene, &trace->best, hit);
    } else {
        describe_best(trace, hit);
    }
}
