/*
 * The picker's state. A batch goes through submit.c, layout.c, draw_list.c, pass.c, cast_layer.c and ray_picks.c on its
 * way to the GPU, and comes back through queue.c, batch.c, resolve.c, resolve_sample.c and image.c.
 */
#ifndef OCTO_GL_PICKER_H
#define OCTO_GL_PICKER_H

#include "base/destroy_guard.h"
#include "base/ticket_queue.h"
#include "gl/batch.h"
#include "gl/cache.h"
#include "gl/shaders.h"

typedef struct octo_gl_drawer_entry {
    octo_object object;
    octo_gl_drawer drawer;
    octo_gl_program program;
} octo_gl_drawer_entry;

/* One object as it is to be drawn into a region. Neighbours that differ only in `order` and `id` share a draw call. */
typedef struct octo_gl_draw_item {
    int32_t priority;
    const octo_gl_drawer_entry *drawer; /* May be NULL. */
    octo_gl_geometry geometry;
    octo_gl_mask alpha_mask;
    octo_faces faces;
    bool is_mirrored;
    const uint32_t *hidden_parts; /* If set, it needs a draw call of its own for each run of visible parts. */
    float half_width, depth_bias; /* The first is of lines and points, in pixels. */
    octo_gl_program_kind kind;
    uint64_t order; /* Of two at one depth, the one drawn first stays. */
    uint32_t id;
} octo_gl_draw_item;

/* The per-instance vertex attributes. */
typedef struct octo_gl_instance {
    float to_crop[3][4]; /* By rows. */
    uint32_t labels[2];  /* Its id, and how many of the planes cut it. */
} octo_gl_instance;

/* A pick that the manager repeats for one pointer: of what it hovers, or of what lies behind `exclude`. */
typedef struct octo_gl_pointer_pick {
    octo_pointer_kind kind;
    uint64_t pointer;
    uint32_t view;
    octo_object exclude;
    octo_hit hit;       /* The latest result. */
    octo_ticket ticket; /* Of its batch in flight, or 0. */
    bool is_outdated;   /* It was requested again while that batch was in flight. */
    bool is_recent;     /* It was requested in this frame. */
    bool is_hit_stale;  /* `hit` is missing or known to be wrong, so the next request waits for the GPU. */
} octo_gl_pointer_pick;

struct octo_gl_picker {
    octo_scene *scene;
    octo_heap heap;
    octo_gl_functions gl;

    GLuint framebuffer, renderbuffers[2], vertex_array, instance_buffer;
    octo_gl_program programs[OCTO_GL_PROGRAM_KINDS];
    octo_mesh *cube; /* Stands in for what is picked as a box. */
    octo_gl_cache cache;
    size_t cache_size;

    OCTO_ARRAY(octo_gl_drawer_entry) drawers;
    octo_map drawer_positions; /* From an object to its index in `drawers`. */

    octo_ticket_queue batches;
    octo_ticket wait_cursor;     /* Every older batch is finished. */
    octo_ticket callback_cursor; /* No older batch has a callback. */

    /* Scratch space for the region being drawn. */
    OCTO_ARRAY(octo_object) candidates;
    OCTO_ARRAY(octo_gl_draw_item) items;
    OCTO_ARRAY(octo_gl_instance) instances;

    octo_gl_stats stats;

    octo_manager *manager;
    OCTO_ARRAY(octo_gl_pointer_pick) pointer_picks;

    octo_destroy_guard guard;
    bool is_drawing, is_delivering;
};

/* Refuses NULL, and a call from a drawer or a filter. */
octo_status octo_gl_check_picker(const octo_gl_picker *picker);

/* Anything that calls the app goes between these two, since the app may destroy the picker. */
void octo_gl_hold(octo_gl_picker *picker);
void octo_gl_release(octo_gl_picker *picker);

/* Gives an id to each object that may show in a region, and fills `items` with them in drawing order. */
octo_status octo_gl_build_draw_list(octo_gl_picker *picker, octo_gl_batch *batch, octo_gl_pick_region *region,
                                    const octo_pick_options *options);

/* The drawing order, as for qsort(): 0 if the two are drawn with the same state. */
int octo_gl_compare_draws(const octo_gl_draw_item *a, const octo_gl_draw_item *b);

/* Draws a batch's regions and starts their read-back. `options->tolerance` is in pixels, and not 0. */
octo_status octo_gl_draw_batch(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options);

/* Fills part of a region's cast layer with the objects from `first_id` on that have nothing to draw. */
octo_status octo_gl_cast_layer(octo_gl_picker *picker, octo_gl_batch *batch, const octo_gl_pick_region *region,
                               const octo_gl_window *part, size_t first_id, const octo_pick_options *options);

/* Writes the hit of each sample at which something that was not drawn beats all that has no drawer. */
octo_status octo_gl_pick_by_rays(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options);

/* Says whether a batch is finished or gone. It never waits. */
bool octo_gl_is_ready(octo_gl_picker *picker, octo_ticket ticket);

/* Calls the callbacks of the finished batches, oldest first. */
octo_status octo_gl_deliver(octo_gl_picker *picker);

/* NULL if the object has no drawer. */
octo_gl_drawer_entry *octo_gl_find_drawer(const octo_gl_picker *picker, octo_object object);

/* The scene does not tell the picker when an object dies. */
void octo_gl_remove_dead_drawers(octo_gl_picker *picker);

/* Collects the results of the manager's picks, and has the manager pick again if they may have changed. */
octo_status octo_gl_collect_pointer_picks(octo_gl_picker *picker);

/* Gives the manager, if there is one, its default picker back. */
void octo_gl_leave_manager(octo_gl_picker *picker);

#endif
