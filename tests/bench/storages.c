/* Each storage of a mesh: the time until the first pick, the memory, and later picks. */
#include "benches.h"

#include <math.h>
#include <stdlib.h>

static const table storage_table = {
    "storages",
    "Create and first pick, and a later pick, beside Embree at low quality; bytes a triangle, beside its compact scene",
    {"first_ms", "low_ms", "first_ratio", "first_target", "bytes", "bytes_target", "compact_bytes", "ns", "low_ns",
     "ratio", "target", "not_robust_ns"}};
static const table variant_table = {"variants",
                                    "Creating a mesh: points borrowed over fast, and two threads over one",
                                    {"ms", "other_ms", "ratio", "target", "bytes", "bytes_target"}};

typedef struct storage_run {
    const workload *source;
    octo_mesh_desc desc; /* without the arrays, which are those of the source's meshes */
    workload made;
    octo_scene *scene;
    double bytes_each;
    size_t primitive_count;
} storage_run;

static void unload(storage_run *run)
{
    octo_scene_destroy(run->scene);
    for (size_t i = 0; i < run->made.mesh_count; i++) {
        octo_mesh_release(run->made.meshes[i]);
    }
    free(run->made.meshes);
}

static double time_first_pick(void *context)
{
    storage_run *run = context;
    unload(run);
    run->made = *run->source;
    run->made.meshes = must_allocate(run->made.mesh_count, sizeof(octo_mesh *));
    size_t bytes = 0;
    run->primitive_count = 0;
    const double start = seconds_now();
    for (size_t i = 0; i < run->made.mesh_count; i++) {
        octo_mesh_info info;
        if (octo_mesh_get_info(run->source->meshes[i], &info) == OCTO_OK) {
            octo_mesh_desc desc = run->desc;
            desc.positions = info.positions;
            desc.vertex_count = info.vertex_count;
            desc.indices = info.indices;
            desc.index_count = info.indices ? 3 * info.primitive_count : 0;
            must(octo_mesh_create(&desc, &run->made.meshes[i]));
            must(octo_mesh_get_info(run->made.meshes[i], &info));
            bytes += info.memory;
            run->primitive_count += info.primitive_count;
        }
    }
    run->scene = load_scene(&run->made, true, NULL);
    (void)time_picks(&(pick_run){run->made.rays, 1, run->scene, NULL});
    run->bytes_each = (double)bytes / (double)run->primitive_count;
    return seconds_now() - start;
}

static double time_peer_first_pick(void *context)
{
    const workload *work = context;
    peer *embree = peer_create(work, PEER_QUICK_BUILD);
    const double start = seconds_now();
    peer_build_meshes(embree);
    peer_build_scene(embree);
    (void)peer_pick(embree, work->rays);
    const double seconds = seconds_now() - start;
    peer_destroy(embree);
    return seconds;
}

/* The targets are a borrowed mesh's. */
static const struct storage_case {
    const char *name;
    workload (*make)(size_t size);
    size_t size, rounds, ray_count;
    double first_target, bytes_target, pick_target;
} cases[] = {
    {"dense-1000000", dense, 1000000, 7, RAY_COUNT, 0.2, 4, 2},
    {"dense-10000000", dense, 10000000, 3, RAY_COUNT, 0.2, 4, 2},
    {"shuffled-1000000", shuffled, 1000000, 7, RAY_COUNT, 0.5, 8, 3},
    {"shuffled-10000000", shuffled, 10000000, 3, RAY_COUNT, 0.5, 8, 3},
    {"bunny", bunny, 0, 9, RAY_COUNT, NAN, NAN, NAN},
    {"house", house, 0, 9, RAY_COUNT, NAN, NAN, NAN},
    {"engine", engine, 0, 9, RAY_COUNT, NAN, NAN, NAN},
    {"stray-1000000", stray, 1000000, 3, RAY_COUNT, NAN, NAN, NAN},
    {"slivers-100000", slivers, 100000, 5, 10000, NAN, NAN, NAN},
    {"needles-100000", needles, 100000, 5, 10000, NAN, NAN, NAN},
};

static const char *const storage_names[] = {"fast", "compact", "borrowed"};

/* What the rows of one case share. */
typedef struct peer_figures {
    workload work;
    peer *low;
    size_t compact_bytes;
    double quickest_pick;
} peer_figures;

static peer_figures *measure_peer(const struct storage_case *test)
{
    peer_figures *figures = must_allocate(1, sizeof *figures);
    figures->work = test->make(test->size);
    peer *compact = peer_load_with(&figures->work, PEER_COMPACT);
    figures->compact_bytes = peer_memory(compact);
    peer_destroy(compact);
    figures->quickest_pick = time_quickest_peer(&figures->work, test->ray_count);
    figures->low = peer_load_with(&figures->work, PEER_QUICK_BUILD);
    return figures;
}

