#include "query/ray_query.h"

static octo_rank rank_of(const octo_scene *scene, const octo_hit *hit)
{
    const octo_slot slot = octo_slot_of(hit->object);
    const int32_t priority = scene->proxies[slot].allows_fast_path ? 0 : octo_data_at(scene, slot)->settings.priority;
    return (octo_rank){priority, hit->distance, slot, hit->triangle};
}

static bool hit_precedes(const void *a, const void *b, const void *scene)
{
    const octo_rank first = rank_of(scene, a);
    const octo_rank second = rank_of(scene, b);
    return octo_rank_precedes(scene, &first, &second);
}

octo_top_k octo_hit_list(const octo_scene *scene, octo_hit *hits, size_t capacity)
{
    return (octo_top_k){hits, sizeof *hits, capacity, 0, hit_precedes, scene};
}

float octo_ray_query_limit(const octo_ray_query *query, int32_t priority)
{
    const octo_hit *last = query->hits ? octo_top_k_worst(query->hits) : NULL;
    const octo_rank to_beat = last ? rank_of(query->context->scene, last) : query->best.rank;
    if (query->is_done) {
        return -1;
    }
    if (to_beat.slot == OCTO_ROOT_SLOT || priority > to_beat.priority) {
        return query->ray.max_distance;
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
static void list_hit(octo_top_k *list, const octo_hit *hit)
{
    const octo_hit *listed = list->items;
    for (size_t i = 0; i < list->count && is_on_boundary(hit); i++) {
        if (listed[i].object == hit->object && listed[i].distance == hit->distance && is_on_boundary(&listed[i])) {
            octo_top_k_improve(list, i, hit);
            return;
        }
    }
    octo_top_k_push(list, hit);
}

void octo_ray_query_add_hit(octo_ray_query *query, const octo_candidate *candidate, const octo_raw_hit *raw)
{
    const octo_scene *scene = query->context->scene;
    if (query->goal == OCTO_FIND_ALL) {
        octo_hit hit;
        octo_describe_hit(candidate, &query->ray, raw, &hit);
        list_hit(query->hits, &hit);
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

void octo_ray_query_result(const octo_ray_query *query, octo_hit *hit)
{
    const octo_scene *scene = query->context->scene;
    const octo_slot slot = query->best.rank.slot;
    const octo_pick_proxy *proxy = &scene->proxies[slot];
    if (slot == OCTO_ROOT_SLOT) {
        octo_set_miss(hit);
    } else if (octo_takes_fast_path(query, proxy)) {
        /* The object's data is usually a cache miss, so it is read only for an instance. */
        const octo_object_data *data = octo_data_at(scene, slot);
        octo_build_hit(proxy, &data->world, OCTO_PRECISION_TRIANGLES, &query->ray, &query->best, hit);
        hit->instance = proxy->is_instance ? data->instance : OCTO_NO_INDEX;
    } else {
        octo_candidate candidate;
        octo_make_candidate(query->context, slot, &candidate);
        octo_describe_hit(&candidate, &query->ray, &query->best, hit);
    }
}
