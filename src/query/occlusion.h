/* Whether a surface hides a line, a point or a snap from the camera. */
#ifndef OCTO_QUERY_OCCLUSION_H
#define OCTO_QUERY_OCCLUSION_H

#include "query/context.h"
#include "query/screen_query.h"

/*
 * Whether a point lies more than `margin` behind the plane of a hit. It is measured along the normal, so a point that
 * lies on the surface is not behind it at any viewing angle, and the near and far planes play no part.
 */
bool octo_is_behind_surface(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface,
                            octo_dvec3 point, double margin);

/* Casts rays at points on behalf of a query. It refers to itself, so it must not be copied. */
typedef struct octo_occlusion_test {
    octo_query_context context;
    octo_pick_options options;
    const octo_pick_options *occluders;
    const octo_screen_query *screen;
    octo_dvec3 point;
    int32_t priority;
} octo_occlusion_test;

/* The occluders are the triangles of the objects that `occluders` admits. The test borrows the options and the screen.
 */
void octo_occlusion_test_init(octo_occlusion_test *test, const octo_query_context *context,
                              const octo_pick_options *occluders, const octo_screen_query *screen);

/* Whether an occluder of at least this priority stands between the eye and a point. */
bool octo_is_occluded(octo_occlusion_test *test, octo_dvec3 point, int32_t priority);

#endif
