/* A gizmo's state, and how the pointers and the renderer see it. */
#ifndef OCTO_BEHAVIORS_GIZMO_VIEW_H
#define OCTO_BEHAVIORS_GIZMO_VIEW_H

#include "gizmo_frame.h"
#include "gizmo_tracker.h"

#include <octopick/behavior.h>

enum { OCTO_HOVER_COLOR = OCTO_SCREEN_AXIS + 1, OCTO_HELD_COLOR };

typedef struct octo_gizmo {
    octo_gizmo_desc desc; /* with the defaults filled in */
    octo_object handles[OCTO_HANDLE_COUNT];
    octo_selection *targets;
    octo_object pivot_carrier; /* if it is alive, the pivot is `pivot` in its space */
    vec3s pivot;

    /* The frame costs a pass over the targets, so it is kept until the scene changes. */
    uint64_t frame_revision;
    bool has_frame;
    octo_gizmo_frame frame;

    bool is_in_gesture, is_being_destroyed;
    octo_selection *moving; /* the gesture's targets, which outlive `targets` if those are replaced */
    octo_gizmo_gesture gesture;
    octo_gizmo_tracker tracker;
} octo_gizmo;

/* The gizmo as the pointer of an event sees it. */
bool octo_gizmo_layout_for(octo_gizmo *self, const octo_event *event, octo_gizmo_layout *layout);

/* The behavior's hook that offers the handles to the manager's picks. */
void octo_gizmo_on_pick(const octo_behavior *behavior, const octo_pick_request *request, octo_hit *hit);

/* Returns the number of vertices, which may exceed the capacity. */
size_t octo_gizmo_draw(octo_gizmo *self, const octo_manager *manager, const octo_camera *camera,
                       octo_gizmo_vertex *vertices, size_t capacity);

#endif
