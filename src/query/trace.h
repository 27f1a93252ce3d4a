/* One ray on its way through a scene, and the hits that it has so far. */
#ifndef OCTO_QUERY_TRACE_H
#define OCTO_QUERY_TRACE_H

#include "base/shortlist.h"
#include "query/contact.h"
#include "query/results.h"

typedef enum octo_trace_goal {
    OCTO_TRACE_FIRST,       /* the first hit, in `best` */
    OCTO_TRACE_FIRST_SURE,  /* the same, passing through unavailable objects */
    OCTO_TRACE_ALL,         /* the first few hits, in `hits` */
    OCTO_TRACE_UNAVAILABLE, /* the unavailable objects that precede `best`, in `objects` */
    OCTO_TRACE_CANDIDATES   /* what the broadphase finds, in `objects` */
} octo_trace_goal;

typedef struct octo_trace {
    octo_scope *scope;
    octo_ray ray; /* unit, with the options' limit applied */
    octo_trace_goal goal;
    bool is_plain; /* a hit on a plain target needs no accept step, and only has to beat `best` */
    bool is_done;
    float limit; /* octo_trace_reach for priority 0 */
    octo_shortlist *hits;
    octo_object_list *objects;
    octo_contact best;
} octo_trace;

/* `ray` has been through octo_normalize_ray. */
static inline void octo_trace_begin(octo_trace *trace, octo_scope *scope, const octo_ray *ray, octo_trace_goal goal)
{
    trace->scope = scope;
    trace->ray = *ray;
    if (scope->options->max_distance > 0) {
        trace->ray.max_distance = octo_minf(ray->max_distance, scope->options->max_distance);
    }
    trace->goal = goal;
    trace->is_plain = scope->is_plain && (goal == OCTO_TRACE_FIRST || goal == OCTO_TRACE_FIRST_SURE);
    trace->is_done = false;
    trace->limit = trace->ray.max_distance;
    trace->hits = NULL;
    trace->objects = NULL;
    trace->best.rank.slot = OCTO_TOP;
}

static inline bool octo_trace_wants(const octo_trace *trace, const octo_rank *rank)
{
    return trace->best.rank.slot == OCTO_TOP || octo_rank_precedes(trace->scope->scene, rank, &trace->best.rank);
}

/* Casts at each of the scope's listed candidates. */
void octo_trace_listed(octo_trace *trace);

/* The farthest that a hit of this priority can be and still count. Negative if none can. */
float octo_trace_reach(const octo_trace *trace, int32_t priority);

/* Takes a contact that has been accepted. */
void octo_trace_offer(octo_trace *trace, const octo_subject *subject, const octo_contact *contact);

void octo_trace_describe_best(const octo_trace *trace, octo_hit *hit);

/* Gives the best contact as a hit, or a miss. */
static inline void octo_trace_report(const octo_trace *trace, octo_hit *hit)
{
    const octo_scene *scene = trace->scope->scene;
    const octo_slot slot = trace->best.rank.slot;
    if (slot == OCTO_TOP) {
        octo_set_miss(hit);
    } else if (trace->is_plain && scene->targets[slot].is_plain && trace->scope->options->radius == 0) {
        octo_describe_plain(scene, &trace->best, hit);
    } else {
        octo_trace_describe_best(trace, hit);
    }
}

octo_shortlist octo_hit_list(const octo_scene *scene, octo_hit *hits, size_t capacity);

#endif
