#include "support/random.h"

#include <math.h>

uint64_t random_bits(rng *source)
{
    source->state += 0x9e3779b97f4a7c15u;
    uint64_t bits = source->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

size_t random_below(rng *source, size_t bound)
{
    return (size_t)(random_bits(source) % bound);
}

bool random_chance(rng *source, float probability)
{
    return random_between(source, 0, 1) < probability;
}

float random_between(rng *source, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(source) >> 40) * 0x1p-24f);
}

void random_vector(rng *source, float low, float high, float vector[3])
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = random_between(source, low, high);
    }
}

/* Uniform on the unit sphere: points of the cube outside the ball would favour the diagonals. */
static void random_unit(rng *source, int dimensions, float *unit)
{
    float squared = 0;
    while (squared < 0.01f || squared > 1) {
        squared = 0;
        for (int i = 0; i < dimensions; i++) {
            unit[i] = random_between(source, -1, 1);
            squared += unit[i] * unit[i];
        }
    }
    for (int i = 0; i < dimensions; i++) {
        unit[i] /= sqrtf(squared);
    }
}

void random_direction(rng *source, float direction[3])
{
    random_unit(source, 3, direction);
}

void random_rotation(rng *source, float quaternion[4])
{
    random_unit(source, 4, quaternion);
}
