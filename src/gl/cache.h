/* Meshes and alpha masks on the GPU. The cache holds a reference to each, so their addresses serve as keys. */
#ifndef OCTO_GL_CACHE_H
#define OCTO_GL_CACHE_H

#include "base/array.h"
#include "base/map.h"
#include "gl/functions.h"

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
    float origin[3];    /* Of the positions: the point of the bounds nearest to zero, so that they stay small. */
    bool is_wide_lines; /* Lines or points. */
    octo_gl_mask solid; /* Of a tile map, whose UVs span its cells: those that have a tile. */
} octo_gl_geometry;

/* A mesh or an alpha mask; the other is NULL. Of `geometry`, a mask uses only `solid`. */
typedef struct octo_gl_cache_entry {
    octo_mesh *mesh;
    octo_alpha_mask *mask;
    octo_gl_geometry geometry;
    size_t bytes;
    uint64_t last_used;
    bool is_pose; /* An object seldom returns to a pose, so it is kept only while it is in use. */
} octo_gl_cache_entry;

/* It starts zeroed but for `gl` and `heap`. */
typedef struct octo_gl_cache {
    const octo_gl_functions *gl;
    octo_heap *heap;
    OCTO_ARRAY(octo_gl_cache_entry) entries;
    octo_map positions; /* From an address to its index in `entries`. */
    size_t bytes;
    uint64_t clock;
    size_t pose_count;
} octo_gl_cache;

/* These two may change the array buffer and the active unit's texture. */
octo_status octo_gl_cache_mesh(octo_gl_cache *cache, octo_mesh *mesh, bool is_pose, octo_gl_geometry *geometry);
octo_status octo_gl_cache_mask(octo_gl_cache *cache, octo_alpha_mask *source, octo_gl_mask *mask);

/* Evicts poses, and the least recently used entries down to `bytes`, but none that was used since the last call. */
void octo_gl_trim_cache(octo_gl_cache *cache, size_t bytes);

void octo_gl_clear_cache(octo_gl_cache *cache);

#endif
