/* Where a gizmo is, which follows from its targets. */
#ifndef OCTO_BEHAVIORS_GIZMO_FRAME_H
#define OCTO_BEHAVIORS_GIZMO_FRAME_H

#include "gizmo_layout.h"
#include "selection.h"

/* OCTO_NONE if no target is alive. `targets` may be NULL, here and below. */
octo_object octo_first_target(const octo_scene *scene, const octo_selection *targets);

/* False if no target is alive, or the pivot is out of range. */
bool octo_gizmo_frame_of(octo_scene *scene, const octo_selection *targets, const octo_gizmo_desc *desc,
                         octo_gizmo_frame *frame);

/* Puts the pivot at a point of an object's space, unless the object is dead or the point out of range. */
void octo_gizmo_frame_pin(octo_scene *scene, octo_object object, vec3s point, octo_gizmo_frame *frame);

#endif
