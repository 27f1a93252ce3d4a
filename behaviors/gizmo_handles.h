/* The shapes of a gizmo's handles. */
#ifndef OCTO_BEHAVIORS_GIZMO_HANDLES_H
#define OCTO_BEHAVIORS_GIZMO_HANDLES_H

#include "gizmo_layout.h"

enum {
    OCTO_HANDLE_COUNT = OCTO_HANDLE_SCALE_UNIFORM + 1,
    OCTO_MAX_HANDLE_SHAPES = 4,
    OCTO_MAX_SHAPE_POINTS = 66,
    OCTO_SCREEN_AXIS = 3 /* stands for the axis of a handle that belongs to the view */
};

typedef enum octo_handle_kind {
    OCTO_KIND_ARROW,
    OCTO_KIND_PLANE,
    OCTO_KIND_CENTRE,
    OCTO_KIND_RING,
    OCTO_KIND_SCALE
} octo_handle_kind;

typedef struct octo_handle_info {
    char name[16];
    octo_handle_kind kind;
    size_t axis;
} octo_handle_info;

/* A line through the points, or a polygon that is a fan about its first point. */
typedef struct octo_handle_shape {
    vec3s points[OCTO_MAX_SHAPE_POINTS];
    size_t count;
    float width; /* of a line, in points; 0 for a polygon */
    float brightness, opacity;
} octo_handle_shape;

typedef struct octo_handle_shapes {
    octo_handle_shape items[OCTO_MAX_HANDLE_SHAPES];
    size_t count;
} octo_handle_shapes;

/* How far a gesture has gone, which the handle that it holds shows. */
typedef struct octo_handle_progress {
    vec3s axis, start; /* of a turn: both unit, and at right angles */
    float angle, scale;
} octo_handle_progress;

const octo_handle_info *octo_handle_info_of(octo_handle handle);

/* The unit direction that a handle moves or scales along, or the normal of its plane. */
vec3s octo_handle_direction(const octo_gizmo_layout *layout, octo_handle handle);

float octo_ring_radius(octo_handle handle);

/* It falls from 1 to 0 as an axis comes to point at the eye, or a plane to be seen edge-on. */
float octo_handle_opacity(const octo_gizmo_layout *layout, octo_handle handle);

/* Lists the handles of a mask from back to front, and returns their number. */
size_t octo_handles_sorted(const octo_gizmo_layout *layout, uint32_t handles, octo_handle order[OCTO_HANDLE_COUNT]);

/* The mask `handles` decides how much room each has. `progress` is NULL unless this handle is held. */
void octo_handle_get_shapes(const octo_gizmo_layout *layout, uint32_t handles, octo_handle handle,
                            const octo_handle_progress *progress, octo_handle_shapes *shapes);

#endif
