/* Brings the pick proxies and the object indexes up to date with the changed objects. */
#include "base/compiler.h"
#include "scene/billboard.h"
#include "scene/groups.h"
#include "scene/inheritance.h"
#include "scene/proxy_placement.h"
#include "shape/shape.h"

enum { PREFETCH_AHEAD = 24 };

static octo_index_kind index_for_billboard(const octo_object_data *data)
{
    if (octo_extras_of(data)->pick_margin > 0) {
        return OCTO_INDEX_MARGIN_BILLBOARDS;
    }
    return data->mesh->ops->method == OCTO_PICK_TOLERANCE ? OCTO_INDEX_LINE_AND_POINT_BILLBOARDS
                                                          : OCTO_INDEX_BILLBOARDS;
}

static octo_index_kind index_for(const octo_object_data *data)
{
    const octo_extras *extras = octo_extras_of(data);
    const bool is_prioritised = data->settings.priority != 0 || extras->depth_bias != 0;
    if (octo_is_billboard(data)) {
        return is_prioritised ? OCTO_INDEX_PRIORITISED_BILLBOARDS : index_for_billboard(data);
    }
    if (extras->pick_margin > 0 || extras->drawn_size > 0) {
        const octo_index_kind plain = extras->pick_margin > 0 ? OCTO_INDEX_MARGINS : OCTO_INDEX_DRAWN_SIZES;
        return is_prioritised ? OCTO_INDEX_PRIORITISED_SIZED : plain;
    }
    if (data->mesh->ops->method == OCTO_PICK_TOLERANCE) {
        return is_prioritised ? OCTO_INDEX_PRIORITISED_LINES_AND_POINTS : OCTO_INDEX_LINES_AND_POINTS;
    }
    if (is_prioritised) {
        return OCTO_INDEX_PRIORITISED;
    }
    return data->is_static ? OCTO_INDEX_STATIC : OCTO_INDEX_MOVING;
}

/* Makes room for what an object's appearance adds to its box. */
static void allow_for_extras(octo_scene *scene, octo_slot slot, uint32_t space, octo_box *box)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    const octo_extras *extras = data->settings.extras;
    octo_screen_extents *largest = &scene->largest;
    octo_pick_proxy *proxy = &scene->proxies[slot];
    largest->drawn_size = octo_maxf(largest->drawn_size, extras->drawn_size);
    largest->pick_margin = octo_maxf(largest->pick_margin, extras->pick_margin);
    scene->largest_depth_bias = octo_maxf(scene->largest_depth_bias, extras->depth_bias);
    if (octo_is_billboard(data) && space != OCTO_WORLD_SPACE) {
        largest->billboard = octo_maxf(largest->billboard, octo_member_reach_on_screen(scene, slot));
    } else if (octo_is_billboard(data) && proxy->mesh) {
        const octo_affine world = octo_world_of(scene, slot);
        largest->billboard =
            octo_maxf(largest->billboard, octo_billboard_box(extras, &world, &proxy->mesh->bounds, box));
        proxy->mesh = octo_box_is_in_range(box) ? proxy->mesh : NULL;
    }
}

OCTO_ALWAYS_INLINE octo_octree *edit_index(octo_scene *scene, const octo_object_data *data, uint32_t space_number)
{
    octo_space *space = octo_space_at(&scene->spaces, space_number);
    octo_touch_space(&scene->spaces, space);
    space->edited_indexes |= (unsigned)data->is_edited << data->index;
    return &space->indexes[data->index];
}

/* Makes an object's proxy and box, and returns the number of the space that the box is in. */
static uint32_t make_proxy(octo_scene *scene, octo_slot slot, octo_object_data *data, octo_box *box)
{
    octo_pick_proxy *proxy = &scene->proxies[slot];
    octo_make_pick_proxy(data, octo_stored_world(data), proxy, box);
    if (data->space == OCTO_WORLD_SPACE || !octo_is_findable(data)) {
        return OCTO_WORLD_SPACE;
    }
    proxy->is_member = true;
    if (octo_member_box(scene, slot, box)) {
        return data->space;
    }
    /* It is out of range in the space, but may be in range in the world. */
    const octo_affine world = octo_world_of(scene, slot);
    octo_make_pick_proxy(data, &world, proxy, box);
    return OCTO_WORLD_SPACE;
}

