/* Easing that does not depend on the frame rate. */
#ifndef OCTO_BEHAVIORS_EASING_H
#define OCTO_BEHAVIORS_EASING_H

#include "base/strict_math.h"
#include <math.h>

#define OCTO_DEFAULT_EASING_RATE 15.0f

/* One step of a value between 0 and 1 towards a goal. Within a thousandth it settles exactly. */
static inline float octo_ease(float value, float goal, float rate, float seconds)
{
    const float gap = (goal - value) * expf(-rate * seconds);
    return fabsf(gap) < 1e-3f ? goal : goal - gap;
}

#endif
