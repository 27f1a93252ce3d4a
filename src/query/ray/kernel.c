/* Ray traversal of the object indexes, and the fast path for ordinary triangles. */
#include "query/ray/kernel.h"

#include "broadphase/ray_traversal.h"
#include "narrowphase/raycaster.h"
#include "query/ray/space_ray.h"
#include "shape/vertex_mesh.h"

OCTO_ALWAYS_INLINE void keep_if_nearest(octo_ray_query *query, octo_slot slot, const octo_line *line,
                                        const octo_triangle_hit *hit, uint32_t primitive)
{
    const octo_pick_options *options = query->context->options;
    if (hit->along < 0 || options->faces == (hit->is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK)) {
        return;
    }
    const double t = octo_drop_noise(fabs(hit->along)); /* It may be -0. */
    const octo_rank rank = {.distance = (float)octo_min(t, FLT_MAX), .slot = slot, .primitive = primitive};
    const bool is_nearest =
        rank.distance < query->limit || (rank.distance == query->limit && octo_beats_best(query, &rank));
    if (is_nearest && rank.distance >= query->ray.min_distance) {
        const octo_dray ray = octo_dray_from_float(&query->ray);
        query->is_done = options->any_hit;
        query->limit = options->any_hit ? -1 : rank.distance;
        query->best.rank = rank;
        query->best.distance = rank.distance;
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
        /* The hint keeps gcc from saving the traversal's registers for every block. */
        if (OCTO_UNLIKELY(hits.lanes != 0)) {
            octo_triangle_hit hit;
            for (uint32_t primitive = 0; octo_next_block_hit(&line, block, &hits, &hit, &primitive);) {
                keep_if_nearest(query, slot, &line, &hit, primitive);
            }
        }
    }
    stats->nodes_visited += traversal.nodes_visited;
}

static OCTO_NEVER_INLINE void cast_if_admitted(octo_ray_query *query, octo_slot slot, const octo_pick_proxy *proxy)
{
    if (octo_options_admit(query->context, slot) && octo_filter_admits(query->context, slot)) {
        cast_on_fast_path(query, slot, proxy);
    }
}

/* The object is on one of the options' layers, as the indexes' masks ensure. */
OCTO_ALWAYS_INLINE void cast_at_slot(octo_ray_query *query, octo_slot slot, const octo_pick_proxy *proxy)
{
    const octo_pick_options *options = query->context->options;
    query->context->search.stats.objects_tested++;
    if (!octo_takes_fast_path(query, proxy)) {
        octo_cast_at_object(query, slot);
    } else if (options->exclude != OCTO_NONE || options->object_filter) {
        cast_if_admitted(query, slot, proxy);
    } else {
        cast_on_fast_path(query, slot, proxy);
    }
}

static OCTO_NEVER_INLINE void cast_at_member(octo_ray_query *query, const octo_space *space, octo_slot slot)
{
    const octo_scene *scene = query->context->scene;
    if (space->has_moved) {
        octo_prefetch_bytes(octo_data_at(scene, slot), offsetof(octo_object_data, effect_scale));
    }
    octo_pick_proxy proxy = scene->proxies[slot];
    /* The general path works the proxy out for itself. */
    if (space->has_moved && octo_takes_fast_path(query, &proxy)) {
        octo_affine world;
        octo_current_proxy(scene, slot, &world, &proxy);
        proxy.allows_fast_path &= proxy.mesh != NULL;
    }
    cast_at_slot(query, slot, &proxy);
    if (query->best.rank.slot == slot && octo_takes_fast_path(query, &proxy)) {
        query->member = slot;
        query->member_proxy = proxy;
    }
}

/* A hit of a higher priority may lie at any distance. */
static const float *limit_for(const octo_ray_query *query, unsigned kinds)
{
    return octo_any_has_priorities(kinds) ? &query->ray.max_distance : &query->limit;
}

