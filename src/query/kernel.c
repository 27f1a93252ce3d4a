/* Where the broadphase meets the narrowphase: a walk yields candidates, near to far, and the raycaster tests them. */
#include "query/kernel.h"

#include "broadphase/walk.h"
#include "narrowphase/sieve.h"
#include "narrowphase/triangle.h"

OCTO_ALWAYS_INLINE void fill_contact(const octo_cast *cast, const octo_crossing *crossing, double distance,
                                     octo_rank rank, octo_contact *contact)
{
    contact->rank = rank;
    contact->is_back_face = crossing->is_back_face;
    contact->pixel_distance = 0;
    for (int corner = 0; corner < 3; corner++) {
        contact->weights[corner] = (float)crossing->weights[corner];
    }
    octo_cast_place(cast, distance, contact);
    octo_narrow(octo_advance(octo_widen(cast->line.origin), octo_widen(cast->line.direction), crossing->along),
                contact->local_point);
    contact->normal = crossing->normal;
}

/* `is_plain` is a constant wherever this is inlined, and leaves out all that a plain cast cannot need. */
OCTO_ALWAYS_INLINE void settle(octo_cast *cast, const octo_block *block, unsigned lane, float error, bool is_plain)
{
    octo_crossing crossing;
    if (!octo_cross_triangle(&cast->line, block, lane, error, &crossing) || crossing.along < 0) {
        return;
    }
    octo_trace *trace = cast->trace;
    const double distance = is_plain ? fabs(crossing.along) : cast->offset + cast->scale * crossing.along;
    const octo_rank rank = {is_plain ? 0 : cast->subject->record->priority, octo_round_distance(distance), cast->slot,
                            block->primitives[lane]};
    if (is_plain) {
        const bool is_better =
            rank.distance < trace->limit || (rank.distance == trace->limit && octo_trace_wants(trace, &rank));
        if (is_better && rank.distance >= trace->ray.min_distance) {
            fill_contact(cast, &crossing, distance, rank, &trace->best);
            trace->limit = rank.distance;
        }
    } else if (octo_cast_reaches(cast, rank.distance)) {
        octo_contact contact;
        fill_contact(cast, &crossing, distance, rank, &contact);
        octo_cast_take(cast, &contact);
    }
}

OCTO_ALWAYS_INLINE void test_block(octo_cast *cast, const octo_block *block, bool is_plain)
{
    cast->trace->scope->work.triangles_tested += OCTO_BLOCK_SIZE;
    float errors[OCTO_BLOCK_SIZE];
    unsigned lanes = octo_sieve_block(&cast->line, block, errors);
    for (; lanes != 0 && octo_block_has_lane(block, octo_lowest_bit(lanes)); lanes &= lanes - 1) {
        settle(cast, block, octo_lowest_bit(lanes), errors[octo_lowest_bit(lanes)], is_plain);
    }
}

static void test_blocks(octo_cast *cast, size_t first, size_t count)
{
    for (size_t number = first; number < first + count; number++) {
        octo_block spare;
        test_block(cast, octo_mesh_block(cast->mesh, number, &spare), false);
    }
}

OCTO_ALWAYS_INLINE void walk_mesh(octo_cast *cast, float min_distance, const float *limit, bool is_plain)
{
    const octo_mesh *mesh = cast->mesh;
    const bool has_blocks = is_plain || mesh->blocks;
    octo_probe probe;
    octo_probe_line(&probe, &cast->line, min_distance);
    octo_walk_stack stack;
    octo_walk walk;
    octo_walk_begin(&walk, &mesh->tree, &probe, has_blocks ? (const void *)mesh->blocks : mesh,
                    has_blocks ? sizeof(octo_block) : 0, &stack);
    for (uint32_t leaf = 0; octo_walk_next(&walk, *limit, &leaf);) {
        if (has_blocks) {
            test_block(cast, &mesh->blocks[leaf], is_plain);
        } else {
            test_blocks(cast, (size_t)leaf * octo_mesh_blocks_per_leaf(mesh), octo_mesh_blocks_per_leaf(mesh));
        }
    }
    cast->trace->scope->work.nodes_visited += walk.nodes_visited;
}

static void cast_mesh(octo_cast *cast)
{
    if (cast->trace->scope->is_linear) {
        test_blocks(cast, 0, cast->mesh->block_count);
    } else {
        walk_mesh(cast, cast->local_min, &cast->local_limit, false);
    }
}

static OCTO_NEVER_INLINE void cast_plainly(octo_trace *trace, octo_slot slot, const octo_target *target)
{
    octo_cast cast;
    octo_cast_begin(&cast, trace, slot, target);
    walk_mesh(&cast, trace->ray.min_distance, &trace->limit, true);
}

static OCTO_NEVER_INLINE void walk_objects(octo_trace *trace, const octo_octree *index, const float *limit)
{
    const octo_target *targets = trace->scope->scene->targets;
    octo_probe probe;
    octo_probe_cone(&probe, &trace->ray, OCTO_RAY_SPREAD, &index->bounds);
    octo_walk_stack stack;
    octo_walk walk;
    octo_walk_begin(&walk, &index->tree, &probe, targets, sizeof *targets, &stack);
    for (octo_slot slot = 0; octo_walk_next(&walk, *limit, &slot);) {
        trace->scope->work.objects_tested++;
        if (trace->is_plain && targets[slot].is_plain) {
            cast_plainly(trace, slot, &targets[slot]);
        } else {
            octo_cast_at(trace, slot);
        }
    }
    trace->scope->work.nodes_visited += walk.nodes_visited;
}

static void walk_scene(octo_trace *trace)
{
    const octo_scene *scene = trace->scope->scene;
    if (trace->is_plain && scene->lone_target != OCTO_TOP) {
        trace->scope->work.objects_tested++;
        cast_plainly(trace, scene->lone_target, &scene->targets[scene->lone_target]);
        return;
    }
    for (unsigned kinds = scene->indexes_in_use; kinds != 0; kinds &= kinds - 1) {
        const octo_index_kind kind = (octo_index_kind)octo_lowest_bit(kinds);
        /* A hit of a higher priority may lie at any distance. */
        walk_objects(trace, &scene->indexes[kind],
                     octo_index_has_priorities(kind) ? &trace->ray.max_distance : &trace->limit);
    }
}

const octo_kernels OCTO_FOR_THESE_LANES(octo_kernels) = {walk_scene, cast_mesh};
