/* Ray traversal of the object indexes, and the fast path for ordinary triangles. */
#include "query/kernel.h"

#include "broadphase/ray_traversal.h"
#include "broadphase/shifted_ray.h"
#include "narrowphase/raycaster.h"
#include "shape/vertex_mesh.h"

OCTO_ALWAYS_INLINE void keep_if_nearest(octo_ray_query *query, octo_slot slot, const octo_line *line,
                                        const octo_triangle_hit *hit, uint32_t primitive)
{
    if (hit->along < 0) {
        return;
    }
    const double t = octo_drop_noise(fabs(hit->along)); /* It may be -0. */
    const octo_rank rank = {.distance = (float)octo_min(t, FLT_MAX), .slot = slot, .primitive = primitive};
    const bool is_nearest =
        rank.distance < query->limit || (rank.distance == query->limit && octo_beats_best(query, &rank));
    if (is_nearest && rank.distance >= query->ray.min_distance) {
        const octo_dray ray = octo_dray_from_float(&query->ray);
        query->limit = rank.distance;
        query->best.rank = rank;
        query->best.pixel_distance = 0;
        octo_to_float(octo_dray_at(&ray, t), query->best.point);
        octo_triangle_point(line, hit, primitive, &query->best.surface);
    }
}

/* Finds the same hit as octo_cast_at_object, without a call for each block and each hit. */
static OCTO_NEVER_INLINE void cast_on_fast_path(octo_ray_query *query, octo_slot slot, const octo_pick_proxy *proxy)
{
    const octo_vertex_mesh *mesh = (const octo_vertex_mesh *)proxy->mesh;
    octo_query_stats *stats = &query->context->search.stats;
    octo_line line;
    octo_proxy_ray_to_local(proxy, &query->ray, &line);
    octo_slab_ray slab_ray;
    octo_slab_ray_from_line(&slab_ray, &line, query->ray.min_distance, &proxy->mesh->bounds);
    octo_traversal_stack stack;
    octo_ray_traversal traversal;
    octo_ray_traversal_begin(&traversal, &mesh->bvh_mesh.bvh, &slab_ray, mesh->blocks, sizeof(octo_block), &stack);
    for (uint32_t leaf = 0; octo_ray_traversal_next(&traversal, query->limit, &leaf);) {
        const octo_block *block = &mesh->blocks[leaf];
        stats->triangles_tested += OCTO_BLOCK_SIZE;
        octo_block_hits hits;
        octo_raycast_block(&line, block, &hits);
        octo_triangle_hit hit;
        for (uint32_t primitive = 0; octo_next_block_hit(&line, block, &hits, &hit, &primitive);) {
            keep_if_nearest(query, slot, &line, &hit, primitive);
        }
    }
    stats->nodes_visited += traversal.nodes_visited;
}

OCTO_ALWAYS_INLINE void cast_at_slot(octo_ray_query *query, const octo_pick_proxy *proxies, octo_slot slot)
{
    query->context->search.stats.objects_tested++;
    if (octo_takes_fast_path(query, &proxies[slot])) {
        cast_on_fast_path(query, slot, &proxies[slot]);
    } else {
        octo_cast_at_object(query, slot);
    }
}

static OCTO_NEVER_INLINE void cast_at_index(octo_ray_query *query, const octo_octree *index, const float *limit)
{
    const octo_pick_proxy *proxies = query->context->scene->proxies;
    octo_slab_ray slab_ray;
    const octo_dray *orthographic = query->orthographic;
    double shift = 0;
    if (orthographic) {
        shift = octo_slab_ray_from_dray(&slab_ray, orthographic, &index->bounds);
    } else {
        octo_slab_ray_from_cone(&slab_ray, &query->ray, OCTO_RAY_SPREAD, &index->bounds);
    }
    octo_traversal_stack stack;
    octo_ray_traversal traversal;
    octo_ray_traversal_begin(&traversal, &index->bvh, &slab_ray, proxies, sizeof *proxies, &stack);
    for (;;) {
        const float reach = orthographic ? octo_shifted_limit(octo_t_beyond(orthographic, *limit), shift) : *limit;
        octo_slot slot = OCTO_ROOT_SLOT;
        if (!octo_ray_traversal_next(&traversal, reach, &slot)) {
            break;
        }
        cast_at_slot(query, proxies, slot);
    }
    query->context->search.stats.nodes_visited += traversal.nodes_visited;
}

void OCTO_WITH_ISA_SUFFIX(octo_cast_at_scene)(octo_ray_query *query)
{
    const octo_scene *scene = query->context->scene;
    if (scene->only_slot != OCTO_ROOT_SLOT && octo_takes_fast_path(query, &scene->proxies[scene->only_slot])) {
        cast_at_slot(query, scene->proxies, scene->only_slot);
        return;
    }
    for (unsigned kinds = scene->indexes_in_use; kinds != 0; kinds &= kinds - 1) {
        const octo_index_kind kind = (octo_index_kind)octo_lowest_bit(kinds);
        /* A hit of a higher priority may lie at any distance. */
        cast_at_index(query, &scene->indexes[kind],
                      octo_index_has_priorities(kind) ? &query->ray.max_distance : &query->limit);
    }
}
