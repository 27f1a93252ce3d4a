/** @file
 * Rays, rectangles, boxes and planes.
 */
#ifndef OCTOPICK_GEOMETRY_H
#define OCTOPICK_GEOMETRY_H

#include <octopick/status.h>

OCTO_BEGIN_DECLARATIONS

/** A half line. Its direction may have any length: distances are always world units from the origin. */
typedef struct octo_ray {
    float origin[3];    /**< Where distances are measured from. Within #OCTO_MAX_COORDINATE. */
    float direction[3]; /**< Any length but zero. */
    float min_distance; /**< Nothing nearer is hit. Not negative. */
    float max_distance; /**< Nothing farther is hit. 0 or INFINITY: no limit. */
} octo_ray;

/** A rectangle on screen, in pixels. It includes its top and left edges, but not the other two. */
typedef struct octo_rect {
    float x;      /**< The left edge. */
    float y;      /**< The top edge. */
    float width;  /**< It extends to the right. */
    float height; /**< It extends downwards. */
} octo_rect;

/** A box whose faces are parallel to the axes. */
typedef struct octo_box {
    float min[3]; /**< The lowest corner. */
    float max[3]; /**< The highest corner. */
} octo_box;

/** The plane through a point, at right angles to a normal. */
typedef struct octo_plane {
    float point[3];  /**< Any point of the plane. */
    float normal[3]; /**< Any length but zero. */
} octo_plane;

/** Where a ray meets a plane. */
typedef struct octo_plane_hit {
    bool is_hit;    /**< False if the ray is parallel, points away, or meets the plane outside its limits. */
    float distance; /**< World units from the ray's origin. Infinity for a miss. */
    float point[3]; /**< In world space. Zero for a miss. */
} octo_plane_hit;

/** Intersects a ray with a plane, from either side. */
OCTO_API octo_status octo_ray_hit_plane(const octo_ray *ray, const octo_plane *plane, octo_plane_hit *hit);

/** Intersects a ray with the ground: the plane y = `height`. */
OCTO_API octo_status octo_ray_hit_ground(const octo_ray *ray, float height, octo_plane_hit *hit);

OCTO_END_DECLARATIONS

#endif
