/* The other queries, at two sizes, to show that they cost what they return. */
#include "benches.h"

enum { QUERIES = 5000, MOST_RESULTS = 256 };

static const table query_table = {"queries",
                                  "Other queries, in a scene and in one of ten times its size",
                                  {"us", "us_at_10x", "growth", "found", "found_at_10x", "nodes", "nodes_at_10x"}};

typedef struct query_run {
    workload work;
    octo_scene *scene;
    size_t (*ask)(struct query_run *run, size_t number);
    octo_pick_options options;
    octo_query_stats stats;
    size_t found;
} query_run;

static size_t ask_snap(query_run *run, size_t number, uint32_t kinds)
{
    const octo_snap_query query = {.camera = &run->work.camera,
                                   .x = run->work.pixels[number][0],
                                   .y = run->work.pixels[number][1],
                                   .radius = 10,
                                   .unoccluded_only = kinds != 0,
                                   .options = &run->options,
                                   .kinds = kinds};
    octo_snap_point point;
    size_t count = 0;
    must(octo_snap(run->scene, &query, &point, 1, &count));
    return count;
}

static size_t ask_vertex(query_run *run, size_t number)
{
    return ask_snap(run, number, 0);
}

static size_t ask_kinds(query_run *run, size_t number)
{
    return ask_snap(run, number, OCTO_SNAP_KIND_ALL);
}

static size_t ask_section(query_run *run, size_t number)
{
    static const octo_plane plane = {{0, 0, 0.1f}, {0, 0.2f, 1}};
    run->options.section_planes = &plane;
    run->options.section_plane_count = 1;
    run->options.section_caps = true;
    return ask_kinds(run, number);
}

static workload indexed_dense(size_t size)
{
    const workload work = dense(size);
    must(octo_mesh_index_creases(work.meshes[0]));
    return work;
}

static size_t ask_rectangle(query_run *run, size_t number)
{
    /* As wide as a few objects, whatever the scene's size. */
    const float side = 8000 / run->work.side;
    const float *corner = run->work.pixels[number];
    const octo_region region = {.camera = &run->work.camera,
                                .kind = OCTO_REGION_RECTANGLE,
                                .from = {corner[0], corner[1]},
                                .to = {corner[0] + side, corner[1] + side},
                                .options = &run->options};
    octo_object objects[MOST_RESULTS];
    size_t count = 0;
    must(octo_select(run->scene, &region, objects, MOST_RESULTS, &count));
    return count;
}

static size_t ask_all_hits(query_run *run, size_t number)
{
    octo_hit hits[MOST_RESULTS];
    size_t count = 0;
    must(octo_pick_all(run->scene, &run->work.rays[number], &run->options, hits, MOST_RESULTS, &count));
    return count;
}

static size_t ask_first_hit(query_run *run, size_t number)
{
    octo_hit hit;
    must(octo_pick(run->scene, &run->work.rays[number], &run->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static double time_queries(void *context)
{
    query_run *run = context;
    run->options.stats = &run->stats;
    const double start = seconds_now();
    for (size_t i = 0; i < QUERIES; i++) {
        run->found += run->ask(run, (size_t)(run->stats.queries % RAY_COUNT));
    }
    return (seconds_now() - start) / QUERIES;
}

static const struct query_case {
    const char *name;
    size_t (*ask)(query_run *run, size_t number);
    workload (*make)(size_t size);
    size_t size;
} cases[] = {
    {"vertex-crowd-100000", ask_vertex, crowd, 100000},
    {"vertex-dense-100000", ask_vertex, dense, 100000},
    {"rectangle-crowd-100000", ask_rectangle, crowd, 100000},
    {"all-hits-crowd-100000", ask_all_hits, crowd, 100000},
    {"kinds-crowd-100000", ask_kinds, crowd, 100000},
    {"kinds-dense-100000", ask_kinds, dense, 100000},
    {"kinds-indexed-100000", ask_kinds, indexed_dense, 100000},
    {"kinds-section-100000", ask_section, indexed_dense, 100000},
    {"terrain-1680000", ask_first_hit, terrain, 1680000},
};

void bench_queries(report *results)
{
    for (const struct query_case *test = cases; test < cases + sizeof cases / sizeof cases[0]; test++) {
        if (!report_wants(results, &query_table, test->name)) {
            continue;
        }
        query_run small = {.work = test->make(test->size), .ask = test->ask};
        query_run large = {.work = test->make(10 * test->size), .ask = test->ask};
        small.scene = load_scene(&small.work, true, NULL);
        large.scene = load_scene(&large.work, true, NULL);
        const duel times = alternate((contender){time_queries, &large}, (contender){time_queries, &small}, 5);
        const double asked = (double)small.stats.queries;
        report_row(results, &query_table, test->name,
                   (const double[MOST_COLUMNS]){1e6 * times.second, 1e6 * times.first, times.ratio,
                                                (double)small.found / asked, (double)large.found / asked,
                                                (double)small.stats.nodes_visited / asked,
                                                (double)large.stats.nodes_visited / asked});
        octo_scene_destroy(small.scene);
        octo_scene_destroy(large.scene);
        free_workload(&small.work);
        free_workload(&large.work);
    }
}
