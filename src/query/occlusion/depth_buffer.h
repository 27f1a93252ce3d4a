/* A small conservative depth buffer around the pointer, for occluders whose triangles are too small to hide a box. */
#ifndef OCTO_QUERY_DEPTH_BUFFER_H
#define OCTO_QUERY_DEPTH_BUFFER_H

#include "query/occlusion/shadow.h"

enum { OCTO_DEPTH_BUFFER_SIDE = 16 };

typedef struct octo_depth_buffer {
    double radius;    /* half its width, in rendered pixels; 0: it is not in use, and the rest is unset */
    int32_t priority; /* the lowest of what has been drawn */
    double nearness[OCTO_DEPTH_BUFFER_SIDE][OCTO_DEPTH_BUFFER_SIDE]; /* what is less near in a cell is hidden */
} octo_depth_buffer;

void octo_depth_buffer_clear(octo_depth_buffer *buffer, double radius);

/* Notes that an object is about to be drawn. */
static inline void octo_depth_buffer_admit(octo_depth_buffer *buffer, const octo_candidate *candidate)
{
    if (octo_candidate_priority(candidate) < buffer->priority) {
        buffer->priority = octo_candidate_priority(candidate);
    }
}

/*
 * Draws an occluder's triangles, beginning with those nearest to a plane in the world. It stops after `budget`
 * triangles. Returns how many it looked at.
 */
size_t octo_depth_buffer_draw(octo_depth_buffer *buffer, octo_query_context *context, const octo_occluder *occluder,
                              const octo_half_space *plane, size_t budget);

/* Whether all of a box that lies within `radius` of the pointer is hidden. */
bool octo_depth_buffer_hides(const octo_depth_buffer *buffer, const octo_screen_box *box, double radius);

/* False if all of a box is drawn outside the square within `radius` of the pointer. `projection` is in its space. */
bool octo_may_be_drawn_within(const octo_projection *projection, const octo_box *box, double radius);

/*
 * Bounds the part of a box that is drawn in the square within `radius` of the pointer. `space` takes it to the world,
 * or is NULL, and `projection` is in that space. Returns false if the box reaches behind the eye.
 */
bool octo_bound_on_screen(const octo_screen_query *screen, const octo_projection *projection, const octo_affine *space,
                          const octo_box *box, double radius, octo_screen_box *bounds);

#endif
