/* Turns the motion of a pointer that holds a handle into an offset, an angle or a factor. */
#ifndef OCTO_BEHAVIORS_GIZMO_TRACKER_H
#define OCTO_BEHAVIORS_GIZMO_TRACKER_H

#include "drag_projector.h"
#include "gizmo_handles.h"

#define OCTO_LEAST_FACTOR 0.01f
#define OCTO_GREATEST_FACTOR 1e4f

typedef struct octo_gizmo_tracker {
    octo_gizmo_layout layout; /* at the press */
    octo_handle handle;
    vec3s axis;
    octo_drag_projector projector; /* from the pivot */
    bool has_grab;
    vec3s grab;  /* the projector's translation at the press */
    vec3s spoke; /* unit, from the pivot to where a ring was grabbed */
    float side;  /* 1 or -1 as the pointer looks along a ring's axis or against it; 0 if it sees the ring edge-on */
    float angle; /* not snapped */
} octo_gizmo_tracker;

octo_gizmo_tracker octo_gizmo_tracker_start(const octo_gizmo_layout *layout, octo_handle handle,
                                            const octo_event *press);

/* Sets the amount that the handle controls, with the desc's snapping. False if the ray gives no answer. */
bool octo_gizmo_tracker_follow(octo_gizmo_tracker *tracker, const octo_gizmo_desc *desc, const octo_event *event,
                               octo_gizmo_gesture *gesture);

#endif
