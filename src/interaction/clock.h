/*
 * A manager's two measures of time: the sum of its updates, and the inputs' own times, which have any origin. An update
 * does not say when in its frame an input came, so the two are related by a bound that never overstates a duration.
 */
#ifndef OCTO_INTERACTION_CLOCK_H
#define OCTO_INTERACTION_CLOCK_H

#include <math.h>
#include <stdbool.h>

/* The relative tolerance of a time limit. Fifty floats of 0.01 add up to less than 0.5, and five of 0.1 to more. */
#define OCTO_TIMER_SLACK 1e-6

/* When an input came. */
typedef struct octo_moment {
    double updates; /* the sum of the updates before it */
    double time;    /* its own, or 0 */
} octo_moment;

typedef struct octo_clock {
    octo_moment now;    /* its `time` is 0 except while an input is processed */
    double latest_time; /* of any input */
    double least_time;  /* the earliest that it can have been, in the inputs' time, at the end of the last update */
} octo_clock;

static inline void octo_clock_begin_input(octo_clock *clock, double time)
{
    clock->now.time = time;
    /* A time that repeats may be stale, as when an adapter makes up an input, so it must not hold a press back. */
    if (time != 0 && time != clock->latest_time) {
        /* The first time, or one that goes back, sets a new origin. */
        if (clock->latest_time == 0 || time < clock->latest_time) {
            clock->least_time = -INFINITY;
        }
        /* Lowering the bound is always safe, and keeps any drift between the two clocks from adding up. */
        clock->least_time = time < clock->least_time ? time : clock->least_time;
        clock->latest_time = time;
    }
}

static inline void octo_clock_advance(octo_clock *clock, float seconds)
{
    clock->now.updates += seconds;
    clock->least_time = fmax(clock->least_time + seconds, clock->latest_time);
}

/* How much of the last `seconds` certainly came after an input's time. With a time of 0, it is all of them. */
static inline double octo_clock_part_after(const octo_clock *clock, double time, double seconds)
{
    return time != 0 ? fmin(seconds, fmax(clock->least_time - time, 0)) : seconds;
}

/* By the inputs' own times if both have one, and otherwise by the updates. */
static inline double octo_seconds_between(const octo_moment *from, const octo_moment *to)
{
    return from->time != 0 && to->time != 0 ? to->time - from->time : to->updates - from->updates;
}

static inline bool octo_time_has_passed(double seconds, float limit)
{
    return seconds >= limit * (1 - OCTO_TIMER_SLACK);
}

#endif
