/* Convex polygons in space, and clipping them. */
#ifndef OCTO_GEOMETRY_POLYGON_H
#define OCTO_GEOMETRY_POLYGON_H

#include "geometry/half_space.h"

/* Each cut adds at most one corner, and there is room for a quad cut by 64 section planes and a frustum. */
enum { OCTO_MAX_POLYGON_CORNERS = 80 };

/* One corner is a point, and two are a segment. */
typedef struct octo_polygon {
    size_t count;
    octo_dvec3 corners[OCTO_MAX_POLYGON_CORNERS];
} octo_polygon;

/* Keeps the part inside a half-space (Sutherland and Hodgman, 1974). Returns whether anything was cut off. */
bool octo_polygon_clip(octo_polygon *polygon, const octo_half_space *space);

enum { OCTO_BOX_FACES = 6 };

/* Gives one face of a box, transformed by `transform`. */
void octo_box_face(const octo_box *box, const octo_affine *transform, size_t face, octo_polygon *polygon);

#endif
