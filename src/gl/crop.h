/*
 * The space in which a region is drawn. x and y are clip coordinates, cropped to the region. z is a depth in world
 * units, which in perspective is also the clip w. Nothing in it depends on the camera's near and far planes, and
 * everything is brought into it in double precision, so floats hold only small numbers.
 */
#ifndef OCTO_GL_CROP_H
#define OCTO_GL_CROP_H

#include "geometry/projection.h"

/* A rectangle of pixels, from its first to the one past its last. */
typedef struct octo_gl_window {
    int32_t low[2], high[2];
} octo_gl_window;

static inline int32_t octo_gl_window_size(const octo_gl_window *window, size_t axis)
{
    return window->high[axis] - window->low[axis];
}

typedef struct octo_gl_crop {
    octo_half_space axes[3]; /* x, y and z, as functions of a point in the world. */
    octo_dvec3 steps[3];     /* The step in the world that adds 1 to each of them alone. */
    bool is_mirrored;        /* What is counter-clockwise in the world is clockwise on screen. */
} octo_gl_crop;

/* `projection` is centred on pixel (0, 0), and `depth` grows by 1 for each unit along the view axis. */
octo_gl_crop octo_gl_make_crop(const octo_projection *projection, const octo_half_space *depth,
                               const octo_gl_window *window);

/* The same half-space in the crop's coordinates, scaled so that floats can hold it. */
void octo_gl_crop_plane(const octo_gl_crop *crop, const octo_half_space *space, float plane[4]);

/* The camera's own projection, cropped, for programs that rely on OpenGL's clipping and depth. */
void octo_gl_crop_projection(const octo_camera *camera, const octo_gl_window *window, bool is_reversed,
                             float projection[16]);

/* Rounds to floats, but never to infinity. */
static inline float octo_gl_saturate(double value)
{
    return (float)octo_clamp(value, -FLT_MAX, FLT_MAX);
}

static inline void octo_gl_store(octo_dvec3 xyz, double w, float values[4])
{
    values[0] = octo_gl_saturate(xyz.x);
    values[1] = octo_gl_saturate(xyz.y);
    values[2] = octo_gl_saturate(xyz.z);
    values[3] = octo_gl_saturate(w);
}

#endif
