/* Gives an object the local transform that makes a gesture's motion in world space, under any parent. */
#ifndef OCTO_BEHAVIORS_PLACEMENT_H
#define OCTO_BEHAVIORS_PLACEMENT_H

#include "saved_transform.h"

/* A turn about the axis through the pivot, then a scale along that axis or along all, then an offset. */
typedef struct octo_gesture_motion {
    vec3s pivot, axis, offset;
    float angle, scale;
    bool is_uniform;
} octo_gesture_motion;

/*
 * `start` is relative to `start_parent`. Under another parent, the object starts from the same place in the world. It
 * makes no motion if its parent is flat, or if the result would be out of range or flat.
 */
void octo_place_object(octo_scene *scene, octo_object target, const octo_saved_transform *start,
                       const octo_saved_parent *start_parent, const octo_gesture_motion *gesture);

#endif
