/* Small things that every demo uses. A demo that cannot go on says why in one line, and exits. */
#ifndef DEMOS_COMMON_BASICS_H
#define DEMOS_COMMON_BASICS_H

#include "common/lists.h"

#include <cglm/struct.h>
#include <octopick/octopick.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* sRGB and opacity, from 0 to 1. */
typedef struct color {
    float r, g, b, a;
} color;

/* For calls that can only fail if memory runs out. */
void must(octo_status status);

/* From 0xRRGGBB. */
color rgb(uint32_t hex);
color rgba(uint32_t hex, float opacity);
color color_mix(color from, color to, float amount);

static inline vec3s xyz(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s vec3_from(const float values[3])
{
    return xyz(values[0], values[1], values[2]);
}

static inline vec3s vec3_along(vec3s start, vec3s direction, float amount)
{
    return glms_vec3_add(start, glms_vec3_scale(direction, amount));
}

/* Takes a direction that has y up into a world that may have z up. */
static inline vec3s vec3_upright(vec3s direction, bool is_z_up)
{
    return is_z_up ? xyz(direction.x, -direction.z, direction.y) : direction;
}

/* A copy, since cglm needs its matrices aligned. */
mat4s mat4_from(const float values[16]);

/* Bits 0, 1 and 2 of `number` choose the high side in x, y and z. */
vec3s box_corner(const octo_box *box, int number);
vec3s box_centre(const octo_box *box);
float box_radius(const octo_box *box);

#endif
