/* Meshes and alpha masks on the GPU. The cache holds a reference to each, so their addresses serve as keys. */
#ifndef OCTO_GL_CACHE_H
#define OCTO_GL_CACHE_H

#include "array.h"
#include "functions.h"

/* A bitmap of what is solid. All zero: everything is. */
typedef struct octo_gl_mask {
    GLuint texture;
    GLint shape[4]; /* Width, height, and each axis's octo_wrap. */
} octo_gl_mask;

/* Vertices without indices. After its position, each may have a UV, or its segment's far end. */
typedef struct octo_gl_geometry {
    GLuint buffer;
    GLsizei vertex_count;
    GLint extra_floats;
    bool is_bands;      /* Lines or points. */
    octo_gl_mask solid; /* Of a tile map, whose UVs span its cells: those that have a tile. */
} octo_gl_geometry;

typedef struct octo_gl_cache {
    const octo_gl_functions *gl;
    octo_gl_array entries;
    size_t bytes;
    uint64_t clock;
} octo_gl_cache;

octo_gl_cache octo_gl_empty_cache(const octo_gl_functions *gl, const octo_allocator *allocator);

/* These two may change the array buffer and the active unit's texture. */
octo_status octo_gl_cache_mesh(octo_gl_cache *cache, octo_mesh *mesh, octo_gl_geometry *geometry);
octo_status octo_gl_cache_mask(octo_gl_cache *cache, octo_alpha_mask *source, octo_gl_mask *mask);

/* Drops the longest unused entries until `bytes` is met, but none that was used since the last call. */
void octo_gl_trim_cache(octo_gl_cache *cache, size_t bytes);

void octo_gl_clear_cache(octo_gl_cache *cache);

/* Says whether hits on a mesh have UVs. */
bool octo_gl_has_uvs(const octo_mesh_info *info);

/* Says whether a mesh is of lines or points, which are drawn as bands. */
bool octo_gl_is_bands(const octo_mesh_info *info);

#endif
