#include "scene/mesh_users.h"

#include "scene/hierarchy.h"

static uint32_t *first_user_of(const octo_scene *scene, const octo_mesh *mesh)
{
    return octo_map_find(&scene->first_users, (uintptr_t)mesh);
}

octo_status octo_reserve_mesh(octo_scene *scene, const octo_mesh *mesh)
{
    return !mesh || first_user_of(scene, mesh) ? OCTO_OK : octo_map_reserve(&scene->first_users, &scene->heap);
}

static void leave_users(octo_scene *scene, const octo_record *record)
{
    if (record->next_user != OCTO_TOP) {
        octo_record_at(scene, record->next_user)->previous_user = record->previous_user;
    }
    if (record->previous_user != OCTO_TOP) {
        octo_record_at(scene, record->previous_user)->next_user = record->next_user;
    } else if (record->next_user != OCTO_TOP) {
        *first_user_of(scene, record->mesh) = record->next_user;
    } else {
        octo_map_remove(&scene->first_users, (uintptr_t)record->mesh);
        octo_mesh_release(record->mesh);
    }
}

static void join_users(octo_scene *scene, octo_slot slot, octo_record *record)
{
    uint32_t *first = first_user_of(scene, record->mesh);
    record->previous_user = OCTO_TOP;
    record->next_user = first ? *first : OCTO_TOP;
    if (first) {
        octo_record_at(scene, *first)->previous_user = slot;
        *first = slot;
    } else {
        octo_map_add(&scene->first_users, (uintptr_t)octo_mesh_retain(record->mesh), slot);
    }
}

void octo_assign_mesh(octo_scene *scene, octo_slot slot, octo_mesh *mesh)
{
    octo_record *record = octo_record_at(scene, slot);
    if (record->mesh == mesh) {
        return;
    }
    if (record->mesh) {
        leave_users(scene, record);
    }
    record->mesh = mesh;
    if (mesh) {
        join_users(scene, slot, record);
    }
    octo_mark_changed(scene, slot);
}

octo_status octo_object_set_mesh(octo_scene *scene, octo_object object, octo_mesh *mesh)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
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
    for (octo_slot slot = first ? *first : OCTO_TOP; slot != OCTO_TOP;) {
        const octo_slot next = octo_record_at(scene, slot)->next_user;
        octo_assign_mesh(scene, slot, new_mesh);
        slot = next;
    }
    return OCTO_OK;
}
