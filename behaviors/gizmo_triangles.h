/* Turns the shapes of handles into triangles, whose edges fade out over one pixel. */
#ifndef OCTO_BEHAVIORS_GIZMO_TRIANGLES_H
#define OCTO_BEHAVIORS_GIZMO_TRIANGLES_H

#include "gizmo_handles.h"

/* Only whole triangles are written. `count` goes on past the capacity. */
typedef struct octo_triangle_list {
    octo_gizmo_vertex *vertices;
    size_t capacity, count;
} octo_triangle_list;

void octo_gizmo_add_triangles(const octo_gizmo_layout *layout, const octo_handle_shapes *shapes, const float color[4],
                              octo_triangle_list *list);

#endif
