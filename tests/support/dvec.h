/* Vectors in double precision, for the oracles. They share no arithmetic with the library. */
#ifndef TESTS_SUPPORT_DVEC_H
#define TESTS_SUPPORT_DVEC_H

#include <math.h>

typedef struct dvec {
    double x, y, z;
} dvec;

static inline dvec dvec_of(const float v[3])
{
    return (dvec){v[0], v[1], v[2]};
}

static inline void dvec_store(dvec v, float out[3])
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

/* a + b * t */
static inline dvec dvec_step(dvec a, dvec b, double t)
{
    return (dvec){a.x + b.x * t, a.y + b.y * t, a.z + b.z * t};
}

static inline dvec dvec_sub(dvec a, dvec b)
{
    return dvec_step(a, b, -1);
}

static inline dvec dvec_scale(dvec v, double factor)
{
    return dvec_step((dvec){0}, v, factor);
}

static inline double dvec_dot(dvec a, dvec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec dvec_cross(dvec a, dvec b)
{
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec_length(dvec v)
{
    return sqrt(dvec_dot(v, v));
}

static inline double dvec_distance(dvec a, dvec b)
{
    return dvec_length(dvec_sub(a, b));
}

static inline dvec dvec_unit(dvec v)
{
    return dvec_scale(v, 1 / dvec_length(v));
}

/* The sum of three vectors, weighted by x, y and z. */
static inline dvec dvec_blend(const dvec v[3], dvec weights)
{
    return dvec_step(dvec_step(dvec_scale(v[0], weights.x), v[1], weights.y), v[2], weights.z);
}

/* Applies a column-major affine matrix to a point. */
static inline dvec dvec_transform(const float matrix[16], dvec point)
{
    const dvec axes[3] = {dvec_of(matrix), dvec_of(matrix + 4), dvec_of(matrix + 8)};
    return dvec_step(dvec_of(matrix + 12), dvec_blend(axes, point), 1);
}

/* Where the segment from a (0) to b (1) comes nearest to a point. */
static inline double dvec_nearest_along(dvec a, dvec b, dvec point)
{
    const dvec side = dvec_sub(b, a);
    const double squared = dvec_dot(side, side);
    return squared > 0 ? fmin(fmax(dvec_dot(dvec_sub(point, a), side) / squared, 0), 1) : 0;
}

static inline double dvec_distance_to_segment(dvec a, dvec b, dvec point)
{
    return dvec_distance(dvec_step(a, dvec_sub(b, a), dvec_nearest_along(a, b, point)), point);
}

#endif
