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

void octo_trace_listed(octo_trace *trace)
{
    size_t cursor = 0;
    for (octo_slot slot = OCTO_TOP; !trace->is_done && octo_scope_next_listed(trace->scope, &cursor, &slot);) {
        trace->scope->work.objects_tested++;
        octo_cast_at(trace, slot);
    }
}

void octo_trace_describe_best(const octo_trace *trace, octo_hit *hit)
{
    octo_subject subject;
    octo_scope_subject(trace->scope, trace->best.rank.slot, &subject);
    octo_describe(&subject, &trace->ray, &trace->best, hit);
}
