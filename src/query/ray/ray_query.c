#include "query/ray/ray_query.h"

#include "base/hash.h"
#include "geometry/welding.h"

static octo_rank rank_of(const octo_ray_query *query, const octo_hit *hit)
{
    const octo_scene *scene = query->context->scene;
    const octo_slot slot = octo_slot_of(hit->object);
    static const octo_object_data plain_object = {0};
    const octo_object_data *data = scene->proxies[slot].allows_fast_path ? &plain_object : octo_data_at(scene, slot);
    octo_rank rank = octo_rank_hit(data, query->orthographic, hit->point, hit->distance);
    rank.slot = slot;
    rank.primitive = hit->triangle;
    return rank;
}

static bool hit_precedes(const void *a, const void *b, const void *user)
{
    const octo_ray_query *query = user;
    const octo_rank first = rank_of(query, a);
    const octo_rank second = rank_of(query, b);
    if (first.slot == second.slot && first.primitive == second.primitive && first.distance == second.distance &&
        first.depth == second.depth) {
        /* A ray may enter and leave a shape without primitives at one distance. */
        return !((const octo_hit *)a)->is_back_face && ((const octo_hit *)b)->is_back_face;
    }
    return octo_rank_precedes(query->context->scene, &first, &second);
}

float octo_ray_query_limit(const octo_ray_query *query, int32_t priority)
{
    const octo_hit *last = query->hits ? octo_top_k_worst(query->hits) : NULL;
    const octo_rank to_beat = last ? rank_of(query, last) : query->best.rank;
    if (query->is_done) {
        return -1;
    }
    if (to_beat.slot == OCTO_ROOT_SLOT || priority > to_beat.priority) {
        return query->ray.max_distance;
    }
    return priority == to_beat.priority ? octo_minf(to_beat.distance, query->ray.max_distance) : -1;
}

float octo_candidate_limit(const octo_ray_query *query, const octo_candidate *candidate)
{
    const float limit = octo_ray_query_limit(query, octo_candidate_priority(candidate));
    return limit < 0 || limit == query->ray.max_distance
               ? limit
               : octo_minf(octo_unbiased_limit(query, candidate, limit), query->ray.max_distance);
}

float octo_unbiased_limit(const octo_ray_query *query, const octo_candidate *candidate, float ranked_distance)
{
    const double bias = octo_candidate_bias(candidate);
    if (bias == 0) {
        return ranked_distance;
    }
    /* An orthographic rank comes from the rounded point. */
    const octo_dray *ray = query->orthographic;
    const double magnitude = ranked_distance + fabs(bias) + (ray ? octo_length(ray->origin) + fabs(ray->start) : 0);
    return (float)octo_min(ranked_distance + bias + 0x1p-21 * magnitude, FLT_MAX);
}

/* Whether a hit is on an edge or corner of a triangle, or at an end of a segment, where a neighbour may be hit too. */
static bool is_on_boundary(const octo_ray_query *query, const octo_hit *hit)
{
    const unsigned zeros =
        (unsigned)((hit->barycentric[0] == 0) + (hit->barycentric[1] == 0) + (hit->barycentric[2] == 0));
    if (zeros == 0 || hit->triangle == OCTO_NO_INDEX) {
        return false;
    }
    const unsigned corner_count = octo_data_at(query->context->scene, octo_slot_of(hit->object))->mesh->corner_count;
    return corner_count > 1 && zeros > 3 - corner_count;
}

/* A ray through a shared edge or vertex hits each primitive there, but crosses the surface or the polyline once. */
static bool is_same_crossing(const void *first, const void *second, const void *query)
{
    const octo_hit *a = first;
    const octo_hit *b = second;
    return a->object == b->object && a->distance == b->distance && octo_are_same_floats(a->point, b->point) &&
           is_on_boundary(query, a) && is_on_boundary(query, b);
}

static uint64_t hash_crossing(const void *item, const void *query)
{
    const octo_hit *hit = item;
    return is_on_boundary(query, hit) ? octo_hash_point(octo_hash(0, hit->object), hit->point)
                                      : octo_hash(octo_hash(0, hit->object), hit->triangle);
}

octo_top_k octo_hit_list(const octo_ray_query *query, octo_hit *hits, size_t capacity)
{
    _Static_assert(sizeof hits->reserved >= OCTO_TOP_K_SPARE_BYTES, "The list keeps its links there.");
    static const octo_top_k_ops ops = {sizeof *hits, hit_precedes, is_same_crossing, hash_crossing};
    return octo_top_k_make(&ops, query, hits, capacity);
}

void octo_ray_query_add_hit(octo_ray_query *query, const octo_candidate *candidate, const octo_raw_hit *raw)
{
    const octo_scene *scene = query->context->scene;
    if (query->goal == OCTO_FIND_ALL) {
        octo_hit hit;
        octo_describe_hit(candidate, &query->ray, raw, &hit);
        if (!is_on_boundary(query, &hit) || !octo_top_k_merge(query->hits, &hit)) {
            octo_top_k_push(query->hits, &hit);
        }
    } else if (!octo_beats_best(query, &raw->rank)) {
        return;
    } else if (query->goal == OCTO_FIND_UNAVAILABLE) {
        octo_list_object(query->objects, octo_handle_at(scene, raw->rank.slot));
        return;
    } else {
        query->best = *raw;
    }
    query->is_done = query->context->options->any_hit;
    query->limit = octo_ray_query_limit(query, 0);
}

void octo_describe_best(const octo_ray_query *query, octo_hit *hit)
{
    const octo_scene *scene = query->context->scene;
    const octo_slot slot = query->best.rank.slot;
    const octo_pick_proxy *proxy = slot == query->member ? &query->member_proxy : &scene->proxies[slot];
    if (octo_takes_fast_path(query, proxy) && (slot == query->member || !proxy->is_member)) {
        /* The object's data is usually a cache miss, so it is read only for an instance. */
        octo_build_hit(proxy, NULL, OCTO_PRECISION_TRIANGLES, &query->ray, &query->best, hit);
        hit->instance = proxy->is_instance ? octo_data_at(scene, slot)->instance : OCTO_NO_INDEX;
    } else {
        octo_candidate candidate;
        octo_make_candidate(query->context, slot, &candidate);
        octo_describe_hit(&candidate, &query->ray, &query->best, hit);
    }
}
