/* Where the broadphase meets the narrowphase: a walk yields candidates, near to far, and the raycaster tests them. */
#include "query/kernel.h"

#include "broadphase/ray_traversal.h"
#include "narrowphase/prefilter.h"
#include "narrowphase/triangle.h"

OCTO_ALWAYS_INLINE void fill_contact(const octo_object_ray *cast, const octo_triangle_hit *intersection,
                                     double distance, octo_rank rank, octo_raw_hit *raw)
{
    raw->rank = rank;
    raw->is_back_face = intersection->is_back_face;
    raw->pixel_distance = 0;
    for (int corner = 0; corner < 3; corner++) {
        raw->weights[corner] = (float)intersection->weights[corner];
    }
    octo_cast_place(cast, distance, raw);
    octo_to_float(
        octo_add_scaled(octo_to_double(cast->line.origin), octo_to_double(cast->line.direction), intersection->along),
        raw->local_point);
    raw->normal = intersection->normal;
}

/* `is_plain` is a constant wherever this is inlined, and leaves out all that a plain cast cannot need. */
OCTO_ALWAYS_INLINE void settle(octo_object_ray *cast, const octo_block *block, unsigned lane, float error,
                               bool is_plain)
{
    octo_triangle_hit intersection;
    if (!octo_intersect_triangle(&cast->line, block, lane, error, &intersection) || intersection.along < 0) {
        return;
    }
    octo_ray_query *query = cast->query;
    const double distance = is_plain ? fabs(intersection.along) : cast->offset + cast->scale * intersection.along;
    const octo_rank rank = {is_plain ? 0 : cast->candidate->data->priority, octo_round_distance(distance), cast->slot,
                            block->primitives[lane]};
    if (is_plain) {
        const bool is_better =
            rank.distance < query->limit || (rank.distance == query->limit && octo_beats_best(query, &rank));
        if (is_better && rank.distance >= query->ray.min_distance) {
            fill_contact(cast, &intersection, distance, rank, &query->best);
            query->limit = rank.distance;
        }
    } else if (octo_cast_reaches(cast, rank.distance)) {
        octo_raw_hit raw;
        fill_contact(cast, &intersection, distance, rank, &raw);
        octo_cast_take(cast, &raw);
    }
}

OCTO_ALWAYS_INLINE void test_block(octo_object_ray *cast, const octo_block *block, bool is_plain)
{
    cast->query->context->work.triangles_tested += OCTO_BLOCK_SIZE;
    float errors[OCTO_BLOCK_SIZE];
    unsigned lanes = octo_prefilter_block(&cast->line, block, errors);
    for (; lanes != 0 && octo_block_has_lane(block, octo_lowest_bit(lanes)); lanes &= lanes - 1) {
        settle(cast, block, octo_lowest_bit(lanes), errors[octo_lowest_bit(lanes)], is_plain);
    }
}

static void test_blocks(octo_object_ray *cast, size_t first, size_t count)
{
    for (size_t number = first; number < first + count; number++) {
        octo_block spare;
        test_block(cast, octo_mesh_block(cast->mesh, number, &spare), false);
    }
}

OCTO_ALWAYS_INLINE void walk_mesh(octo_object_ray *cast, float min_distance, const float *limit, bool is_plain)
{
    const octo_mesh *mesh = cast->mesh;
    const bool has_blocks = is_plain || mesh->blocks;
    octo_slab_ray probe;
    octo_slab_ray_from_line(&probe, &cast->line, min_distance);
    octo_traversal_stack stack;
    octo_ray_traversal walk;
    octo_ray_traversal_begin(&walk, &mesh->bvh, &probe, has_blocks ? (const void *)mesh->blocks : mesh,
                             has_blocks ? sizeof(octo_block) : 0, &stack);
    for (uint32_t leaf = 0; octo_ray_traversal_next(&walk, *limit, &leaf);) {
        if (has_blocks) {
            test_block(cast, &mesh->blocks[leaf], is_plain);
        } else {
            test_blocks(cast, (size_t)leaf * octo_mesh_blocks_per_leaf(mesh), octo_mesh_blocks_per_leaf(mesh));
        }
    }
    cast->query->context->work.nodes_visited += walk.nodes_visited;
}

static void cast_mesh(octo_object_ray *cast)
{
    if (cast->query->context->is_linear) {
        test_blocks(cast, 0, cast->mesh->block_count);
    } else {
        walk_mesh(cast, cast->local_min, &cast->local_limit, false);
    }
}

static OCTO_NEVER_INLINE void cast_plainly(octo_ray_query *query, octo_slot slot, const octo_pick_proxy *proxy)
{
    octo_object_ray cast;
    octo_cast_begin(&cast, query, slot, proxy);
    walk_mesh(&cast, query->ray.min_distance, &query->limit, true);
}

static OCTO_NEVER_INLINE void walk_objects(octo_ray_query *query, const octo_octree *index, const float *limit)
{
    const octo_pick_proxy *proxies = query->context->scene->proxies;
    octo_slab_ray probe;
    octo_slab_ray_from_cone(&probe, &query->ray, OCTO_RAY_SPREAD, &index->bounds);
    octo_traversal_stack stack;
    octo_ray_traversal walk;
    octo_ray_traversal_begin(&walk, &index->bvh, &probe, proxies, sizeof *proxies, &stack);
    for (octo_slot slot = 0; octo_ray_traversal_next(&walk, *limit, &slot);) {
        query->context->work.objects_tested++;
        if (query->is_plain && proxies[slot].is_plain) {
            cast_plainly(query, slot, &proxies[slot]);
        } else {
            octo_cast_at_object(query, slot);
        }
    }
    query->context->work.nodes_visited += walk.nodes_visited;
}

static void walk_scene(octo_ray_query *query)
{
    const octo_scene *scene = query->context->scene;
    if (query->is_plain && scene->only_slot != OCTO_ROOT_SLOT) {
        query->context->work.objects_tested++;
        cast_plainly(query, scene->only_slot, &scene->proxies[scene->only_slot]);
        return;
    }
    for (unsigned kinds = scene->indexes_in_use; kinds != 0; kinds &= kinds - 1) {
        const octo_index_kind kind = (octo_index_kind)octo_lowest_bit(kinds);
        /* A hit of a higher priority may lie at any distance. */
        walk_objects(query, &scene->indexes[kind],
                     octo_index_has_priorities(kind) ? &query->ray.max_distance : &query->limit);
    }
}

const octo_kernels OCTO_WITH_ISA_SUFFIX(octo_kernels) = {walk_scene, cast_mesh};
