#include "scene/hierarchy.h"

void octo_attach(octo_scene *scene, octo_slot slot, octo_slot parent)
{
    octo_object_data *data = octo_data_at(scene, slot);
    octo_object_data *above = octo_data_at(scene, parent);
    data->parent = parent;
    data->next_sibling = OCTO_ROOT_SLOT;
    if (above->first_child == OCTO_ROOT_SLOT) {
        above->first_child = slot;
        data->previous_sibling = slot;
        return;
    }
    octo_object_data *first = octo_data_at(scene, above->first_child);
    data->previous_sibling = first->previous_sibling;
    octo_data_at(scene, first->previous_sibling)->next_sibling = slot;
    first->previous_sibling = slot;
}

void octo_detach(octo_scene *scene, octo_slot slot)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    octo_object_data *above = octo_data_at(scene, data->parent);
    const octo_slot follower = data->next_sibling != OCTO_ROOT_SLOT ? data->next_sibling : above->first_child;
    octo_data_at(scene, follower)->previous_sibling = data->previous_sibling;
    if (above->first_child == slot) {
        above->first_child = data->next_sibling;
    } else {
        octo_data_at(scene, data->previous_sibling)->next_sibling = data->next_sibling;
    }
}

/* As octo_next_within, but passing over the descendants of `slot`. */
static octo_slot next_skipping_children(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    while (slot != root && slot != OCTO_ROOT_SLOT) {
        const octo_object_data *data = octo_data_at(scene, slot);
        if (data->next_sibling != OCTO_ROOT_SLOT) {
            return data->next_sibling;
        }
        slot = data->parent;
    }
    return OCTO_ROOT_SLOT;
}

octo_slot octo_next_within(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    const octo_slot child = octo_data_at(scene, slot)->first_child;
    return child != OCTO_ROOT_SLOT ? child : next_skipping_children(scene, root, slot);
}

bool octo_is_within(const octo_scene *scene, octo_slot slot, octo_slot root)
{
    const uint32_t root_depth = octo_data_at(scene, root)->depth;
    while (octo_data_at(scene, slot)->depth > root_depth) {
        slot = octo_data_at(scene, slot)->parent;
    }
    return slot == root;
}

static void add_to_pending(octo_scene *scene, octo_slot slot, octo_object_data *data, bool is_edit)
{
    data->is_edited = is_edit || (data->is_pending && data->is_edited);
    if (!data->is_pending) {
        data->is_pending = true;
        scene->pending[scene->pending_count++] = slot;
    }
}

void octo_mark_changed(octo_scene *scene, octo_slot slot)
{
    add_to_pending(scene, slot, octo_data_at(scene, slot), true);
    scene->revision++;
}

static void mark_subtree(octo_scene *scene, octo_slot root, bool is_edit)
{
    octo_slot slot = root;
    do {
        octo_object_data *data = octo_data_at(scene, slot);
        const bool descends = !data->is_stale && data->first_child != OCTO_ROOT_SLOT;
        data->is_stale = true;
        add_to_pending(scene, slot, data, is_edit);
        slot = descends ? data->first_child : next_skipping_children(scene, root, slot);
    } while (slot != OCTO_ROOT_SLOT);
    scene->revision++;
}

void octo_mark_stale(octo_scene *scene, octo_slot slot)
{
    mark_subtree(scene, slot, true);
}

void octo_mark_animated(octo_scene *scene, octo_slot slot)
{
    mark_subtree(scene, slot, false);
}

static void inherit(octo_object_data *data, const octo_object_data *parent)
{
    data->world = data->parent == OCTO_ROOT_SLOT ? data->local : octo_affine_multiply(&parent->world, &data->local);
    for (int axis = 0; axis < 3 && data->has_effect; axis++) {
        octo_to_float_or_nan(octo_scale(octo_to_double(data->world.axes[axis]), data->effect_scale[axis]),
                             data->world.axes[axis]);
    }
    data->is_hidden_in_hierarchy = data->is_hidden || parent->is_hidden_in_hierarchy;
    data->is_held = data->holds > 0 || parent->is_held;
    data->is_stale = false;
}

const octo_object_data *octo_resolve(octo_scene *scene, octo_slot slot)
{
    /* Climbs to the first ancestor that is up to date, stacking the stale ones through `link`. */
    octo_slot below = OCTO_ROOT_SLOT;
    octo_object_data *data = octo_data_at(scene, slot);
    while (data->is_stale) {
        data->link = below;
        below = slot;
        slot = data->parent;
        data = octo_data_at(scene, slot);
    }
    while (below != OCTO_ROOT_SLOT) {
        const octo_object_data *parent = data;
        data = octo_data_at(scene, below);
        inherit(data, parent);
        below = data->link;
    }
    return data;
}

static uint32_t deepest_within(const octo_scene *scene, octo_slot root)
{
    uint32_t deepest = 0;
    for (octo_slot slot = root; slot != OCTO_ROOT_SLOT; slot = octo_next_within(scene, root, slot)) {
        const uint32_t depth = octo_data_at(scene, slot)->depth;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

octo_status octo_object_set_parent(octo_scene *scene, octo_object object, octo_object parent)
{
    octo_object_data *data = NULL;
    octo_object_data *above = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    OCTO_TRY(octo_find_data_or_root(scene, parent, &above));
    const octo_slot root = octo_slot_of(object);
    if (data->parent == octo_slot_of(parent)) {
        return OCTO_OK;
    }
    if (object == parent ||
        (data->first_child != OCTO_ROOT_SLOT && octo_is_within(scene, octo_slot_of(parent), octo_slot_of(object)))) {
        return OCTO_ERROR_PARENT_CYCLE;
    }
    if (above->depth + (deepest_within(scene, root) - data->depth) > OCTO_MAX_DEPTH) {
        return OCTO_ERROR_HIERARCHY_TOO_DEEP;
    }
    octo_detach(scene, root);
    octo_attach(scene, root, octo_slot_of(parent));
    for (octo_slot slot = root; slot != OCTO_ROOT_SLOT; slot = octo_next_within(scene, root, slot)) {
        octo_object_data *moved = octo_data_at(scene, slot);
        moved->depth = octo_data_at(scene, moved->parent)->depth + 1;
    }
    octo_mark_stale(scene, root);
    return OCTO_OK;
}

octo_object octo_object_parent(const octo_scene *scene, octo_object object)
{
    const octo_object_data *data = octo_living_data(scene, object);
    return data ? octo_handle_at(scene, data->parent) : OCTO_NONE;
}

bool octo_object_is_within(const octo_scene *scene, octo_object object, octo_object root)
{
    return octo_living_data(scene, object) && octo_living_data(scene, root) &&
           octo_is_within(scene, octo_slot_of(object), octo_slot_of(root));
}

octo_object octo_object_next(const octo_scene *scene, octo_object root, octo_object previous)
{
    octo_object_data *data = NULL;
    if (octo_find_data_or_root(scene, root, &data) != OCTO_OK ||
        octo_find_data_or_root(scene, previous, &data) != OCTO_OK) {
        return OCTO_NONE;
    }
    if (previous == OCTO_NONE && root != OCTO_NONE) {
        return root;
    }
    return octo_handle_at(scene, octo_next_within(scene, octo_slot_of(root), octo_slot_of(previous)));
}
