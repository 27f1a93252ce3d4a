/* Small things that every demo uses. A demo that cannot go on says why in one line, and exits. */
#ifndef DEMOS_COMMON_BASICS_H
#define DEMOS_COMMON_BASICS_H

#include <cglm/struct.h>
#include <octopick/octopick.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* An array that grows. It starts zeroed, and `items` is freed with free(). */
#define LIST_OF(type)                                                                                                  \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define list_reserve(list, room)                                                                                       \
    ((list)->items = with_room((list)->items, &(list)->capacity, room, sizeof *(list)->items))
#define list_add(list, item) (list_reserve(list, (list)->count + 1), (list)->items[(list)->count++] = (item))

/* sRGB and opacity, from 0 to 1. */
typedef struct color {
    float r, g, b, a;
} color;

_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);

/* For calls that can only fail if memory runs out. */
void must(octo_status status);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);
void *with_room(void *items, size_t *capacity, size_t room, size_t size);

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

/* A copy, since cglm needs its matrices aligned. */
mat4s mat4_from(const float values[16]);

/* Bits 0, 1 and 2 of `number` choose the high side in x, y and z. */
vec3s box_corner(const octo_box *box, int number);
vec3s box_centre(const octo_box *box);
float box_radius(const octo_box *box);

#endif
