/* One ray through a scene, and the hits that it has found so far. */
#ifndef OCTO_QUERY_RAY_QUERY_H
#define OCTO_QUERY_RAY_QUERY_H

#include "base/top_k.h"
#include "query/common/raw_hit.h"
#include "query/common/results.h"

typedef enum octo_ray_goal {
    OCTO_FIND_NEAREST,           /* the first hit, in `best` */
    OCTO_FIND_NEAREST_AVAILABLE, /* the same, passing through unavailable objects */
    OCTO_FIND_ALL,               /* the first few hits, in `hits` */
    OCTO_FIND_UNAVAILABLE,       /* the unavailable objects that precede `best`, in `objects` */
    OCTO_FIND_CANDIDATES         /* what the broadphase finds, in `objects` */
} octo_ray_goal;

typedef struct octo_ray_query {
    octo_query_context *context;
    octo_ray ray; /* unit, with the options' limit applied */
    /* For an orthographic camera, the same ray in doubles. Floats would lose the pixel on the way from a far-off near
     * plane. NULL for any other ray. */
    const octo_dray *orthographic;
    octo_ray_goal goal;
    bool is_done;
    float limit; /* octo_ray_query_limit for priority 0 */
    octo_top_k *hits;
    octo_object_list *objects;
    octo_raw_hit best;
    /* The last member of a group that the fast path hit, and its proxy, to save working that out twice. */
    octo_slot member;
    octo_pick_proxy member_proxy;
} octo_ray_query;

/* `ray` has been through octo_normalize_ray. */
static inline void octo_ray_query_begin(octo_ray_query *query, octo_query_context *context, const octo_ray *ray,
                                        const octo_dray *orthographic, octo_ray_goal goal)
{
    query->context = context;
    query->ray = *ray;
    if (context->options->max_distance > 0) {
        query->ray.max_distance = octo_minf(ray->max_distance, context->options->max_distance);
    }
    query->orthographic = orthographic;
    query->goal = goal;
    query->is_done = false;
    query->limit = query->ray.max_distance;
    query->hits = NULL;
    query->objects = NULL;
    query->best.rank.slot = query->member = OCTO_ROOT_SLOT;
}

static inline bool octo_beats_best(const octo_ray_query *query, const octo_rank *rank)
{
    return query->best.rank.slot == OCTO_ROOT_SLOT ||
           octo_rank_precedes(query->context->scene, rank, &query->best.rank);
}

/* The one place that chooses between the fast path and the general one. scene/fast_path.h has the conditions. */
static inline bool octo_takes_fast_path(const octo_ray_query *query, const octo_pick_proxy *proxy)
{
    const bool wants_nearest = query->goal == OCTO_FIND_NEAREST || query->goal == OCTO_FIND_NEAREST_AVAILABLE;
    return wants_nearest && !query->orthographic && query->context->allows_fast_path && proxy->allows_fast_path;
}

static inline octo_dray octo_ray_query_dray(const octo_ray_query *query)
{
    return query->orthographic ? *query->orthographic : octo_dray_from_float(&query->ray);
}

/* The farthest that a hit of this priority can be and still count. Negative if none can. */
float octo_ray_query_limit(const octo_ray_query *query, int32_t priority);

/* The same for a candidate's true distances, which allows for its depth bias. */
float octo_candidate_limit(const octo_ray_query *query, const octo_candidate *candidate);

/* A true distance beyond which none of a candidate's hits ranks at or before this one. */
float octo_unbiased_limit(const octo_ray_query *query, const octo_candidate *candidate, float ranked_distance);

/* Takes a hit that octo_accept_hit has passed. */
void octo_ray_query_add_hit(octo_ray_query *query, const octo_candidate *candidate, const octo_raw_hit *raw);

/* The query has a best hit. */
void octo_describe_best(const octo_ray_query *query, octo_hit *hit);

/* Gives the best hit, or a miss. */
static inline void octo_ray_query_result(const octo_ray_query *query, octo_hit *hit)
{
    if (query->best.rank.slot == OCTO_ROOT_SLOT) {
        octo_set_miss(hit);
    } else {
        octo_describe_best(query, hit);
    }
}

octo_top_k octo_hit_list(const octo_ray_query *query, octo_hit *hits, size_t capacity);

#endif