/* `ray` is NULL for the query's own float ray, in the world. */
OCTO_ALWAYS_INLINE void cast_at_index(octo_ray_query *query, const octo_space *space, unsigned kind,
                                      const octo_space_ray *ray)
{
    const octo_octree *index = &space->indexes[kind];
    const octo_pick_proxy *proxies = query->context->scene->proxies;
    const float *limit = limit_for(query, 1u << kind);
    octo_slab_ray slab_ray;
    double shift = 0;
    if (ray) {
        shift = octo_slab_ray_in_space(&slab_ray, ray, &index->bounds);
    } else {
        octo_slab_ray_from_cone(&slab_ray, &query->ray, OCTO_RAY_SPREAD, &index->bounds);
    }
    octo_traversal_stack stack;
    octo_ray_traversal traversal;
    octo_ray_traversal_begin_octree(&traversal, index, octo_wanted_mask(query->context), &slab_ray, proxies,
                                    sizeof *proxies, &stack);
    octo_slot slot = OCTO_ROOT_SLOT;
    while (octo_ray_traversal_next(&traversal, ray ? octo_limit_in_space(ray, *limit, shift) : *limit, &slot)) {
        if (ray && space->number != OCTO_WORLD_SPACE) {
            cast_at_member(query, space, slot);
        } else {
            cast_at_slot(query, slot, &proxies[slot]);
        }
    }
    query->context->search.stats.nodes_visited += traversal.nodes_visited;
}

/* The indexes whose boxes are the same from every side. */
static unsigned fixed_kinds(const octo_space *space)
{
    return space->indexes_in_use & ~(unsigned)OCTO_BILLBOARD_KINDS;
}

static OCTO_NEVER_INLINE void cast_at_world(octo_ray_query *query, const octo_space *world)
{
    for (unsigned kinds = fixed_kinds(world); kinds != 0; kinds &= kinds - 1) {
        cast_at_index(query, world, octo_lowest_bit(kinds), NULL);
    }
}

static OCTO_NEVER_INLINE void cast_at_space(octo_ray_query *query, const octo_space *space)
{
    const octo_space_ray ray = octo_ray_in_space(query, space);
    for (unsigned kinds = fixed_kinds(space); kinds != 0; kinds &= kinds - 1) {
        cast_at_index(query, space, octo_lowest_bit(kinds), &ray);
    }
}

static OCTO_NEVER_INLINE void cast_at_groups(octo_ray_query *query, const octo_spaces *spaces)
{
    const octo_space_ray ray = octo_ray_in_space(query, &spaces->world);
    const float *limit = limit_for(query, spaces->group_indexes_in_use);
    octo_slab_ray slab_ray;
    const double shift = octo_slab_ray_in_space(&slab_ray, &ray, &spaces->index.bounds);
    octo_traversal_stack stack;
    octo_ray_traversal traversal;
    octo_ray_traversal_begin_octree(&traversal, &spaces->index, octo_wanted_mask(query->context), &slab_ray,
                                    spaces->by_number, sizeof(octo_space *), &stack);
    for (uint32_t number = 0; octo_ray_traversal_next(&traversal, octo_limit_in_space(&ray, *limit, shift), &number);) {
        if (octo_options_admit_space(query->context, spaces->by_number[number])) {
            cast_at_space(query, spaces->by_number[number]);
        }
    }
    query->context->search.stats.nodes_visited += traversal.nodes_visited;
}

OCTO_ALWAYS_INLINE void cast_at_groups_and_billboards(octo_ray_query *query, const octo_spaces *spaces)
{
    if (spaces->index.item_count > 0) {
        cast_at_groups(query, spaces);
    }
    if ((octo_indexes_in_use(spaces) & OCTO_BILLBOARD_KINDS) != 0) {
        octo_cast_at_candidates(query, OCTO_BILLBOARDS);
    }
}

/* Among a few objects, it costs less to clip the ray for each one that it meets. */
static bool clips_ray_first(const octo_query_context *context)
{
    enum { FEW_OBJECTS = 32 };
    return context->options->section_plane_count > 0 && context->scene->object_count > FEW_OBJECTS;
}

static OCTO_NEVER_INLINE void cast_at_all_spaces(octo_ray_query *query, const octo_spaces *spaces)
{
    /* A world box does not turn with its group, so it may reach outside the member's box in the group's space. */
    if (spaces->index.item_count > 0 &&
        (query->context->options->precision == OCTO_PRECISION_WORLD_BOX || query->goal == OCTO_FIND_CANDIDATES)) {
        octo_cast_at_candidates(query, OCTO_ALL_OBJECTS);
        return;
    }
    if (query->orthographic || clips_ray_first(query->context)) {
        cast_at_space(query, &spaces->world);
    } else {
        cast_at_world(query, &spaces->world);
    }
    cast_at_groups_and_billboards(query, spaces);
}

