/* Brings the pick proxies and the object indexes up to date with the changed objects. */
#include "base/compiler.h"
#include "scene/hierarchy.h"
#include "shape/shape.h"

enum { PREFETCH_AHEAD = 4 };

static octo_index_kind index_for(const octo_object_data *data, const octo_pick_proxy *proxy)
{
    if (!proxy->mesh) {
        return OCTO_INDEX_NONE;
    }
    if (proxy->mesh->ops->method == OCTO_PICK_TOLERANCE) {
        return OCTO_INDEX_LINES_AND_POINTS;
    }
    if (data->settings.priority != 0) {
        return OCTO_INDEX_PRIORITISED;
    }
    return data->is_static ? OCTO_INDEX_STATIC : OCTO_INDEX_MOVING;
}

/* `has_edits` has an entry for each index, and one for none. */
static octo_status update_slot(octo_scene *scene, octo_slot slot, bool has_edits[OCTO_INDEX_COUNT + 1])
{
    octo_object_data *data = octo_data_at(scene, slot);
    octo_box box;
    octo_make_pick_proxy(data, &octo_resolve(scene, slot)->world, &scene->proxies[slot], &box);
    const octo_index_kind index = index_for(data, &scene->proxies[slot]);
    has_edits[index] |= data->is_edited;
    has_edits[data->index] |= data->is_edited;
    scene->static_has_edits |= has_edits[OCTO_INDEX_STATIC];
    if (data->index != index && data->index != OCTO_INDEX_NONE) {
        octo_octree_remove(&scene->indexes[data->index], slot);
    }
    data->index = index;
    return index == OCTO_INDEX_NONE ? OCTO_OK : octo_octree_put(&scene->indexes[index], &scene->heap, slot, &box);
}

static octo_status update_pending(octo_scene *scene, bool rebuilds_static)
{
    OCTO_TRY(octo_reserve(&scene->heap, &scene->proxies, &scene->proxy_capacity, scene->slot_count,
                          sizeof(octo_pick_proxy)));
    OCTO_TRY(octo_leaf_table_reserve(&scene->leaves, &scene->heap, scene->proxy_capacity));
    for (size_t i = 0; i < OCTO_INDEX_COUNT; i++) {
        octo_octree_begin(&scene->indexes[i]);
    }
    bool has_edits[OCTO_INDEX_COUNT + 1] = {false};
    for (size_t i = 0; i < scene->pending_count; i++) {
        if (i + PREFETCH_AHEAD < scene->pending_count) {
            octo_prefetch_bytes(octo_data_at(scene, scene->pending[i + PREFETCH_AHEAD]),
                                offsetof(octo_object_data, effect_scale));
        }
        octo_data_at(scene, scene->pending[i])->is_pending = false;
        OCTO_TRY(update_slot(scene, scene->pending[i], has_edits));
    }

    const uint64_t static_builds = scene->indexes[OCTO_INDEX_STATIC].build_count;
    for (size_t i = 0; i < OCTO_INDEX_COUNT; i++) {
        const octo_rebuild usual = has_edits[i] ? OCTO_REBUILD_IF_CHEAPER : OCTO_REBUILD_NEVER;
        const bool is_forced = i == OCTO_INDEX_STATIC && rebuilds_static && scene->static_has_edits;
        OCTO_TRY(octo_octree_commit(&scene->indexes[i], &scene->heap, is_forced ? OCTO_REBUILD_ALWAYS : usual));
    }
    scene->static_has_edits &= scene->indexes[OCTO_INDEX_STATIC].build_count == static_builds;
    return OCTO_OK;
}

static void summarize(octo_scene *scene)
{
    size_t indexed = 0;
    scene->indexes_in_use = 0;
    for (unsigned i = 0; i < OCTO_INDEX_COUNT; i++) {
        indexed += scene->indexes[i].item_count;
        scene->indexes_in_use |= scene->indexes[i].item_count > 0 ? 1u << i : 0;
    }
    scene->only_slot = OCTO_ROOT_SLOT;
    if (indexed == 1) {
        const uint32_t child = scene->indexes[octo_lowest_bit(scene->indexes_in_use)].bvh.nodes->children[0];
        scene->only_slot = octo_is_leaf(child) && scene->proxies[octo_leaf_item(child)].allows_fast_path
                               ? octo_leaf_item(child)
                               : OCTO_ROOT_SLOT;
    }
}

static octo_status refresh(octo_scene *scene, bool rebuilds_static)
{
    const octo_status status = update_pending(scene, rebuilds_static);
    if (status != OCTO_OK) {
        /* The next query repeats the whole refresh, so none sees the half-updated indexes. */
        for (size_t i = 0; i < scene->pending_count; i++) {
            octo_data_at(scene, scene->pending[i])->is_pending = true;
        }
        return status;
    }
    summarize(scene);
    scene->index_updates += scene->pending_count;
    scene->pending_count = 0;
    return OCTO_OK;
}

octo_status octo_scene_refresh(octo_scene *scene)
{
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return scene->pending_count > 0 ? refresh(scene, false) : OCTO_OK;
}

octo_status octo_scene_update_static_octree(octo_scene *scene)
{
    return scene ? refresh(scene, true) : OCTO_ERROR_NULL_ARGUMENT;
}

octo_status octo_scene_get_stats(const octo_scene *scene, octo_scene_stats *stats)
{
    if (!scene || !stats) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *stats = (octo_scene_stats){
        .objects = scene->object_count,
        .pending = scene->pending_count,
        .static_builds = scene->indexes[OCTO_INDEX_STATIC].build_count,
        .index_updates = scene->index_updates,
        .memory = scene->heap.bytes_held,
        .instruction_set = scene->instruction_set,
    };
    for (size_t i = 0; i < OCTO_INDEX_COUNT; i++) {
        const octo_octree *index = &scene->indexes[i];
        *(i == OCTO_INDEX_STATIC ? &stats->static_indexed : &stats->moving_indexed) += index->item_count;
        stats->nodes += index->bvh.node_count - index->spare_node_count;
    }
    return OCTO_OK;
}

octo_status octo_scene_visit_static_octree(octo_scene *scene, octo_node_visitor visit, void *user)
{
    OCTO_TRY(visit ? octo_scene_refresh(scene) : OCTO_ERROR_NULL_ARGUMENT);
    const octo_bvh *bvh = &scene->indexes[OCTO_INDEX_STATIC].bvh;
    octo_node_iterator iterator = {0};
    for (const octo_node *node = octo_next_node(&iterator, bvh); node; node = octo_next_node(&iterator, bvh)) {
        const octo_box box = octo_node_box(node);
        visit(&box, iterator.length - 1, user);
    }
    return OCTO_OK;
}
