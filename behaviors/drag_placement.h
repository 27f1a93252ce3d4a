/* Between a dragged object's place in the world and its position under its parent, which may itself be moving. */
#ifndef OCTO_BEHAVIORS_DRAG_PLACEMENT_H
#define OCTO_BEHAVIORS_DRAG_PLACEMENT_H

#include "vectors.h"

#include <octopick/draggable.h>

/* An object's exact local transform, whether it was set in parts or as a matrix. */
typedef struct octo_pose {
    octo_transform parts;
    float matrix[16];
} octo_pose;

/* A position beside what the inverse of its parent makes of it, so that the rounding in between can be cancelled. */
typedef struct octo_landmark {
    octo_object parent;
    vec3s position;
    vec3s converted;
} octo_landmark;

bool octo_pose_read(const octo_scene *scene, octo_object object, octo_pose *pose);
void octo_pose_restore(octo_scene *scene, octo_object object, const octo_pose *pose);

/* The identity for a root. */
void octo_parent_matrix(octo_scene *scene, octo_object object, float matrix[16]);

/* Where the object's origin would be at a local position. */
vec3s octo_world_of(octo_scene *scene, octo_object object, const float position[3]);

octo_landmark octo_landmark_at(octo_scene *scene, octo_object object, const float position[3]);

/* The local position that puts the object's origin at a world point. False under a parent with no inverse. */
bool octo_position_for(octo_scene *scene, octo_object object, const octo_landmark *landmark, vec3s world,
                       float position[3]);

/* Snaps a position to the grid, and keeps it within the limits. */
void octo_constrain(const octo_draggable_desc *desc, const octo_box *limits, float position[3]);

#endif
