/** @file
 * Picks along a ray. Each gives the answer that testing every object would.
 */
#ifndef OCTOPICK_PICK_H
#define OCTOPICK_PICK_H

#include <octopick/distortion.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** Finds what a ray hits first. On an error, `hit` is a miss, here and in the other picks. */
OCTO_API octo_status octo_pick(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options, octo_hit *hit);

/**
 * Finds what is under a pixel. Outside the viewport, or with an empty or non-finite one, this is a miss.
 * Matrices that give no ray return #OCTO_ERROR_NO_RAY, here and in every query that takes a camera.
 */
OCTO_API octo_status octo_pick_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                                      const octo_pick_options *options, octo_hit *hit);

/**
 * Finds what a distorted display shows at a framebuffer pixel. A missing mapping, one whose size is not the
 * area's, and a pixel that shows nothing are all misses. Tolerance and radius are in displayed pixels.
 */
OCTO_API octo_status octo_pick_display(octo_scene *scene, const octo_display *display, float x, float y,
                                       const octo_pick_options *options, octo_hit *hit);

/**
 * Lists the first `capacity` hits along a ray, in the order of #octo_hit, with each crossing of a surface once.
 * Of two hits that the order cannot tell apart, a front face comes first.
 * `count` receives the number written; if that is `capacity`, there may be more.
 * At #OCTO_PRECISION_TRIANGLES, objects that cannot be tested are listed as #OCTO_UNAVAILABLE.
 */
OCTO_API octo_status octo_pick_all(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                                   octo_hit *hits, size_t capacity, size_t *count);

/** As octo_pick_all(), under a pixel. */
OCTO_API octo_status octo_pick_all_screen(octo_scene *scene, const octo_camera *camera, float x, float y,
                                          const octo_pick_options *options, octo_hit *hits, size_t capacity,
                                          size_t *count);

/**
 * Picks at #OCTO_PRECISION_TRIANGLES, whatever the options say, and lists the objects that prevent an exact answer.
 * `unavailable` receives, in no order, the objects whose bounds the ray enters before the best hit but whose triangles
 * cannot be tested. `count` is their number, which may exceed `capacity`. If it is not 0, the outcome is
 * #OCTO_UNAVAILABLE.
 */
OCTO_API octo_status octo_pick_strict(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                                      octo_hit *hit, octo_object *unavailable, size_t capacity, size_t *count);

/**
 * Runs only the broadphase, and lists the visible, pickable objects whose boxes the ray may touch, roughly near to far.
 * `count` is the number found, which may exceed `capacity`. With a capacity of 0, `candidates` may be NULL.
 */
OCTO_API octo_status octo_scene_query_ray(octo_scene *scene, const octo_ray *ray, octo_object *candidates,
                                          size_t capacity, size_t *count);

/**
 * Runs only the raycaster, with no index. It tests every triangle of every listed object, with octo_pick()'s filters
 * and order.
 */
OCTO_API octo_status octo_raycast(octo_scene *scene, const octo_ray *ray, const octo_object *objects, size_t count,
                                  const octo_pick_options *options, octo_hit *hit);

OCTO_END_DECLARATIONS

#endif
