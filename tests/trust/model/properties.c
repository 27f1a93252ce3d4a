/* Steps that set and read an object's properties. */
#include "trust/model/steps.h"

#include <math.h>
#include <string.h>

static void set_hierarchy_pickable(call *step, octo_object handle, const model_object *root, bool value)
{
    if (succeeds(step, octo_object_set_hierarchy_pickable(SCENE(step), handle, value))) {
        for (size_t i = 0; i < step->state->object_count; i++) {
            model_object *object = &step->state->objects[i];
            object->info.is_pickable = model_is_within(object, root) ? value : object->info.is_pickable;
        }
    }
}

void step_set_flag(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    const bool usual = draw(step, 3) != 0;
    octo_object_info info = object ? object->info : (octo_object_info){0};
    octo_status status = OCTO_OK;
    switch (draw(step, 5)) {
    case 0:
        info.is_hidden = !usual;
        status = octo_object_set_visible(SCENE(step), handle, usual);
        break;
    case 1:
        info.is_pickable = usual;
        status = octo_object_set_pickable(SCENE(step), handle, usual);
        break;
    case 2:
        info.is_static = usual;
        status = octo_object_set_static(SCENE(step), handle, usual);
        break;
    case 3:
        info.is_deformed = !usual;
        status = octo_object_set_deformed(SCENE(step), handle, !usual);
        break;
    default:
        set_hierarchy_pickable(step, handle, object, usual);
        return;
    }
    if (succeeds(step, status) && object) {
        object->info = info;
    }
}

static octo_status set_value(call *step, octo_object handle, octo_object_info *info)
{
    static const char *const names[] = {"", "a", "a rather longer name"};
    static const int32_t priorities[] = {0, 0, 1, -1, INT32_MAX, INT32_MIN};
    switch (draw(step, 8)) {
    case 0:
        info->mesh = draw_mesh(step);
        return octo_object_set_mesh(SCENE(step), handle, info->mesh);
    case 1:
        info->alpha_mask = draw(step, 2) ? step->state->world.mask : NULL;
        return octo_object_set_alpha_mask(SCENE(step), handle, info->alpha_mask);
    case 2:
        if (draw(step, 4) == 0) {
            return octo_object_set_name(SCENE(step), handle, octo_object_name(step->scene, handle));
        }
        info->name = names[draw(step, LENGTH(names))];
        return octo_object_set_name(SCENE(step), handle, info->name[0] ? info->name : NULL);
    case 3:
        info->user_data = draw(step, 2) ? step->state : NULL;
        return octo_object_set_user_data(SCENE(step), handle, info->user_data);
    case 4:
        info->layers = draw(step, 8);
        return octo_object_set_layers(SCENE(step), handle, info->layers);
    case 5:
        info->priority = priorities[draw(step, LENGTH(priorities))];
        return octo_object_set_priority(SCENE(step), handle, info->priority);
    case 6:
        info->precision = (octo_precision)corrupt_enum(step, draw(step, 4), OCTO_PRECISION_TRIANGLES + 1);
        return octo_object_set_precision(SCENE(step), handle, info->precision);
    default:
        info->faces = (octo_faces)corrupt_enum(step, draw(step, 4), OCTO_FACES_BOTH + 1);
        return octo_object_set_faces(SCENE(step), handle, info->faces);
    }
}

void step_set_value(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    octo_object_info info = object ? object->info : (octo_object_info){0};
    if (succeeds(step, set_value(step, handle, &info)) && object) {
        object->info = info;
    }
}

void step_hold(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    const bool has_none = object && object->holds == 0;
    /* The model must not end a hold that a behavior took. */
    const bool takes = draw(step, 2) || (has_none && object->has_had_behavior);
    note_fault(step, has_none && !takes, OCTO_ERROR_WRONG_ORDER);
    if (succeeds(step, (takes ? octo_object_hold_pickable : octo_object_release_pickable)(SCENE(step), handle)) &&
        object) {
        object->holds = takes ? object->holds + 1 : object->holds - 1;
    }
}

static void require_blank(octo_scene *scene, octo_object handle)
{
    require(!octo_object_exists(scene, handle) && !octo_object_user_data(scene, handle));
    require(octo_object_name(scene, handle)[0] == '\0' && octo_object_parent(scene, handle) == OCTO_NONE);
    require(!octo_object_is_visible(scene, handle) && !octo_object_is_pickable(scene, handle));
    require(!octo_object_is_within(scene, handle, handle));
}

static octo_status read_something(call *step, octo_object handle)
{
    float values[16] = {1, 2, 3};
    octo_transform transform;
    octo_object_info info;
    switch (draw(step, 6)) {
    case 0:
        return octo_object_get_info(SCENE(step), handle, GIVEN(step, 2, &info));
    case 1:
        return octo_object_get_transform(SCENE(step), handle, GIVEN(step, 2, &transform));
    case 2:
        return octo_object_get_matrix(SCENE(step), handle, GIVEN(step, 2, values));
    case 3:
        return octo_object_get_effect_scale(SCENE(step), handle, GIVEN(step, 2, values));
    case 4:
        return octo_object_get_world_matrix(SCENE(step), handle, GIVEN(step, 2, values));
    default:
        corrupt_floats(step, values, 3);
        allow_status(step, true, OCTO_ERROR_SINGULAR_TRANSFORM);
        return octo_object_world_to_local(SCENE(step), handle, GIVEN(step, 2, values), GIVEN(step, 3, values));
    }
}

void step_read_object(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object(step, &handle);
    (void)succeeds(step, read_something(step, handle));
    if (!object || step->omitted == 1) {
        require_blank(SCENE(step), handle);
        return;
    }
    require_same_hierarchy(step->state, object);
    const octo_object other = draw_handle(step);
    require(octo_object_is_within(step->scene, handle, other) ==
            model_is_within(object, model_find(step->state, other)));
}

void step_walk(call *step)
{
    model *state = step->state;
    octo_object root_handle = OCTO_NONE;
    const model_object *root = draw_object_or_none(step, &root_handle);
    octo_box bounds = {0};
    if (!succeeds(step, octo_object_get_world_bounds(SCENE(step), root_handle, GIVEN(step, 2, &bounds)))) {
        return;
    }
    bool is_seen[MODEL_OBJECTS] = {false};
    bool has_mesh = false;
    for (octo_object handle = octo_object_next(step->scene, root_handle, OCTO_NONE); handle != OCTO_NONE;
         handle = octo_object_next(step->scene, root_handle, handle)) {
        const model_object *object = model_find(state, handle);
        require(object && !is_seen[object - state->objects]);
        require(object == root || !object->parent || is_seen[object->parent - state->objects]);
        is_seen[object - state->objects] = true;
        has_mesh |= object->info.mesh != NULL;
    }
    for (size_t i = 0; i < state->object_count; i++) {
        require(is_seen[i] == (state->objects[i].is_alive && (!root || model_is_within(&state->objects[i], root))));
    }
    require(state->is_extreme || has_mesh == (bounds.min[0] <= bounds.max[0]));
}
