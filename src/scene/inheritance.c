#include "scene/inheritance.h"

#include "scene/tree_links.h"

void octo_mark_changed(octo_scene *scene, octo_slot slot)
{
    octo_object_data *data = octo_data_at(scene, slot);
    data->reuse = OCTO_REUSE_NOTHING;
    octo_add_to_pending(scene, slot, data, true);
    scene->revision++;
}

void octo_mark_pending(octo_scene *scene, octo_slot slot)
{
    octo_add_to_pending(scene, slot, octo_data_at(scene, slot), false);
}

void octo_mark_stale(octo_scene *scene, octo_slot root, octo_change change)
{
    const bool is_move = change == OCTO_CHANGE_TRANSFORM || change == OCTO_CHANGE_EFFECT_SCALE;
    size_t marked = 0;
    for (octo_slot slot = root; slot != OCTO_ROOT_SLOT;) {
        octo_object_data *data = octo_data_at(scene, slot);
        const bool is_known = is_move ? data->is_stale : data->is_all_stale;
        const bool stops = is_known || (is_move && data->has_space && !data->has_followers);
        data->is_stale = true;
        data->is_all_stale |= !is_move;
        data->has_followers &= is_move; /* Any that are left will say so again. */
        data->reuse = is_move ? data->reuse : OCTO_REUSE_NOTHING;
        octo_add_to_pending(scene, slot, data, change != OCTO_CHANGE_EFFECT_SCALE);
        marked++;
        slot = stops ? octo_next_skipping_children(scene, root, slot) : octo_next_within(scene, root, slot);
    }
    octo_object_data *data = octo_data_at(scene, root);
    if (marked / (change == OCTO_CHANGE_HOLD ? OCTO_HELD_MEMBERS_FACTOR : 1) > scene->spaces.min_members &&
        change != OCTO_CHANGE_ANY && !data->has_space) {
        data->wants_space = scene->has_pending_groups = true;
    }
    scene->revision++;
}

static octo_affine with_effect_scale(octo_affine world, const octo_object_data *data)
{
    for (int axis = 0; axis < 3 && data->has_effect; axis++) {
        octo_to_float_or_nan(octo_scale(octo_to_double(world.axes[axis]), data->effect_scale[axis]), world.axes[axis]);
    }
    return world;
}

/*
 * Multiplies down from the nearest ancestor that stores its true matrix, in the order that an object outside any group
 * would, so the bits are the same. Objects from `rest_depth` down lose their effect scales. All must be resolved.
 */
static octo_affine multiply_down(const octo_scene *scene, octo_slot slot, uint32_t rest_depth)
{
    const octo_object_data *chain[OCTO_MAX_MEMBER_DEPTH];
    size_t count = 0;
    const octo_object_data *data = octo_data_at(scene, slot);
    for (; data->space != OCTO_WORLD_SPACE || data->depth >= rest_depth; data = octo_data_at(scene, data->parent)) {
        chain[count++] = data;
    }
    octo_affine world = *octo_stored_world(data);
    while (count-- > 0) {
        world = octo_child_world(&world, chain[count]);
        world = chain[count]->depth < rest_depth ? with_effect_scale(world, chain[count]) : world;
    }
    return world;
}

void octo_follow_groups(const octo_scene *scene, octo_slot slot)
{
    for (; slot != OCTO_ROOT_SLOT; slot = octo_data_at(scene, slot)->parent) {
        octo_data_at(scene, slot)->has_followers = true;
    }
}

static void inherit(const octo_scene *scene, octo_object_data *data)
{
    const octo_object_data *parent = octo_data_at(scene, data->parent);
    const octo_affine *parent_world = octo_stored_world(parent);
    octo_affine true_world;
    data->depth = parent->depth + 1;
    data->space = parent->space;
    if (data->depth > OCTO_MAX_MEMBER_DEPTH && (parent->has_space || parent->space != OCTO_WORLD_SPACE)) {
        true_world = multiply_down(scene, data->parent, UINT32_MAX);
        parent_world = &true_world;
        data->space = OCTO_WORLD_SPACE;
        octo_follow_groups(scene, data->parent);
    } else if (parent->has_space) {
        const octo_space *space = octo_space_of_group(&scene->spaces, data->parent);
        parent_world = &space->reference;
        data->space = space->number;
    }
    octo_affine world = octo_child_world(parent_world, data);
    if (data->has_effect) {
        world = with_effect_scale(world, data);
    }
    if (!octo_world_is_local(data)) {
        if (memcmp((const char *)world.axes, (const char *)data->inherited_world.axes, sizeof world.axes) != 0) {
            octo_drop_inverse(data);
        }
        data->inherited_world = world;
    }
    data->is_hidden_in_hierarchy = data->is_hidden || parent->is_hidden_in_hierarchy;
    data->is_held = data->holds > 0 || parent->is_held;
    data->is_stale = data->is_all_stale = false;
}

/* Climbs to the first ancestor that is up to date, stacking the stale ones through `link`. Returns the top one. */
static octo_slot stack_stale_ancestors(const octo_scene *scene, octo_slot slot, bool includes_groups)
{
    octo_slot top = OCTO_ROOT_SLOT;
    for (octo_object_data *data = octo_data_at(scene, slot);; data = octo_data_at(scene, slot)) {
        includes_groups |= data->is_stale && (data->is_all_stale || data->depth > OCTO_MAX_MEMBER_DEPTH);
        if (data->is_stale) {
            data->link = top;
            top = slot;
        } else if (!includes_groups || data->space == OCTO_WORLD_SPACE) {
            return top;
        }
        slot = data->parent;
    }
}

/* A member can be up to date while its group is not. A true world matrix needs the groups too. */
static const octo_object_data *resolve(const octo_scene *scene, octo_slot slot, bool includes_groups)
{
    for (octo_slot next = stack_stale_ancestors(scene, slot, includes_groups); next != OCTO_ROOT_SLOT;) {
        octo_object_data *data = octo_data_at(scene, next);
        inherit(scene, data);
        next = data->link;
    }
    return octo_data_at(scene, slot);
}

const octo_object_data *octo_resolve(const octo_scene *scene, octo_slot slot)
{
    return resolve(scene, slot, false);
}

octo_affine octo_world_of(const octo_scene *scene, octo_slot slot)
{
    (void)resolve(scene, slot, true);
    return multiply_down(scene, slot, UINT32_MAX);
}

octo_affine octo_world_at_rest(const octo_scene *scene, octo_slot slot, octo_slot root)
{
    /* The levels below those that multiply_down can hold are multiplied upwards. */
    const octo_object_data *data = octo_data_at(scene, slot);
    const uint32_t rest_depth = octo_data_at(scene, root)->depth;
    octo_affine lower_levels = octo_affine_identity();
    bool has_effect = false;
    octo_slot ancestor = slot;
    for (uint32_t depth = data->depth; depth > OCTO_MAX_MEMBER_DEPTH && depth >= rest_depth; depth--) {
        const octo_object_data *level = octo_data_at(scene, ancestor);
        lower_levels = octo_affine_multiply(&level->local, &lower_levels);
        has_effect |= level->has_effect;
        ancestor = level->parent;
    }
    const octo_affine upper_levels = multiply_down(scene, ancestor, rest_depth);
    if (ancestor == slot) {
        return upper_levels;
    }
    const octo_affine scaled = multiply_down(scene, ancestor, UINT32_MAX);
    return has_effect || !octo_affine_equal(&scaled, &upper_levels) ? octo_affine_multiply(&upper_levels, &lower_levels)
                                                                    : *octo_stored_world(data);
}
