/* The nearest pick, beside Embree and the linear raycaster. */
#include "benches.h"

#include <math.h>
#include <stdlib.h>

/* A ray that grazes a silhouette may hit in one library and miss in the other, but few do. */
#define LEAST_AGREEMENT 99.9

enum { ROUNDS = 15 };

typedef struct pick_case {
    const char *name;
    workload (*make)(size_t size);
    size_t size;
    size_t ray_count;
    double target;
} pick_case;

static const pick_case usual_cases[] = {
    {"crowd-1000", crowd, 1000, RAY_COUNT, 0.8},
    {"crowd-10000", crowd, 10000, RAY_COUNT, 0.8},
    {"crowd-100000", crowd, 100000, RAY_COUNT, 0.8},
    {"crowd-1000000", crowd, 1000000, RAY_COUNT, 0.8},
    {"city-100000", city, 100000, RAY_COUNT, 0.8},
    {"dense-1000000", dense, 1000000, RAY_COUNT, 1},
    {"dense-10000000", dense, 10000000, RAY_COUNT, 1},
    {"engine", engine, 0, RAY_COUNT, 1},
    {"house", house, 0, RAY_COUNT, 1.1},
    {"bunny", bunny, 0, RAY_COUNT, 1},
    {0},
};

static const pick_case hard_cases[] = {
    {"one-point-10000", one_point, 10000, 1000, NAN},
    {"one-line-100000", one_line, 100000, RAY_COUNT, NAN},
    {"outlier-100000", outlier, 100000, RAY_COUNT, NAN},
    {"mixed-sizes-100000", mixed_sizes, 100000, RAY_COUNT, NAN},
    {"needles-100000", needles, 100000, 10000, NAN},
    {"chain-50000", chain, 50000, RAY_COUNT, NAN},
    {0},
};

#define COLUMNS                                                                                                        \
    {                                                                                                                  \
        "ns", "embree_ns", "ratio", "target", "not_robust_ns", "p99_ns", "embree_p99_ns", "linear_ns", "hit_%",        \
            "disagree", "MB", "embree_MB"                                                                              \
    }
static const table usual_table = {"picks", "Nearest pick", COLUMNS};
static const table hard_table = {"hard", "Nearest pick in hard scenes", COLUMNS};
static const table instruction_table = {
    "instructions", "Nearest pick among 100,000 objects, on each instruction set", {"ns", "best_ns", "ratio"}};

static float pick_one(const pick_run *run, size_t ray)
{
    if (!run->scene) {
        return peer_pick(run->embree, &run->rays[ray]);
    }
    octo_hit hit;
    must(octo_pick(run->scene, &run->rays[ray], NULL, &hit));
    return hit.distance;
}

double time_picks(void *run)
{
    const size_t count = ((const pick_run *)run)->count;
    const double start = seconds_now();
    for (size_t ray = 0; ray < count; ray++) {
        (void)pick_one(run, ray);
    }
    return (seconds_now() - start) / (double)count;
}

double time_quickest_peer(const workload *work, size_t ray_count)
{
    peer *embree = peer_load_with(work, PEER_QUICK_PICK);
    double times[5];
    for (size_t round = 0; round < 5; round++) {
        times[round] = time_picks(&(pick_run){work->rays, ray_count, NULL, embree});
    }
    peer_destroy(embree);
    return percentile(times, 5, 0.5);
}

double compare_hits(report *results, const pick_run *run, double *hit_percentage)
{
    size_t disagreements = 0;
    size_t hits = 0;
    for (size_t ray = 0; ray < run->count; ray++) {
        const float ours = pick_one(run, ray);
        const float theirs = peer_pick(run->embree, &run->rays[ray]);
        disagreements += !(ours == theirs || fabsf(ours - theirs) <= 1e-4f * fminf(ours, theirs));
        hits += ours < INFINITY;
    }
    if (hit_percentage) {
        *hit_percentage = 100.0 * (double)hits / (double)run->count;
    }
    results->has_disagreement |= 100.0 * (double)disagreements > (100 - LEAST_AGREEMENT) * (double)run->count;
    return (double)disagreements;
}

