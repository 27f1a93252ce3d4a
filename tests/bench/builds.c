/* Building from nothing, and the memory that results. */
#include "benches.h"

#include <math.h>

static const table build_table = {"builds",
                                  "Create and build, beside Embree at low quality; bytes held for each object",
                                  {"ms", "embree_ms", "ratio", "target", "bytes_each", "bytes_target"}};
static const table refit_table = {"refit", "Deform a mesh", {"refit_ms", "build_ms", "ratio", "target"}};

typedef struct build_run {
    workload work;
    double bytes_each;
} build_run;

static double time_objects(void *context)
{
    build_run *run = context;
    const double start = seconds_now();
    octo_scene *scene = load_scene(&run->work, true, NULL);
    const double seconds = seconds_now() - start;
    octo_scene_stats stats;
    must(octo_scene_get_stats(scene, &stats));
    run->bytes_each = (double)stats.memory / (double)stats.objects;
    octo_scene_destroy(scene);
    return seconds;
}

static double time_peer_objects(void *context)
{
    peer *embree = peer_create(&((const build_run *)context)->work, PEER_QUICK_BUILD);
    peer_build_meshes(embree);
    const double start = seconds_now();
    peer_build_scene(embree);
    const double seconds = seconds_now() - start;
    peer_destroy(embree);
    return seconds;
}

static double time_mesh_step(build_run *run, bool refits)
{
    octo_mesh_info info;
    must(octo_mesh_get_info(run->work.meshes[0], &info));
    const octo_mesh_desc desc = {.positions = info.positions,
                                 .vertex_count = info.vertex_count,
                                 .indices = info.indices,
                                 .index_count = 3 * info.primitive_count};
    octo_mesh *mesh = NULL;
    const double start = seconds_now();
    must(refits ? octo_mesh_refit(run->work.meshes[0], info.positions, info.vertex_count, 0, &mesh)
                : octo_mesh_create(&desc, &mesh));
    const double seconds = seconds_now() - start;
    run->bytes_each = (double)info.memory / (double)info.primitive_count;
    octo_mesh_release(mesh);
    return seconds;
}

static double time_mesh(void *run)
{
    return time_mesh_step(run, false);
}

static double time_refit(void *run)
{
    return time_mesh_step(run, true);
}

static const struct build_case {
    const table *of;
    const char *name;
    workload (*make)(size_t size);
    size_t size;
    timed_round first, second;
    size_t rounds;
    double target, bytes_target;
} cases[] = {
    {&build_table, "objects-100000", crowd, 100000, time_objects, time_peer_objects, 9, 0.35, 400},
    {&build_table, "objects-1000000", crowd, 1000000, time_objects, time_peer_objects, 3, NAN, 400},
    {&refit_table, "bunny", bunny, 0, time_refit, time_mesh, 15, 0.2, NAN},
    {&refit_table, "triangles-1000000", dense, 1000000, time_refit, time_mesh, 7, 0.2, NAN},
};

void bench_builds(report *results)
{
    for (const struct build_case *test = cases; test < cases + sizeof cases / sizeof cases[0]; test++) {
        if (report_wants(results, test->of, test->name)) {
            build_run run = {.work = test->make(test->size)};
            const duel times = alternate((contender){test->first, &run}, (contender){test->second, &run}, test->rounds);
            report_row(results, test->of, test->name,
                       (const double[MOST_COLUMNS]){1e3 * times.first, 1e3 * times.second, times.ratio, test->target,
                                                    run.bytes_each, test->bytes_target});
            free_workload(&run.work);
        }
    }
}
