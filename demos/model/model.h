/* Loads a model file into a scene, through Assimp. It needs no window, so tests and benchmarks use it too. */
#ifndef DEMOS_MODEL_MODEL_H
#define DEMOS_MODEL_MODEL_H

#include <octopick/octopick.h>

enum { MODEL_MESSAGE_SIZE = 1024 };

typedef struct model_material {
    float color[4];   /* sRGB, and opacity. */
    uint8_t *texture; /* RGBA with the top row first, or NULL. */
    int width, height;
    bool owns_texture; /* Or else an earlier material does. */
    octo_wrap wrap_u, wrap_v;
    float cutoff;          /* Texels with less alpha are holes. 0: there are none. */
    octo_alpha_mask *mask; /* The same holes, for picks. May be NULL. */
    unsigned uv_set;
} model_material;

typedef struct model_mesh {
    octo_mesh *mesh; /* Its asset id is its place in the model's array. NULL if the file's mesh is empty. */
    float *normals;  /* Three a vertex, or NULL. */
    float *colors;   /* Four a vertex, or NULL. */
    const model_material *material;
} model_mesh;

/* Each node of the file is a group, and each use of a mesh is a part: a pickable object without children. */
typedef struct model {
    octo_object root; /* Its transform is the identity, and is the caller's to set. */
    double origin[3]; /* In the file's coordinates. It is 0 unless the model lies far from that for its size. */
    octo_object *parts;
    size_t part_count;
    size_t primitive_count; /* Over all the parts. */
    model_mesh *meshes;
    size_t mesh_count;
    model_material *materials;
    size_t material_count;
    char error[MODEL_MESSAGE_SIZE]; /* After a failure: one line with the file and the cause. */
} model;

typedef struct model_options {
    bool is_static;
    octo_storage storage; /* A borrowed mesh keeps the arrays that the loader made for it, and frees them. */
    void (*on_warning)(const char *line, void *user);
    void (*on_progress)(const char *stage, float fraction, void *user);
    void *user;
} model_options;

/* On failure the scene is as it was, and `loaded` holds only the error. `options` may be NULL. */
bool model_load(octo_scene *scene, const char *path, const model_options *options, model *loaded);

/* Frees the arrays. The objects stay in the scene, which holds their meshes and masks. */
void model_free(model *loaded);

#endif
