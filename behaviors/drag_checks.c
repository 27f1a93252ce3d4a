#include "drag_checks.h"

#include "checks.h"

#include <octopick/manager.h>

static octo_status check_scale_limits(const float limits[2])
{
    const octo_status status = octo_check_at_least(limits, 2, 0);
    return status == OCTO_OK && limits[1] > 0 && limits[0] > limits[1] ? OCTO_ERROR_OUT_OF_RANGE : status;
}

static octo_status check_limits(const octo_box *limits)
{
    for (size_t axis = 0; limits && axis < 3; axis++) {
        const float min = limits->min[axis];
        const float max = limits->max[axis];
        if (isnan(min) || isnan(max) || min == INFINITY || max == -INFINITY) {
            return OCTO_ERROR_NOT_FINITE;
        }
        if (min > max) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
    }
    return OCTO_OK;
}

octo_status octo_draggable_check_desc(const octo_manager *manager, const octo_draggable_desc *desc)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)desc->mode > OCTO_DRAG_SURFACE) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (desc->moves != OCTO_NONE && !octo_object_exists(octo_manager_scene(manager), desc->moves)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    if (!isfinite(desc->lift) || !octo_are_finite(desc->direction, 3) || !octo_are_finite(desc->grid_origin, 3) ||
        !octo_are_finite(desc->align_axis, 3)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    octo_status status = octo_check_at_least(desc->grid, 3, 0);
    status = status != OCTO_OK ? status : check_scale_limits(desc->scale_limits);
    return status != OCTO_OK ? status : check_limits(desc->limits);
}