/* Each branch is a tail call, so the usual ones pay for no stack frame here. */
void OCTO_WITH_ISA_SUFFIX(octo_cast_at_scene)(octo_ray_query *query)
{
    const octo_scene *scene = query->context->scene;
    const octo_spaces *spaces = &scene->spaces;
    if (scene->only_slot != OCTO_ROOT_SLOT && query->context->options->layers == 0 &&
        octo_takes_fast_path(query, &scene->proxies[scene->only_slot])) {
        cast_at_slot(query, scene->only_slot, &scene->proxies[scene->only_slot]);
    } else if (spaces->index.item_count > 0 || (spaces->world.indexes_in_use & OCTO_BILLBOARD_KINDS) != 0 ||
               query->orthographic || clips_ray_first(query->context)) {
        cast_at_all_spaces(query, spaces);
    } else {
        cast_at_world(query, &spaces->world);
    }
}

/* A traversal with a short stack of its own. */
typedef struct interleaved_ray {
    octo_ray_traversal traversal;
    octo_ray_query *query;
    const float *limit;
    octo_stack_entry entries[OCTO_MAX_INTERLEAVED_HEIGHT * OCTO_NODE_WIDTH];
} interleaved_ray;

/* Goes on until a node has prefetched some children. Returns false if the traversal ends first. */
OCTO_ALWAYS_INLINE bool advance(interleaved_ray *ray, const octo_pick_proxy *proxies)
{
    octo_ray_traversal *traversal = &ray->traversal;
    const octo_node *nodes = traversal->nodes;
    while (traversal->top != ray->entries) {
        const octo_stack_entry next = *--traversal->top;
        uint32_t child = (uint32_t)next;
        if ((int32_t)(next >> 32) > traversal_limit_bits(*ray->limit)) {
            continue;
        }
        if (octo_is_leaf(child)) {
            ray->query->context->eye = ray->query->ray.origin;
            cast_at_slot(ray->query, octo_leaf_item(child), &proxies[octo_leaf_item(child)]);
        } else if (traversal_visit_node(traversal, &nodes[child], lanes_splat(*ray->limit), &child)) {
            *traversal->top++ = child;
            return true;
        }
    }
    return false;
}

/* The rays take turns, so that each one's next node arrives from memory while the others work. */
static void interleave_at_index(octo_ray_query *queries, size_t count, unsigned kind)
{
    octo_query_context *context = queries->context;
    const octo_octree *index = &context->scene->spaces.world.indexes[kind];
    const octo_pick_proxy *proxies = context->scene->proxies;
    octo_traversal_stack shared; /* Only for where to prefetch from. */
    interleaved_ray rays[OCTO_INTERLEAVED_RAYS];
    interleaved_ray *active[OCTO_INTERLEAVED_RAYS];
    for (size_t i = 0; i < count; i++) {
        interleaved_ray *ray = active[i] = &rays[i];
        octo_slab_ray slab_ray;
        octo_slab_ray_from_cone(&slab_ray, &queries[i].ray, OCTO_RAY_SPREAD, &index->bounds);
        octo_ray_traversal_begin_octree(&ray->traversal, index, octo_wanted_mask(context), &slab_ray, proxies,
                                        sizeof *proxies, &shared);
        ray->query = &queries[i];
        ray->limit = limit_for(ray->query, 1u << kind);
        ray->entries[0] = index->root;
        ray->traversal.top = ray->entries + 1;
    }
    while (count > 0) {
        for (size_t i = count; i-- > 0;) {
            if (!advance(active[i], proxies)) {
                context->search.stats.nodes_visited += active[i]->traversal.nodes_visited;
                active[i] = active[--count];
            }
        }
    }
}

void OCTO_WITH_ISA_SUFFIX(octo_cast_interleaved)(octo_ray_query *queries, size_t count)
{
    octo_query_context *context = queries->context;
    const octo_spaces *spaces = &context->scene->spaces;
    for (unsigned kinds = fixed_kinds(&spaces->world); kinds != 0; kinds &= kinds - 1) {
        interleave_at_index(queries, count, octo_lowest_bit(kinds));
    }
    for (size_t i = 0; i < count; i++) {
        context->eye = queries[i].ray.origin;
        cast_at_groups_and_billboards(&queries[i], spaces);
    }
}
