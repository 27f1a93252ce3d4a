/* A camera that circles a point. The left or right button turns it, the middle one slides it, the wheel zooms. Two
 * fingers do all three. */
#ifndef DEMOS_COMMON_ORBIT_H
#define DEMOS_COMMON_ORBIT_H

#include "common/basics.h"

#include <SDL_events.h>

typedef struct orbit {
    vec3s target;
    float yaw;   /* 0 looks along -z. */
    float pitch; /* Positive looks down. */
    float distance;
    float world_radius; /* How large the scene is, which sets the clip planes and the limits of the zoom. */
    bool is_orthographic;
    bool is_z_up;     /* Or else y is. A yaw of 0 then looks along y. */
    bool stays_above; /* It never looks up from under its target. */
    uint32_t held;    /* The buttons whose presses the scene left to it. */
} orbit;

/* Moves in or out until a box fills most of a viewport. */
void orbit_frame(orbit *self, const octo_box *box, const octo_rect *viewport);

/* `is_taken`: the scene or the interface has this event, so no gesture starts with it. */
void orbit_handle(orbit *self, const SDL_Event *event, bool is_taken, float window_height);

/* `height` is the viewport's, in pixels. */
void orbit_pinch(orbit *self, const octo_pinch *pinch, float height);

/* Sets the matrices of a camera, unless its viewport is empty. */
void orbit_aim(const orbit *self, octo_camera *camera);

#endif
