/* The inside of the renderer: its state, and what the steps of one frame share. */
#ifndef DEMOS_COMMON_FRAME_H
#define DEMOS_COMMON_FRAME_H

#include "common/batches.h"
#include "common/renderer.h"
#include "common/targets.h"

typedef struct line_vertex {
    vec3s position;
    color color;
} line_vertex;

/* All that the shadow map depends on. */
typedef struct shadow_key {
    uint64_t revision;
    vec3s centre, sun_direction;
    float radius;
    vec4s section;
} shadow_key;

struct renderer {
    GLuint programs[PROGRAM_COUNT];
    GLuint empty_array, line_array, line_buffer;
    targets targets;
    batches *batches;
    shadow_key shadow_drawn;
    LIST_OF(octo_object) in_view;
    LIST_OF(line_vertex) lines;
};

typedef struct frame {
    renderer *renderer;
    const octo_manager *manager;
    const octo_camera *camera;
    const environment *around;
    octo_camera sun;
} frame;

/* The section plane's equation, which is all zero if there is no cut. */
vec4s frame_section(const environment *around);

/* These put a program in use, and set its uniforms. */
void frame_use(const frame *now, program which, const octo_camera *camera);
void frame_use_lit(const frame *now, program which);

/* Runs the program in use over every pixel. */
void frame_cover_target(const renderer *self);

/* Adds occlusion and halos to the resolved image, on its way into the window. */
void frame_finish(const frame *now);

#endif
