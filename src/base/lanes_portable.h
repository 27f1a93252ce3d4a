/* The lanes of lanes.h, in plain C. */
#ifndef OCTO_BASE_LANES_PORTABLE_H
#define OCTO_BASE_LANES_PORTABLE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define OCTO_WITH_ISA_SUFFIX(name) name##_portable

typedef struct octo_lanes {
    float at[8];
} octo_lanes;

#define RETURN_EACH_LANE(value_at_i)                                                                                   \
    octo_lanes result;                                                                                                 \
    for (unsigned i = 0; i < 8; i++) {                                                                                 \
        result.at[i] = (value_at_i);                                                                                   \
    }                                                                                                                  \
    return result

static inline octo_lanes lanes_load(const float *values)
{
    RETURN_EACH_LANE(values[i]);
}

static inline octo_lanes lanes_load_unaligned(const float *values)
{
    return lanes_load(values);
}

static inline void lanes_store(float *to, octo_lanes a)
{
    memcpy(to, a.at, sizeof a.at);
}

static inline octo_lanes lanes_splat(float value)
{
    RETURN_EACH_LANE(value);
}

static inline octo_lanes lanes_add(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(a.at[i] + b.at[i]);
}

static inline octo_lanes lanes_sub(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(a.at[i] - b.at[i]);
}

static inline octo_lanes lanes_mul(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(a.at[i] * b.at[i]);
}

static inline octo_lanes lanes_min(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

static inline octo_lanes lanes_max(octo_lanes a, octo_lanes b)
{
    RETURN_EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
}

static inline octo_lanes lanes_abs(octo_lanes a)
{
    RETURN_EACH_LANE(fabsf(a.at[i]));
}

static inline unsigned lanes_less_equal(octo_lanes a, octo_lanes b)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < 8; i++) {
        bits |= (unsigned)(a.at[i] <= b.at[i]) << i;
    }
    return bits;
}

static inline octo_lanes lanes_load_bytes(const uint8_t *values)
{
    RETURN_EACH_LANE(values[i]);
}

static inline void lanes_store_bytes(uint8_t *to, octo_lanes a)
{
    for (unsigned i = 0; i < 8; i++) {
        to[i] = (uint8_t)(int32_t)a.at[i];
    }
}

static inline void lanes_gather_points(const void *const points[8], octo_lanes axes[3])
{
    for (unsigned i = 0; i < 8; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            memcpy(&axes[axis].at[i], (const char *)points[i] + axis * sizeof(float), sizeof(float));
        }
    }
}

static inline octo_lanes lanes_exchange(octo_lanes a, unsigned distance)
{
    RETURN_EACH_LANE(a.at[i ^ distance]);
}

#define RETURN_FOLDED_LANES(operation, a)                                                                              \
    const octo_lanes four = operation(a, lanes_exchange(a, 4));                                                        \
    const octo_lanes two = operation(four, lanes_exchange(four, 2));                                                   \
    return operation(two, lanes_exchange(two, 1)).at[0]

static inline float lanes_least(octo_lanes a)
{
    RETURN_FOLDED_LANES(lanes_min, a);
}

static inline float lanes_greatest(octo_lanes a)
{
    RETURN_FOLDED_LANES(lanes_max, a);
}

static inline float lanes_sum(octo_lanes a)
{
    RETURN_FOLDED_LANES(lanes_add, a);
}

#endif
