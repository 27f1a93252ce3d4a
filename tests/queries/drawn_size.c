/* Points and lines that cover pixels, as in a scan. */
#include "screen.h"
#include "support/picks.h"

#include <stdlib.h>

static octo_object sized(octo_scene *scene, octo_object object, float points)
{
    assert_ok(octo_object_set_drawn_size(scene, object, points));
    return object;
}

/* Walls of side 4 that face +z, from z = 0 back, each with `side` by `side` points. */
static octo_object add_walls(octo_scene *scene, size_t wall_count, size_t side)
{
    const size_t count = wall_count * side * side;
    float *positions = malloc(3 * count * sizeof *positions);
    assert_non_null(positions);
    for (size_t i = 0; i < count; i++) {
        const size_t column = i % side;
        const size_t row = i / side % side;
        const size_t wall = i / side / side;
        positions[3 * i] = 4 * (float)column / (float)side - 2;
        positions[3 * i + 1] = 4 * (float)row / (float)side - 2;
        positions[3 * i + 2] = -(float)wall;
    }
    const octo_object walls = new_shape(scene, OCTO_SHAPE_POINTS, positions, count);
    free(positions);
    return walls;
}

static void front_wall_of_a_scan_hides_the_others_from_picks_and_snaps(void **state)
{
    const octo_camera camera = stage_perspective();
    sized(*state, add_walls(*state, 5, 60), 3);
    for (int i = 0; i < 200; i++) {
        const float x = 370 + 0.31f * (float)i;
        const float y = 270 + 0.27f * (float)i;
        assert_near(pick_pixel(*state, camera, x, y, NULL).point[2], 0, 0);
        octo_snap_point snap;
        size_t count = 0;
        assert_ok(octo_snap(*state, &(octo_snap_query){.camera = &camera, .x = x, .y = y, .unoccluded_only = true},
                            &snap, 1, &count));
        assert_true(count == 1 && snap.point[2] == 0);
    }
}

static void covering_point_ranks_by_depth_among_surfaces(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object wall = stage_quad(scene, NULL, 4, 4, VEC3(0, 0, 0));
    const octo_object dots = sized(scene, stage_shape(scene, OCTO_SHAPE_POINTS, 0, 0, 1, 1, 0, -1), 40);
    const octo_hit hit = pick_pixel(scene, camera, 419, 300, NULL);
    assert_hit(hit, dots, 8.9);
    assert_near(hit.pixel_distance, 19, 1e-3);
    assert_int_equal(pick_pixel(scene, camera, 421, 300, NULL).object, wall);
    assert_int_equal(pick_pixel(scene, camera, 500, 300, NULL).object, wall);
    octo_hit hits[4];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, 419, 300, NULL, hits, 4, &count));
    assert_true(count == 2 && hits[0].object == dots);
}

static void line_in_front_of_a_scan_is_picked_and_one_behind_it_is_not(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object wall = sized(scene, add_walls(scene, 1, 100), 8);
    const octo_object front = stage_shape(scene, OCTO_SHAPE_LINES, -1, -1, 1, -1, 1, 1);
    stage_shape(scene, OCTO_SHAPE_LINES, 1, -1, -1, 1, 1, -1);
    assert_int_equal(pick_pixel(scene, camera, 304, 300, NULL).object, front);
    assert_int_equal(pick_pixel(scene, camera, 500, 300, NULL).object, wall);
}

static void tolerance_applies_where_nothing_covers_but_finds_no_hidden_point(void **state)
{
    const octo_camera camera = stage_orthographic();
    sized(*state, stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0, 0.005f, 0, -5, 1, 0, 0, 1.02f, 0, -5), 2);
    const octo_hit hit = pick_pixel(*state, camera, 404, 300, NULL);
    assert_int_equal(hit.triangle, 0);
    assert_near(hit.pixel_distance, 4, 1e-3);
    assert_int_equal(pick_pixel(*state, camera, 504, 300, NULL).triangle, 3);
    assert_miss(pick_pixel(*state, camera, 406, 300, NULL));
}

static void pick_in_a_dense_scan_tests_few_points_from_any_distance(void **state)
{
    sized(*state, add_walls(*state, 2, 400), 3);
    for (int i = 0; i < 12; i++) {
        octo_camera camera = i & 1 ? stage_orthographic() : stage_perspective();
        for (int step = 0; step < i / 2; step++) {
            camera.projection[0] /= 5;
            camera.projection[5] /= 5;
        }
        octo_query_stats stats = {0};
        assert_near(pick_pixel(*state, camera, 400.01f, 300.01f, OPTIONS(.stats = &stats)).point[2], 0, 0);
        assert_in_range(stats.triangles_tested, 1, 2000);
    }
}

static void pick_is_the_nearest_primitive_that_covers_the_pointer(uint64_t seed)
{
    enum { VERTICES = 2000 };
    static float positions[VERTICES][3];
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed}, &world));
    for (size_t i = 0; i < VERTICES; i++) {
        random_vector(&world.source, -RANDOM_SCENE_EXTENT, RANDOM_SCENE_EXTENT, positions[i]);
    }
    const size_t corners = 1 + seed % 2;
    const size_t vertex_count = corners == 1 ? VERTICES : VERTICES / 10;
    const octo_object cloud =
        new_shape(world.scene, corners == 1 ? OCTO_SHAPE_POINTS : OCTO_SHAPE_LINES, positions[0], vertex_count);
    sized(world.scene, cloud, 24);
    octo_camera camera = random_scene_camera(&world);
    camera.pixels_per_point = 1;
    const screen view = screen_of(&camera);
    const octo_pick_options options = {0};
    oracle_object object;
    assert_true(oracle_read(world.scene, cloud, &options, &object));
    int covered_count = 0;
    for (int i = 0; i < 100; i++) {
        const float x = camera.viewport.x + random_between(&world.source, 0, camera.viewport.width);
        const float y = camera.viewport.y + random_between(&world.source, 0, camera.viewport.height);
        double nearest_sure = INFINITY;
        for (size_t first = 0; first < vertex_count; first += corners) {
            const approach found = screen_approach(&view, &object, &options, dvec_of(positions[first]),
                                                   dvec_of(positions[first + corners - 1]), (dvec){x, y, 0});
            nearest_sure =
                found.pixels < 11.99 ? fmin(nearest_sure, screen_distance(&view, found.point)) : nearest_sure;
        }
        const octo_hit hit = pick_pixel(world.scene, camera, x, y, NULL);
        if (isfinite(nearest_sure)) {
            assert_true(hit.pixel_distance <= 12 && hit.distance <= nearest_sure + 0.002);
            assert_true(hit.pixel_distance >= 11.99f || hit.distance >= nearest_sure - 0.002);
            covered_count++;
        }
    }
    assert_true(covered_count > 5);
    random_scene_destroy(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(front_wall_of_a_scan_hides_the_others_from_picks_and_snaps),
        stage_test(covering_point_ranks_by_depth_among_surfaces),
        stage_test(line_in_front_of_a_scan_is_picked_and_one_behind_it_is_not),
        stage_test(tolerance_applies_where_nothing_covers_but_finds_no_hidden_point),
        stage_test(pick_in_a_dense_scan_tests_few_points_from_any_distance),
        seeded_test(pick_is_the_nearest_primitive_that_covers_the_pointer, 12),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
