/* Selections: lassos of every shape among objects, elements inside one mesh, and what is visible. */
#include "benches.h"

#include <cglm/cglm.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 2000, ROUNDS = 5 };

static const table lasso_table = {"lassos",
                                  "A lasso of 2,000 points beside one of 20 of the same kind, among objects",
                                  {"ms", "ms_of_20", "ratio", "target", "found", "found_by_20"}};
static const table cloud_table = {
    "clouds",
    "A lasso of 64 points that takes 1% of a cloud, beside a plain loop and one that first tests its bounds",
    {"ms", "loop_ms", "ratio", "target", "bounded_loop_ms", "bounded_ratio", "found"}};
static const table element_table = {
    "elements",
    "Rectangles: a quarter of the window, but 19,200 pixels for visible triangles and objects, or ten times that",
    {"ms", "found"}};

typedef struct selection_run {
    octo_scene *scene;
    octo_region region;
    octo_element_kind kind;
    void *results;
    size_t capacity, found;
    float lasso[MOST_POINTS][2];
} selection_run;

static double time_selection(void *context)
{
    selection_run *run = context;
    const double start = seconds_now();
    must(run->kind == OCTO_ELEMENT_OBJECT
             ? octo_select(run->scene, &run->region, run->results, run->capacity, &run->found)
             : octo_select_elements(run->scene, &run->region, run->kind, run->results, run->capacity, &run->found));
    return seconds_now() - start;
}

typedef enum lasso_shape { CIRCLE, ZIGZAG, TANGLE, LASSO_SHAPES } lasso_shape;

/* A zigzag's teeth are 5% of its radius. A tangle joins random points, so its edges are long and cross. */
static void draw_lasso(selection_run *run, lasso_shape shape, size_t count, float radius)
{
    rng source = {3};
    for (size_t i = 0; i < count; i++) {
        const float angle =
            shape == TANGLE ? random_between(&source, 0, 6.2831853f) : 6.2831853f * (float)i / (float)count;
        const float reach = shape == ZIGZAG && i % 2 ? 0.95f * radius : radius;
        run->lasso[i][0] = SCREEN_WIDTH / 2.0f + reach * cosf(angle);
        run->lasso[i][1] = SCREEN_HEIGHT / 2.0f + reach * sinf(angle);
    }
    run->region.kind = OCTO_REGION_LASSO;
    run->region.lasso = run->lasso[0];
    run->region.lasso_count = count;
}

static octo_camera camera_at(const float eye[3])
{
    octo_camera camera = {.viewport = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}};
    must(octo_camera_look_at(&camera, eye, (const float[]){0, 0, 0}, (const float[]){0, 1, 0}));
    must(octo_camera_perspective(&camera, 0.9273f, 0.01f, 1e5f));
    return camera;
}

static void bench_lassos(report *results, size_t size)
{
    static const char *const shapes[LASSO_SHAPES] = {"circle", "zigzag", "tangle"};
    static selection_run runs[2];
    for (lasso_shape shape = CIRCLE; shape < LASSO_SHAPES; shape++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s-%zu", shapes[shape], size);
        if (!report_wants(results, &lasso_table, name)) {
            continue;
        }
        workload work = crowd(size);
        const octo_camera camera = camera_at((const float[]){0.15f * work.side, 0.25f * work.side, 1.5f * work.side});
        runs[0] = runs[1] = (selection_run){load_scene(&work, true, NULL),
                                            {.camera = &camera},
                                            OCTO_ELEMENT_OBJECT,
                                            must_allocate(size, sizeof(octo_object)),
                                            .capacity = size};
        draw_lasso(&runs[0], shape, MOST_POINTS, 400);
        draw_lasso(&runs[1], shape, 20, 400);
        const duel times =
            alternate((contender){time_selection, &runs[0]}, (contender){time_selection, &runs[1]}, ROUNDS);
        report_row(results, &lasso_table, name,
                   (const double[MOST_COLUMNS]){1e3 * times.first, 1e3 * times.second, times.ratio,
                                                size >= 100000 ? 2 : NAN, (double)runs[0].found,
                                                (double)runs[1].found});
        free(runs[0].results);
        octo_scene_destroy(runs[0].scene);
        free_workload(&work);
    }
}

/* What a program without an index would do. */
typedef struct loop_run {
    const selection_run *selection;
    const float *points;
    size_t count, found;
    bool tests_bounds; /* Only the points within the lasso's bounding rectangle are tested against its edges. */
} loop_run;

