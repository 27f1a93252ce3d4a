/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state; /* starts as the seed */
} rng;

uint64_t random_bits(rng *source);
size_t random_below(rng *source, size_t bound);
bool random_chance(rng *source, float probability);
float random_between(rng *source, float low, float high);
void random_vector(rng *source, float low, float high, float vector[3]);
void random_direction(rng *source, float direction[3]);
void random_rotation(rng *source, float quaternion[4]);

#endif
