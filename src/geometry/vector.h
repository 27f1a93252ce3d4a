/* Vectors in double precision, which cglm lacks. Exact answers from float input need them. */
#ifndef OCTO_GEOMETRY_VECTOR_H
#define OCTO_GEOMETRY_VECTOR_H

#include <math.h>

typedef struct octo_vector {
    double x, y, z;
} octo_vector;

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

static inline octo_vector octo_widen(const float v[3])
{
    return (octo_vector){v[0], v[1], v[2]};
}

static inline void octo_narrow(octo_vector v, float narrow[3])
{
    narrow[0] = (float)v.x;
    narrow[1] = (float)v.y;
    narrow[2] = (float)v.z;
}

static inline octo_vector octo_add(octo_vector a, octo_vector b)
{
    return (octo_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline octo_vector octo_sub(octo_vector a, octo_vector b)
{
    return (octo_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline octo_vector octo_scale(octo_vector v, double factor)
{
    return (octo_vector){v.x * factor, v.y * factor, v.z * factor};
}

/* from + step * amount */
static inline octo_vector octo_advance(octo_vector from, octo_vector step, double amount)
{
    return octo_add(from, octo_scale(step, amount));
}

static inline octo_vector octo_lerp(octo_vector a, octo_vector b, double fraction)
{
    return octo_advance(octo_scale(a, 1 - fraction), b, fraction);
}

static inline octo_vector octo_abs(octo_vector v)
{
    return (octo_vector){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double octo_dot(octo_vector a, octo_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline octo_vector octo_cross(octo_vector a, octo_vector b)
{
    return (octo_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double octo_length(octo_vector v)
{
    return sqrt(octo_dot(v, v));
}

/* The largest magnitude among the components. */
static inline double octo_largest(octo_vector v)
{
    return octo_max(octo_max(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static inline octo_vector octo_unit(octo_vector v)
{
    return octo_scale(v, 1 / octo_length(v));
}

/* Some unit vector at right angles to `v`. */
static inline octo_vector octo_perpendicular(octo_vector v)
{
    return octo_unit(fabs(v.x) > fabs(v.z) ? (octo_vector){-v.y, v.x, 0} : (octo_vector){0, -v.z, v.y});
}

#endif
