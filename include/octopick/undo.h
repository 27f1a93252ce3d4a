/** @file
 * What a gesture did to transforms, and how to take it back. The app keeps the history.
 */
#ifndef OCTOPICK_UNDO_H
#define OCTOPICK_UNDO_H

#include <octopick/transform.h>

OCTO_BEGIN_DECLARATIONS

/** One object's local transform before and after a gesture. It is plain data, and may be copied and kept. */
typedef struct octo_transform_change {
    octo_object object;      /**< Whose transform it is. */
    octo_transform before;   /**< As from octo_object_get_transform(). */
    octo_transform after;    /**< Likewise. */
    float before_matrix[16]; /**< As from octo_object_get_matrix(). It also holds any shear. */
    float after_matrix[16];  /**< Likewise. */
} octo_transform_change;

/** Gives each object exactly the transform that it had before, from the last change to the first. It skips the dead. */
OCTO_API octo_status octo_undo_changes(octo_scene *scene, const octo_transform_change *changes, size_t count);

/** Gives each object exactly the transform that it had after, from the first change to the last. It skips the dead. */
OCTO_API octo_status octo_redo_changes(octo_scene *scene, const octo_transform_change *changes, size_t count);

OCTO_END_DECLARATIONS

#endif
