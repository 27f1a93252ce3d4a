/* A real context, of the kind that TEST_CONTEXT names (gl, es or compatibility), with an empty scene and a picker. */
#ifndef TESTS_GPU_RIG_H
#define TESTS_GPU_RIG_H

#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/stage.h"

#include <octopick/gl.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

typedef struct rig {
    octo_scene *scene;
    octo_gl_picker *picker;
    octo_camera camera; /* It starts as the orthographic one. */
    allocation_counts counts;
    octo_allocator allocator;
    size_t gl_objects; /* Before the picker was made. */
} rig;

/* The teardown fails on any OpenGL error, and on any memory or OpenGL object that is left. */
int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(function) cmocka_unit_test_setup_teardown(function, rig_setup, rig_teardown)

/* It is never closed: unloading the driver would make what its globals hold look leaked. */
int open_context(void **state);

bool is_es(void);

/* Makes a picker as the setup does. */
octo_status make_picker(rig *on, size_t cache_size, octo_gl_picker **picker);

octo_ticket submit_pixel(const rig *on, float x, float y, const octo_pick_options *options);

/* Waits for a batch, and returns the number of its hits. */
size_t collect(const rig *on, octo_ticket ticket, octo_hit *hits, size_t capacity);

octo_hit gpu_pick(const rig *on, float x, float y, const octo_pick_options *options);
size_t gpu_select(const rig *on, octo_rect rectangle, octo_hit *hits, size_t capacity);
octo_gl_stats stats_of(const rig *on);

#define assert_picks(on, x, y, options, expected) assert_int_equal(gpu_pick(on, x, y, options).object, expected)

/* Solid where u is 0.5 or more. */
octo_alpha_mask *right_half_mask(void);

#endif
