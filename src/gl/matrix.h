/* Plain float arrays in and out of cglm, which needs its matrices aligned. */
#ifndef OCTO_GL_MATRIX_H
#define OCTO_GL_MATRIX_H

#include "base/strict_math.h"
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

/* In doubles, since a float determinant underflows at a scale of 1e-13. */
static inline bool octo_gl_is_mirror(const float m[16])
{
    return octo_dot(octo_to_double(m), octo_cross(octo_to_double(m + 4), octo_to_double(m + 8))) < 0;
}

#endif
