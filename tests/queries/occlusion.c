/* When a surface hides a line, a point or a snap, and when it only lies under one. */
#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

#define DEGREE 0.017453293f

/* Looks at the origin from +z, and from `angle` above the plane y = 0. A pixel is about 0.01 there. */
static octo_camera from_above(float angle, bool is_perspective, float range)
{
    octo_camera camera = {.viewport = {0, 0, 1000, 1000}};
    assert_ok(octo_camera_look_at(&camera, VEC3(0, 12 * sinf(angle), 12 * cosf(angle)), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(is_perspective ? octo_camera_perspective(&camera, 0.8f, 10 / range, range)
                             : octo_camera_orthographic(&camera, &(octo_view_volume){-5, 5, -5, 5, -range, range}));
    return camera;
}

static size_t count_visible_vertices(octo_scene *scene, octo_camera camera, octo_object object)
{
    const octo_snap_query query = {
        .camera = &camera, .x = 500, .y = 500, .unoccluded_only = true, .options = OPTIONS(.root = object)};
    octo_snap_point points[4];
    size_t count = 0;
    assert_ok(octo_snap(scene, &query, points, COUNT_OF(points), &count));
    return count;
}

static octo_object stage_floor(octo_scene *scene, float height)
{
    const octo_object floor = stage_cube(scene, NULL, 0, height - 0.5f, 0);
    assert_ok(octo_object_set_scale(scene, floor, VEC3(400, 1, 400)));
    return floor;
}

static void line_and_point_on_a_floor_keep_their_whole_band_down_to_two_degrees(void **state)
{
    stage_floor(*state, 0);
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, -3, 0, 0, -1, 0, 0);
    const octo_object point = stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0);
    static const float degrees[] = {80, 30, 13, 5, 2};
    for (size_t i = 0; i < 2 * COUNT_OF(degrees); i++) {
        const octo_camera camera = from_above(degrees[i / 2] * DEGREE, i % 2, 1e5f);
        for (int step = -9; step <= 9; step++) {
            assert_true(pick_pixel(*state, camera, 300, 500 + 0.5f * (float)step, NULL).object == line);
            assert_true(pick_pixel(*state, camera, 500, 500 + 0.5f * (float)step, NULL).object == point);
        }
        assert_int_equal(count_visible_vertices(*state, camera, line), 2);
    }
}

static void line_on_a_tilted_floor_far_from_the_origin_is_not_hidden_by_rounding(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object_desc desc = {0};
    random_vector(&source, -500, 500, desc.position);
    random_rotation(&source, desc.rotation);
    const octo_object group = new_object(scene, &desc);
    const octo_object line = stage_shape(scene, OCTO_SHAPE_LINES, -3, 0, 0, 3, 0, 0);
    assert_ok(octo_object_set_parent(scene, stage_floor(scene, 0), group));
    assert_ok(octo_object_set_parent(scene, line, group));
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, group, matrix));
    octo_camera camera = from_above(0, seed % 2, 1000);
    float eye[3];
    dvec_store(dvec_transform(matrix, (dvec){0, seed % 4 < 2 ? 0.42 : 9, 12}), eye);
    assert_ok(octo_camera_look_at(&camera, eye, desc.position, &matrix[4]));
    for (int step = -4; step <= 4; step++) {
        assert_true(pick_pixel(scene, camera, 480, 500 + (float)step, NULL).object == line);
    }
    assert_int_equal(count_visible_vertices(scene, camera, line), 2);
    octo_scene_destroy(scene);
}

static void line_just_behind_a_wall_is_hidden_wherever_the_planes_are(void **state)
{
    const octo_object wall = stage_quad(*state, NULL, 8, 8, VEC3(0, 0, 0.0002f));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, -1, 0, 0, 1, 0, 0);
    for (int i = 0; i < 8; i++) {
        const octo_camera camera = from_above(0, i % 2, powf(10, (float)(2 + i)));
        assert_true(pick_pixel(*state, camera, 510, 502, NULL).object == wall);
        assert_int_equal(count_visible_vertices(*state, camera, line), 0);
    }
}

static void line_half_a_pixel_under_a_floor_is_hidden_and_one_a_twentieth_under_is_not(void **state)
{
    const octo_object floor = stage_floor(*state, 0);
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, -1, 0, 0, 1, 0, 0);
    for (int i = 0; i < 2; i++) {
        const octo_camera camera = from_above(5 * DEGREE, i, 1000);
        assert_ok(octo_object_set_position(*state, line, VEC3(0, -0.005f, 0)));
        assert_true(pick_pixel(*state, camera, 510, 502, NULL).object == floor);
        assert_ok(octo_object_set_position(*state, line, VEC3(0, -0.0005f, 0)));
        assert_true(pick_pixel(*state, camera, 510, 502, NULL).object == line);
    }
}

/* The line is in plain view, 3 pixels from the pointer, and the pointer is just inside the edge of a plate. */
static void surface_under_the_pointer_beats_a_line_only_if_it_is_clearly_nearer(void **state)
{
    const octo_object plate = stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 0));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, -1, 0, 0, 1, 0, 0);
    const octo_camera camera = from_above(0, false, 1e6f);
    assert_ok(octo_object_set_position(*state, plate, VEC3(0, -1.02f, 0.1f)));
    assert_true(pick_pixel(*state, camera, 510, 503, NULL).object == line);
    assert_ok(octo_object_set_position(*state, plate, VEC3(0, -1.02f, 0.14f)));
    assert_true(pick_pixel(*state, camera, 510, 503, NULL).object == plate);
}

static void surface_of_a_higher_priority_under_a_point_does_not_mask_the_wall_in_front(void **state)
{
    assert_ok(octo_object_set_priority(*state, stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 0)), 1));
    const octo_object point = stage_shape(*state, OCTO_SHAPE_POINTS, 0.1f, 0.2f, 0);
    assert_int_equal(count_visible_vertices(*state, from_above(0, true, 100), point), 1);
    stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 1));
    assert_int_equal(count_visible_vertices(*state, from_above(0, true, 100), point), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(line_and_point_on_a_floor_keep_their_whole_band_down_to_two_degrees),
        seeded_test(line_on_a_tilted_floor_far_from_the_origin_is_not_hidden_by_rounding, 60),
        stage_test(line_just_behind_a_wall_is_hidden_wherever_the_planes_are),
        stage_test(line_half_a_pixel_under_a_floor_is_hidden_and_one_a_twentieth_under_is_not),
        stage_test(surface_under_the_pointer_beats_a_line_only_if_it_is_clearly_nearer),
        stage_test(surface_of_a_higher_priority_under_a_point_does_not_mask_the_wall_in_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
