/* Undoing and redoing the changes that a gesture reported. */
#include "checks.h"
#include "saved_transform.h"

static octo_status check_saved(const octo_saved_transform *saved)
{
    const float *m = saved->matrix;
    const float *q = saved->parts.rotation;
    if (!octo_are_finite(m, 16) || !octo_are_finite(q, 4) || !octo_are_finite(saved->parts.position, 3) ||
        !octo_are_finite(saved->parts.scale, 3)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1) {
        return OCTO_ERROR_NOT_AFFINE;
    }
    return q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0 ? OCTO_ERROR_ZERO_DIRECTION : OCTO_OK;
}

static octo_status apply(octo_scene *scene, const octo_transform_change *changes, size_t count, bool is_redo)
{
    if (!scene || (count > 0 && !changes)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        const octo_saved_transform saved = octo_side_of_change(&changes[i], is_redo);
        const octo_status status = check_saved(&saved);
        if (status != OCTO_OK) {
            return status;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const octo_transform_change *change = &changes[is_redo ? i : count - 1 - i];
        const octo_saved_transform saved = octo_side_of_change(change, is_redo);
        /* The parts come first, since two quaternions of opposite signs give one matrix. */
        (void)octo_object_set_transform(scene, change->object, &saved.parts);
        octo_saved_transform_restore(scene, change->object, &saved);
    }
    return OCTO_OK;
}

octo_status octo_undo_changes(octo_scene *scene, const octo_transform_change *changes, size_t count)
{
    return apply(scene, changes, count, false);
}

octo_status octo_redo_changes(octo_scene *scene, const octo_transform_change *changes, size_t count)
{
    return apply(scene, changes, count, true);
}
