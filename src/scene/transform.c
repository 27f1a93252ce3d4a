#include <octopick/transform.h>

#include "base/lanes_four.h"
#include "geometry/checks.h"
#include "scene/extras.h"
#include "scene/hierarchy.h"
#include "shape/shape.h"

#include <string.h>

enum { COLUMN_SIZE = sizeof(float[4]), OBJECTS_AHEAD = 24 };

/* A host that moves many objects one by one mostly does so in the order of their creation. */
OCTO_ALWAYS_INLINE octo_status find_data_to_move(const octo_scene *scene, octo_object object, octo_object_data **data)
{
    OCTO_TRY(octo_find_data(scene, object, data));
    const octo_slot ahead = octo_slot_of(object) + OBJECTS_AHEAD;
    if (ahead < scene->slot_count) {
        OCTO_PREFETCH(octo_data_at(scene, ahead));
    }
    return OCTO_OK;
}

OCTO_ALWAYS_INLINE void mark_moved(octo_scene *scene, octo_object object, octo_object_data *data)
{
    octo_mark_moved(scene, octo_slot_of(object), data);
    if (scene->move_observer.on_object_moved) {
        scene->move_observer.on_object_moved(object, scene->move_observer.context);
    }
}

/* The columns have any alignment. The float after each is read too, and ignored. */
OCTO_ALWAYS_INLINE bool has_axes(const octo_affine *local, const char *axes, size_t step)
{
    unsigned differences = 0;
    OCTO_UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        float old[4];
        float column[4];
        memcpy(old, (const char *)local + axis * sizeof local->axes[0], sizeof old);
        memcpy(column, axes + axis * step, sizeof column);
        differences |= octo_differ_four(old, column);
    }
    return (differences & 7) == 0;
}

/*
 * Reads three axes and a position, `step` bytes apart. Setting the transform that an object has is no change, so a host
 * may set them all every frame.
 */
OCTO_ALWAYS_INLINE void set_local(octo_scene *scene, octo_object object, octo_object_data *data, const void *columns,
                                  size_t step)
{
    const char *axes = columns;
    const bool turns = !has_axes(&data->local, axes, step);
    if (turns) {
        octo_drop_inverse(data);
        OCTO_UNROLLED
        for (size_t axis = 0; axis < 3; axis++) {
            memcpy(data->local.axes[axis], axes + axis * step, sizeof data->local.axes[axis]);
        }
    }
    float origin[3];
    memcpy(origin, axes + 3 * step, sizeof origin);
    if (turns || !octo_are_same_floats(data->local.origin, origin)) {
        memcpy(data->local.origin, origin, sizeof origin);
        mark_moved(scene, object, data);
    }
}

octo_status octo_object_set_position(octo_scene *scene, octo_object object, const float position[3])
{
    octo_object_data *data = NULL;
    OCTO_TRY(find_data_to_move(scene, object, &data));
    OCTO_TRY(octo_check_floats(position, 3));
    if (!octo_are_same_floats(data->local.origin, position)) {
        memcpy(data->local.origin, position, sizeof data->local.origin);
        mark_moved(scene, object, data);
    }
    return OCTO_OK;
}

octo_status octo_object_set_transform(octo_scene *scene, octo_object object, const octo_transform *transform)
{
    if (!transform) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_object_data *data = NULL;
    OCTO_TRY(find_data_to_move(scene, object, &data));
    OCTO_TRY(octo_check_floats(transform->position, 3));
    OCTO_TRY(octo_check_direction(transform->rotation, 4));
    OCTO_TRY(octo_check_floats(transform->scale, 3));
    octo_affine local;
    memcpy(local.origin, transform->position, sizeof local.origin);
    octo_affine_compose(&local, transform->rotation, transform->scale);
    memcpy(data->rotation, transform->rotation, sizeof data->rotation);
    memcpy(data->scale, transform->scale, sizeof data->scale);
    data->has_matrix = false;
    set_local(scene, object, data, &local, sizeof local.axes[0]);
    return OCTO_OK;
}

octo_status octo_object_get_transform(const octo_scene *scene, octo_object object, octo_transform *transform)
{
    if (!transform) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    memcpy(transform->position, data->local.origin, sizeof transform->position);
    if (data->has_matrix) {
        octo_affine_decompose(&data->local, transform->rotation, transform->scale);
    } else {
        memcpy(transform->rotation, data->rotation, sizeof transform->rotation);
        memcpy(transform->scale, data->scale, sizeof transform->scale);
    }
    return OCTO_OK;
}

octo_status octo_object_set_rotation(octo_scene *scene, octo_object object, const float rotation[4])
{
    octo_transform transform;
    OCTO_TRY(octo_object_get_transform(scene, object, &transform));
    OCTO_TRY(octo_check_floats(rotation, 4));
    memcpy(transform.rotation, rotation, sizeof transform.rotation);
    return octo_object_set_transform(scene, object, &transform);
}

