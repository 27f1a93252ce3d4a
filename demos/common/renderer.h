/* Draws an Octopick scene with OpenGL 3.3: culled by the scene's own index, and instanced by mesh. */
#ifndef DEMOS_COMMON_RENDERER_H
#define DEMOS_COMMON_RENDERER_H

#include "common/look.h"

typedef struct renderer renderer;

typedef struct environment {
    vec3s sun_direction; /* Towards the sun. */
    color sun, ambient, zenith, horizon, floor;
    bool is_z_up; /* Or else y is. */
    float floor_height;
    float grid_step; /* Between the floor's lines. 0: none. */
    float fog_start; /* Beyond the centre of the shadows, as the eye sees it. */
    float fog_end;
    vec3s shadow_centre; /* Shadows fall within this sphere. */
    float shadow_radius;
    octo_plane section; /* Cuts away the side that its normal points to. No normal: no cut. */
} environment;

renderer *renderer_create(void);
void renderer_destroy(renderer *self);

/* Only needed for a mesh that is not plain and flat-shaded, and only before it is first drawn. */
void renderer_add_mesh(renderer *self, octo_mesh *mesh, const surface *appearance);

/* Drops every mesh, for a change of scene. */
void renderer_forget_scene(renderer *self);

/* Draws the edges of a box until they are cleared. `matrix` takes it into the world, and may be NULL. */
void renderer_add_box(renderer *self, const octo_box *box, const float *matrix, color stroke);
void renderer_clear_boxes(renderer *self);

/* Draws the pickable objects that have a look into the window, and returns how many were in view. */
size_t renderer_draw(renderer *self, const octo_manager *manager, const octo_camera *camera, const environment *around);

/* Draws the opaque ones into a target that it leaves bound. Red and green hold the look's id, and blue the part. */
void renderer_draw_ids(renderer *self, const octo_manager *manager, const octo_camera *camera,
                       const environment *around);

#endif
