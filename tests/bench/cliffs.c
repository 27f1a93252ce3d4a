/* Every query and edit at a usual size and at ten times it, to show what grows faster than its answer. */
#include "benches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SIZE = 20000, SMALL_LIST = 256, LARGE_LIST = 10000, BATCH = 64, LASSO_POINTS = 2000 };

#define SECONDS_A_ROW 0.04

static const table cliff_table = {"cliffs",
                                  "Each call among 20,000 objects or 200,000 points, and among ten times as many",
                                  {"us", "us_at_10x", "growth", "work", "work_at_10x", "found", "found_at_10x"}};

typedef enum view { EASY, HIDDEN, CUT, FAR, VIEW_COUNT } view;
static const char *const view_names[VIEW_COUNT] = {"easy", "hidden", "cut", "far"};

/* A scene, and the state of the call being measured. */
typedef struct stage {
    workload work;
    octo_scene *scene;
    octo_object *objects;
    octo_object wall;
    octo_camera camera;
    octo_plane section;
    octo_pick_options options;
    octo_query_stats stats;
    rng source;
    float pixel[2];
    float reach; /* the scene's radius on screen, in pixels */
    octo_ray ray;
    void *results;
    float lasso[LASSO_POINTS][2];
} stage;

/* Makes one call, and returns the size of its answer. */
typedef size_t (*call)(stage *on);

