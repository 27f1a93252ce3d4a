/* A gizmo as one view sees it. Picking and drawing both start from this, so what is drawn is what is grabbed. */
#ifndef OCTO_BEHAVIORS_GIZMO_LAYOUT_H
#define OCTO_BEHAVIORS_GIZMO_LAYOUT_H

#include "vectors.h"

#include <octopick/gizmo.h>

/* In world space. The axes are of unit length, at right angles, and right-handed. */
typedef struct octo_gizmo_frame {
    vec3s pivot;
    vec3s axes[3];
} octo_gizmo_frame;

/* Lengths are in gizmo units, of which one is drawn as long as the gizmo's size. Positions are from the pivot. */
typedef struct octo_gizmo_layout {
    octo_gizmo_frame frame;
    float unit;          /* a gizmo unit, in world units */
    float point;         /* a window point, in gizmo units */
    vec3s to_eye;        /* unit */
    vec3s screen_normal; /* unit, against the view axis */
    vec3s right, down;   /* each moves the pivot by one pixel */
    float pivot_pixel[2];
    vec3s clip_rows[3]; /* the gradients of homogeneous pixels from there: x, y, and a w that is 1 at the pivot */
    float pixels_per_point;
} octo_gizmo_layout;

/* `size` is in points. False if the pivot is behind the eye or far outside the viewport, or the camera gives no ray. */
bool octo_gizmo_layout_in_view(const octo_gizmo_frame *frame, float size, const octo_camera *camera,
                               octo_gizmo_layout *layout);

/* For picking without a camera, where a point is a thousandth of a radian. It gives no pixels. */
bool octo_gizmo_layout_from_eye(const octo_gizmo_frame *frame, float size, vec3s eye, octo_gizmo_layout *layout);

/* Gives a position's pixel, and in z its depth as a multiple of the pivot's. It is all 0 at or behind the eye. */
vec3s octo_gizmo_project(const octo_gizmo_layout *layout, vec3s position);

#endif
