/* Clocks and medians. */
#ifndef TESTS_BENCH_TIMING_H
#define TESTS_BENCH_TIMING_H

#include <stddef.h>

double seconds_now(void);

/* Sorts the values. `share` runs from 0 to 1. */
double percentile(double *values, size_t count, double share);

/* Does one round of some work, and returns the seconds that one unit of it took. */
typedef double (*timed_round)(void *context);

typedef struct contender {
    timed_round run;
    void *context;
} contender;

/* Medians over the rounds. The ratio is the median of each round's own. */
typedef struct duel {
    double first, second, ratio;
} duel;

/* Runs the two in turn, so that both meet the same state of the machine. */
duel alternate(contender first, contender second, size_t rounds);

#endif
