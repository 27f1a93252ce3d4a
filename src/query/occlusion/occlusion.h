/* Whether a surface hides a line, a point or a snap from the camera. */
#ifndef OCTO_QUERY_OCCLUSION_H
#define OCTO_QUERY_OCCLUSION_H

#include "query/occlusion/depth_buffer.h"

/* Where a point of an object ranks, given the object's depth bias. */
octo_dvec3 octo_ranked_point(const octo_scene *scene, const octo_screen_query *screen, octo_slot slot,
                             const float point[3]);

/*
 * How far a point lies behind the plane in which a hit ranks, less what rounding and the polygon offset allow. It is
 * measured along the normal, so a point that lies on the surface is not behind it at any viewing angle, and the near
 * and far planes play no part.
 */
octo_half_space octo_behind_surface(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface);

enum { OCTO_RECENT_SHADOWS = 4, OCTO_RECENT_POINTS = 8 };

typedef struct octo_hidden_point {
    octo_dvec3 point;
    int32_t priority;
    octo_slot self;
} octo_hidden_point;

/*
 * Casts rays at points on behalf of a query, and remembers what stopped them, so that whole boxes can be culled. It
 * refers to itself, so it must not be copied.
 */
typedef struct octo_occlusion_test {
    octo_query_context context;
    octo_pick_options options;
    const octo_pick_options *occluders;
    const octo_screen_query *screen;
    octo_dvec3 point;
    octo_screen_box point_on_screen;
    int32_t priority;
    octo_slot self; /* an object that does not occlude, or OCTO_ROOT_SLOT */

    octo_shadow recent[OCTO_RECENT_SHADOWS]; /* a ring */
    size_t shadow_count;                     /* ever put into it */
    size_t rays_saved;                       /* by those shadows */
    /* A ring of those whose rays were stopped, since each triangle at a vertex asks about it. */
    octo_hidden_point recent_points[OCTO_RECENT_POINTS];
    size_t stopped_count;
    octo_depth_buffer buffer;
    size_t credit, price; /* in triangles: what the stopped rays have cost, and what the next drawing may */
} octo_occlusion_test;

/* What occludes is the triangles of the objects that `occluders` admits. The test borrows it and the screen. */
void octo_occlusion_test_init(octo_occlusion_test *test, const octo_query_context *context,
                              const octo_pick_options *occluders, const octo_screen_query *screen);

/*
 * Whether an occluder of at least this priority stands between the eye and a point. Later questions will be about what
 * lies within `radius` pixels of the pointer.
 */
bool octo_is_occluded(octo_occlusion_test *test, octo_dvec3 point, int32_t priority, float radius);

/* Says that a point or line with a drawn size hides the last point that was tested. `radius` is as before. */
void octo_note_cover(octo_occlusion_test *test, float radius);

static inline bool octo_has_shadows(const octo_occlusion_test *test)
{
    return test->shadow_count > 0 || test->buffer.radius > 0;
}

/* Whether the occluders found so far are sure to hide all of a box that lies within `radius` rendered pixels. */
bool octo_is_in_shadow(const octo_occlusion_test *test, const octo_screen_box *box, double radius, int32_t priority);

#endif
