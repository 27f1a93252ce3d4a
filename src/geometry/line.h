/* A ray without limits, padded so that the compiler can treat each half as one vector. */
#ifndef OCTO_GEOMETRY_LINE_H
#define OCTO_GEOMETRY_LINE_H

#include "base/strict_math.h"
#include <octopick/geometry.h>

#include <string.h>

/* The fourth floats mean nothing. */
typedef struct octo_line {
    float origin[4], direction[4];
} octo_line;

static inline octo_line octo_line_of(const octo_ray *ray)
{
    octo_line line;
    memcpy(line.origin, (const char *)ray + offsetof(octo_ray, origin), sizeof line.origin);
    memcpy(line.direction, (const char *)ray + offsetof(octo_ray, direction), sizeof line.direction);
    return line;
}

#endif
