/* Steps that make, destroy and move objects. */
#include "support/dvec.h"
#include "trust/model/steps.h"

#include <string.h>

enum { MOST_INSTANCES = 96 };

static octo_transform draw_transform(call *step)
{
    octo_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const unsigned kind = draw(step, 8);
    random_vector(step->source, -4, 4, transform.position);
    if (kind < 2) {
        /* On this grid, faces of different objects coincide exactly. */
        for (int axis = 0; axis < 3; axis++) {
            transform.position[axis] = roundf(transform.position[axis] / 2);
        }
        return transform;
    }
    random_rotation(step->source, transform.rotation);
    random_vector(step->source, 0.6f, 1.6f, transform.scale);
    static const float mirror_and_flatten[8] = {1, 1, 1, 1, 1, 1, -1, 0};
    transform.scale[random_below(step->source, 3)] *= mirror_and_flatten[kind];
    return transform;
}

static void draw_matrix(call *step, float matrix[16])
{
    for (size_t column = 0; column < 4; column++) {
        const float extent = column == 3 ? RANDOM_SCENE_EXTENT : 0.3f;
        random_vector(step->source, -extent, extent, matrix + 4 * column);
        matrix[4 * column + 3] = 0;
        matrix[5 * column] += 1;
    }
}

static void keep_matrix(call *step, model_object *object, const float matrix[16])
{
    memcpy(object->local, matrix, sizeof object->local);
    object->local[3] = object->local[7] = object->local[11] = 0;
    object->local[15] = 1;
    step->state->is_extreme |= step->is_extreme;
}

/* Requires that the object's matrix turns each axis as the quaternion does, and keeps it. */
static void keep_parts(call *step, model_object *object, const octo_transform *parts)
{
    float matrix[16];
    require(octo_object_get_matrix(step->scene, object->handle, matrix) == OCTO_OK);
    const dvec imaginary = dvec_of(parts->rotation);
    const double real = parts->rotation[3];
    const double factor = 2 / (dvec_dot(imaginary, imaginary) + real * real);
    for (size_t axis = 0; axis < 3; axis++) {
        const dvec unit = {axis == 0, axis == 1, axis == 2};
        const dvec turn = dvec_cross(imaginary, dvec_step(dvec_cross(imaginary, unit), unit, real));
        const dvec expected = dvec_scale(dvec_step(unit, turn, factor), parts->scale[axis]);
        require(dvec_distance(dvec_of(matrix + 4 * axis), expected) <= 1e-5 * dvec_length(expected) + 1e-37);
        require(matrix[12 + axis] == parts->position[axis]);
    }
    keep_matrix(step, object, matrix);
}

static octo_object_desc draw_desc(call *step)
{
    octo_object_desc desc = {.mesh = draw_mesh(step)};
    (void)draw_object_or_none(step, &desc.parent);
    const unsigned flags = draw(step, 256);
    const unsigned rarity = draw(step, 32);
    desc.is_static = flags & 1;
    desc.name = flags & 2 ? "a name" : NULL;
    desc.user_data = (flags & 12) == 12 ? step->state : NULL;
    desc.layers = flags >> 5;
    desc.is_pickable = rarity != 31;
    desc.is_hidden = rarity == 30;
    desc.is_deformed = rarity == 29;
    desc.priority = (rarity == 28) - (rarity == 27);
    desc.alpha_mask = rarity == 26 || rarity == 25 ? step->state->world.mask : NULL;
    desc.precision = (octo_precision)corrupt_enum(step, rarity == 24 ? flags % 4 : 0, OCTO_PRECISION_TRIANGLES + 1);
    desc.faces = (octo_faces)corrupt_enum(step, rarity == 23 ? flags % 4 : 0, OCTO_FACES_BOTH + 1);
    return desc;
}

static bool is_zero(const float *values, size_t count)
{
    return values[0] == 0 && values[1] == 0 && values[2] == 0 && values[count - 1] == 0;
}

void step_create(call *step)
{
    model *state = step->state;
    if (state->object_count == MODEL_OBJECTS) {
        return;
    }
    octo_object_desc desc = draw_desc(step);
    octo_transform parts = draw_transform(step);
    float matrix[16];
    if (draw(step, 4) == 3) {
        draw_matrix(step, matrix);
        corrupt_matrix(step, matrix);
        desc.matrix = matrix;
        desc.scale[1] = should_corrupt(step) ? 2 : 0;
        note_fault(step, desc.scale[1] != 0, OCTO_ERROR_CONFLICTING_FIELDS);
    } else {
        corrupt_floats(step, memcpy(desc.position, parts.position, sizeof desc.position), 3);
        corrupt_floats(step, memcpy(desc.rotation, parts.rotation, sizeof desc.rotation), 4);
        corrupt_floats(step, memcpy(desc.scale, parts.scale, sizeof desc.scale), 3);
    }
    octo_object handle = OCTO_NONE;
    if (!succeeds(step, octo_object_create(SCENE(step), &desc, &handle))) {
        return;
    }
    model_object *object = model_add(state, handle, &desc);
    if (desc.matrix) {
        keep_matrix(step, object, matrix);
        return;
    }
    memcpy(parts.position, desc.position, sizeof desc.position);
    memcpy(parts.rotation, is_zero(desc.rotation, 4) ? (float[]){0, 0, 0, 1} : desc.rotation, sizeof desc.rotation);
    memcpy(parts.scale, is_zero(desc.scale, 3) ? (float[]){1, 1, 1} : desc.scale, sizeof desc.scale);
    keep_parts(step, object, &parts);
}

