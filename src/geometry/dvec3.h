/* Vectors in double precision, which cglm lacks. Exact answers from float input need them. */
#ifndef OCTO_GEOMETRY_DVEC3_H
#define OCTO_GEOMETRY_DVEC3_H

#include "base/strict_math.h"
#include <float.h>
#include <math.h>
#include <stdbool.h>

typedef struct octo_dvec3 {
    double x, y, z;
} octo_dvec3;

/* Unlike fminf and its kin, these compile to one instruction. With a NaN they give `b`. */
static inline float octo_minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float octo_maxf(float a, float b)
{
    return a > b ? a : b;
}

static inline double octo_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double octo_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double octo_clamp(double value, double low, double high)
{
    return octo_min(octo_max(value, low), high);
}

static inline octo_dvec3 octo_to_double(const float v[3])
{
    return (octo_dvec3){v[0], v[1], v[2]};
}

static inline void octo_to_float(octo_dvec3 v, float result[3])
{
    result[0] = (float)v.x;
    result[1] = (float)v.y;
    result[2] = (float)v.z;
}

/* What would overflow becomes NaN, which unlike infinity raises no exception in further arithmetic. */
static inline void octo_to_float_or_nan(octo_dvec3 v, float result[3])
{
    result[0] = (float)(isgreater(fabs(v.x), FLT_MAX) ? NAN : v.x);
    result[1] = (float)(isgreater(fabs(v.y), FLT_MAX) ? NAN : v.y);
    result[2] = (float)(isgreater(fabs(v.z), FLT_MAX) ? NAN : v.z);
}

static inline octo_dvec3 octo_add(octo_dvec3 a, octo_dvec3 b)
{
    return (octo_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline octo_dvec3 octo_sub(octo_dvec3 a, octo_dvec3 b)
{
    return (octo_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline octo_dvec3 octo_scale(octo_dvec3 v, double factor)
{
    return (octo_dvec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + step * amount */
static inline octo_dvec3 octo_add_scaled(octo_dvec3 from, octo_dvec3 step, double amount)
{
    return octo_add(from, octo_scale(step, amount));
}

static inline octo_dvec3 octo_lerp(octo_dvec3 a, octo_dvec3 b, double fraction)
{
    return octo_add_scaled(octo_scale(a, 1 - fraction), b, fraction);
}

/* The point with these barycentric weights. */
static inline octo_dvec3 octo_blend(const octo_dvec3 corners[3], octo_dvec3 weights)
{
    return octo_add_scaled(octo_add_scaled(octo_scale(corners[0], weights.x), corners[1], weights.y), corners[2],
                           weights.z);
}

static inline octo_dvec3 octo_abs(octo_dvec3 v)
{
    return (octo_dvec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double octo_dot(octo_dvec3 a, octo_dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline octo_dvec3 octo_cross(octo_dvec3 a, octo_dvec3 b)
{
    return (octo_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double octo_length(octo_dvec3 v)
{
    return sqrt(octo_dot(v, v));
}

/* The largest magnitude among the components. */
static inline double octo_max_abs(octo_dvec3 v)
{
    return octo_max(octo_max(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static inline octo_dvec3 octo_normalize(octo_dvec3 v)
{
    return octo_scale(v, 1 / octo_length(v));
}

/* Some unit vector at right angles to `v`. */
static inline octo_dvec3 octo_perpendicular(octo_dvec3 v)
{
    return octo_normalize(fabs(v.x) > fabs(v.z) ? (octo_dvec3){-v.y, v.x, 0} : (octo_dvec3){0, -v.z, v.y});
}

/* What is left of `v` at right angles to a unit axis. */
static inline octo_dvec3 octo_reject(octo_dvec3 v, octo_dvec3 axis)
{
    return octo_add_scaled(v, axis, -octo_dot(v, axis));
}

/* The same at unit length (Gram-Schmidt), or any perpendicular if only the rounding of floats is left. */
static inline octo_dvec3 octo_unit_across(octo_dvec3 v, octo_dvec3 axis)
{
    const octo_dvec3 across = octo_reject(v, axis);
    return octo_length(across) > 0x1p-20 * octo_length(v) ? octo_normalize(across) : octo_perpendicular(axis);
}

static inline double octo_angle_between(octo_dvec3 a, octo_dvec3 b)
{
    return atan2(octo_length(octo_cross(a, b)), octo_dot(a, b));
}

static inline bool octo_is_same_position(octo_dvec3 a, octo_dvec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool octo_are_same_floats(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

#endif
