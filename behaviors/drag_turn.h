/* The rotation and scale that a second finger, a ray pointer's orientation or a surface gives a dragged object. */
#ifndef OCTO_BEHAVIORS_DRAG_TURN_H
#define OCTO_BEHAVIORS_DRAG_TURN_H

#include "drag_projector.h"

/* A rotation and a uniform scale, in world space. */
typedef struct octo_turn {
    versors rotation;
    float scale;
} octo_turn;

#define OCTO_NO_TURN ((octo_turn){{{0, 0, 0, 1}}, 1})

/* Adds up what the pointers have done since the drag began. */
typedef struct octo_turn_tracker {
    octo_turn total;
    versors orientation; /* the ray pointer's latest, or all 0 */
    float fingers[4];    /* the two pixels of the last pinch event that counted */
} octo_turn_tracker;

bool octo_turn_equals(octo_turn a, octo_turn b);

/* The angle is from 0 to a half turn, and the axis is of unit length. */
float octo_turn_angle(octo_turn turn, vec3s *axis);

/* A part of a turn, from none at 0 to all at 1. */
octo_turn octo_turn_part(octo_turn turn, float part);

/* What the turn adds to a vector. */
vec3s octo_turn_displacement(octo_turn turn, vec3s vector);

/* The same turn after the world has moved. */
octo_turn octo_turn_with_world(octo_turn turn, const octo_world_motion *motion);

/* Adds the least rotation after which `axis`, once turned, points along `normal`. If either is 0, it adds none. */
octo_turn octo_turn_aligned(octo_turn turn, vec3s axis, vec3s normal);

void octo_turn_tracker_move(octo_turn_tracker *tracker, const octo_world_motion *motion);

void octo_turn_tracker_follow_ray(octo_turn_tracker *tracker, const octo_event *event);

/* Takes a pinch start or a pinch. `aligned_axis` is as for octo_turn_aligned. */
void octo_turn_tracker_follow_pinch(octo_turn_tracker *tracker, const octo_draggable_desc *desc,
                                    const octo_drag_projector *projector, vec3s aligned_axis, const octo_event *event);

#endif
