/* Hashing of numbers, one at a time. Every bit of the result depends on every bit of the input. */
#ifndef OCTO_BASE_HASH_H
#define OCTO_BASE_HASH_H

#include "base/strict_math.h"

#include <stdint.h>
#include <string.h>

static inline uint64_t octo_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u + 1;
    hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9u;
    return hash ^ hash >> 29;
}

/* Points that compare equal have one hash, so -0 counts as 0. */
static inline uint64_t octo_hash_point(uint64_t hash, const float point[3])
{
    uint32_t bits[3];
    const float unsigned_zeros[3] = {point[0] + 0.0f, point[1] + 0.0f, point[2] + 0.0f};
    memcpy(bits, unsigned_zeros, sizeof bits);
    return octo_hash(octo_hash(hash, (uint64_t)bits[0] << 32 | bits[1]), bits[2]);
}

#endif
