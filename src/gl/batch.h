/*
 * One batch, from its submit to its hits. It keeps its own camera and its own table of ids, so that it needs
 * nothing from the scene once it is drawn.
 */
#ifndef OCTO_GL_FRAME_H
#define OCTO_GL_FRAME_H

#include "base/array.h"
#include "base/result.h"
#include "gl/functions.h"

/* The screen is drawn in regions of at most a tile and its margins, so one small target serves any viewport. */
enum { OCTO_GL_TILE = 512, OCTO_GL_TARGET_SIDE = OCTO_GL_TILE + 2 * (OCTO_GL_MAX_RADIUS + 1) };

/* A rectangle of pixels that is culled, drawn and read back by itself. */
typedef struct octo_gl_pick_region {
    int32_t low[2], high[2]; /* Its first pixel, and the one past its last, margins included. */
    size_t first_texel;      /* In the batch's pixel buffer, where its bottom row comes first. */
} octo_gl_pick_region;

/* A pixel to read a hit from. */
typedef struct octo_gl_sample {
    int32_t pixel[2];
    uint32_t region; /* OCTO_NO_INDEX outside the viewport. */
} octo_gl_sample;

/* An entry of the id table: what was drawn with one id. */
typedef struct octo_gl_drawn_object {
    octo_object object;
    uint64_t asset_id;
    uint32_t instance;
    octo_outcome outcome;
    octo_precision precision;
    octo_mesh *mesh; /* The object's, retained. NULL if a drawer drew it. */
    float world[16]; /* The object's. */
    float model[16]; /* The one that it was drawn with. For a box, it places the unit cube. */
    bool is_wide_lines;
    float least_depth;      /* For a rectangle: of the pixels that show it. It starts as infinity. */
    octo_gl_sample nearest; /* That pixel. */
} octo_gl_drawn_object;

typedef struct octo_gl_batch {
    octo_ticket ticket;
    octo_batch_callback callback;
    void *user;

    octo_camera camera;
    float depth_sign; /* 1 if the camera looks along -z in view space, and -1 along +z. */
    float radius, max_distance;
    bool is_rectangle;

    OCTO_ARRAY(octo_gl_pick_region) regions;
    OCTO_ARRAY(octo_gl_sample) samples;
    OCTO_ARRAY(octo_gl_drawn_object) objects; /* Indexed by id. */
    OCTO_ARRAY(octo_hit) hits;                /* Reserved at the submit, so that resolving allocates nothing. */
    size_t texel_count;

    GLuint buffer;
    GLsync fence; /* NULL if nothing was drawn. */
    bool is_finished;
    octo_status status;
} octo_gl_batch;

/* -1, 0 or 1, as qsort() wants. */
#define OCTO_GL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int32_t octo_gl_region_size(const octo_gl_pick_region *region, size_t axis)
{
    return region->high[axis] - region->low[axis];
}

bool octo_gl_is_in_viewport(const octo_camera *camera, float x, float y);

/* Fills in the regions and samples. With an empty viewport, `depth_sign` is 0 and there are no regions. */
octo_status octo_gl_lay_out(octo_gl_batch *batch, octo_heap *heap, const octo_gl_batch_desc *desc);

/* Fills in the hits. With NULL for `texels`, everything misses. */
void octo_gl_resolve(octo_gl_batch *batch, const uint32_t *texels);

/*
 * Reads the texels back and resolves the hits, unless the GPU is still busy and `may_wait` is false. After a failed
 * read-back the hits are misses. Returns true if it had to wait.
 */
bool octo_gl_finish_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch, bool may_wait);

void octo_gl_free_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch);

#endif
