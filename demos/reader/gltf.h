/* glTF 2.0, through TinyGLTF. */
#ifndef DEMOS_READER_GLTF_H
#define DEMOS_READER_GLTF_H

#include "reader/contents.h"

/* The attribute under which gltf_prepare() puts a primitive's indices. */
#define GLTF_INDICES "indices"

/* A file in the form that TinyGLTF takes. */
typedef struct gltf_source {
    const char *path;
    contents json;
    LIST_OF(contents) buffers; /* One without bytes is a data URI, which TinyGLTF decodes. */
} gltf_source;

/* Checks the JSON and the extensions, and loads the buffers. False if the file is not glTF 2.0. */
bool gltf_prepare(const char *path, const contents *text, gltf_source *source);

/* A step of that. It warns of properties of the wrong type, and removes them. */
struct json_t;
void gltf_check_types(struct json_t *root);

void gltf_read(const gltf_source *source, asset *made);

#endif
