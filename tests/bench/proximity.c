/* The closest point beside Embree's point query, and the sphere. Each is measured at two sizes. */
#include "benches.h"

#include <math.h>
#include <stdlib.h>

enum { POINT_COUNT = 20000, MOST_ELEMENTS = 4096 };

static const table closest_table = {"closest",
                                    "Closest points on a mesh, beside Embree's point query with a plain callback",
                                    {"us", "peer_us", "ratio", "target", "nodes", "triangles", "disagreements"}};

static const table nearby_table = {"nearby",
                                   "Proximity, in a scene and in one of ten times its size",
                                   {"us", "us_at_10x", "growth", "found", "found_at_10x", "nodes", "nodes_at_10x"}};

typedef struct proximity_run {
    workload work;
    octo_scene *scene;
    peer *embree;
    float (*points)[3];
    size_t count;
    octo_sphere_query sphere; /* With no radius, the run asks for closest points. */
    octo_query_stats stats;
    size_t found;
} proximity_run;

/* Puts each point up to `spread` from where a ray hits the scene, on each axis. */
static void open_run(proximity_run *run, float spread)
{
    run->scene = load_scene(&run->work, true, NULL);
    run->points = must_allocate(POINT_COUNT, sizeof *run->points);
    rng source = {17};
    for (size_t ray = 0; ray < RAY_COUNT && run->count < POINT_COUNT; ray++) {
        octo_hit hit;
        must(octo_pick(run->scene, &run->work.rays[ray], NULL, &hit));
        for (int axis = 0; axis < 3; axis++) {
            run->points[run->count][axis] = hit.point[axis] + random_between(&source, -spread, spread);
        }
        run->count += hit.outcome == OCTO_HIT;
    }
}

static void close_run(proximity_run *run)
{
    octo_scene_destroy(run->scene);
    free_workload(&run->work);
    free(run->points);
}

static size_t ask_nearby(const proximity_run *run, const float point[3], const octo_pick_options *options)
{
    if (run->sphere.radius == 0) {
        octo_hit hit;
        must(octo_closest_point(run->scene, point, options, &hit));
        return hit.outcome == OCTO_HIT;
    }
    static octo_element_id elements[MOST_ELEMENTS];
    const octo_sphere_query query = {
        {point[0], point[1], point[2]}, run->sphere.radius, run->sphere.kind, .options = options};
    size_t count = 0;
    must(octo_select_in_sphere(run->scene, &query, elements, MOST_ELEMENTS, &count));
    return count;
}

static double time_nearby(void *context)
{
    proximity_run *run = context;
    const octo_pick_options options = {.stats = &run->stats};
    const double start = seconds_now();
    for (size_t i = 0; i < run->count; i++) {
        run->found += ask_nearby(run, run->points[i], &options);
    }
    return (seconds_now() - start) / (double)run->count;
}

static double time_peer_closest(void *context)
{
    const proximity_run *run = context;
    const double start = seconds_now();
    for (size_t i = 0; i < run->count; i++) {
        (void)peer_closest_distance(run->embree, run->points[i]);
    }
    return (seconds_now() - start) / (double)run->count;
}

static double count_disagreements(report *results, const proximity_run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        octo_hit hit;
        must(octo_closest_point(run->scene, run->points[i], NULL, &hit));
        count +=
            !(fabsf(hit.distance - peer_closest_distance(run->embree, run->points[i])) <= 1e-5f * (1 + hit.distance));
    }
    results->has_disagreement |= count > run->count / 1000;
    return (double)count;
}

static void bench_closest(report *results)
{
    static const struct {
        const char *name;
        size_t size;
        float spread;
    } cases[] = {{"touching-dense-1000000", 1000000, 0.002f},
                 {"near-dense-1000000", 1000000, 0.05f},
                 {"far-dense-1000000", 1000000, 2},
                 {"near-dense-10000000", 10000000, 0.05f}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        if (!report_wants(results, &closest_table, cases[i].name)) {
            continue;
        }
        proximity_run run = {.work = dense(cases[i].size)};
        open_run(&run, cases[i].spread);
        run.embree = peer_load_with(&run.work, PEER_QUICK_PICK);
        const duel times = alternate((contender){time_nearby, &run}, (contender){time_peer_closest, &run}, 5);
        const double asked = (double)run.stats.queries;
        report_row(results, &closest_table, cases[i].name,
                   (const double[MOST_COLUMNS]){
                       1e6 * times.first, 1e6 * times.second, times.ratio, 1, (double)run.stats.nodes_visited / asked,
                       (double)run.stats.triangles_tested / asked, count_disagreements(results, &run)});
        peer_destroy(run.embree);
        close_run(&run);
    }
}

static const struct nearby_case {
    const char *name;
    workload (*make)(size_t size);
    size_t size;
    float spread, radius;
    octo_element_kind kind;
} nearby_cases[] = {
    {"closest-crowd-100000", crowd, 100000, 2, 0, OCTO_ELEMENT_OBJECT},
    {"closest-terrain-1680000", terrain, 1680000, 2, 0, OCTO_ELEMENT_OBJECT},
    {"objects-crowd-100000", crowd, 100000, 2, 3, OCTO_ELEMENT_OBJECT},
    {"triangles-dense-100000", dense, 100000, 0, 0.03f, OCTO_ELEMENT_PRIMITIVE},
};

void bench_proximity(report *results)
{
    bench_closest(results);
    for (size_t i = 0; i < sizeof nearby_cases / sizeof nearby_cases[0]; i++) {
        const struct nearby_case *test = &nearby_cases[i];
        if (!report_wants(results, &nearby_table, test->name)) {
            continue;
        }
        const octo_sphere_query sphere = {.radius = test->radius, .kind = test->kind};
        proximity_run small = {.work = test->make(test->size), .sphere = sphere};
        proximity_run large = {.work = test->make(10 * test->size), .sphere = sphere};
        open_run(&small, test->spread);
        open_run(&large, test->spread);
        const duel times = alternate((contender){time_nearby, &large}, (contender){time_nearby, &small}, 3);
        const double asked[2] = {(double)small.stats.queries, (double)large.stats.queries};
        report_row(results, &nearby_table, test->name,
                   (const double[MOST_COLUMNS]){1e6 * times.second, 1e6 * times.first, times.ratio,
                                                (double)small.found / asked[0], (double)large.found / asked[1],
                                                (double)small.stats.nodes_visited / asked[0],
                                                (double)large.stats.nodes_visited / asked[1]});
        close_run(&small);
        close_run(&large);
    }
}
