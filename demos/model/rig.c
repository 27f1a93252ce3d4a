/* Poses a model: its channels set the nodes and morph weights, and the nodes set the groups and joints. */
#include "model/loader.h"

#include <stdlib.h>
#include <string.h>

bool rig_create(model *loaded)
{
    const asset *source = loaded->asset;
    model_rig *self = loaded->rig = calloc(1, sizeof *self);
    if (!self) {
        return false;
    }
    self->nodes = calloc(source->nodes.count, sizeof *self->nodes);
    self->joint_matrices = calloc(source->skins.count + 1, sizeof *self->joint_matrices);
    self->morph_weights = calloc(source->parts.count, sizeof *self->morph_weights);
    loaded->poses = calloc(source->parts.count, sizeof *loaded->poses);
    bool has_room = self->nodes && self->joint_matrices && self->morph_weights && loaded->poses;
    for (size_t i = 0; has_room && i < source->skins.count; i++) {
        self->joint_matrices[i] = calloc(source->skins.items[i].count + 1, sizeof(float[16]));
        has_room = self->joint_matrices[i];
    }
    for (size_t i = 0; has_room && i < source->parts.count; i++) {
        const asset_part *part = &source->parts.items[i];
        if (part->morph_weights.count > 0) {
            self->morph_weights[i] = calloc(part->morph_weights.count, sizeof(float));
            has_room = self->morph_weights[i];
        }
        loaded->poses[i] = (octo_pose){
            .joint_matrices = part->skin == ASSET_NONE ? NULL : self->joint_matrices[part->skin],
            .joint_count = source->meshes.items[part->mesh].joint_count,
            .morph_weights = self->morph_weights[i],
            .morph_count = part->morph_weights.count,
        };
    }
    return has_room;
}

static void free_arrays(float **arrays, size_t count)
{
    for (size_t i = 0; arrays && i < count; i++) {
        free(arrays[i]);
    }
    free(arrays);
}

void rig_destroy(model *loaded)
{
    if (loaded->rig) {
        free_arrays(loaded->rig->joint_matrices, loaded->asset->skins.count);
        free_arrays(loaded->rig->morph_weights, loaded->asset->parts.count);
        free(loaded->rig->nodes);
    }
    free(loaded->rig);
    free(loaded->poses);
}

static void return_to_rest(model_rig *self, const asset *source)
{
    for (size_t i = 0; i < source->nodes.count; i++) {
        self->nodes[i].parts = source->nodes.items[i].rest;
        self->nodes[i].is_animated = false;
    }
    for (size_t i = 0; i < source->parts.count; i++) {
        const float_list *weights = &source->parts.items[i].morph_weights;
        if (weights->count > 0) {
            memcpy(self->morph_weights[i], weights->items, weights->count * sizeof *weights->items);
        }
    }
}

static void apply_channel(model_rig *self, const asset_channel *channel, float seconds)
{
    if (channel->property == ASSET_MORPH_WEIGHTS) {
        double weights[OCTO_MAX_MORPHS];
        keyframes_sample(channel, seconds, weights);
        for (size_t i = 0; i < channel->width; i++) {
            self->morph_weights[channel->target][channel->first + i] = (float)weights[i];
        }
        return;
    }
    node_state *node = &self->nodes[channel->target];
    double *const properties[] = {[ASSET_TRANSLATION] = node->parts.translation,
                                  [ASSET_ROTATION] = node->parts.rotation,
                                  [ASSET_SCALE] = node->parts.scale};
    keyframes_sample(channel, seconds, properties[channel->property]);
    node->is_animated = true;
}

static void to_floats(const affine *matrix, float floats[16])
{
    for (int i = 0; i < 16; i++) {
        floats[i] = (float)matrix->at[i];
    }
}

static octo_status move_node(octo_scene *scene, const model *loaded, size_t index)
{
    const asset *source = loaded->asset;
    const asset_node *node = &source->nodes.items[index];
    node_state *state = &loaded->rig->nodes[index];
    affine to_scene = affine_identity();
    for (int axis = 0; axis < 3; axis++) {
        to_scene.at[12 + axis] = -source->origin[axis];
    }
    const affine local = state->is_animated ? affine_from_parts(&state->parts) : node->matrix;
    state->world =
        affine_multiply(node->parent == ASSET_NONE ? &to_scene : &loaded->rig->nodes[node->parent].world, &local);
    if (!source->is_far && !state->is_animated && !state->is_displaced) {
        return OCTO_OK;
    }
    state->is_displaced = state->is_animated;
    float matrix[16];
    to_floats(source->is_far ? &state->world : &local, matrix);
    return octo_object_set_matrix(scene, state->group, matrix);
}

static void move_joints(const model_rig *self, const asset_skin *skin, float *matrices)
{
    for (size_t i = 0; i < skin->count; i++) {
        const affine joint = affine_multiply(&self->nodes[skin->items[i].node].world, &skin->items[i].inverse_bind);
        to_floats(&joint, &matrices[16 * i]);
    }
}

static octo_status first_error(octo_status earlier, octo_status later)
{
    return earlier != OCTO_OK ? earlier : later;
}

octo_status model_pose(octo_scene *scene, const model *loaded, size_t animation, float seconds)
{
    const asset *source = loaded->asset;
    return_to_rest(loaded->rig, source);
    for (size_t i = 0; animation != ASSET_NONE && i < source->animations.items[animation].channels.count; i++) {
        apply_channel(loaded->rig, &source->animations.items[animation].channels.items[i], seconds);
    }
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < source->nodes.count; i++) {
        status = first_error(status, move_node(scene, loaded, i));
    }
    for (size_t i = 0; i < source->skins.count; i++) {
        move_joints(loaded->rig, &source->skins.items[i], loaded->rig->joint_matrices[i]);
    }
    for (size_t i = 0; i < loaded->part_count; i++) {
        if (loaded->poses[i].joint_count + loaded->poses[i].morph_count > 0) {
            status = first_error(status, octo_object_set_pose(scene, loaded->parts[i], &loaded->poses[i]));
        }
    }
    return status;
}
