/* Destroying objects and scenes. A whole subtree dies before any hook runs, so hooks see a consistent scene. */
#include "scene/extras.h"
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
    if (scene->next_observer == observer) {
        scene->next_observer = observer->next;
    }
}

static void destroy_one(octo_scene *scene, octo_slot slot)
{
    octo_object_data *data = octo_data_at(scene, slot);
    octo_assign_mesh(scene, slot, NULL);
    octo_alpha_mask_release(data->settings.alpha_mask);
    octo_free_extras(&scene->heap, data);
    octo_free_name(&scene->heap, data->name);
    data->is_alive = false;
    scene->living[slot] = 0;
    data->is_stale = data->is_all_stale = false;
    if (data->has_space) {
        octo_close_space(&scene->spaces, slot);
        data->has_space = false;
    }
    scene->object_count--;
    octo_mark_changed(scene, slot);

    data->link = OCTO_ROOT_SLOT;
    if (scene->first_to_notify == OCTO_ROOT_SLOT) {
        scene->first_to_notify = slot;
    } else {
        octo_data_at(scene, scene->last_to_notify)->link = slot;
    }
    scene->last_to_notify = slot;
}

static octo_slot first_leaf_within(const octo_scene *scene, octo_slot slot)
{
    while (octo_data_at(scene, slot)->first_child != OCTO_ROOT_SLOT) {
        slot = octo_data_at(scene, slot)->first_child;
    }
    return slot;
}

static void destroy_subtree(octo_scene *scene, octo_slot root)
{
    octo_detach(scene, root);
    octo_slot slot = first_leaf_within(scene, root);
    for (destroy_one(scene, slot); slot != root; destroy_one(scene, slot)) {
        const octo_object_data *data = octo_data_at(scene, slot);
        slot = data->next_sibling != OCTO_ROOT_SLOT ? first_leaf_within(scene, data->next_sibling) : data->parent;
    }
}

/* Children die first and slots are freed in order, so the parent's slot has not been used again yet. */
static void notify_destroyed(octo_scene *scene, octo_slot slot)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    const octo_object object = octo_handle_at(scene, slot);
    const octo_object parent = octo_handle_at(scene, data->parent);
    for (const octo_scene_observer *observer = scene->observers; observer; observer = scene->next_observer) {
        scene->next_observer = observer->next;
        observer->on_object_destroyed(object, parent, observer->context);
    }
    if (scene->on_object_destroyed && !scene->has_called_hook) {
        scene->has_called_hook = true;
        scene->on_object_destroyed(object, data->user_data, scene->context);
    }
    scene->has_called_hook = false;
}

/* A slot stays on the list until its hooks have returned, so that this can go on after one of them has unwound. */
static void notify_all(octo_scene *scene)
{
    scene->is_notifying = true;
    while (scene->first_to_notify != OCTO_ROOT_SLOT) {
        const octo_slot slot = scene->first_to_notify;
        notify_destroyed(scene, slot);
        scene->first_to_notify = octo_data_at(scene, slot)->link;
        octo_free_slot(scene, slot);
    }
    scene->is_notifying = false;
}

static void destroy_scene(octo_scene *scene)
{
    const octo_object_data *root = octo_data_at(scene, OCTO_ROOT_SLOT);
    while (root->first_child != OCTO_ROOT_SLOT) {
        destroy_subtree(scene, root->first_child);
        notify_all(scene);
    }
    octo_scene_free(scene);
}

void octo_scene_hold(octo_scene *scene)
{
    octo_guard_hold(&scene->guard);
}

void octo_scene_release(octo_scene *scene)
{
    if (octo_guard_release(&scene->guard)) {
        destroy_scene(scene);
    }
}

void octo_scene_destroy(octo_scene *scene)
{
    if (scene && octo_guard_request_destroy(&scene->guard)) {
        destroy_scene(scene);
    }
}

octo_status octo_object_destroy(octo_scene *scene, octo_object object)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    destroy_subtree(scene, octo_slot_of(object));
    /* A hook that destroys more objects only lengthens the list, so this never recurses. */
    if (!scene->is_notifying) {
        octo_scene_hold(scene);
        notify_all(scene);
        octo_scene_release(scene);
    }
    return OCTO_OK;
}

void octo_scene_recover(octo_scene *scene)
{
    if (scene->is_notifying) {
        notify_all(scene);
        octo_scene_release(scene);
    }
}