static size_t pick(stage *on)
{
    octo_hit hit;
    must(octo_pick(on->scene, &on->ray, &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_within_radius(stage *on)
{
    octo_pick_options options = on->options;
    options.radius = 20;
    octo_hit hit;
    must(octo_pick_screen(on->scene, &on->camera, on->pixel[0], on->pixel[1], &options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_display(stage *on)
{
    const octo_distortion distortion = {on->camera, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .strength = 0.2f};
    octo_hit hit;
    must(octo_pick_display(on->scene, &(octo_display){&distortion, on->camera.viewport}, on->pixel[0], on->pixel[1],
                           &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_strict(stage *on)
{
    octo_hit hit;
    size_t count = 0;
    must(octo_pick_strict(on->scene, &on->ray, &on->options, &hit, on->results, SMALL_LIST, &count));
    return count + (hit.outcome == OCTO_HIT);
}

static size_t pick_all(stage *on)
{
    size_t count = 0;
    must(octo_pick_all_screen(on->scene, &on->camera, on->pixel[0], on->pixel[1], &on->options, on->results, SMALL_LIST,
                              &count));
    return count;
}

static size_t pick_batch(stage *on)
{
    octo_ray rays[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        const float x = on->pixel[0] + on->reach * (float)i / (8 * BATCH);
        must(octo_camera_ray(&on->camera, x, on->pixel[1], &rays[i]));
    }
    must(octo_pick_batch(on->scene, rays, BATCH, &(octo_batch_options){.pick = &on->options}, on->results));
    return BATCH;
}

static size_t list_candidates(stage *on)
{
    size_t count = 0;
    must(octo_scene_query_ray(on->scene, &on->ray, on->results, SMALL_LIST, &count));
    return count;
}

static size_t snap(stage *on, octo_snap_query query, size_t capacity)
{
    query.camera = &on->camera;
    query.x = on->pixel[0];
    query.y = on->pixel[1];
    query.options = &on->options;
    size_t count = 0;
    must(octo_snap(on->scene, &query, on->results, capacity, &count));
    return count;
}

static size_t snap_vertex(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10}, 1);
}

static size_t snap_edge(stage *on)
{
    return snap(on, (octo_snap_query){.feature = OCTO_SNAP_EDGES, .radius = 10}, 1);
}

static size_t snap_visible(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10, .unoccluded_only = true}, 1);
}

static size_t snap_many(stage *on)
{
    return snap(on, (octo_snap_query){0}, LARGE_LIST);
}

static size_t select_region(stage *on, octo_region region)
{
    region.camera = &on->camera;
    region.options = &on->options;
    size_t count = 0;
    must(octo_select(on->scene, &region, on->results, LARGE_LIST, &count));
    return count;
}

static size_t select_frustum(stage *on)
{
    return select_region(on, (octo_region){.kind = OCTO_REGION_FRUSTUM});
}

static size_t select_rectangle(stage *on)
{
    return select_region(on, (octo_region){.kind = OCTO_REGION_RECTANGLE,
                                           .from = {on->pixel[0], on->pixel[1]},
                                           .to = {on->pixel[0] + on->reach / 4, on->pixel[1] + on->reach / 4},
                                           .mode = OCTO_REGION_ENCLOSED});
}

static size_t select_lasso(stage *on)
{
    return select_region(on,
                         (octo_region){.kind = OCTO_REGION_LASSO, .lasso = on->lasso[0], .lasso_count = LASSO_POINTS});
}

static octo_object any_object(stage *on)
{
    return on->objects[random_below(&on->source, on->work.count)];
}

/* An edit is paid for by the next refresh, so each includes one. */
static size_t refresh_after(stage *on, octo_status status)
{
    must(status);
    must(octo_scene_refresh(on->scene));
    return 1;
}

static size_t move(stage *on)
{
    float position[3];
    random_vector(&on->source, -on->work.side / 2, on->work.side / 2, position);
    return refresh_after(on, octo_object_set_position(on->scene, any_object(on), position));
}

static size_t turn(stage *on)
{
    float rotation[4];
    random_rotation(&on->source, rotation);
    return refresh_after(on, octo_object_set_rotation(on->scene, any_object(on), rotation));
}

static size_t scale_for_effect(stage *on)
{
    float scale[3];
    random_vector(&on->source, 1, 1.5f, scale);
    return refresh_after(on, octo_object_set_effect_scale(on->scene, any_object(on), scale));
}

static size_t create_and_destroy(stage *on)
{
    octo_object_desc desc = {.mesh = on->work.meshes[0], .is_pickable = true};
    random_vector(&on->source, -on->work.side / 2, on->work.side / 2, desc.position);
    octo_object object = OCTO_NONE;
    (void)refresh_after(on, octo_object_create(on->scene, &desc, &object));
    return refresh_after(on, octo_object_destroy(on->scene, object));
}

static size_t reparent(stage *on)
{
    const octo_object object = any_object(on);
    (void)refresh_after(on, octo_object_set_parent(on->scene, object, on->wall));
    return refresh_after(on, octo_object_set_parent(on->scene, object, OCTO_NONE));
}

static size_t set_mesh(stage *on)
{
    octo_mesh *mesh = on->work.meshes[random_below(&on->source, on->work.mesh_count)];
    return refresh_after(on, octo_object_set_mesh(on->scene, any_object(on), mesh));
}

/* Each setting is changed, and then changed back. */
static size_t set_flags(stage *on)
{
    const octo_object object = any_object(on);
    for (int is_on = 0; is_on < 2; is_on++) {
        (void)refresh_after(on, octo_object_set_visible(on->scene, object, is_on));
        (void)refresh_after(on, octo_object_set_pickable(on->scene, object, is_on));
        (void)refresh_after(on, octo_object_set_static(on->scene, object, !is_on));
        (void)refresh_after(on, octo_object_set_deformed(on->scene, object, !is_on));
        (void)refresh_after(on, octo_object_set_layers(on->scene, object, is_on ? 1 : 2));
        (void)refresh_after(on, octo_object_set_priority(on->scene, object, !is_on));
        (void)refresh_after(on,
                            octo_object_set_faces(on->scene, object, is_on ? OCTO_FACES_DEFAULT : OCTO_FACES_FRONT));
        (void)refresh_after(
            on, octo_object_set_precision(on->scene, object, is_on ? OCTO_PRECISION_BEST : OCTO_PRECISION_WORLD_BOX));
    }
    return 16;
}

static size_t get_bounds(stage *on)
{
    octo_box bounds;
    must(octo_object_get_world_bounds(on->scene, any_object(on), &bounds));
    return 1;
}

static size_t get_stats(stage *on)
{
    octo_scene_stats stats;
    must(octo_scene_get_stats(on->scene, &stats));
    return 1;
}

typedef enum scope { CROWD_AND_CLOUD, CROWD, EASY_CROWD } scope;

/* The edits come last, since they change the scene. */
static const struct named_call {
    const char *name;
    call make;
    scope runs_in;
} calls[] = {
    {"pick", pick, CROWD_AND_CLOUD},
    {"radius", pick_within_radius, CROWD_AND_CLOUD},
    {"display", pick_display, CROWD},
    {"strict", pick_strict, CROWD},
    {"all", pick_all, CROWD_AND_CLOUD},
    {"batch", pick_batch, CROWD},
    {"candidates", list_candidates, EASY_CROWD},
    {"vertex", snap_vertex, CROWD_AND_CLOUD},
    {"edge", snap_edge, CROWD},
    {"visible", snap_visible, CROWD_AND_CLOUD},
    {"snap-10000", snap_many, CROWD_AND_CLOUD},
    {"frustum", select_frustum, CROWD},
    {"rectangle", select_rectangle, CROWD_AND_CLOUD},
    {"lasso", select_lasso, CROWD_AND_CLOUD},
    {"bounds", get_bounds, EASY_CROWD},
    {"stats", get_stats, EASY_CROWD},
    {"move", move, EASY_CROWD},
    {"turn", turn, EASY_CROWD},
    {"effect", scale_for_effect, EASY_CROWD},
    {"create", create_and_destroy, EASY_CROWD},
    {"reparent", reparent, EASY_CROWD},
    {"set-mesh", set_mesh, EASY_CROWD},
    {"set-flags", set_flags, EASY_CROWD},
};

static workload cloud(size_t size)
{
    workload work = crowd(1);
    float *points = must_allocate(3 * size, sizeof *points);
    rng source = {4};
    for (size_t i = 0; i < size; i++) {
        random_vector(&source, -work.side / 2, work.side / 2, &points[3 * i]);
    }
    octo_mesh_release(work.meshes[0]);
    must(octo_mesh_create(&(octo_mesh_desc){.shape = OCTO_SHAPE_POINTS, .positions = points, .vertex_count = size},
                          &work.meshes[0]));
    free(points);
    work.placements[0] = (placement){.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    return work;
}

static void open_stage(stage *on, workload work)
{
    *on = (stage){.work = work,
                  .objects = must_allocate(work.count, sizeof(octo_object)),
                  .source = {6},
                  .results = must_allocate(LARGE_LIST, sizeof(octo_hit))};
    on->scene = load_scene(&on->work, false, on->objects);
    octo_object_desc wall = {
        .position = {0, 0, work.side / 2 + 2}, .scale = {2 * work.side, 2 * work.side, 1}, .is_pickable = true};
    must(octo_mesh_create_quad(NULL, &wall.mesh));
    must(octo_object_create(on->scene, &wall, &on->wall));
    octo_mesh_release(wall.mesh);
}

static void close_stage(stage *on)
{
    octo_scene_destroy(on->scene);
    free(on->objects);
    free(on->results);
    free_workload(&on->work);
}

/* A wall hides everything, or a section cuts away nine tenths, or the scene is 25 pixels wide. */
static void set_view(stage *on, view kind)
{
    const float distance = (kind == FAR ? 60.0f : 1.8f) * on->work.side;
    on->camera = on->work.camera;
    must(octo_camera_look_at(&on->camera, (const float[]){0.1f * distance, 0.1f * distance, distance},
                             (const float[]){0, 0, 0}, (const float[]){0, 1, 0}));
    on->reach = 0.5f * on->work.side / distance * on->camera.projection[5] * SCREEN_HEIGHT / 2;
    on->section = (octo_plane){{0.4f * on->work.side, 0, 0}, {-1, 0, 0}};
    on->options =
        (octo_pick_options){.section_planes = &on->section, .section_plane_count = kind == CUT, .stats = &on->stats};
    for (size_t i = 0; i < LASSO_POINTS; i++) {
        const float angle = 6.2831853f * (float)i / LASSO_POINTS;
        const float radius = on->reach * (0.5f + 0.05f * sinf(23 * angle));
        on->lasso[i][0] = SCREEN_WIDTH / 2.0f + radius * cosf(angle);
        on->lasso[i][1] = SCREEN_HEIGHT / 2.0f + radius * sinf(angle);
    }
    (void)refresh_after(on, octo_object_set_visible(on->scene, on->wall, kind == HIDDEN));
}

/* Means for one call. Work is the nodes, objects and triangles that it counted. */
typedef struct cost {
    double microseconds, work, found;
} cost;

static cost measure(stage *on, view kind, call make)
{
    set_view(on, kind);
    on->stats = (octo_query_stats){0};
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
    const uint64_t work = on->stats.nodes_visited + on->stats.objects_tested + on->stats.triangles_tested;
    return (cost){1e6 * seconds / (double)count, on->stats.queries > 0 ? (double)work / (double)count : NAN,
                  (double)found / (double)count};
}

static void bench_scene(report *results, bool is_cloud)
{
    static stage sizes[2];
    bool is_open = false;
    for (size_t row = 0; row < VIEW_COUNT * (sizeof calls / sizeof calls[0]); row++) {
        const struct named_call *test = &calls[row / VIEW_COUNT];
        const view kind = (view)(row % VIEW_COUNT);
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s%s-%s", is_cloud ? "cloud-" : "", test->name, view_names[kind]);
        if ((is_cloud && test->runs_in != CROWD_AND_CLOUD) || (kind != EASY && test->runs_in == EASY_CROWD) ||
            !report_wants(results, &cliff_table, name)) {
            continue;
        }
        for (size_t i = 0, size = USUAL_SIZE; i < 2 && !is_open; i++, size *= 10) {
            open_stage(&sizes[i], is_cloud ? cloud(10 * size) : crowd(size));
        }
        is_open = true;
        const cost small = measure(&sizes[0], kind, test->make);
        const cost large = measure(&sizes[1], kind, test->make);
        report_row(results, &cliff_table, name,
                   (const double[MOST_COLUMNS]){small.microseconds, large.microseconds,
                                                large.microseconds / small.microseconds, small.work, large.work,
                                                small.found, large.found});
    }
    for (size_t i = 0; i < 2 && is_open; i++) {
        close_stage(&sizes[i]);
    }
}

void bench_cliffs(report *results)
{
    bench_scene(results, false);
    bench_scene(results, true);
}