octo_status octo_object_set_scale(octo_scene *scene, octo_object object, const float scale[3])
{
    octo_transform transform;
    OCTO_TRY(octo_object_get_transform(scene, object, &transform));
    OCTO_TRY(octo_check_floats(scale, 3));
    memcpy(transform.scale, scale, sizeof transform.scale);
    return octo_object_set_transform(scene, object, &transform);
}

octo_status octo_object_set_matrix(octo_scene *scene, octo_object object, const float matrix[16])
{
    octo_object_data *data = NULL;
    OCTO_TRY(find_data_to_move(scene, object, &data));
    OCTO_TRY(matrix ? octo_check_affine_matrix(matrix) : OCTO_ERROR_NULL_ARGUMENT);
    data->has_matrix = true;
    set_local(scene, object, data, matrix, COLUMN_SIZE);
    return OCTO_OK;
}

octo_status octo_object_set_matrices(octo_scene *scene, const octo_object *objects, size_t count, const float *matrices,
                                     size_t stride)
{
    if (!scene || (count > 0 && (!objects || !matrices))) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    stride = stride == 0 ? sizeof(float[16]) : stride;
    if (stride < sizeof(float[16]) || (count > 1 && stride > SIZE_MAX / count)) {
        return OCTO_ERROR_BAD_STRIDE;
    }
    for (size_t i = 0; i < count; i++) {
        OCTO_TRY(octo_is_living(scene, objects[i]) ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT);
        OCTO_TRY(octo_check_affine_matrix((const char *)matrices + i * stride));
    }
    for (size_t i = 0; i < count; i++) {
        if (i + OBJECTS_AHEAD < count) {
            OCTO_PREFETCH(octo_data_at(scene, octo_slot_of(objects[i + OBJECTS_AHEAD])));
        }
        octo_object_data *data = octo_data_at(scene, octo_slot_of(objects[i]));
        if (!data->has_matrix) {
            data->has_matrix = true; /* An unchanged object's cache line stays clean. */
        }
        set_local(scene, objects[i], data, (const char *)matrices + i * stride, COLUMN_SIZE);
    }
    return OCTO_OK;
}

octo_status octo_object_set_effect_scale(octo_scene *scene, octo_object object, const float scale[3])
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    OCTO_TRY(octo_check_floats(scale, 3));
    if (!octo_are_same_floats(data->effect_scale, scale)) {
        memcpy(data->effect_scale, scale, sizeof data->effect_scale);
        data->has_effect = !octo_are_same_floats(scale, (const float[]){1, 1, 1});
        octo_drop_inverse(data);
        octo_mark_stale(scene, octo_slot_of(object), OCTO_CHANGE_EFFECT_SCALE);
    }
    return OCTO_OK;
}

octo_status octo_object_get_matrix(const octo_scene *scene, octo_object object, float matrix[16])
{
    octo_object_data *data = NULL;
    OCTO_TRY(matrix ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    octo_affine_to_matrix(&data->local, matrix);
    return OCTO_OK;
}

octo_status octo_object_get_effect_scale(const octo_scene *scene, octo_object object, float scale[3])
{
    octo_object_data *data = NULL;
    OCTO_TRY(scale ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    memcpy(scale, data->effect_scale, sizeof data->effect_scale);
    return OCTO_OK;
}

octo_status octo_object_get_world_matrix(octo_scene *scene, octo_object object, float matrix[16])
{
    octo_object_data *data = NULL;
    OCTO_TRY(matrix ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    const octo_affine world = octo_world_of(scene, octo_slot_of(object));
    octo_affine_to_matrix(&world, matrix);
    return OCTO_OK;
}

octo_status octo_object_get_world_bounds(octo_scene *scene, octo_object object, octo_box *bounds)
{
    octo_object_data *data = NULL;
    OCTO_TRY(bounds ? octo_find_data_or_root(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    *bounds = octo_empty_box();
    octo_slot slot = octo_slot_of(object);
    do {
        const octo_object_data *part = octo_data_at(scene, slot);
        if (part->mesh) {
            const octo_affine world = octo_world_of(scene, slot);
            const octo_box box = octo_affine_box(&world, &octo_picked_mesh(part)->bounds);
            octo_box_add_box(bounds, &box);
        }
        slot = octo_next_within(scene, octo_slot_of(object), slot);
    } while (slot != OCTO_ROOT_SLOT);
    return OCTO_OK;
}

octo_status octo_object_world_to_local(octo_scene *scene, octo_object object, const float world[3], float local[3])
{
    octo_object_data *data = NULL;
    OCTO_TRY(local ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_check_floats(world, 3));
    const octo_affine transform = octo_world_of(scene, octo_slot_of(object));
    octo_inverse inverse;
    if (!octo_affine_invert(&transform, &inverse)) {
        return OCTO_ERROR_SINGULAR_TRANSFORM;
    }
    float found[3];
    octo_to_float(octo_inverse_point(&inverse, &transform, octo_to_double(world)), found);
    if (!octo_all_finite(found, 3)) {
        return OCTO_ERROR_SINGULAR_TRANSFORM;
    }
    memcpy(local, found, sizeof found);
    return OCTO_OK;
}
