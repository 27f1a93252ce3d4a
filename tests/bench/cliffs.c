/* Every query and edit at a usual size and at ten times it, to show what grows faster than its answer. */
#include "benches.h"
#include "cliff_stage.h"

#include <math.h>

enum { USUAL_SIZE = 20000 };

#define SECONDS_A_ROW 0.04

static const table cliff_table = {"cliffs",
                                  "Each call among 20,000 objects or 200,000 points, and among ten times as many",
                                  {"us", "us_at_10x", "growth", "work", "work_at_10x", "found", "found_at_10x"}};

/* Means for one call. Work is the nodes, objects and triangles of a query, or the objects that an edit re-indexed. */
typedef struct cost {
    double microseconds, work, found;
} cost;

static uint64_t work_so_far(const stage *on)
{
    octo_scene_stats scene;
    must(octo_scene_get_stats(on->scene, &scene));
    return on->stats.nodes_visited + on->stats.objects_tested + on->stats.triangles_tested + scene.index_updates;
}

static cost measure(stage *on, view kind, call make)
{
    set_view(on, kind);
    const uint64_t earlier_work = work_so_far(on);
    size_t count = 0;
    size_t found = 0;
    double seconds = 0;
    for (; seconds < SECONDS_A_ROW || count < 3; count++) {
        on->pixel[0] = SCREEN_WIDTH / 2.0f + on->reach * random_between(&on->source, -0.5f, 0.5f);
        on->pixel[1] = SCREEN_HEIGHT / 2.0f + on->reach * random_between(&on->source, -0.5f, 0.5f);
        must(octo_camera_ray(&on->camera, on->pixel[0], on->pixel[1], &on->ray));
        const double start = seconds_now();
        found += make(on);
        seconds += seconds_now() - start;
    }
    const uint64_t work = work_so_far(on) - earlier_work;
    return (cost){1e6 * seconds / (double)count, work > 0 ? (double)work / (double)count : NAN,
                  (double)found / (double)count};
}

/* A scene at both sizes, which is made when its first row is wanted. */
typedef struct stage_pair {
    scene_kind kind;
    const char *prefix;
    bool is_open;
    stage *sizes;
} stage_pair;

static void bench_call(report *results, stage_pair *pair, const named_call *test, view kind)
{
    static const char *const view_names[VIEW_COUNT] = {"easy", "hidden", "cut", "far"};
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%s-%s", pair->prefix, test->name, view_names[kind]);
    if (!(test->scenes & pair->kind) || !report_wants(results, &cliff_table, name)) {
        return;
    }
    for (size_t i = 0, size = USUAL_SIZE; i < 2 && !pair->is_open; i++, size *= 10) {
        open_stage(&pair->sizes[i], pair->kind, size);
    }
    pair->is_open = true;
    const cost small = measure(&pair->sizes[0], kind, test->make);
    const cost large = measure(&pair->sizes[1], kind, test->make);
    report_row(results, &cliff_table, name,
               (const double[MOST_COLUMNS]){small.microseconds, large.microseconds,
                                            large.microseconds / small.microseconds, small.work, large.work,
                                            small.found, large.found});
}

static void bench_calls(report *results, stage_pair *pair, const named_call *calls)
{
    for (const named_call *test = calls; test->name; test++) {
        for (int kind = EASY; kind < (test->has_views ? VIEW_COUNT : EASY + 1); kind++) {
            bench_call(results, pair, test, (view)kind);
        }
    }
}

void bench_cliffs(report *results)
{
    static const char *const prefixes[] = {"", "group-", "nested-", "labels-", "cloud-", "scan-"};
    static stage sizes[2];
    for (size_t bit = 0; bit < sizeof prefixes / sizeof prefixes[0]; bit++) {
        stage_pair pair = {(scene_kind)(1u << bit), prefixes[bit], false, sizes};
        bench_calls(results, &pair, cliff_queries);
        bench_calls(results, &pair, cliff_edits);
        for (size_t i = 0; i < 2 && pair.is_open; i++) {
            close_stage(&sizes[i]);
        }
    }
}
