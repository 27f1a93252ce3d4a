/* The vector functions that cglm 0.8 lacks. */
#ifndef OCTO_BEHAVIORS_VECTORS_H
#define OCTO_BEHAVIORS_VECTORS_H

#include "base/scalar_cglm.h"

static inline vec3s octo_vec3(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

/* The largest magnitude among the components. */
static inline float octo_vec3_max_abs(vec3s vector)
{
    return glms_vec3_max(glms_vec3_abs(vector));
}

/* Zero stays zero. Dividing by the largest component first keeps the squares from overflowing or underflowing. */
static inline vec3s octo_unit(vec3s vector)
{
    const float largest = octo_vec3_max_abs(vector);
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : glms_vec3_zero();
}

static inline vec3s octo_unit_or_up(vec3s vector)
{
    return glms_vec3_eq(vector, 0) ? (vec3s){{0, 1, 0}} : octo_unit(vector);
}

/* Some vector at right angles to a unit vector, and of at least 0.4 of its length. */
static inline vec3s octo_vec3_perpendicular(vec3s unit)
{
    return glms_vec3_cross(unit, fabsf(unit.x) < 0.9f ? (vec3s){{1, 0, 0}} : (vec3s){{0, 1, 0}});
}

static inline vec3s octo_remove_component(vec3s vector, vec3s unit)
{
    return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

/* The linear part of a matrix. */
static inline mat3s octo_axes_of(const float matrix[16])
{
    return (mat3s){.col = {octo_vec3(&matrix[0]), octo_vec3(&matrix[4]), octo_vec3(&matrix[8])}};
}

static inline vec3s octo_transform_point(const float matrix[16], vec3s point)
{
    vec3s image = octo_vec3(&matrix[12]);
    for (size_t axis = 0; axis < 3; axis++) {
        image = glms_vec3_muladds(octo_vec3(&matrix[4 * axis]), point.raw[axis], image);
    }
    return image;
}

#endif
