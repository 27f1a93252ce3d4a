/*
 * Loads a model file into a scene. The program in demos/reader parses it, so that no file can crash or hang the caller.
 * It needs no window, so tests and benchmarks use it too.
 */
#ifndef DEMOS_MODEL_MODEL_H
#define DEMOS_MODEL_MODEL_H

#include "model/asset.h"

enum { MODEL_MESSAGE_SIZE = 1024 };

typedef struct model_mesh {
    octo_mesh *mesh; /* Its asset id is its place in the model's array. NULL if the file's mesh is empty. */
} model_mesh;

/* Each node of the file is a group, and each use of a mesh is a part: a pickable object without children. */
typedef struct model {
    octo_object root;   /* Its transform is the identity, and is the caller's to set. */
    const asset *asset; /* Its parts and meshes are in the order of those here. */
    double origin[3];   /* In the file's coordinates. It is 0 unless the model lies far from that for its size. */
    octo_object *parts;
    octo_pose *poses; /* One for each part. Their arrays stay where they are, and model_pose() rewrites them. */
    size_t part_count;
    size_t primitive_count; /* Over all the parts. */
    model_mesh *meshes;
    size_t mesh_count;
    struct asset_block *block;
    struct model_rig *rig;
    char error[MODEL_MESSAGE_SIZE]; /* After a failure: one line with the file and the cause. */
} model;

typedef struct model_options {
    bool is_static;       /* It is ignored for a model that has animations. */
    octo_storage storage; /* A borrowed mesh keeps the arrays that the loader made for it, and frees them. */
    float time_limit;     /* The reader's CPU seconds. 0: a limit that grows with the file. */
    float memory_limit;   /* Its mebibytes, likewise. */
    const char *reader;   /* The program to run. NULL: the one that was built with this code. */
    void (*on_warning)(const char *line, void *user);                   /* Only for a file that could be read. */
    bool (*on_progress)(const char *stage, float fraction, void *user); /* Returning false cancels the load. */
    void *user;
} model_options;

/* On failure the scene is as it was, and `loaded` holds only the error. `options` may be NULL. */
bool model_load(octo_scene *scene, const char *path, const model_options *options, model *loaded);

/*
 * Puts the nodes, skins and morphs where an animation has them at a time, or with ASSET_NONE at rest. Whatever the
 * scene refuses, such as a keyframe of NaN, stays as it was, and the first such status is returned.
 */
octo_status model_pose(octo_scene *scene, const model *loaded, size_t animation, float seconds);

/* Frees the arrays. The objects stay in the scene, which holds their meshes and masks. */
void model_free(model *loaded);

#endif
