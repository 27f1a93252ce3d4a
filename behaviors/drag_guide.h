/* The geometry of a drag: how far, in world space, a pointer has carried what it holds. */
#ifndef OCTO_BEHAVIORS_DRAG_GUIDE_H
#define OCTO_BEHAVIORS_DRAG_GUIDE_H

#include "vectors.h"

#include <octopick/draggable.h>

typedef struct octo_drag_guide {
    octo_drag_mode mode;
    vec3s direction; /* unit: the axis, or the plane's normal */
    float lift;
    octo_object object;
    vec3s origin;  /* the object's, when it was grabbed */
    vec3s grabbed; /* the point that the pointer took hold of */
    float reach;   /* from the ray's origin to that point */
    vec3s base;    /* the travel when the camera last turned */
    vec3s travel;
} octo_drag_guide;

/* `press` is the drag start event. The direction in `desc` is of unit length. */
octo_drag_guide octo_drag_guide_start(const octo_draggable_desc *desc, const octo_event *press, octo_object object,
                                      vec3s origin);

/* Updates the travel for a drag event. False if the ray gives no safe answer. */
bool octo_drag_guide_follow(octo_drag_guide *guide, const octo_event *event);

#endif
