/* Gives a target the local transform that makes a gesture's motion in world space, under any parent. */
#ifndef OCTO_BEHAVIORS_GIZMO_PLACEMENT_H
#define OCTO_BEHAVIORS_GIZMO_PLACEMENT_H

#include "drag_placement.h"

#include <octopick/gizmo.h>

/* The target stays as it is if its parent is flat, or if the result would be out of range or flat. */
void octo_gizmo_place(octo_scene *scene, octo_object target, const octo_saved_transform *start,
                      const octo_gizmo_gesture *gesture);

#endif
