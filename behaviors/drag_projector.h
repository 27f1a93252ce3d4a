/* Projects a pointer's ray onto a drag's plane, axis or surface, to give the object's translation in world space. */
#ifndef OCTO_BEHAVIORS_DRAG_PROJECTOR_H
#define OCTO_BEHAVIORS_DRAG_PROJECTOR_H

#include "world_motion.h"

#include <octopick/draggable.h>

/* A bool in its place would leave padding among floats, which GCC 12 computes on in the spare lanes of vectors. */
typedef enum octo_grab_kind {
    OCTO_GRAB_BY_RAY,
    OCTO_GRAB_BY_HAND /* the point is the ray's origin, and its direction plays no part */
} octo_grab_kind;

/* Where a pointer grabbed an object. */
typedef struct octo_grab {
    vec3s point;
    float distance; /* from the ray's origin */
    octo_grab_kind kind;
} octo_grab;

typedef struct octo_drag_projector {
    octo_drag_mode mode;
    vec3s direction; /* unit: the axis, or the plane's normal */
    float lift;
    octo_object object;
    vec3s origin; /* the object's, when it was grabbed */
    octo_grab grab;
    vec3s base_translation; /* the translation when the camera last turned, or the drag was rebased */
    vec3s translation;
    vec3s slip; /* added to the translation, since a rebased drag need not be under the pointer */
    octo_hit surface;
    vec3s normal; /* of the last surface, on the pointer's side; 0 if there has been none */
} octo_drag_projector;

/* `press` is a down or a drag start. If it hit nothing, the grab is level with the object's origin. */
octo_grab octo_grab_of(const octo_event *press, vec3s origin);

/* The direction in `desc` is of unit length. */
octo_drag_projector octo_drag_projector_start(const octo_draggable_desc *desc, octo_grab grab, octo_object object,
                                              vec3s origin);

/* Moves the plane, the axis and the translation along with the world. */
void octo_drag_projector_move(octo_drag_projector *projector, const octo_world_motion *motion);

/* Updates the translation for a drag event. Returns false if the ray misses or only grazes the constraint. */
bool octo_drag_projector_follow(octo_drag_projector *projector, const octo_event *event);

/* Changes the constraint. Unless that is to a surface, the projector must be rebased before it follows again. */
void octo_drag_projector_set_mode(octo_drag_projector *projector, octo_drag_mode mode, vec3s direction);

/* Makes the event's position stand for the translation so far. Returns false if its ray misses the constraint. */
bool octo_drag_projector_rebase(octo_drag_projector *projector, const octo_event *event);

/*
 * Gives the vector between the points that two pixels show on the drag's plane, or else on one that faces the camera,
 * and that plane's normal. Returns false if either misses it.
 */
bool octo_drag_projector_span(const octo_drag_projector *projector, const octo_event *event, const float pixels[4],
                              vec3s *span, vec3s *normal);

#endif
