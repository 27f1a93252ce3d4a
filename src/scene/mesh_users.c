#include "scene/mesh_users.h"

#include "scene/extras.h"
#include "scene/hidden_parts.h"
#include "scene/hierarchy.h"

static uint32_t *first_user_of(const octo_scene *scene, const octo_mesh *mesh)
{
    return octo_map_find(&scene->first_users, (uintptr_t)mesh);
}

octo_status octo_reserve_mesh(octo_scene *scene, const octo_mesh *mesh)
{
    return !mesh || first_user_of(scene, mesh) ? OCTO_OK : octo_map_reserve(&scene->first_users, &scene->heap);
}

static void leave_users(octo_scene *scene, const octo_object_data *data)
{
    if (data->next_user != OCTO_ROOT_SLOT) {
        octo_data_at(scene, data->next_user)->previous_user = data->previous_user;
    }
    if (data->previous_user != OCTO_ROOT_SLOT) {
        octo_data_at(scene, data->previous_user)->next_user = data->next_user;
    } else if (data->next_user != OCTO_ROOT_SLOT) {
        *first_user_of(scene, data->mesh) = data->next_user;
    } else {
        octo_map_remove(&scene->first_users, (uintptr_t)data->mesh);
        octo_mesh_release(data->mesh);
    }
}

static void join_users(octo_scene *scene, octo_slot slot, octo_object_data *data)
{
    uint32_t *first = first_user_of(scene, data->mesh);
    data->previous_user = OCTO_ROOT_SLOT;
    data->next_user = first ? *first : OCTO_ROOT_SLOT;
    if (first) {
        octo_data_at(scene, *first)->previous_user = slot;
        *first = slot;
    } else {
        octo_map_add(&scene->first_users, (uintptr_t)octo_mesh_retain(data->mesh), slot);
    }
}

void octo_assign_mesh(octo_scene *scene, octo_slot slot, octo_mesh *mesh)
{
    octo_object_data *data = octo_data_at(scene, slot);
    if (data->mesh == mesh) {
        return;
    }
    /* The object's pose may be the new mesh, or all that keeps it alive. */
    (void)octo_mesh_retain(mesh);
    octo_drop_pose(&scene->heap, data);
    octo_carry_hidden_parts(&scene->heap, data, mesh);
    if (data->mesh) {
        leave_users(scene, data);
    }
    data->mesh = mesh;
    if (mesh) {
        join_users(scene, slot, data);
    }
    octo_mesh_release(mesh);
    octo_mark_changed(scene, slot);
}

octo_status octo_object_set_mesh(octo_scene *scene, octo_object object, octo_mesh *mesh)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    OCTO_TRY(octo_reserve_mesh(scene, mesh));
    octo_assign_mesh(scene, octo_slot_of(object), mesh);
    return OCTO_OK;
}

octo_status octo_scene_replace_mesh(octo_scene *scene, octo_mesh *old_mesh, octo_mesh *new_mesh)
{
    if (!scene || !old_mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_reserve_mesh(scene, new_mesh));
    const uint32_t *first = first_user_of(scene, old_mesh);
    for (octo_slot slot = first ? *first : OCTO_ROOT_SLOT; slot != OCTO_ROOT_SLOT;) {
        const octo_slot next = octo_data_at(scene, slot)->next_user;
        octo_assign_mesh(scene, slot, new_mesh);
        slot = next;
    }
    return OCTO_OK;
}
