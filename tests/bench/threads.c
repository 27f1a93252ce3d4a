/* A batch on two threads. */
#include "benches.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static const table thread_table = {"threads",
                                   "A batch of rays on two threads and on one; 0.588 is 1.7 times as fast",
                                   {"two_ms", "one_ms", "ratio", "target"}};

typedef struct job {
    octo_task task;
    void *context;
    size_t count;
    atomic_size_t next;
} job;

static void *work_through(void *shared)
{
    job *work = shared;
    for (size_t index = work->next++; index < work->count; index = work->next++) {
        work->task(index, work->context);
    }
    return NULL;
}

void on_two_threads(size_t count, octo_task task, void *context, void *user)
{
    (void)user;
    job work = {task, context, count, 0};
    pthread_t helper;
    must(pthread_create(&helper, NULL, work_through, &work) == 0 ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY);
    (void)work_through(&work);
    pthread_join(helper, NULL);
}

typedef struct batch_run {
    octo_scene *scene;
    const octo_ray *rays;
    octo_hit *hits;
    octo_batch_options options;
} batch_run;

static double time_batch(void *context)
{
    const batch_run *run = context;
    const double start = seconds_now();
    must(octo_pick_batch(run->scene, run->rays, RAY_COUNT, &run->options, run->hits));
    return seconds_now() - start;
}

void bench_threads(report *results)
{
    if (!report_wants(results, &thread_table, "crowd-100000")) {
        return;
    }
    workload work = crowd(100000);
    batch_run one = {
        .scene = load_scene(&work, true, NULL), .rays = work.rays, .hits = must_allocate(RAY_COUNT, sizeof(octo_hit))};
    batch_run two = one;
    two.options.parallel_for = on_two_threads;
    const duel times = alternate((contender){time_batch, &two}, (contender){time_batch, &one}, 15);
    report_row(results, &thread_table, "crowd-100000",
               (const double[MOST_COLUMNS]){1e3 * times.first, 1e3 * times.second, times.ratio, 1 / 1.7});
    free(one.hits);
    octo_scene_destroy(one.scene);
    free_workload(&work);
}
