/* Between the API's float arrays and cglm's vectors. */
#ifndef OCTO_BEHAVIORS_VECTORS_H
#define OCTO_BEHAVIORS_VECTORS_H

#include <cglm/struct/vec3.h>

#include <stdbool.h>
#include <stddef.h>

static inline vec3s octo_vec3(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline void octo_vec3_store(vec3s vector, float values[3])
{
    glm_vec3_copy(vector.raw, values);
}

/* `start + direction * length` */
static inline vec3s octo_vec3_along(vec3s start, vec3s direction, float length)
{
    return glms_vec3_add(start, glms_vec3_scale(direction, length));
}

static inline bool octo_floats_equal(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

#endif
