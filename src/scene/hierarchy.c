#include "scene/hierarchy.h"

void octo_attach(octo_scene *scene, octo_slot slot, octo_slot parent)
{
    octo_record *record = octo_record_at(scene, slot);
    octo_record *above = octo_record_at(scene, parent);
    record->parent = parent;
    record->next_sibling = OCTO_TOP;
    if (above->first_child == OCTO_TOP) {
        above->first_child = slot;
        record->previous_sibling = slot;
        return;
    }
    octo_record *first = octo_record_at(scene, above->first_child);
    record->previous_sibling = first->previous_sibling;
    octo_record_at(scene, first->previous_sibling)->next_sibling = slot;
    first->previous_sibling = slot;
}

void octo_detach(octo_scene *scene, octo_slot slot)
{
    const octo_record *record = octo_record_at(scene, slot);
    octo_record *above = octo_record_at(scene, record->parent);
    const octo_slot follower = record->next_sibling != OCTO_TOP ? record->next_sibling : above->first_child;
    octo_record_at(scene, follower)->previous_sibling = record->previous_sibling;
    if (above->first_child == slot) {
        above->first_child = record->next_sibling;
    } else {
        octo_record_at(scene, record->previous_sibling)->next_sibling = record->next_sibling;
    }
}

/* As octo_next_within, but passing over the descendants of `slot`. */
static octo_slot next_beside(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    while (slot != root && slot != OCTO_TOP) {
        const octo_record *record = octo_record_at(scene, slot);
        if (record->next_sibling != OCTO_TOP) {
            return record->next_sibling;
        }
        slot = record->parent;
    }
    return OCTO_TOP;
}

octo_slot octo_next_within(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    const octo_slot child = octo_record_at(scene, slot)->first_child;
    return child != OCTO_TOP ? child : next_beside(scene, root, slot);
}

bool octo_is_within(const octo_scene *scene, octo_slot slot, octo_slot root)
{
    const uint32_t root_depth = octo_record_at(scene, root)->depth;
    while (octo_record_at(scene, slot)->depth > root_depth) {
        slot = octo_record_at(scene, slot)->parent;
    }
    return slot == root;
}

static void add_to_pending(octo_scene *scene, octo_slot slot, octo_record *record, bool is_edit)
{
    record->is_edited = is_edit || (record->is_pending && record->is_edited);
    if (!record->is_pending) {
        record->is_pending = true;
        scene->pending[scene->pending_count++] = slot;
    }
}

void octo_mark_changed(octo_scene *scene, octo_slot slot)
{
    add_to_pending(scene, slot, octo_record_at(scene, slot), true);
    scene->revision++;
}

static void mark_subtree(octo_scene *scene, octo_slot root, bool is_edit)
{
    octo_slot slot = root;
    do {
        octo_record *record = octo_record_at(scene, slot);
        const bool descends = !record->is_stale && record->first_child != OCTO_TOP;
        record->is_stale = true;
        add_to_pending(scene, slot, record, is_edit);
        slot = descends ? record->first_child : next_beside(scene, root, slot);
    } while (slot != OCTO_TOP);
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

static void inherit(octo_record *record, const octo_record *parent)
{
    record->world = record->parent == OCTO_TOP ? record->local : octo_affine_multiply(&parent->world, &record->local);
    for (int axis = 0; axis < 3 && record->has_effect; axis++) {
        octo_narrow(octo_scale(octo_widen(record->world.axes[axis]), record->effect_scale[axis]),
                    record->world.axes[axis]);
    }
    record->is_concealed = record->is_hidden || parent->is_concealed;
    record->is_held = record->holds > 0 || parent->is_held;
    record->is_stale = false;
}

const octo_record *octo_resolve(octo_scene *scene, octo_slot slot)
{
    /* Climbs to the first ancestor that is up to date, leaving a trail to come back down by. */
    octo_slot below = OCTO_TOP;
    octo_record *record = octo_record_at(scene, slot);
    while (record->is_stale) {
        record->link = below;
        below = slot;
        slot = record->parent;
        record = octo_record_at(scene, slot);
    }
    while (below != OCTO_TOP) {
        const octo_record *parent = record;
        record = octo_record_at(scene, below);
        inherit(record, parent);
        below = record->link;
    }
    return record;
}

static uint32_t deepest_within(const octo_scene *scene, octo_slot root)
{
    uint32_t deepest = 0;
    for (octo_slot slot = root; slot != OCTO_TOP; slot = octo_next_within(scene, root, slot)) {
        const uint32_t depth = octo_record_at(scene, slot)->depth;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

octo_status octo_object_set_parent(octo_scene *scene, octo_object object, octo_object parent)
{
    octo_record *record = NULL;
    octo_record *above = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    OCTO_TRY(octo_find_record_or_top(scene, parent, &above));
    const octo_slot root = octo_slot_of(object);
    if (record->parent == octo_slot_of(parent)) {
        return OCTO_OK;
    }
    if (object == parent ||
        (record->first_child != OCTO_TOP && octo_is_within(scene, octo_slot_of(parent), octo_slot_of(object)))) {
        return OCTO_ERROR_PARENT_CYCLE;
    }
    if (above->depth + (deepest_within(scene, root) - record->depth) > OCTO_MAX_DEPTH) {
        return OCTO_ERROR_HIERARCHY_TOO_DEEP;
    }
    octo_detach(scene, root);
    octo_attach(scene, root, octo_slot_of(parent));
    for (octo_slot slot = root; slot != OCTO_TOP; slot = octo_next_within(scene, root, slot)) {
        octo_record *moved = octo_record_at(scene, slot);
        moved->depth = octo_record_at(scene, moved->parent)->depth + 1;
    }
    octo_mark_stale(scene, root);
    return OCTO_OK;
}

octo_object octo_object_parent(const octo_scene *scene, octo_object object)
{
    const octo_record *record = octo_living_record(scene, object);
    return record ? octo_handle_at(scene, record->parent) : OCTO_NONE;
}

bool octo_object_is_within(const octo_scene *scene, octo_object object, octo_object root)
{
    return octo_living_record(scene, object) && octo_living_record(scene, root) &&
           octo_is_within(scene, octo_slot_of(object), octo_slot_of(root));
}

octo_object octo_object_next(const octo_scene *scene, octo_object root, octo_object previous)
{
    octo_record *record = NULL;
    if (octo_find_record_or_top(scene, root, &record) != OCTO_OK ||
        octo_find_record_or_top(scene, previous, &record) != OCTO_OK) {
        return OCTO_NONE;
    }
    if (previous == OCTO_NONE && root != OCTO_NONE) {
        return root;
    }
    return octo_handle_at(scene, octo_next_within(scene, octo_slot_of(root), octo_slot_of(previous)));
}
