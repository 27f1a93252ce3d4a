/* Batches of rays, on one thread and on two. */
#include "benches.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static const table thread_table = {"threads",
                                   "A batch of rays on two threads and on one; 0.588 is 1.7 times as fast",
                                   {"two_ms", "one_ms", "ratio", "target"}};

static const table batch_table = {"batches",
                                  "A batch on one thread, beside single picks: Embree's, and then our own",
                                  {"ns", "embree_ns", "ratio", "target", "single_ns", "single_ratio"}};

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

static double time_batch_ray(void *context)
{
    return time_batch(context) / RAY_COUNT;
}

static void bench_batch(report *results, const char *name, size_t object_count, bool is_scattered, double target)
{
    if (!report_wants(results, &batch_table, name)) {
        return;
    }
    workload work = crowd(object_count);
    for (size_t i = 0; i < RAY_COUNT && !is_scattered; i++) {
        const size_t row = SCREEN_HEIGHT / 2 + i / SCREEN_WIDTH;
        must(octo_camera_ray(&work.camera, (float)(i % SCREEN_WIDTH), (float)row, &work.rays[i]));
    }
    batch_run batch = {
        .scene = load_scene(&work, true, NULL), .rays = work.rays, .hits = must_allocate(RAY_COUNT, sizeof(octo_hit))};
    pick_run ours = {work.rays, RAY_COUNT, batch.scene, NULL};
    peer *embree = peer_load(&work);
    pick_run theirs = {work.rays, RAY_COUNT, NULL, embree};
    const duel times = alternate((contender){time_batch_ray, &batch}, (contender){time_picks, &theirs}, 9);
    const duel own = alternate((contender){time_batch_ray, &batch}, (contender){time_picks, &ours}, 9);
    report_row(results, &batch_table, name,
               (const double[MOST_COLUMNS]){1e9 * times.first, 1e9 * times.second, times.ratio, target,
                                            1e9 * own.second, own.ratio});
    peer_destroy(embree);
    free(batch.hits);
    octo_scene_destroy(batch.scene);
    free_workload(&work);
}

void bench_threads(report *results)
{
    bench_batch(results, "scattered-100000", 100000, true, NAN);
    bench_batch(results, "scattered-1000000", 1000000, true, 0.6);
    bench_batch(results, "adjacent-1000000", 1000000, false, NAN);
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
