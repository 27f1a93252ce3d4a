#include "timing.h"

#include <stdlib.h>
#include <time.h>

enum { MOST_ROUNDS = 64 };

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)(share * (double)(count - 1))];
}

duel alternate(contender first, contender second, size_t rounds)
{
    double firsts[MOST_ROUNDS];
    double seconds[MOST_ROUNDS];
    double ratios[MOST_ROUNDS];
    rounds = rounds < MOST_ROUNDS ? rounds : MOST_ROUNDS;
    for (size_t round = 0; round < rounds; round++) {
        firsts[round] = first.run(first.context);
        seconds[round] = second.run(second.context);
        ratios[round] = firsts[round] / seconds[round];
    }
    return (duel){percentile(firsts, rounds, 0.5), percentile(seconds, rounds, 0.5), percentile(ratios, rounds, 0.5)};
}
