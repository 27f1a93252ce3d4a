/* Meshes on the GPU, each with the instances of it that a frame draws. */
#ifndef DEMOS_COMMON_BATCHES_H
#define DEMOS_COMMON_BATCHES_H

#include "common/look.h"

typedef enum pass {
    PASS_SHADOW,
    PASS_OPAQUE,
    PASS_TRANSLUCENT,
    PASS_ON_TOP,
    PASS_GLOW,
    PASS_GHOST_GLOW,
    PASS_COUNT
} pass;

typedef struct instance {
    float world[16];
    color color;
    float glow[3];
    float gloss;
    float pose, glowing_part; /* Each is -1 if there is none. */
    float id, unused;
} instance;

typedef struct batches batches;

batches *batches_create(void);
void batches_destroy(batches *self);

void batches_add_mesh(batches *self, octo_mesh *mesh, const surface *appearance);

/* A mesh that has not been added gets a plain surface. */
void batches_add_instance(batches *self, octo_mesh *mesh, pass in_pass, const instance *placed);

/* Returns the `pose` of an instance that has this look's joints and morph weights. */
float batches_add_pose(batches *self, const look *worn);

/* Sends the poses that were added since the last call to the GPU, in place of those that it has. */
void batches_upload_poses(batches *self);

/* Draws a pass's instances with the program in use, one call a mesh. */
void batches_draw(batches *self, pass in_pass);

void batches_clear_instances(batches *self);

#endif
