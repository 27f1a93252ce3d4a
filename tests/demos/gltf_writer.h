/* Writes small glTF files. In their JSON, ' stands for ". */
#ifndef TESTS_DEMOS_GLTF_WRITER_H
#define TESTS_DEMOS_GLTF_WRITER_H

#include "common/lists.h"

#define GLTF_MESH(attributes, rest) "'meshes':[{'primitives':[{'attributes':{'POSITION':0" attributes "}" rest "}]}]"
#define GLTF_SQUARE(attributes, rest) GLTF_MESH(attributes, ",'indices':1" rest)

/*
 * Starts a file. Accessor 0 has the corners of a square from -1 to 1 that faces z, in the order of a strip from the
 * top left. Accessor 1 has its indices, and 2 its UVs. Each accessor has the buffer view of its own number.
 */
void gltf_begin(void);

/* `fields` is the rest of the accessor's JSON. Without a "bufferView" there, the bytes are only in the view. */
void gltf_add(const void *bytes, size_t size, const char *fields);
void gltf_add_floats(const char *type, size_t count, const float *values, size_t size);
#define GLTF_FLOATS(type, count, ...)                                                                                  \
    gltf_add_floats(type, count, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

/* Writes model.gltf and model.bin, with these further members, and returns the first name. */
const char *gltf_write(const char *format, ...) PRINTF_LIKE(1);

#endif
