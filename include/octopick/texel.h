/** @file
 * The texel of an id buffer, for any graphics API. gl.h has a shader that writes it.
 *
 * A texel is four unsigned 32-bit channels: an id, an index, the bits of a float depth, and a reserved zero.
 */
#ifndef OCTOPICK_TEXEL_H
#define OCTOPICK_TEXEL_H

#include <octopick/geometry.h>

OCTO_BEGIN_DECLARATIONS

/** What every channel of an id buffer is cleared to. No object may have it as its id. */
#define OCTO_PICK_EMPTY UINT32_MAX

/** What a texel says. */
typedef struct octo_texel {
    uint32_t id;    /**< The object. #OCTO_PICK_EMPTY where nothing was drawn. */
    uint32_t index; /**< Any number of the caller's, such as a triangle, face or element. */
    float depth;    /**< The depth along the camera's forward axis, not the distance from the eye: -z in view space. */
} octo_texel;

/** Writes a texel's channels. The depth must be finite, and the id must not be #OCTO_PICK_EMPTY. */
OCTO_API octo_status octo_texel_pack(const octo_texel *texel, uint32_t channels[4]);

/**
 * Reads a texel's channels. A cleared texel is not an error: it gives the id #OCTO_PICK_EMPTY, the index #OCTO_NO_INDEX
 * and an infinite depth. Any other must have a finite depth. The reserved channel is not read.
 */
OCTO_API octo_status octo_texel_decode(const uint32_t channels[4], octo_texel *texel);

/**
 * Gives the view-space point at a depth on a pixel's view-space ray. The ray need not have unit length or start at
 * the eye, and its limits play no part. One at right angles to the forward axis gives #OCTO_ERROR_ZERO_DIRECTION.
 */
OCTO_API octo_status octo_texel_reconstruct(float depth, const octo_ray *view_ray, float view_point[3]);

OCTO_END_DECLARATIONS

#endif
