/* Gives an object the local transform that makes a gesture's motion in world space, under any parent. */
#ifndef OCTO_BEHAVIORS_PLACEMENT_H
#define OCTO_BEHAVIORS_PLACEMENT_H

#include "drag_placement.h"

/* A turn about the axis through the pivot, then a scale along that axis or along all, then an offset. */
typedef struct octo_gesture_motion {
    float pivot[3], axis[3], offset[3];
    float angle, scale;
    bool is_uniform;
} octo_gesture_motion;

/* An object's parent when a gesture began, and that parent's world matrix then. */
typedef struct octo_saved_parent {
    octo_object object;
    float matrix[16];
} octo_saved_parent;

octo_saved_parent octo_saved_parent_of(octo_scene *scene, octo_object object);

/*
 * `start` is relative to `start_parent`. Under another parent, the object starts from the same place in the world. It
 * makes no motion if its parent is flat, or if the result would be out of range or flat.
 */
void octo_place_object(octo_scene *scene, octo_object target, const octo_saved_transform *start,
                       const octo_saved_parent *start_parent, const octo_gesture_motion *gesture);

#endif
