/* Reading and setting an object's properties, other than its transform, parent and mesh. */
#include "scene/extras.h"
#include "scene/hierarchy.h"
#include "scene/name.h"

bool octo_object_exists(const octo_scene *scene, octo_object object)
{
    return octo_living_data(scene, object) != NULL;
}

const char *octo_object_name(const octo_scene *scene, octo_object object)
{
    const octo_object_data *data = octo_living_data(scene, object);
    return data && data->name ? data->name : "";
}

void *octo_object_user_data(const octo_scene *scene, octo_object object)
{
    const octo_object_data *data = octo_living_data(scene, object);
    return data ? data->user_data : NULL;
}

bool octo_object_is_visible(octo_scene *scene, octo_object object)
{
    return octo_living_data(scene, object) && !octo_resolve(scene, octo_slot_of(object))->is_hidden_in_hierarchy;
}

bool octo_object_is_pickable(octo_scene *scene, octo_object object)
{
    const octo_object_data *data = octo_living_data(scene, object);
    return data && (data->is_pickable || octo_resolve(scene, octo_slot_of(object))->is_held);
}

octo_status octo_object_get_info(const octo_scene *scene, octo_object object, octo_object_info *info)
{
    if (!info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    *info = (octo_object_info){
        .mesh = data->mesh,
        .alpha_mask = data->settings.alpha_mask,
        .name = octo_object_name(scene, object),
        .user_data = data->user_data,
        .parent = octo_handle_at(scene, data->parent),
        .first_child = octo_handle_at(scene, data->first_child),
        .next_sibling = octo_handle_at(scene, data->next_sibling),
        .depth = octo_depth_of(scene, octo_slot_of(object)) - 1,
        .instance = data->instance,
        .layers = data->layers,
        .priority = data->settings.priority,
        .precision = data->settings.precision,
        .faces = data->settings.faces,
        .is_pickable = data->is_pickable,
        .is_static = data->is_static,
        .is_hidden = data->is_hidden,
        .is_deformed = data->settings.is_deformed,
        .posed_mesh = octo_picked_mesh(data),
    };
    return OCTO_OK;
}

/* Setting a property to the value that it has is no change, so a host may set them all every frame. */
static octo_status mark_if(octo_scene *scene, octo_object object, bool is_change)
{
    if (is_change) {
        octo_mark_changed(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_set_name(octo_scene *scene, octo_object object, const char *name)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    char *copy = NULL;
    OCTO_TRY(octo_copy_name(&scene->heap, name, &copy));
    octo_free_name(&scene->heap, data->name);
    data->name = copy;
    return OCTO_OK;
}

octo_status octo_object_set_user_data(octo_scene *scene, octo_object object, void *user_data)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    data->user_data = user_data;
    return OCTO_OK;
}

octo_status octo_object_set_alpha_mask(octo_scene *scene, octo_object object, octo_alpha_mask *mask)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    octo_alpha_mask *old_mask = data->settings.alpha_mask;
    const bool is_change = old_mask != mask;
    data->settings.alpha_mask = octo_alpha_mask_retain(mask);
    octo_alpha_mask_release(old_mask);
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_visible(octo_scene *scene, octo_object object, bool visible)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if (data->is_hidden == visible) {
        data->is_hidden = !visible;
        octo_mark_stale(scene, octo_slot_of(object), OCTO_CHANGE_ANY);
    }
    return OCTO_OK;
}

octo_status octo_object_set_pickable(octo_scene *scene, octo_object object, bool pickable)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const bool is_change = data->is_pickable != pickable;
    data->is_pickable = pickable;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_hierarchy_pickable(octo_scene *scene, octo_object object, bool pickable)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const octo_slot root = octo_slot_of(object);
    for (octo_slot slot = root; slot != OCTO_ROOT_SLOT; slot = octo_next_within(scene, root, slot)) {
        (void)octo_object_set_pickable(scene, octo_handle_at(scene, slot), pickable);
    }
    return OCTO_OK;
}

octo_status octo_object_hold_pickable(octo_scene *scene, octo_object object)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if (data->holds++ == 0) {
        octo_mark_stale(scene, octo_slot_of(object), OCTO_CHANGE_HOLD);
    }
    return OCTO_OK;
}

octo_status octo_object_release_pickable(octo_scene *scene, octo_object object)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if (data->holds == 0) {
        return OCTO_ERROR_WRONG_ORDER;
    }
    if (--data->holds == 0) {
        octo_mark_stale(scene, octo_slot_of(object), OCTO_CHANGE_ANY);
    }
    return OCTO_OK;
}

octo_status octo_object_set_static(octo_scene *scene, octo_object object, bool is_static)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const bool is_change = data->is_static != is_static;
    data->is_static = is_static;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_deformed(octo_scene *scene, octo_object object, bool deformed)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const bool is_change = data->settings.is_deformed != deformed;
    data->settings.is_deformed = deformed;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_layers(octo_scene *scene, octo_object object, uint32_t layers)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const bool is_change = data->layers != layers;
    data->layers = layers;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_priority(octo_scene *scene, octo_object object, int32_t priority)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    const bool is_change = data->settings.priority != priority;
    data->settings.priority = priority;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_precision(octo_scene *scene, octo_object object, octo_precision precision)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if ((unsigned)precision > OCTO_PRECISION_TRIANGLES) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const bool is_change = data->settings.precision != precision;
    data->settings.precision = precision;
    return mark_if(scene, object, is_change);
}

octo_status octo_object_set_faces(octo_scene *scene, octo_object object, octo_faces faces)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if ((unsigned)faces > OCTO_FACES_BOTH) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const bool is_change = data->settings.faces != faces;
    data->settings.faces = faces;
    return mark_if(scene, object, is_change);
}
