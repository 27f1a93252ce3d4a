/** @file
 * Displays that show the rendered frame through a barrel distortion.
 */
#ifndef OCTOPICK_DISTORTION_H
#define OCTOPICK_DISTORTION_H

#include <octopick/camera.h>

OCTO_BEGIN_DECLARATIONS

/**
 * How a rendered frame was warped onto the display.
 *
 * Measure a displayed pixel from the centre as `p`, with each axis running from -1 to 1, and let `r` be its
 * distance from the centre in half diagonals. It shows the point `p * (1 + strength * r * r) / zoom` of the
 * camera's viewport, measured in the same way.
 */
typedef struct octo_distortion {
    octo_camera camera; /**< The camera of the frame that was shown, not the live one. */
    float width;        /**< The size of the displayed image, in pixels. */
    float height;       /**< The size of the displayed image, in pixels. */
    float strength;     /**< Not negative. 0 leaves the image as it is. */
    float zoom;         /**< Magnification, to push the black corners off the display. 0: 1. */
} octo_distortion;

/** A distorted image and its current position in the window. */
typedef struct octo_display {
    /** The mapping of the last frame shown. If it is NULL, or its size differs from that of `area`, picks miss. */
    const octo_distortion *distortion;
    octo_rect area; /**< Where the image lies in the framebuffer. */
} octo_display;

/**
 * Gives the pixel of the distortion's camera that a displayed pixel shows. Displayed pixels count from the
 * corner of the displayed image. Returns #OCTO_ERROR_CROPPED if the pixel is outside that image, or shows
 * nothing of the viewport.
 */
OCTO_API octo_status octo_distortion_undistort(const octo_distortion *distortion, float x, float y, float rendered[2]);

/** The inverse of octo_distortion_undistort(): gives where a pixel of the camera is displayed. */
OCTO_API octo_status octo_distortion_distort(const octo_distortion *distortion, float x, float y, float displayed[2]);

/** Gives the ray through a displayed pixel. It extrapolates where the pixel is cropped, so a drag can go on. */
OCTO_API octo_status octo_distortion_ray(const octo_distortion *distortion, float x, float y, octo_ray *ray);

/** Gives where a world point is displayed, or #OCTO_ERROR_BEHIND_CAMERA, or #OCTO_ERROR_CROPPED. */
OCTO_API octo_status octo_distortion_world_to_screen(const octo_distortion *distortion, const float point[3],
                                                     float displayed[2]);

OCTO_END_DECLARATIONS

#endif
