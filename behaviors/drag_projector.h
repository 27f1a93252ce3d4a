/* Projects a pointer's ray onto a drag's plane, axis or surface, to give the object's translation in world space. */
#ifndef OCTO_BEHAVIORS_DRAG_PROJECTOR_H
#define OCTO_BEHAVIORS_DRAG_PROJECTOR_H

#include "vectors.h"

#include <octopick/draggable.h>

typedef struct octo_drag_projector {
    octo_drag_mode mode;
    vec3s direction; /* unit: the axis, or the plane's normal */
    float lift;
    octo_object object;
    vec3s origin;           /* the object's, when it was grabbed */
    vec3s grab_point;       /* the point where the pointer grabbed it */
    float grab_distance;    /* from the ray's origin to that point */
    vec3s base_translation; /* the translation when the camera last turned */
    vec3s translation;
} octo_drag_projector;

/* `press` is the drag start event. The direction in `desc` is of unit length. */
octo_drag_projector octo_drag_projector_start(const octo_draggable_desc *desc, const octo_event *press,
                                              octo_object object, vec3s origin);

/* Updates the translation for a drag event. Returns false if the ray misses or only grazes the constraint. */
bool octo_drag_projector_follow(octo_drag_projector *projector, const octo_event *event);

#endif
