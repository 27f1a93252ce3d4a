/* Where the broadphase meets the narrowphase: a walk yields candidates, near to far, and the raycaster tests them. */
#include "query/kernel.h"

#include "broadphase/walk.h"
#include "narrowphase/sieve.h"

OCTO_ALWAYS_INLINE void test_block(octo_cast *cast, const octo_sieve *sieve, const octo_block *block)
{
    cast->trace->scope->work.triangles_tested += OCTO_BLOCK_SIZE;
    OCTO_PREFETCH(block->primitives);
    const unsigned lanes = octo_sieve_block(sieve, block);
    if (lanes != 0) {
        octo_cast_settle(cast, block, lanes);
    }
}

static OCTO_NEVER_INLINE void test_blocks(octo_cast *cast, size_t first, size_t count)
{
    const octo_sieve sieve = octo_sieve_for(cast->origin, cast->direction);
    for (size_t number = first; number < first + count; number++) {
        octo_block spare;
        test_block(cast, &sieve, octo_mesh_block(cast->mesh, number, &spare));
    }
}

static void walk_mesh(octo_cast *cast)
{
    const octo_mesh *mesh = cast->mesh;
    const octo_probe probe = octo_probe_line(cast->origin, cast->direction, cast->local_min);
    const octo_sieve sieve = octo_sieve_for(cast->origin, cast->direction);
    octo_walk_step stack[OCTO_MAX_TREE_HEIGHT];
    octo_walk walk;
    octo_walk_begin(&walk, &mesh->tree, &probe, stack);
    for (uint32_t leaf = 0; octo_walk_next(&walk, cast->local_limit, &leaf);) {
        if (OCTO_UNLIKELY(!mesh->blocks)) {
            test_blocks(cast, (size_t)leaf * octo_mesh_blocks_per_leaf(mesh), octo_mesh_blocks_per_leaf(mesh));
        } else {
            test_block(cast, &sieve, &mesh->blocks[leaf]);
        }
    }
    cast->trace->scope->work.nodes_visited += walk.nodes_visited;
}

static void cast_mesh(octo_cast *cast)
{
    if (cast->trace->scope->is_linear) {
        test_blocks(cast, 0, cast->mesh->block_count);
    } else {
        walk_mesh(cast);
    }
}

static void walk_objects(octo_trace *trace, const octo_octree *index, const float *limit)
{
    const octo_target *targets = trace->scope->scene->targets;
    const octo_probe probe = octo_probe_cone(&trace->ray, OCTO_RAY_SPREAD, &index->bounds);
    octo_walk_step stack[OCTO_MAX_TREE_HEIGHT];
    octo_walk walk;
    octo_walk_begin(&walk, &index->tree, &probe, stack);
    for (octo_slot slot = 0; octo_walk_next(&walk, *limit, &slot);) {
        trace->scope->work.objects_tested++;
        if (trace->is_plain && targets[slot].is_plain) {
            octo_cast cast;
            octo_cast_begin(&cast, trace, slot, &targets[slot]);
            walk_mesh(&cast);
        } else {
            octo_cast_at(trace, slot);
        }
    }
    trace->scope->work.nodes_visited += walk.nodes_visited;
}

const octo_kernels OCTO_FOR_THESE_LANES(octo_kernels) = {walk_objects, cast_mesh};
