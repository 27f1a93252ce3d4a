/* Steps that give an object a skinned mesh, and pose it. */
#include "support/random_skin.h"
#include "trust/invariants.h"
#include "trust/model/steps.h"

#include <math.h>

enum { VERTICES = 240 };

static void corrupt_skin(call *step, random_skin *skin)
{
    if (skin->desc.joints) {
        const size_t count = skin->desc.influence_count > 0 ? skin->desc.influence_count : 4;
        skin->joints[0] = should_corrupt(step) ? (uint16_t)skin->desc.joint_count : skin->joints[0];
        (void)perturb(step, skin->weights, count);
        bool has_weight = false;
        for (size_t i = 0; i < count; i++) {
            note_fault(step, !isfinite(skin->weights[i]), OCTO_ERROR_NOT_FINITE);
            note_fault(step, skin->weights[i] < 0, OCTO_ERROR_OUT_OF_RANGE);
            note_fault(step, skin->weights[i] > 0 && skin->joints[i] >= skin->desc.joint_count, OCTO_ERROR_BAD_INDEX);
            has_weight |= skin->weights[i] != 0;
        }
        note_fault(step, !has_weight, OCTO_ERROR_OUT_OF_RANGE);
    }
    if (skin->desc.morph_offsets) {
        corrupt_floats(step, skin->offsets, 3);
        for (int axis = 0; axis < 3; axis++) {
            note_fault(step, fabsf(skin->offsets[axis]) > OCTO_MAX_COORDINATE, OCTO_ERROR_OUT_OF_RANGE);
        }
    }
}

void step_skin(call *step)
{
    static const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_LINES,
                                        OCTO_SHAPE_POINTS};
    float positions[VERTICES][3];
    for (size_t i = 0; i < VERTICES; i++) {
        random_vector(step->source, -1, 1, positions[i]);
    }
    random_skin skin;
    const octo_mesh_desc desc = {positions[0],
                                 6 * (size_t)(1 + draw(step, VERTICES / 6)),
                                 .shape = shapes[random_below(step->source, LENGTH(shapes))],
                                 .allocator = &step->state->allocator,
                                 .storage = (octo_storage)random_below(step->source, 2),
                                 .skin = &skin.desc};
    make_random_skin(step->source, &desc, &skin);
    corrupt_skin(step, &skin);
    octo_mesh *mesh = NULL;
    if (!succeeds(step, octo_mesh_create(&desc, &mesh))) {
        require(!mesh);
        return;
    }
    step->state->is_extreme |= step->is_extreme;
    give_mesh(step, mesh);
}

static octo_mesh_info mesh_of(const model_object *object)
{
    octo_mesh_info info = {0};
    (void)octo_mesh_get_info(object ? object->info.mesh : NULL, &info);
    return info;
}

static bool has_skin(const model_object *object)
{
    return mesh_of(object).joint_count + mesh_of(object).morph_count > 0;
}

void step_pose(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object_preferring(step, has_skin, &handle);
    note_fault(step, !has_skin(object), OCTO_ERROR_WRONG_SHAPE);
    const octo_mesh_info mesh = mesh_of(object);
    const unsigned kind = draw(step, 8);
    if (kind == 0) {
        (void)succeeds(step, octo_object_set_pose(SCENE(step), handle, NULL));
        return;
    }
    random_pose pose;
    make_random_pose(step->source, mesh.joint_count, mesh.morph_count, kind == 1 ? 2 : 0.7f, &pose);
    if (mesh.joint_count > 0) {
        corrupt_matrix(step, &pose.matrices[16 * random_below(step->source, mesh.joint_count)]);
    }
    if (mesh.morph_count > 0) {
        corrupt_floats(step, pose.weights, mesh.morph_count);
    }
    allow_status(step, step->is_extreme || step->state->is_extreme, OCTO_ERROR_OUT_OF_RANGE);
    if (should_corrupt(step)) {
        pose.pose.joint_count++;
        note_fault(step, true, OCTO_ERROR_BAD_COUNT);
    }
    if (succeeds(step, octo_object_set_pose(SCENE(step), handle, &pose.pose))) {
        step->state->is_extreme |= step->is_extreme || kind == 1;
        octo_object_info info;
        require(octo_object_get_info(step->scene, handle, &info) == OCTO_OK);
        require_sound_mesh(info.posed_mesh);
    }
}
