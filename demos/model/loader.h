/* What the parts of the loader share. */
#ifndef DEMOS_MODEL_LOADER_H
#define DEMOS_MODEL_LOADER_H

#include "model/model.h"

#include <assimp/scene.h>
#include <stdio.h>

#ifdef __GNUC__
#define LOADER_FORMAT __attribute__((format(printf, 2, 3)))
#else
#define LOADER_FORMAT
#endif

enum { LOADER_PATH_SIZE = 4096 };

typedef struct loader {
    const char *path;
    model_options options;
    const struct aiScene *source;
    model *result;
} loader;

/* Writes the error line, and returns false. */
bool loader_fail(const loader *load, const char *format, ...) LOADER_FORMAT;
void loader_warn(const loader *load, const char *format, ...) LOADER_FORMAT;
void loader_progress(const loader *load, const char *stage, float fraction);

/* Opens a file that the model names, forgiving backslashes, letter case and another machine's folders. */
FILE *loader_open_beside(const loader *load, const char *name);

/* The steps, in order. */
bool loader_import(loader *load);
bool loader_read_materials(const loader *load);
bool loader_read_meshes(const loader *load);
bool loader_place_nodes(const loader *load, octo_scene *scene);

#endif
