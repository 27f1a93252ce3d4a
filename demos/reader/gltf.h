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

void gltf_read(const gltf_source *source, asset *made);

#endif
