/* Checks of the numbers that callers pass in. */
#ifndef OCTO_GEOMETRY_CHECKS_H
#define OCTO_GEOMETRY_CHECKS_H

#include "base/strict_math.h"
#include <octopick/distortion.h>
#include <octopick/mesh.h>

#include <math.h>
#include <string.h>

static inline uint32_t octo_float_bits(const float *value)
{
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    return bits;
}

/* It reads the bits, since arithmetic on an infinity could raise an exception. */
static inline bool octo_all_finite(const float *values, size_t count)
{
    /* Adding one to the exponent carries into the top bit only for infinity and NaN. */
    uint32_t carries = 0;
    for (size_t i = 0; i < count; i++) {
        carries |= (octo_float_bits(&values[i]) & 0x7f800000u) + 0x00800000u;
    }
    return carries >> 31 == 0;
}

static inline bool octo_all_zero(const float *values, size_t count)
{
    bool all_zero = true;
    for (size_t i = 0; i < count; i++) {
        all_zero &= values[i] == 0;
    }
    return all_zero;
}

static inline octo_status octo_check_pixel(float x, float y)
{
    return isfinite(x) && isfinite(y) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

/* Refuses NULL, NaN and infinity. */
static inline octo_status octo_check_floats(const float *values, size_t count)
{
    if (!values) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return octo_all_finite(values, count) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

/* For sizes, radii and tolerances: finite and not negative. */
static inline octo_status octo_check_length(float length)
{
    if (!isfinite(length)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    return length < 0 ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

/* Refuses NULL, NaN, infinity and the zero vector. */
octo_status octo_check_direction(const float *direction, size_t count);

octo_status octo_check_plane(const octo_plane *plane);

/* Tests for unit length to within float rounding. Such a direction is used as it is, bit for bit. */
static inline bool octo_is_unit(const float v[3])
{
    /* The top bit of the exponent is clear below 2, where no square can overflow. */
    const bool is_small = ((octo_float_bits(&v[0]) | octo_float_bits(&v[1]) | octo_float_bits(&v[2])) & 1u << 30) == 0;
    return is_small && fabsf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) <= 0x1p-21f;
}

octo_status octo_normalize_any_ray(const octo_ray *ray, octo_ray *unit);

/* Checks a ray, and gives it a unit direction and a max_distance that is INFINITY where there is no limit. */
static inline octo_status octo_normalize_ray(const octo_ray *ray, octo_ray *unit)
{
    const bool is_fast_path =
        ray && octo_is_unit(ray->direction) && !signbit(ray->min_distance) && isgreaterequal(ray->max_distance, 0.0f) &&
        isless(fabsf(ray->origin[0]) + fabsf(ray->origin[1]) + fabsf(ray->origin[2]) + ray->min_distance,
               OCTO_MAX_COORDINATE);
    if (!is_fast_path) {
        return octo_normalize_any_ray(ray, unit);
    }
    *unit = *ray;
    if (ray->max_distance == 0) {
        unit->max_distance = INFINITY;
    }
    return OCTO_OK;
}

/* These two are false for an empty or non-finite rectangle. */
static inline bool octo_rect_has_area(const octo_rect *rect)
{
    return octo_all_finite((const float[]){rect->x, rect->y, rect->width, rect->height}, 4) && rect->width > 0 &&
           rect->height > 0;
}

static inline bool octo_rect_contains(const octo_rect *rect, float x, float y)
{
    return octo_rect_has_area(rect) && x >= rect->x && y >= rect->y && x < (double)rect->x + rect->width &&
           y < (double)rect->y + rect->height;
}

#endif