static OCTO_NEVER_INLINE octo_status update_slot(octo_scene *scene, octo_slot slot)
{
    octo_object_data *data = octo_data_at(scene, slot);
    data->reuse = OCTO_REUSE_NOTHING;
    (void)octo_resolve(scene, slot);
    if (data->has_space) {
        octo_nest_space(octo_space_of_group(&scene->spaces, slot),
                        data->space != OCTO_WORLD_SPACE ? scene->spaces.by_number[data->space] : NULL);
    }
    octo_box box;
    const uint32_t space = make_proxy(scene, slot, data, &box);
    if (data->settings.extras) {
        allow_for_extras(scene, slot, space, &box);
    }
    if (data->space != space && octo_is_findable(data)) {
        octo_follow_groups(scene, data->parent);
    }
    /* A member that is collapsed at the reference may not be after a move, since rounding decides. */
    const bool is_indexed = scene->proxies[slot].mesh || space != OCTO_WORLD_SPACE;
    const octo_index_kind index = is_indexed ? index_for(data) : OCTO_INDEX_NONE;
    if (data->index != OCTO_INDEX_NONE && (data->index != index || data->indexed_space != space)) {
        octo_octree_remove(edit_index(scene, data, data->indexed_space), slot);
    }
    data->index = (uint8_t)index;
    data->indexed_space = space;
    const octo_filter_mask mask = octo_mask_of_layers(data->layers, data->is_hidden_in_hierarchy);
    OCTO_TRY(is_indexed ? octo_octree_put(edit_index(scene, data, space), &scene->heap, slot, &box, mask) : OCTO_OK);
    if (is_indexed && data->space == OCTO_WORLD_SPACE && !data->settings.extras &&
        !scene->proxies[slot].is_ill_conditioned) {
        data->reuse = OCTO_REUSE_INVERSE;
    }
    return OCTO_OK;
}

/* Updates the proxy of an object that only moves, and gives its box. False if the new matrix changes more than those.
 */
OCTO_ALWAYS_INLINE bool move_proxy(const octo_scene *scene, octo_slot slot, octo_object_data *data, octo_box *box)
{
    octo_pick_proxy *proxy = &scene->proxies[slot];
    const octo_affine *world = octo_resolve_move(scene, slot, data);
    if (data->reuse != OCTO_REUSE_INVERSE && !(octo_affine_is_finite(world) && octo_set_proxy_inverse(proxy, world))) {
        return false;
    }
    data->reuse = OCTO_REUSE_INVERSE;
    octo_set_proxy_position(proxy, world);
    return octo_proxy_box(world, &proxy->mesh->bounds, 0, box);
}

/* The first cache line of an object's data says whether the refresh will read more. */
OCTO_ALWAYS_INLINE void prefetch_rest(const octo_scene *scene, octo_slot slot)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    if (data->reuse == OCTO_REUSE_NOTHING || !octo_world_is_local(data)) {
        octo_prefetch_bytes(&data->inherited_world,
                            offsetof(octo_object_data, effect_scale) - offsetof(octo_object_data, inherited_world));
        OCTO_PREFETCH(&scene->spaces.object_pool.leaves[slot]);
        OCTO_PREFETCH(&scene->spaces.object_pool.masks[slot]);
    }
}

static octo_status update_slots(octo_scene *scene)
{
    for (size_t i = 0; i < scene->pending_count; i++) {
        if (i + PREFETCH_AHEAD < scene->pending_count) {
            const octo_slot ahead = scene->pending[i + PREFETCH_AHEAD];
            OCTO_PREFETCH(octo_data_at(scene, ahead));
            OCTO_PREFETCH(&scene->proxies[ahead]);
        }
        if (i + PREFETCH_AHEAD / 2 < scene->pending_count) {
            prefetch_rest(scene, scene->pending[i + PREFETCH_AHEAD / 2]);
        }
        const octo_slot slot = scene->pending[i];
        octo_object_data *data = octo_data_at(scene, slot);
        octo_box box;
        data->is_pending = false;
        OCTO_TRY(data->reuse != OCTO_REUSE_NOTHING && move_proxy(scene, slot, data, &box)
                     ? octo_octree_move(edit_index(scene, data, OCTO_WORLD_SPACE), &scene->heap, slot, &box)
                     : update_slot(scene, slot));
    }
    return OCTO_OK;
}

static octo_status commit_indexes(octo_scene *scene, octo_space *space, bool rebuilds_static)
{
    octo_octree *static_octree = &space->indexes[OCTO_INDEX_STATIC];
    const uint64_t builds = static_octree->build_count;
    space->static_has_edits |= (space->edited_indexes >> OCTO_INDEX_STATIC & 1u) != 0;
    unsigned in_use = 0;
    octo_box bounds = octo_empty_box();
    for (unsigned kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        octo_octree *index = &space->indexes[kind];
        const octo_rebuild usual = space->edited_indexes >> kind & 1u ? OCTO_REBUILD_IF_CHEAPER : OCTO_REBUILD_NEVER;
        const bool is_forced = index == static_octree && rebuilds_static && space->static_has_edits;
        OCTO_TRY(octo_octree_commit(index, &scene->heap, is_forced ? OCTO_REBUILD_ALWAYS : usual));
        if (index->item_count > 0) {
            in_use |= 1u << kind;
            octo_box_add_box(&bounds, &index->bounds);
        }
    }
    space->indexes_in_use = in_use;
    space->bounds = bounds;
    const bool is_built = static_octree->build_count != builds;
    space->static_has_edits &= !is_built;
    scene->static_builds += is_built && (space->number == OCTO_WORLD_SPACE || rebuilds_static);
    return OCTO_OK;
}

