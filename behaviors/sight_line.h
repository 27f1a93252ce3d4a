/* The line along which a pointer looks, whatever the camera's near and far planes. */
#ifndef OCTO_BEHAVIORS_SIGHT_LINE_H
#define OCTO_BEHAVIORS_SIGHT_LINE_H

#include "vectors.h"

#include <octopick/event.h>

typedef struct octo_sight_line {
    vec3s origin;
    vec3s direction;  /* unit; 0 where the pointer has no ray */
    float reach[2];   /* the least and greatest distance along it */
    vec3s forward;    /* the camera's view axis; 0 for a ray pointer */
    bool is_parallel; /* to the camera's other lines, so its origin is no eye */
} octo_sight_line;

/*
 * An orthographic camera's ray starts on the near plane, which may be too far away for floats to place it within a
 * pixel. Its line starts level with `near_point` instead.
 */
octo_sight_line octo_sight_line_of(const octo_event *event, vec3s near_point);

/* Moves a screen pointer's event to another pixel, with the ray that its view now gives there. */
void octo_event_aim_at(octo_event *event, float x, float y);

#endif