static void run_row(report *results, const char *name, const struct storage_case *test, octo_storage storage,
                    peer_figures *figures)
{
    storage_run run = {.source = &figures->work, .desc.storage = storage};
    const size_t rounds = storage == OCTO_STORAGE_FAST ? test->rounds / 2 : test->rounds;
    const duel first =
        alternate((contender){time_first_pick, &run}, (contender){time_peer_first_pick, &figures->work}, rounds);
    pick_run ours = {figures->work.rays, test->ray_count, run.scene, figures->low};
    pick_run theirs = {figures->work.rays, test->ray_count, NULL, figures->low};
    (void)compare_hits(results, &ours, NULL);
    const duel picks = alternate((contender){time_picks, &ours}, (contender){time_picks, &theirs}, 5);
    const double applies = storage == OCTO_STORAGE_BORROWED ? 1 : NAN;
    report_row(results, &storage_table, name,
               (const double[MOST_COLUMNS]){1e3 * first.first, 1e3 * first.second, first.ratio,
                                            applies * test->first_target, run.bytes_each, applies * test->bytes_target,
                                            (double)figures->compact_bytes / (double)run.primitive_count,
                                            1e9 * picks.first, 1e9 * picks.second, picks.ratio,
                                            applies * test->pick_target, 1e9 * figures->quickest_pick});
    unload(&run);
}

static void run_case(report *results, const struct storage_case *test)
{
    peer_figures *figures = NULL;
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s/%s", test->name, storage_names[storage]);
        if (report_wants(results, &storage_table, name)) {
            figures = figures ? figures : measure_peer(test);
            run_row(results, name, test, storage, figures);
        }
    }
    if (figures) {
        peer_destroy(figures->low);
        free_workload(&figures->work);
        free(figures);
    }
}

/* The points of a bumpy sphere, in random order. */
static workload cloud(size_t size)
{
    workload work = dense(100);
    float(*points)[3] = must_allocate(size, sizeof *points);
    rng source = {6};
    for (float(*point)[3] = points; point < points + size; point++) {
        random_direction(&source, *point);
        const float radius = 1 + 0.05f * sinf(20 * (*point)[0]);
        for (int axis = 0; axis < 3; axis++) {
            (*point)[axis] *= radius;
        }
    }
    octo_mesh_release(work.meshes[0]);
    const octo_mesh_desc desc = {
        .positions = points[0], .vertex_count = size, .shape = OCTO_SHAPE_POINTS, .storage = OCTO_STORAGE_COMPACT};
    must(octo_mesh_create(&desc, &work.meshes[0]));
    free(points);
    return work;
}

static const struct variant {
    const char *name;
    workload (*make)(size_t size);
    octo_shape shape;
    octo_storage storage, other_storage;
    octo_parallel_for parallel_for;
    size_t rounds;
    double target, bytes_target;
} variants[] = {
    {"points-10000000", cloud, OCTO_SHAPE_POINTS, OCTO_STORAGE_BORROWED, OCTO_STORAGE_FAST, NULL, 1, 0.25, 6},
    {"two-threads/borrowed", dense, OCTO_SHAPE_TRIANGLES, OCTO_STORAGE_BORROWED, OCTO_STORAGE_BORROWED, on_two_threads,
     9, 1 / 1.5, NAN},
    {"two-threads/fast", dense, OCTO_SHAPE_TRIANGLES, OCTO_STORAGE_FAST, OCTO_STORAGE_FAST, on_two_threads, 1, 1 / 1.5,
     NAN},
};

static void run_variant(report *results, const struct variant *test)
{
    workload work = test->make(10000000);
    storage_run run = {.source = &work,
                       .desc = {.shape = test->shape, .storage = test->storage, .parallel_for = test->parallel_for}};
    storage_run other = {.source = &work, .desc = {.shape = test->shape, .storage = test->other_storage}};
    const duel times =
        alternate((contender){time_first_pick, &run}, (contender){time_first_pick, &other}, test->rounds);
    report_row(results, &variant_table, test->name,
               (const double[MOST_COLUMNS]){1e3 * times.first, 1e3 * times.second, times.ratio, test->target,
                                            run.bytes_each, test->bytes_target});
    unload(&run);
    unload(&other);
    free_workload(&work);
}

void bench_storages(report *results)
{
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run_case(results, &cases[i]);
    }
    for (size_t i = 0; i < sizeof variants / sizeof variants[0]; i++) {
        if (report_wants(results, &variant_table, variants[i].name)) {
            run_variant(results, &variants[i]);
        }
    }
}