static octo_filter_mask mask_of_space(const octo_space *space)
{
    octo_filter_mask mask = 0;
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        mask |= octo_octree_mask(&space->indexes[kind]);
    }
    return mask;
}

static octo_status commit_spaces(octo_scene *scene, bool rebuilds_static)
{
    octo_spaces *spaces = &scene->spaces;
    for (octo_space *space = spaces->first_touched; space; space = space->next_touched) {
        OCTO_TRY(commit_indexes(scene, space, rebuilds_static));
        if (space->number != OCTO_WORLD_SPACE && space->indexes_in_use == 0) {
            octo_octree_remove(&spaces->index, space->number);
        } else if (space->number != OCTO_WORLD_SPACE) {
            const octo_box box = octo_placed_box(&space->placement, &space->bounds);
            OCTO_TRY(octo_octree_put(&spaces->index, &scene->heap, space->number, &box, mask_of_space(space)));
        }
    }
    return octo_octree_commit(&spaces->index, &scene->heap, OCTO_REBUILD_IF_CHEAPER);
}

static octo_status update_pending(octo_scene *scene, bool rebuilds_static)
{
    octo_spaces *spaces = &scene->spaces;
    OCTO_TRY(octo_reserve(&scene->heap, &scene->proxies, &scene->proxy_capacity, scene->slot_count,
                          sizeof(octo_pick_proxy)));
    OCTO_TRY(octo_pool_reserve_items(&spaces->object_pool, &scene->heap, scene->proxy_capacity));
    OCTO_TRY(scene->has_pending_groups ? octo_update_groups(scene) : OCTO_OK);
    /* An attempt that ran out of memory may have left batches half filled. */
    octo_octree_begin(&spaces->index);
    for (octo_space *space = spaces->first_touched; space; space = space->next_touched) {
        for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
            octo_octree_begin(&space->indexes[kind]);
        }
    }
    OCTO_TRY(update_slots(scene));
    return commit_spaces(scene, rebuilds_static);
}

/* An only object that allows the fast path needs no index. */
static octo_slot find_only_slot(const octo_scene *scene)
{
    const octo_space *world = &scene->spaces.world;
    const unsigned in_use = world->indexes_in_use;
    if (in_use == 0 || (in_use & (in_use - 1)) != 0 || scene->spaces.index.item_count > 0) {
        return OCTO_ROOT_SLOT;
    }
    const octo_octree *index = &world->indexes[octo_lowest_bit(in_use)];
    const uint32_t child = index->pool->nodes[index->root].children[0];
    const bool is_only = index->item_count == 1 && octo_is_leaf(child);
    return is_only && scene->proxies[octo_leaf_item(child)].allows_fast_path ? octo_leaf_item(child) : OCTO_ROOT_SLOT;
}

static void finish_refresh(octo_scene *scene)
{
    octo_spaces *spaces = &scene->spaces;
    spaces->group_indexes_in_use &= spaces->index.item_count > 0 ? ~0u : 0;
    while (spaces->first_touched) {
        octo_space *space = spaces->first_touched;
        spaces->first_touched = space->next_touched;
        space->is_touched = false;
        space->edited_indexes = 0;
        if (space->number != OCTO_WORLD_SPACE) {
            spaces->group_indexes_in_use |= space->indexes_in_use;
            if (space->group == OCTO_ROOT_SLOT) {
                octo_free_space(spaces, &scene->heap, space);
            }
        }
    }
    if ((octo_indexes_in_use(spaces) & (OCTO_SIZED_KINDS | OCTO_BILLBOARD_KINDS)) == 0) {
        scene->largest = (octo_screen_extents){0};
    }
    scene->only_slot = find_only_slot(scene);
    scene->index_updates += scene->pending_count;
    scene->pending_count = 0;
    scene->has_pending_groups = false;
}

static octo_status refresh(octo_scene *scene, bool rebuilds_static)
{
    const octo_status status = update_pending(scene, rebuilds_static);
    if (status == OCTO_OK) {
        finish_refresh(scene);
    }
    /* After a failure the next query repeats the whole refresh, so none sees the half-updated indexes. */
    for (size_t i = 0; i < scene->pending_count; i++) {
        octo_data_at(scene, scene->pending[i])->is_pending = true;
    }
    return status;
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
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t number = 0; number < scene->spaces.count; number++) {
        octo_space *space = octo_space_at(&scene->spaces, number);
        if (space && space->static_has_edits) {
            octo_touch_space(&scene->spaces, space);
        }
    }
    return refresh(scene, true);
}
