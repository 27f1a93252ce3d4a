/*
 * One batch, from its submit to its hits. It keeps its own camera and its own table of ids, so that it needs
 * nothing from the scene once it is drawn.
 */
#ifndef OCTO_GL_FRAME_H
#define OCTO_GL_FRAME_H

#include "array.h"
#include "functions.h"

/* The screen is drawn in windows of at most a tile and its margins, so one small target serves any viewport. */
enum { OCTO_GL_TILE = 512, OCTO_GL_TARGET_SIDE = OCTO_GL_TILE + 2 * (OCTO_GL_MAX_RADIUS + 1) };

/* A rectangle of pixels that is culled, drawn and read back by itself. */
typedef struct octo_gl_window {
    int32_t low[2], high[2]; /* Its first pixel, and the one past its last, margins included. */
    size_t first_texel;      /* In the frame's pixel buffer, where its bottom row comes first. */
} octo_gl_window;

typedef struct octo_gl_query {
    int32_t pixel[2];
    uint32_t window; /* OCTO_NO_INDEX outside the viewport. */
} octo_gl_query;

/* What an id stood for. */
typedef struct octo_gl_record {
    octo_object object;
    uint64_t asset_id;
    uint32_t instance;
    octo_outcome outcome;
    octo_precision precision;
    octo_mesh *mesh;       /* What was drawn, retained: the object's own, or a cube. NULL if a drawer drew. */
    float to_world[16];    /* From that mesh's space. */
    float to_local[16];    /* From that mesh's space, or with none from the world, to the object's. */
    bool is_mirrored;      /* By `to_world`. */
    float least_depth;     /* For a rectangle: of the pixels that show it. It starts as infinity. */
    octo_gl_query nearest; /* That pixel. */
} octo_gl_record;

typedef struct octo_gl_frame {
    octo_ticket ticket;
    octo_batch_callback callback;
    void *user;

    octo_camera camera;
    float depth_sign; /* 1 if the camera looks along -z in view space, and -1 along +z. */
    float radius, max_distance;
    bool is_rectangle;

    octo_gl_array windows, queries, records;
    octo_gl_array hits; /* Its room is set aside at the submit. */
    size_t texel_count;

    GLuint buffer;
    GLsync fence; /* NULL if nothing was drawn. */
    bool is_finished;
    octo_status status;
} octo_gl_frame;

static inline int32_t octo_gl_window_size(const octo_gl_window *window, size_t axis)
{
    return window->high[axis] - window->low[axis];
}

bool octo_gl_is_in_viewport(const octo_camera *camera, float x, float y);

/* Fills in the windows and queries. With an empty viewport, `depth_sign` is 0 and there are no windows. */
octo_status octo_gl_lay_out(octo_gl_frame *frame, const octo_gl_batch_desc *desc);

/* Fills in the hits. With NULL for `texels`, everything misses. */
void octo_gl_resolve(octo_gl_frame *frame, const uint32_t *texels);

/* Completes a hit on a record, whose `point` and `distance` are set, from the primitive that its `triangle` names. */
void octo_gl_describe_hit(const octo_gl_record *record, const octo_ray *ray, octo_hit *hit);

/* Gives the unit normal of the plane through two edges, or leaves it as it is if they make none. */
void octo_gl_plane_normal(const float first[3], const float second[3], float normal[3]);

#endif
