/* Every format but glTF 2.0, through Assimp. */
#ifndef DEMOS_READER_ASSIMP_H
#define DEMOS_READER_ASSIMP_H

#include "reader/contents.h"

#include <assimp/scene.h>

/* `has_strips` is what ply_check() returned. */
void assimp_read(const char *path, contents text, bool has_strips, asset *made);

typedef struct assimp_file {
    const char *path;
    const struct aiScene *source;
    asset *made;     /* Its materials and meshes are in the order of the source's. */
    bool has_strips; /* Each face is a list of triangle strips. */
    bool is_fbx;
    unsigned *uv_sets; /* For each material. */
} assimp_file;

/* The steps, in order. */
void assimp_import(assimp_file *self, contents text);
void assimp_read_materials(assimp_file *self);
void assimp_read_meshes(const assimp_file *self);
void assimp_read_animations(const assimp_file *self);

/* The first node of that name, or ASSET_NONE. */
size_t assimp_find_node(const asset *made, const char *name);

#endif
