#include "scene/hierarchy.h"

bool octo_is_within(const octo_scene *scene, octo_slot slot, octo_slot root)
{
    const uint32_t root_depth = octo_depth_of(scene, root);
    for (uint32_t depth = octo_depth_of(scene, slot); depth > root_depth; depth--) {
        slot = octo_data_at(scene, slot)->parent;
    }
    return slot == root;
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
    const uint32_t depth = octo_depth_of(scene, octo_slot_of(parent));
    const uint32_t height = octo_height_of(scene, root);
    /* A parent that is deeper than every descendant is none of them, which saves climbing a long chain. */
    if (object == parent || (height > 0 && depth <= octo_depth_of(scene, root) + height &&
                             octo_is_within(scene, octo_slot_of(parent), root))) {
        return OCTO_ERROR_PARENT_CYCLE;
    }
    if (depth + height > OCTO_MAX_DEPTH) {
        return OCTO_ERROR_HIERARCHY_TOO_DEEP;
    }
    octo_detach(scene, root);
    octo_attach(scene, root, octo_slot_of(parent));
    octo_mark_stale(scene, root, OCTO_CHANGE_ANY);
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
