/* The vector functions that cglm 0.8 lacks. */
#ifndef OCTO_BEHAVIORS_VECTORS_H
#define OCTO_BEHAVIORS_VECTORS_H

#include "base/scalar_cglm.h"

static inline vec3s octo_vec3(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

/* Zero stays zero. Dividing by the largest component first keeps the squares from overflowing or underflowing. */
static inline vec3s octo_unit(vec3s vector)
{
    const float largest = glms_vec3_max(glms_vec3_abs(vector));
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : glms_vec3_zero();
}

static inline vec3s octo_remove_component(vec3s vector, vec3s unit)
{
    return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

#endif
