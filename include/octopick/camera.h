/** @file
 * Cameras: from pixels to rays, and back.
 */
#ifndef OCTOPICK_CAMERA_H
#define OCTOPICK_CAMERA_H

#include <octopick/geometry.h>

OCTO_BEGIN_DECLARATIONS

/** The depth values that a projection gives to its near and far planes. */
typedef enum octo_depth_range {
    OCTO_DEPTH_MINUS_ONE_TO_ONE, /**< OpenGL. */
    OCTO_DEPTH_ZERO_TO_ONE,      /**< Direct3D, Metal, Vulkan and WebGPU. */
    OCTO_DEPTH_ONE_TO_ZERO       /**< Reversed depth. */
} octo_depth_range;

/** What a renderer draws with. Any perspective or orthographic projection works, with any far plane. */
typedef struct octo_camera {
    float view[16];               /**< World to view space: the renderer's own, or from octo_camera_look_at(). */
    float projection[16];         /**< View to clip space: the renderer's own, or from a helper below. */
    octo_rect viewport;           /**< The part of the framebuffer that the camera draws into. */
    octo_depth_range depth_range; /**< The convention that `projection` follows. */
    bool clip_y_down;             /**< Clip-space y points down the screen, as in Vulkan. */
    float pixels_per_point;       /**< Framebuffer pixels in one window point, for thresholds. 0: 1. */
} octo_camera;

/** What a camera sees, in view space. For a perspective camera the sides are measured on the near plane. */
typedef struct octo_view_volume {
    float left;          /**< x at the viewport's left edge. */
    float right;         /**< x at its right edge. */
    float bottom;        /**< y at its bottom edge. */
    float top;           /**< y at its top edge. */
    float near_distance; /**< The distance of the near plane along the view axis. */
    float far_distance;  /**< Beyond `near_distance`. INFINITY is allowed in perspective. */
} octo_view_volume;

/** Sets `view`, right-handed, looking along its -z. `up` must not be parallel to the line of sight. */
OCTO_API octo_status octo_camera_look_at(octo_camera *camera, const float eye[3], const float target[3],
                                         const float up[3]);

/**
 * Sets a perspective `projection`. Set the viewport first, since it gives the aspect ratio. Like the other projection
 * helpers, this also follows `depth_range` and `clip_y_down`. `far_distance` may be INFINITY.
 */
OCTO_API octo_status octo_camera_perspective(octo_camera *camera, float vertical_angle, float near_distance,
                                             float far_distance);

/** Sets an off-centre perspective `projection`. */
OCTO_API octo_status octo_camera_frustum(octo_camera *camera, const octo_view_volume *volume);

/** Sets an orthographic `projection`. */
OCTO_API octo_status octo_camera_orthographic(octo_camera *camera, const octo_view_volume *volume);

/**
 * Gives the ray through a pixel, and extrapolates outside the viewport. The ray has unit direction, starts at
 * the eye (orthographic: on the near plane), and is limited by the near and far planes.
 * Where an oblique near plane leaves a pixel nothing to show, both limits are `FLT_MAX`, so the ray hits nothing.
 * Floats cannot hold an orthographic ray that starts very far off; the queries that take a camera do not lose that
 * precision. A camera with degenerate matrices returns #OCTO_ERROR_NO_RAY, here and in the functions below.
 */
OCTO_API octo_status octo_camera_ray(const octo_camera *camera, float x, float y, octo_ray *ray);

/** Gives the unit direction of the view axis in world space. */
OCTO_API octo_status octo_camera_forward(const octo_camera *camera, float forward[3]);

/** Turns a pixel into clip-space x and y, which run from -1 to 1 across the viewport. */
OCTO_API octo_status octo_camera_pixel_to_clip(const octo_camera *camera, float x, float y, float clip[2]);

/**
 * Gives the pixel where a world point is drawn, which may be outside the viewport.
 * A point behind the start of the camera's rays returns #OCTO_ERROR_BEHIND_CAMERA.
 */
OCTO_API octo_status octo_camera_world_to_screen(const octo_camera *camera, const float point[3], float pixel[2]);

/**
 * For a camera that picks nothing, or the wrong things. Returns a static English phrase that names the likely cause, or
 * NULL if it finds none. The wording may change between releases.
 *
 * It finds an empty viewport, and matrices that are unset, not finite, singular, transposed or swapped, or whose depth
 * runs against `depth_range`. Some mistakes make a valid camera that looks elsewhere, as when the view and projection
 * differ in handedness. To find those, give a world point that your renderer shows; `visible_point` may be NULL.
 * It cannot find a wrong `clip_y_down`, or a viewport in the wrong units.
 */
OCTO_API const char *octo_camera_diagnose(const octo_camera *camera, const float visible_point[3]);

OCTO_END_DECLARATIONS

#endif
