/* The benchmarks, in the order in which they run. */
#ifndef TESTS_BENCH_BENCHES_H
#define TESTS_BENCH_BENCHES_H

#include "peer.h"
#include "report.h"
#include "timing.h"

void bench_picks(report *results);
void bench_builds(report *results);
void bench_storages(report *results);
void bench_edits(report *results);
void bench_skins(report *results);
void bench_scans(report *results);
void bench_queries(report *results);
void bench_proximity(report *results);
void bench_regions(report *results);
void bench_cliffs(report *results);
void bench_manager(report *results);
void bench_threads(report *results);

/* An octo_parallel_for. */
void on_two_threads(size_t count, octo_task task, void *context, void *user);

/* A contender that picks along the first `count` rays, in a scene or else in Embree. */
typedef struct pick_run {
    const octo_ray *rays;
    size_t count;
    octo_scene *scene;
    const peer *embree;
} pick_run;

double time_picks(void *run);

/* The time of Embree's fastest pick, which is not robust. */
double time_quickest_peer(const workload *work, size_t ray_count);

/* Counts the rays on which the two libraries find different distances. Too many marks the report as failed. */
double compare_hits(report *results, const pick_run *run, double *hit_percentage);

#endif
