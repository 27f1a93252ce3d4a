/* Reading and setting an object's properties, other than its transform, parent and mesh. */
#include "scene/hierarchy.h"
#include "scene/name.h"

bool octo_object_exists(const octo_scene *scene, octo_object object)
{
    return octo_living_record(scene, object) != NULL;
}

const char *octo_object_name(const octo_scene *scene, octo_object object)
{
    const octo_record *record = octo_living_record(scene, object);
    return record && record->name ? record->name : "";
}

void *octo_object_user_data(const octo_scene *scene, octo_object object)
{
    const octo_record *record = octo_living_record(scene, object);
    return record ? record->user_data : NULL;
}

bool octo_object_is_visible(octo_scene *scene, octo_object object)
{
    return octo_living_record(scene, object) && !octo_resolve(scene, octo_slot_of(object))->is_concealed;
}

bool octo_object_is_pickable(octo_scene *scene, octo_object object)
{
    const octo_record *record = octo_living_record(scene, object);
    return record && (record->is_pickable || octo_resolve(scene, octo_slot_of(object))->is_held);
}

octo_status octo_object_get_info(const octo_scene *scene, octo_object object, octo_object_info *info)
{
    if (!info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    *info = (octo_object_info){
        .mesh = record->mesh,
        .alpha_mask = record->alpha_mask,
        .name = octo_object_name(scene, object),
        .user_data = record->user_data,
        .parent = octo_handle_at(scene, record->parent),
        .first_child = octo_handle_at(scene, record->first_child),
        .next_sibling = octo_handle_at(scene, record->next_sibling),
        .depth = record->depth - 1,
        .instance = record->instance,
        .layers = record->layers,
        .priority = record->priority,
        .precision = record->precision,
        .faces = record->faces,
        .is_pickable = record->is_pickable,
        .is_static = record->is_static,
        .is_hidden = record->is_hidden,
        .is_deformed = record->is_deformed,
    };
    return OCTO_OK;
}

/* Setting a property to the value that it has is no change, so a host may set them all every frame. */
static octo_status note(octo_scene *scene, octo_object object, bool is_change)
{
    if (is_change) {
        octo_mark_changed(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_set_name(octo_scene *scene, octo_object object, const char *name)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    char *copy = NULL;
    OCTO_TRY(octo_copy_name(&scene->heap, name, &copy));
    octo_free_name(&scene->heap, record->name);
    record->name = copy;
    return OCTO_OK;
}

octo_status octo_object_set_user_data(octo_scene *scene, octo_object object, void *user_data)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    record->user_data = user_data;
    return OCTO_OK;
}

octo_status octo_object_set_alpha_mask(octo_scene *scene, octo_object object, octo_alpha_mask *mask)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    octo_alpha_mask *old_mask = record->alpha_mask;
    const bool is_change = old_mask != mask;
    record->alpha_mask = octo_alpha_mask_retain(mask);
    octo_alpha_mask_release(old_mask);
    return note(scene, object, is_change);
}

octo_status octo_object_set_visible(octo_scene *scene, octo_object object, bool visible)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    if (record->is_hidden == visible) {
        record->is_hidden = !visible;
        octo_mark_stale(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_set_pickable(octo_scene *scene, octo_object object, bool pickable)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const bool is_change = record->is_pickable != pickable;
    record->is_pickable = pickable;
    return note(scene, object, is_change);
}

octo_status octo_object_set_hierarchy_pickable(octo_scene *scene, octo_object object, bool pickable)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const octo_slot root = octo_slot_of(object);
    for (octo_slot slot = root; slot != OCTO_TOP; slot = octo_next_within(scene, root, slot)) {
        (void)octo_object_set_pickable(scene, octo_handle_at(scene, slot), pickable);
    }
    return OCTO_OK;
}

octo_status octo_object_hold_pickable(octo_scene *scene, octo_object object)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    if (record->holds++ == 0) {
        octo_mark_stale(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_release_pickable(octo_scene *scene, octo_object object)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    if (record->holds == 0) {
        return OCTO_ERROR_WRONG_ORDER;
    }
    if (--record->holds == 0) {
        octo_mark_stale(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_set_static(octo_scene *scene, octo_object object, bool is_static)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const bool is_change = record->is_static != is_static;
    record->is_static = is_static;
    return note(scene, object, is_change);
}

octo_status octo_object_set_deformed(octo_scene *scene, octo_object object, bool deformed)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const bool is_change = record->is_deformed != deformed;
    record->is_deformed = deformed;
    return note(scene, object, is_change);
}

octo_status octo_object_set_layers(octo_scene *scene, octo_object object, uint32_t layers)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const bool is_change = record->layers != layers;
    record->layers = layers;
    return note(scene, object, is_change);
}

octo_status octo_object_set_priority(octo_scene *scene, octo_object object, int32_t priority)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    const bool is_change = record->priority != priority;
    record->priority = priority;
    return note(scene, object, is_change);
}

octo_status octo_object_set_precision(octo_scene *scene, octo_object object, octo_precision precision)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    if ((unsigned)precision > OCTO_PRECISION_TRIANGLES) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const bool is_change = record->precision != precision;
    record->precision = precision;
    return note(scene, object, is_change);
}

octo_status octo_object_set_faces(octo_scene *scene, octo_object object, octo_faces faces)
{
    octo_record *record = NULL;
    OCTO_TRY(octo_find_record(scene, object, &record));
    if ((unsigned)faces > OCTO_FACES_BOTH) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const bool is_change = record->faces != faces;
    record->faces = faces;
    return note(scene, object, is_change);
}
