/** @file
 * Where objects are. A world matrix is the parent's, times the local matrix, times the effect scale.
 */
#ifndef OCTOPICK_TRANSFORM_H
#define OCTOPICK_TRANSFORM_H

#include <octopick/scene.h>

OCTO_BEGIN_DECLARATIONS

/** A local transform in parts: scale first, then rotation, then position. Zero does not mean a default here. */
typedef struct octo_transform {
    float position[3]; /**< In the parent's space. */
    float rotation[4]; /**< A quaternion of any length but zero. */
    float scale[3];    /**< Negative mirrors. One zero flattens the object; with more it is never hit. */
} octo_transform;

/** Sets the position relative to the parent, and leaves the rest of the transform exactly as it is. */
OCTO_API octo_status octo_object_set_position(octo_scene *scene, octo_object object, const float position[3]);

/** Sets the rotation. This drops any shear that octo_object_set_matrix() gave. */
OCTO_API octo_status octo_object_set_rotation(octo_scene *scene, octo_object object, const float rotation[4]);

/** Sets the scale, where zero means zero. This drops any shear that octo_object_set_matrix() gave. */
OCTO_API octo_status octo_object_set_scale(octo_scene *scene, octo_object object, const float scale[3]);

/** Sets position, rotation and scale at once. */
OCTO_API octo_status octo_object_set_transform(octo_scene *scene, octo_object object, const octo_transform *transform);

/** Sets the local transform to any affine matrix. */
OCTO_API octo_status octo_object_set_matrix(octo_scene *scene, octo_object object, const float matrix[16]);

/**
 * Calls octo_object_set_matrix() for each object in turn, or changes nothing if any of those calls would fail.
 * `stride` is the number of bytes from one matrix to the next, at least 64, or 0 if they are packed. A matrix that has
 * not changed costs only a comparison, so an engine may pass all of them every frame.
 */
OCTO_API octo_status octo_object_set_matrices(octo_scene *scene, const octo_object *objects, size_t count,
                                              const float *matrices, size_t stride);

/**
 * Sets the effect scale, with which a behavior animates an object and leaves its own scale alone.
 * It starts as 1, 1, 1. Changing it never rebuilds an index.
 */
OCTO_API octo_status octo_object_set_effect_scale(octo_scene *scene, octo_object object, const float scale[3]);

/** Reads the local transform in parts: as they were set, or taken from the matrix if that was set last. */
OCTO_API octo_status octo_object_get_transform(const octo_scene *scene, octo_object object, octo_transform *transform);

/** Reads the local matrix, without the effect scale. */
OCTO_API octo_status octo_object_get_matrix(const octo_scene *scene, octo_object object, float matrix[16]);

/** Reads the effect scale. */
OCTO_API octo_status octo_object_get_effect_scale(const octo_scene *scene, octo_object object, float scale[3]);

/**
 * Reads the matrix to draw the object with, unless it is a billboard: see octo_object_get_drawn_matrix(). It is always
 * up to date, and reading it does not update the indexes.
 */
OCTO_API octo_status octo_object_get_world_matrix(octo_scene *scene, octo_object object, float matrix[16]);

/**
 * Gives the world-aligned box around the meshes of an object and its descendants, hidden or not; with #OCTO_NONE,
 * of the whole scene. With no mesh among them, `min` is infinity and `max` is minus infinity. It has no camera, so
 * a billboard counts with its world matrix: unturned, and at its own size.
 */
OCTO_API octo_status octo_object_get_world_bounds(octo_scene *scene, octo_object object, octo_box *bounds);

/**
 * Transforms a world point into an object's space, or returns #OCTO_ERROR_SINGULAR_TRANSFORM. It undoes the world
 * matrix, so for a billboard this is the space of its children, and not that of a hit's `local_point`.
 */
OCTO_API octo_status octo_object_world_to_local(octo_scene *scene, octo_object object, const float world[3],
                                                float local[3]);

OCTO_END_DECLARATIONS

#endif