void step_create_instances(call *step)
{
    model *state = step->state;
    size_t count = draw(step, 4) == 3 ? draw(step, MOST_INSTANCES + 1) : draw(step, 12);
    if (state->object_count + count > MODEL_OBJECTS) {
        return;
    }
    const octo_object_desc desc = draw_desc(step);
    float matrices[MOST_INSTANCES][16];
    for (size_t i = 0; i < count; i++) {
        draw_matrix(step, matrices[i]);
    }
    if (count > 0) {
        corrupt_matrix(step, matrices[draw(step, count)]);
    }
    if (should_corrupt(step)) {
        count = draw(step, 2) ? OCTO_MAX_OBJECTS + 1 : SIZE_MAX / sizeof matrices[0] + 2;
        note_fault(step, true, OCTO_ERROR_TOO_MANY_OBJECTS);
    }
    octo_object handles[MOST_INSTANCES];
    const float *first = count > 0 ? GIVEN(step, 2, matrices[0]) : NULL;
    if (succeeds(step, octo_object_create_instances(SCENE(step), &desc, first, count, handles))) {
        for (uint32_t i = 0; i < count; i++) {
            model_object *object = model_add(state, handles[i], &desc);
            object->info.instance = i;
            keep_matrix(step, object, matrices[i]);
        }
    }
}

void step_destroy(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object(step, &handle);
    octo_scene *scene = SCENE(step);
    /* Hooks take further steps before the call returns, so the model goes first. */
    if (object && scene) {
        model_destroy(step->state, object);
    }
    require(succeeds(step, octo_object_destroy(scene, handle)) == (object && scene));
}

void step_set_parent(call *step)
{
    octo_object handle = OCTO_NONE;
    octo_object parent_handle = OCTO_NONE;
    model_object *moved = draw_object(step, &handle);
    model_object *parent = draw_object_or_none(step, &parent_handle);
    note_fault(step, model_is_within(parent, moved), OCTO_ERROR_PARENT_CYCLE);
    if (succeeds(step, octo_object_set_parent(SCENE(step), handle, parent_handle)) && moved->parent != parent) {
        model_set_parent(step->state, moved, parent);
    }
}

static void set_parts(call *step, octo_object handle, model_object *object, unsigned which)
{
    enum { ROTATION, SCALE, ALL };
    octo_transform parts = draw_transform(step);
    const octo_transform wanted = parts;
    if (which != ALL && octo_object_get_transform(step->scene, handle, &parts) != OCTO_OK) {
        require(!object);
    }
    if (which != SCALE) {
        corrupt_direction(step, memcpy(parts.rotation, wanted.rotation, sizeof parts.rotation), 4);
    }
    if (which != ROTATION) {
        corrupt_floats(step, memcpy(parts.scale, wanted.scale, sizeof parts.scale), 3);
    }
    octo_status status = OCTO_OK;
    if (which == ROTATION) {
        status = octo_object_set_rotation(SCENE(step), handle, GIVEN(step, 2, parts.rotation));
    } else if (which == SCALE) {
        status = octo_object_set_scale(SCENE(step), handle, GIVEN(step, 2, parts.scale));
    } else {
        corrupt_floats(step, parts.position, 3);
        status = octo_object_set_transform(SCENE(step), handle, GIVEN(step, 2, &parts));
    }
    if (succeeds(step, status) && object) {
        keep_parts(step, object, &parts);
    }
}

static void set_matrices(call *step, octo_object handle, model_object *object)
{
    enum { MOST = 4 };
    octo_object handles[MOST] = {handle};
    model_object *objects[MOST] = {object};
    float matrices[MOST][17];
    const size_t count = 1 + random_below(step->source, MOST);
    for (size_t i = 0; i < count; i++) {
        objects[i] = i == 0 ? object : draw_object(step, &handles[i]);
        draw_matrix(step, matrices[i]);
        corrupt_matrix(step, matrices[i]);
    }
    if (succeeds(step, octo_object_set_matrices(SCENE(step), GIVEN(step, 2, handles), count,
                                                GIVEN(step, 3, matrices[0]), sizeof matrices[0]))) {
        for (size_t i = 0; i < count; i++) {
            keep_matrix(step, objects[i], matrices[i]);
        }
    }
}

void step_set_transform(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    const unsigned which = draw(step, 6);
    float values[16];
    if (which < 3) {
        set_parts(step, handle, object, which);
    } else if (which == 3 && random_chance(step->source, 0.5f)) {
        set_matrices(step, handle, object);
    } else if (which == 3) {
        draw_matrix(step, values);
        corrupt_matrix(step, values);
        if (succeeds(step, octo_object_set_matrix(SCENE(step), handle, GIVEN(step, 2, values)))) {
            keep_matrix(step, object, values);
        }
    } else {
        const bool is_effect = which == 4;
        random_vector(step->source, is_effect ? 0.5f : -4, is_effect ? 2 : 4, values);
        corrupt_floats(step, values, 3);
        if (succeeds(step, (is_effect ? octo_object_set_effect_scale
                                      : octo_object_set_position)(SCENE(step), handle, GIVEN(step, 2, values)))) {
            memcpy(is_effect ? object->effect_scale : object->local + 12, values, 3 * sizeof *values);
            step->state->is_extreme |= step->is_extreme;
        }
    }
}

/* Many changes in one round take an index down other paths than a few do. */
void step_move_many(call *step)
{
    const float share = (float)draw(step, 256) / 255;
    const float reach = draw(step, 2) ? 0.05f : 4;
    for (size_t i = 0; i < step->state->object_count; i++) {
        model_object *object = &step->state->objects[i];
        if (object->is_alive && random_chance(step->source, share)) {
            object->local[12 + random_below(step->source, 3)] += random_between(step->source, -reach, reach);
            require(octo_object_set_position(step->scene, object->handle, object->local + 12) == OCTO_OK);
        }
    }
}
