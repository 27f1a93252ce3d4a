/* Loads the API's const float arrays into cglm's vectors. cglm 0.8 has no function for that. */
#ifndef OCTO_BEHAVIORS_VECTORS_H
#define OCTO_BEHAVIORS_VECTORS_H

#include "base/strict_math.h"
#include <cglm/struct/vec3.h>

static inline vec3s octo_vec3(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

#endif
