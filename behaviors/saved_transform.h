/* What a gesture remembers of an object at its start, so that it can move it from there or put it back. */
#ifndef OCTO_BEHAVIORS_SAVED_TRANSFORM_H
#define OCTO_BEHAVIORS_SAVED_TRANSFORM_H

#include "vectors.h"

#include <octopick/object.h>
#include <octopick/undo.h>

#include <string.h>

/* An object's exact local transform, whether it was set as position, rotation and scale or as a matrix. */
typedef struct octo_saved_transform {
    octo_transform parts;
    float matrix[16];
} octo_saved_transform;

/* An object's parent when a gesture began, and that parent's world matrix then. */
typedef struct octo_saved_parent {
    octo_object object;
    float matrix[16];
} octo_saved_parent;

bool octo_matrices_equal(const float a[16], const float b[16]);

bool octo_saved_transform_read(const octo_scene *scene, octo_object object, octo_saved_transform *saved);
void octo_saved_transform_restore(octo_scene *scene, octo_object object, const octo_saved_transform *saved);

/* The world matrix of the object's parent, or the identity for a root. */
void octo_parent_matrix(octo_scene *scene, octo_object object, float matrix[16]);

octo_saved_parent octo_saved_parent_of(octo_scene *scene, octo_object object);

static inline octo_saved_transform octo_side_of_change(const octo_transform_change *change, bool is_after)
{
    octo_saved_transform saved = {.parts = is_after ? change->after : change->before};
    memcpy(saved.matrix, is_after ? change->after_matrix : change->before_matrix, sizeof saved.matrix);
    return saved;
}

#endif