/* Each pick is timed alone here, so the figure includes one reading of the clock. */
static double slowest_percent(const pick_run *run)
{
    double *times = must_allocate(run->count, sizeof *times);
    for (size_t ray = 0; ray < run->count; ray++) {
        const double start = seconds_now();
        (void)pick_one(run, ray);
        times[ray] = seconds_now() - start;
    }
    const double slow = percentile(times, run->count, 0.99);
    free(times);
    return slow;
}

static double time_linear(octo_scene *scene, const workload *work, const octo_object *objects)
{
    const double start = seconds_now();
    size_t ray = 0;
    for (; ray < RAY_COUNT && seconds_now() - start < 0.2; ray++) {
        octo_hit hit;
        must(octo_raycast(scene, &work->rays[ray], objects, work->count, NULL, &hit));
    }
    return (seconds_now() - start) / (double)ray;
}

static size_t memory_of(const octo_scene *scene, const workload *work)
{
    octo_scene_stats stats;
    must(octo_scene_get_stats(scene, &stats));
    for (size_t i = 0; i < work->mesh_count; i++) {
        octo_mesh_info info;
        stats.memory += octo_mesh_get_info(work->meshes[i], &info) == OCTO_OK ? info.memory : 0;
    }
    return stats.memory;
}

static void run_case(report *results, const table *of, const pick_case *test)
{
    workload work = test->make(test->size);
    octo_object *objects = must_allocate(work.count, sizeof *objects);
    peer *embree = peer_load(&work);
    pick_run ours = {work.rays, test->ray_count, load_scene(&work, true, objects), embree};
    pick_run theirs = {work.rays, test->ray_count, NULL, embree};

    double hit_percentage = 0;
    const double disagreements = compare_hits(results, &ours, &hit_percentage);
    const duel times = alternate((contender){time_picks, &ours}, (contender){time_picks, &theirs}, ROUNDS);
    report_row(results, of, test->name,
               (const double[MOST_COLUMNS]){
                   1e9 * times.first, 1e9 * times.second, times.ratio, test->target,
                   1e9 * time_quickest_peer(&work, test->ray_count), 1e9 * slowest_percent(&ours),
                   1e9 * slowest_percent(&theirs), 1e9 * time_linear(ours.scene, &work, objects), hit_percentage,
                   disagreements, 1e-6 * (double)memory_of(ours.scene, &work), 1e-6 * (double)peer_memory(embree)});
    octo_scene_destroy(ours.scene);
    peer_destroy(embree);
    free(objects);
    free_workload(&work);
}

static void run_cases(report *results, const table *of, const pick_case *cases)
{
    for (const pick_case *test = cases; test->name; test++) {
        if (report_wants(results, of, test->name)) {
            run_case(results, of, test);
        }
    }
}

static void compare_instruction_set(report *results, octo_instruction_set set)
{
    workload work = crowd(100000);
    pick_run best = {work.rays, RAY_COUNT, load_scene(&work, true, NULL), NULL};
    work.instruction_set = set;
    pick_run chosen = {work.rays, RAY_COUNT, load_scene(&work, true, NULL), NULL};
    const duel times = alternate((contender){time_picks, &chosen}, (contender){time_picks, &best}, 5);
    report_row(results, &instruction_table, octo_instruction_set_name(set),
               (const double[MOST_COLUMNS]){1e9 * times.first, 1e9 * times.second, times.ratio});
    octo_scene_destroy(best.scene);
    octo_scene_destroy(chosen.scene);
    free_workload(&work);
}

void bench_picks(report *results)
{
    run_cases(results, &usual_table, usual_cases);
    run_cases(results, &hard_table, hard_cases);
    for (octo_instruction_set set = OCTO_INSTRUCTIONS_PORTABLE; set <= OCTO_INSTRUCTIONS_SIMD128; set++) {
        if (octo_instruction_set_supported(set) &&
            report_wants(results, &instruction_table, octo_instruction_set_name(set))) {
            compare_instruction_set(results, set);
        }
    }
}
