/* The lanes of lanes.h, in plain C. */
#ifndef OCTO_BASE_LANES_PORTABLE_H
#define OCTO_BASE_LANES_PORTABLE_H

#include <math.h>
#include <string.h>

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

#endif
