/* Plain float arrays in and out of cglm, which needs its matrices aligned. */
#ifndef OCTO_GL_MATHS_H
#define OCTO_GL_MATHS_H

#include "geometry/checks.h"
#include "geometry/dvec3.h"

#include <cglm/struct.h>

#include <string.h>

static inline mat4s octo_gl_matrix(const float values[16])
{
    mat4s matrix;
    memcpy(&matrix, values, sizeof matrix);
    return matrix;
}

static inline void octo_gl_store_matrix(mat4s matrix, float values[16])
{
    memcpy(values, &matrix, sizeof matrix);
}

static inline vec3s octo_gl_vector(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline void octo_gl_store_vector(vec3s vector, float values[3])
{
    memcpy(values, &vector, sizeof vector);
}

/* So that products neither overflow nor underflow, whatever the units. */
static inline vec3s octo_gl_scale_to_one(vec3s vector)
{
    return glms_vec3_divs(vector, glms_vec3_max(glms_vec3_abs(vector)));
}

/* In doubles, since a float determinant underflows at a scale of 1e-13. */
static inline bool octo_gl_is_mirror(const float m[16])
{
    return octo_dot(octo_to_double(m), octo_cross(octo_to_double(m + 4), octo_to_double(m + 8))) < 0;
}

#endif
