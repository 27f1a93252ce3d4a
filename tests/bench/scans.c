/* Picks in a point cloud that has a drawn size, from near and far. */
#include "benches.h"

#include <math.h>
#include <stdlib.h>

enum { POINTS = 10000000, WALLS = 10, PICKS = 2000 };

static const table scan_table = {"scans",
                                 "Picks in 10M points on ten walls, drawn 3 points wide, by the scan's width in pixels",
                                 {"us", "us_99th", "target", "hit_share", "front_wall_share"}};

/* Walls of side 2, one behind another, with a scanner's noise. */
static octo_scene *load_scan(void)
{
    rng source = {1};
    float(*positions)[3] = must_allocate(POINTS, sizeof *positions);
    for (size_t i = 0; i < POINTS; i++) {
        random_vector(&source, -1, 1, positions[i]);
        positions[i][2] = 0.001f * positions[i][2] - 0.2f * (float)(i % WALLS);
    }
    octo_object_desc desc = {.is_pickable = true};
    must(octo_mesh_create(&(octo_mesh_desc){.positions = positions[0],
                                            .vertex_count = POINTS,
                                            .shape = OCTO_SHAPE_POINTS,
                                            .storage = OCTO_STORAGE_COMPACT},
                          &desc.mesh));
    free(positions);
    octo_scene *scene = NULL;
    octo_object scan = OCTO_NONE;
    must(octo_scene_create(NULL, &scene));
    must(octo_object_create(scene, &desc, &scan));
    must(octo_object_set_drawn_size(scene, scan, 3));
    must(octo_scene_refresh(scene));
    octo_mesh_release(desc.mesh);
    return scene;
}

static void time_view(report *results, const char *name, octo_scene *scene, float width, float sideways)
{
    /* At a distance of 1, a unit is 1,000 pixels. */
    octo_camera camera = {.viewport = {0, 0, 1000, 1000}};
    const float distance = 2000 / width;
    must(octo_camera_look_at(&camera, (float[]){sideways * distance, 0, distance}, (float[]){0, 0, 0},
                             (float[]){0, 1, 0}));
    must(octo_camera_perspective(&camera, 0.9273f, 0.01f, 1e6f));
    const float reach = fminf(width / 2 + 6, 499); /* The rim, where only the tolerance finds a point, counts too. */
    rng source = {2};
    double times[PICKS];
    double total = 0;
    double hits = 0;
    double in_front = 0;
    for (size_t i = 0; i < PICKS; i++) {
        const float x = 500 + random_between(&source, -reach, reach);
        const float y = 500 + random_between(&source, -reach, reach);
        octo_hit hit;
        const double start = seconds_now();
        must(octo_pick_screen(scene, &camera, x, y, NULL, &hit));
        total += times[i] = seconds_now() - start;
        hits += hit.outcome == OCTO_HIT;
        in_front += hit.outcome == OCTO_HIT && hit.point[2] > -0.1f;
    }
    report_row(results, &scan_table, name,
               (const double[MOST_COLUMNS]){1e6 * total / PICKS, 1e6 * percentile(times, PICKS, 0.99), 500,
                                            hits / PICKS, in_front / hits});
}

void bench_scans(report *results)
{
    static const struct {
        const char *name;
        float width, sideways;
    } views[] = {{"2000-facing", 2000, 0}, {"200-facing", 200, 0},       {"20-facing", 20, 0},
                 {"2-facing", 2, 0},       {"2000-oblique", 2000, 0.7f}, {"200-oblique", 200, 0.7f},
                 {"20-oblique", 20, 0.7f}, {"2-oblique", 2, 0.7f}};
    octo_scene *scene = NULL;
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        if (report_wants(results, &scan_table, views[i].name)) {
            scene = scene ? scene : load_scan();
            time_view(results, views[i].name, scene, views[i].width, views[i].sideways);
        }
    }
    octo_scene_destroy(scene);
}
