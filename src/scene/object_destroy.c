/* Destroying objects. A whole subtree dies before any hook hears of it, so a hook always sees a sound scene. */
#include "scene/hierarchy.h"
#include "scene/mesh_users.h"
#include "scene/name.h"

void octo_scene_observe(octo_scene *scene, octo_scene_observer *observer)
{
    observer->next = scene->observers;
    scene->observers = observer;
}

void octo_scene_unobserve(octo_scene *scene, octo_scene_observer *observer)
{
    octo_scene_observer **link = &scene->observers;
    while (*link != observer) {
        link = &(*link)->next;
    }
    *link = observer->next;
    if (scene->next_to_tell == observer) {
        scene->next_to_tell = observer->next;
    }
}

static void end_life(octo_scene *scene, octo_slot slot)
{
    octo_record *record = octo_record_at(scene, slot);
    octo_assign_mesh(scene, slot, NULL);
    octo_alpha_mask_release(record->alpha_mask);
    octo_free_name(&scene->heap, record->name);
    record->is_alive = false;
    record->is_stale = false;
    scene->object_count--;
    octo_mark_changed(scene, slot);

    record->link = OCTO_TOP;
    if (scene->first_unmourned == OCTO_TOP) {
        scene->first_unmourned = slot;
    } else {
        octo_record_at(scene, scene->last_unmourned)->link = slot;
    }
    scene->last_unmourned = slot;
}

static octo_slot first_leaf_within(const octo_scene *scene, octo_slot slot)
{
    while (octo_record_at(scene, slot)->first_child != OCTO_TOP) {
        slot = octo_record_at(scene, slot)->first_child;
    }
    return slot;
}

static void end_subtree(octo_scene *scene, octo_slot root)
{
    octo_detach(scene, root);
    octo_slot slot = first_leaf_within(scene, root);
    for (end_life(scene, slot); slot != root; end_life(scene, slot)) {
        const octo_record *record = octo_record_at(scene, slot);
        slot = record->next_sibling != OCTO_TOP ? first_leaf_within(scene, record->next_sibling) : record->parent;
    }
}

/* Children die first and slots are freed in order, so the parent's slot has not been used again yet. */
static void mourn(octo_scene *scene, octo_slot slot)
{
    const octo_record *record = octo_record_at(scene, slot);
    const octo_object object = octo_handle_at(scene, slot);
    const octo_object parent = octo_handle_at(scene, record->parent);
    for (const octo_scene_observer *observer = scene->observers; observer; observer = scene->next_to_tell) {
        scene->next_to_tell = observer->next;
        observer->on_object_destroyed(object, parent, observer->context);
    }
    if (scene->on_object_destroyed) {
        scene->on_object_destroyed(object, record->user_data, scene->context);
    }
    octo_give_back_slot(scene, slot);
}

octo_status octo_object_destroy(octo_scene *scene, octo_object object)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    end_subtree(scene, octo_slot_of(object));
    if (scene->is_mourning) {
        return OCTO_OK;
    }
    octo_scene_pin(scene);
    scene->is_mourning = true;
    while (scene->first_unmourned != OCTO_TOP) {
        const octo_slot slot = scene->first_unmourned;
        scene->first_unmourned = octo_record_at(scene, slot)->link;
        mourn(scene, slot);
    }
    scene->is_mourning = false;
    octo_scene_unpin(scene);
    return OCTO_OK;
}
