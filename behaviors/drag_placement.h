/* Converts between a dragged object's world position and its position under its parent, which may itself be moving. */
#ifndef OCTO_BEHAVIORS_DRAG_PLACEMENT_H
#define OCTO_BEHAVIORS_DRAG_PLACEMENT_H

#include "saved_transform.h"

#include <octopick/draggable.h>

/*
 * A local position, and the result of converting it to world space and back. Their difference is the rounding error,
 * which is subtracted from later conversions.
 */
typedef struct octo_drag_anchor {
    octo_object parent;
    vec3s position;
    vec3s round_trip;
} octo_drag_anchor;

/* Where the object's origin would be at a local position. */
vec3s octo_position_to_world(octo_scene *scene, octo_object object, const float position[3]);

octo_drag_anchor octo_drag_anchor_at(octo_scene *scene, octo_object object, const float position[3]);

/* The local position that puts the object's origin at a world point. False under a parent with no inverse. */
bool octo_position_from_world(octo_scene *scene, octo_object object, const octo_drag_anchor *anchor, vec3s world,
                              float position[3]);

/* Snaps a position to the grid, and keeps it within the limits. */
void octo_constrain(const octo_draggable_desc *desc, const octo_box *limits, float position[3]);

#endif
