/* Finds the handle under a pointer, from the shapes that are drawn. */
#ifndef OCTO_BEHAVIORS_GIZMO_PICK_H
#define OCTO_BEHAVIORS_GIZMO_PICK_H

#include "gizmo_handles.h"
#include "sight_line.h"

typedef struct octo_handle_hit {
    octo_handle handle;
    float gap;   /* from the line to the handle's outline, in points; 0 inside it */
    vec3s point; /* on the handle, in world space */
} octo_handle_hit;

/* Of the handles within `margin` points of the line, it finds the nearest, and among equals the one in front. */
bool octo_gizmo_pick(const octo_gizmo_layout *layout, uint32_t handles, const octo_sight_line *line, float margin,
                     octo_handle_hit *hit);

#endif
