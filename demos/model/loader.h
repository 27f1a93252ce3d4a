/* What the parts of the loader share. */
#ifndef DEMOS_MODEL_LOADER_H
#define DEMOS_MODEL_LOADER_H

#include "model/model.h"

#include <stdatomic.h>

/* An asset with all its arrays. The model holds a reference, and so does each mesh that borrows from it. */
typedef struct asset_block {
    atomic_size_t references;
    double bytes[];
} asset_block;

typedef struct node_state {
    octo_object group;
    transform_parts parts;
    affine world;
    bool is_animated;  /* By the animation being applied. */
    bool is_mirrored;  /* At rest, with its ancestors. */
    bool is_displaced; /* Its group is not at rest. */
} node_state;

/* What model_pose() works on. Each array follows one of the asset's. */
typedef struct model_rig {
    node_state *nodes;
    float **joint_matrices; /* Of each skin. */
    float **morph_weights;  /* Of each part. */
} model_rig;

typedef struct loader {
    const char *path;
    model_options options;
    model *result;
} loader;

/* Writes the error line, and returns false. */
bool loader_fail(const loader *load, const char *format, ...) PRINTF_LIKE(2);
void loader_warn(const loader *load, const char *cause);

/* Fails if the caller cancels. */
bool loader_progress(const loader *load, const char *stage, float fraction);

void asset_block_release(asset_block *block);

/* The steps, in order. */
bool loader_run_reader(const loader *load);
bool loader_build_meshes(const loader *load);
bool loader_place_objects(const loader *load, octo_scene *scene);

/* Gives a model its rig and its poses, or returns false if memory runs out. */
bool rig_create(model *loaded);
void rig_destroy(model *loaded);

/* Writes the `width` numbers that a channel has at a time. */
void keyframes_sample(const asset_channel *channel, float seconds, double *values);

#endif
