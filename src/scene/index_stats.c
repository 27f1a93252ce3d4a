/* Reports on the object indexes. */
#include "scene/scene.h"

octo_status octo_scene_get_stats(const octo_scene *scene, octo_scene_stats *stats)
{
    if (!scene || !stats) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *stats = (octo_scene_stats){
        .objects = scene->object_count,
        .nodes = scene->spaces.index.node_count,
        .pending = scene->pending_count,
        .static_builds = scene->static_builds,
        .index_updates = scene->index_updates,
        .memory = scene->heap.bytes_held,
        .instruction_set = scene->instruction_set,
    };
    for (size_t number = 0; number < scene->spaces.count; number++) {
        const octo_space *space = octo_const_space_at(&scene->spaces, number);
        for (size_t kind = 0; space && kind < OCTO_INDEX_COUNT; kind++) {
            const octo_octree *index = &space->indexes[kind];
            *(kind == OCTO_INDEX_STATIC ? &stats->static_indexed : &stats->moving_indexed) += index->item_count;
            stats->nodes += index->node_count;
        }
    }
    return OCTO_OK;
}

/* NULL if the number is free, or its space has no static objects. */
static const octo_space *space_with_static_objects(const octo_scene *scene, size_t number)
{
    const octo_space *space = octo_const_space_at(&scene->spaces, number);
    return space && space->indexes[OCTO_INDEX_STATIC].item_count > 0 ? space : NULL;
}

static octo_box world_box(const octo_space *space, octo_box box)
{
    return space->number == OCTO_WORLD_SPACE ? box : octo_placed_box(&space->placement, &box);
}

/* Where groups have static octrees of their own, all are shown under one root. */
octo_status octo_scene_visit_static_octree(octo_scene *scene, octo_node_visitor visit, void *user)
{
    OCTO_TRY(visit ? octo_scene_refresh(scene) : OCTO_ERROR_NULL_ARGUMENT);
    octo_box all = octo_empty_box();
    size_t octree_count = 0;
    for (size_t number = 0; number < scene->spaces.count; number++) {
        const octo_space *space = space_with_static_objects(scene, number);
        if (space) {
            const octo_box box = world_box(space, space->indexes[OCTO_INDEX_STATIC].bounds);
            octo_box_add_box(&all, &box);
            octree_count++;
        }
    }
    if (octree_count > 1) {
        visit(&all, 0, user);
    }
    for (size_t number = 0; number < scene->spaces.count; number++) {
        const octo_space *space = space_with_static_objects(scene, number);
        const octo_bvh bvh = space ? octo_octree_bvh(&space->indexes[OCTO_INDEX_STATIC]) : (octo_bvh){0};
        octo_node_iterator iterator = {0};
        for (const octo_node *node; space && (node = octo_next_node(&iterator, &bvh));) {
            const octo_box box = world_box(space, octo_node_box(node));
            visit(&box, iterator.length - (octree_count > 1 ? 0 : 1), user);
        }
    }
    return OCTO_OK;
}
