/* The picker's state. */
#ifndef OCTO_GL_PICKER_H
#define OCTO_GL_PICKER_H

#include "cache.h"
#include "frame.h"
#include "shaders.h"

/* Returns from the calling function if `call` fails. */
#define OCTO_GL_TRY(call)                                                                                              \
    do {                                                                                                               \
        const octo_status failure = (call);                                                                            \
        if (failure) {                                                                                                 \
            return failure;                                                                                            \
        }                                                                                                              \
    } while (0)

typedef struct octo_gl_drawer_entry {
    octo_object object;
    octo_gl_drawer drawer;
    octo_gl_program program;
} octo_gl_drawer_entry;

/* One object as it is to be drawn into a window. Neighbours that differ only in their ids share a draw call. */
typedef struct octo_gl_item {
    int32_t priority;
    const octo_gl_drawer_entry *drawer; /* May be NULL. */
    octo_gl_geometry geometry;
    octo_gl_mask alpha_mask;
    octo_faces faces;
    bool is_mirrored;
    bool is_cut; /* By the section planes. */
    uint32_t id;
} octo_gl_item;

struct octo_gl_picker {
    octo_scene *scene;
    octo_allocator allocator;
    octo_gl_functions gl;

    GLuint framebuffer, renderbuffers[2], vertex_array, instance_buffer;
    octo_gl_program surfaces, bands;
    octo_mesh *cube; /* Stands in for what is picked as a box. */
    octo_gl_cache cache;
    size_t cache_size;

    octo_gl_array drawers; /* A table by object. */
    octo_gl_array frames;  /* A table by ticket. */
    octo_ticket last_ticket;
    octo_gl_array candidates, items, instances; /* Of the window being drawn. */
    octo_gl_stats stats;

    octo_manager *manager;
    octo_gl_array questions; /* The manager's. */

    unsigned calls_under_way;
    bool is_drawing, is_delivering, is_destroyed;
};

/* Refuses NULL, and a call from a drawer or a filter. */
octo_status octo_gl_check_picker(const octo_gl_picker *picker);

/* These go round anything that calls the app, which may destroy the picker. */
void octo_gl_begin_call(octo_gl_picker *picker);
void octo_gl_end_call(octo_gl_picker *picker);

/* Adds a record to the frame for each object that may show in a window, and leaves their items in drawing order. */
octo_status octo_gl_gather(octo_gl_picker *picker, octo_gl_frame *frame, const octo_gl_window *window,
                           const octo_pick_options *options);

/* The drawing order, as for qsort(): 0 if the two can share a draw call. */
int octo_gl_compare_draws(const octo_gl_item *a, const octo_gl_item *b);

/* Draws a frame's windows and starts their read-back. `options->tolerance` is in pixels, and not 0. */
octo_status octo_gl_draw_frame(octo_gl_picker *picker, octo_gl_frame *frame, const octo_pick_options *options);

/* Says whether a poll would not have to be repeated. It never waits. */
bool octo_gl_is_ready(octo_gl_picker *picker, octo_ticket ticket);

/* Frees what a frame holds. It must not be on the queue, or must leave it next. */
void octo_gl_free_frame(const octo_gl_functions *gl, octo_gl_frame *frame);

void octo_gl_drop_frames(octo_gl_picker *picker);

/* The scene does not tell the picker when an object dies. */
void octo_gl_forget_dead_drawers(octo_gl_picker *picker);

/* Collects the late answers to the manager's questions. */
octo_status octo_gl_serve_manager(octo_gl_picker *picker);

void octo_gl_leave_manager(octo_gl_picker *picker);

#endif
