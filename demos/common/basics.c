#include "common/basics.h"

#include <stdarg.h>

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("error: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void must(octo_status status)
{
    if (status != OCTO_OK) {
        die("%s", octo_status_message(status));
    }
}

color rgba(uint32_t hex, float opacity)
{
    return (color){(float)(hex >> 16) / 255.0f, (float)(hex >> 8 & 255) / 255.0f, (float)(hex & 255) / 255.0f, opacity};
}

color rgb(uint32_t hex)
{
    return rgba(hex, 1.0f);
}

color color_mix(color from, color to, float amount)
{
    return (color){glm_lerpc(from.r, to.r, amount), glm_lerpc(from.g, to.g, amount), glm_lerpc(from.b, to.b, amount),
                   glm_lerpc(from.a, to.a, amount)};
}

mat4s mat4_from(const float values[16])
{
    mat4s matrix;
    memcpy(matrix.raw, values, sizeof matrix.raw);
    return matrix;
}

vec3s box_corner(const octo_box *box, int number)
{
    return xyz((number & 1 ? box->max : box->min)[0], (number & 2 ? box->max : box->min)[1],
               (number & 4 ? box->max : box->min)[2]);
}

vec3s box_centre(const octo_box *box)
{
    return glms_vec3_center(vec3_from(box->min), vec3_from(box->max));
}

float box_radius(const octo_box *box)
{
    return 0.5f * hypotf(hypotf(box->max[0] - box->min[0], box->max[1] - box->min[1]), box->max[2] - box->min[2]);
}