static bool lasso_holds(const octo_region *region, float x, float y)
{
    bool is_inside = false;
    for (size_t i = 0, previous = region->lasso_count - 1; i < region->lasso_count; previous = i++) {
        const float *a = &region->lasso[2 * previous];
        const float *b = &region->lasso[2 * i];
        is_inside ^= (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
    }
    return is_inside;
}

static double time_loop(void *context)
{
    loop_run *run = context;
    const octo_region *region = &run->selection->region;
    const double start = seconds_now();
    mat4 view;
    mat4 to_clip;
    memcpy(view, region->camera->view, sizeof view);
    memcpy(to_clip, region->camera->projection, sizeof to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    float low[2] = {INFINITY, INFINITY};
    float high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * region->lasso_count; i++) {
        low[i % 2] = fminf(low[i % 2], run->tests_bounds ? region->lasso[i] : -INFINITY);
        high[i % 2] = fmaxf(high[i % 2], run->tests_bounds ? region->lasso[i] : INFINITY);
    }
    uint32_t *numbers = run->selection->results;
    size_t found = 0;
    for (size_t i = 0; i < run->count; i++) {
        const float *point = &run->points[3 * i];
        vec4 clip;
        glm_mat4_mulv(to_clip, (vec4){point[0], point[1], point[2], 1}, clip);
        const float x = (1 + clip[0] / clip[3]) * (SCREEN_WIDTH / 2.0f);
        const float y = (1 - clip[1] / clip[3]) * (SCREEN_HEIGHT / 2.0f);
        if (((clip[3] > 0) & (x >= low[0]) & (x <= high[0]) & (y >= low[1]) & (y <= high[1])) &&
            lasso_holds(region, x, y)) {
            numbers[found++] = (uint32_t)i;
        }
    }
    run->found = found;
    return seconds_now() - start;
}

/* In no spatial order: on ten walls of side 2, with a scanner's noise, or else all through a cube. */
static float *new_cloud(size_t count, bool is_scan)
{
    rng source = {1};
    float *points = must_allocate(3 * count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        float *point = &points[3 * i];
        random_vector(&source, -1, 1, point);
        point[2] = is_scan ? 0.001f * point[2] + 0.9f - 0.2f * (float)(i % 10) : point[2];
    }
    return points;
}

static void time_cloud(report *results, const char *name, size_t count, bool is_scan, octo_storage storage)
{
    static selection_run run;
    float *points = new_cloud(count, is_scan);
    const octo_camera camera = camera_at((const float[]){0.6f, 0.4f, 4});
    run = (selection_run){.region = {.camera = &camera}, .kind = OCTO_ELEMENT_PRIMITIVE, .capacity = count / 50};
    run.results = must_allocate(run.capacity, sizeof(octo_element_id));
    octo_object_desc desc = {.is_pickable = true};
    must(
        octo_mesh_create(&(octo_mesh_desc){points, count, .shape = OCTO_SHAPE_POINTS, .storage = storage}, &desc.mesh));
    must(octo_scene_create(NULL, &run.scene));
    must(octo_object_create(run.scene, &desc, NULL));
    draw_lasso(&run, CIRCLE, 64, 32.6f);
    loop_run loop = {&run, points, count, 0, false};
    const double plain = time_loop(&loop);
    loop.tests_bounds = true;
    const duel times = alternate((contender){time_selection, &run}, (contender){time_loop, &loop}, ROUNDS);
    results->has_disagreement |= fabs((double)loop.found - (double)run.found) > (double)run.found / 1000;
    report_row(results, &cloud_table, name,
               (const double[MOST_COLUMNS]){1e3 * times.first, 1e3 * plain, times.first / plain,
                                            count >= 10000000 ? 0.05 : NAN, 1e3 * times.second, times.ratio,
                                            (double)run.found});
    octo_scene_destroy(run.scene);
    octo_mesh_release(desc.mesh);
    free(run.results);
    free(points);
}

static void bench_clouds(report *results, size_t count)
{
    static const char *const storages[] = {"fast", "compact", "borrowed"};
    for (int i = 0; i < 6; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s-%s-%zu", i < 3 ? "scan" : "solid", storages[i % 3], count);
        if (report_wants(results, &cloud_table, name)) {
            time_cloud(results, name, count, i < 3, (octo_storage)(i % 3));
        }
    }
}

static void bench_elements(report *results, size_t scale)
{
    static const struct {
        const char *name;
        workload (*make)(size_t size);
        size_t size;
        octo_element_kind kind;
        bool visible_only;
        float share; /* of the window's width and height */
    } rows[] = {{"triangles", dense, 100000, OCTO_ELEMENT_PRIMITIVE, false, 0.5f},
                {"vertices", dense, 100000, OCTO_ELEMENT_VERTEX, false, 0.5f},
                {"visible-vertices", dense, 100000, OCTO_ELEMENT_VERTEX, true, 0.5f},
                {"visible-triangles", dense, 100000, OCTO_ELEMENT_PRIMITIVE, true, 0.1f},
                {"visible-objects", crowd, 20000, OCTO_ELEMENT_OBJECT, true, 0.1f},
                {"visible-objects-wide", crowd, 20000, OCTO_ELEMENT_OBJECT, true, 0.316f}};
    static selection_run run;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s-%zu", rows[i].name, scale * rows[i].size);
        if (!report_wants(results, &element_table, name)) {
            continue;
        }
        workload work = rows[i].make(scale * rows[i].size);
        const float low = (1 - rows[i].share) / 2;
        run = (selection_run){load_scene(&work, true, NULL),
                              {&work.camera,
                               OCTO_REGION_RECTANGLE,
                               {low * SCREEN_WIDTH, low * SCREEN_HEIGHT},
                               {(1 - low) * SCREEN_WIDTH, (1 - low) * SCREEN_HEIGHT},
                               .visible_only = rows[i].visible_only},
                              rows[i].kind,
                              .capacity = 2 * scale * rows[i].size};
        run.results = must_allocate(run.capacity, sizeof(octo_element_id));
        double times[ROUNDS];
        for (size_t round = 0; round < ROUNDS; round++) {
            times[round] = time_selection(&run);
        }
        report_row(results, &element_table, name,
                   (const double[MOST_COLUMNS]){1e3 * percentile(times, ROUNDS, 0.5), (double)run.found});
        free(run.results);
        octo_scene_destroy(run.scene);
        free_workload(&work);
    }
}

void bench_regions(report *results)
{
    bench_lassos(results, 10000);
    bench_lassos(results, 100000);
    bench_clouds(results, 1000000);
    bench_clouds(results, 10000000);
    bench_elements(results, 1);
    bench_elements(results, 10);
}
