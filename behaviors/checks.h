/* Checks of the numbers that a behavior is given. */
#ifndef OCTO_BEHAVIORS_CHECKS_H
#define OCTO_BEHAVIORS_CHECKS_H

#include "base/strict_math.h"
#include <octopick/status.h>

#include <math.h>
#include <stdbool.h>

/* Each must be finite, and no less than `least`. */
static inline octo_status octo_check_at_least(const float *values, size_t count, float least)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return OCTO_ERROR_NOT_FINITE;
        }
        if (values[i] < least) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
    }
    return OCTO_OK;
}

static inline bool octo_are_finite(const float *values, size_t count)
{
    return octo_check_at_least(values, count, -INFINITY) == OCTO_OK;
}

#endif
