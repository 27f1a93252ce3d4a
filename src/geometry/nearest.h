/* The point of a simple figure that is nearest to the origin. A figure may be degenerate in any way. */
#ifndef OCTO_GEOMETRY_NEAREST_H
#define OCTO_GEOMETRY_NEAREST_H

#include "geometry/polygon.h"

/*
 * Returns the barycentric weights of that point on a triangle, or with fewer corners on a segment or a point. Triangles
 * that share the edge or the corner that it is on blend their weights to the same bits.
 */
octo_dvec3 octo_nearest_on_triangle(const octo_dvec3 corners[3], unsigned corner_count);

/* The same for the outline of a piece of the triangle, whose corners are barycentric weights. It has at least one. */
octo_dvec3 octo_nearest_on_outline(const octo_dvec3 corners[3], const octo_polygon *piece);

/* An ellipsoid, or with two axes an ellipse. The axes are at right angles, and may have no length. */
typedef struct octo_ellipsoid {
    unsigned axis_count;
    octo_dvec3 axes[3];
    octo_dvec3 sources[3]; /* orthonormal: the directions that became the axes */
} octo_ellipsoid;

/* Takes any images of orthonormal `sources` as the axes, and turns both until the axes are at right angles. */
void octo_find_principal_axes(octo_ellipsoid *ellipsoid);

/*
 * For an ellipsoid around `centre`, gives two unit vectors in the space of its sources. The first becomes the nearest
 * point of the surface. The second becomes the only other point that is nearer than its neighbours, if there is one.
 */
void octo_nearest_on_ellipsoid(const octo_ellipsoid *ellipsoid, octo_dvec3 centre, octo_dvec3 directions[2]);

#endif
