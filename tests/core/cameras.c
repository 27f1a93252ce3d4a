#include "support/dvec.h"
#include "support/picks.h"
#include "support/random_scene.h"

#define RIGHT_ANGLE 1.57079633f

static octo_ray ray_through(const octo_camera *camera, float x, float y)
{
    octo_ray ray;
    assert_ok(octo_camera_ray(camera, x, y, &ray));
    return ray;
}

static void perspective_ray_starts_at_the_eye_and_ends_on_the_planes(void **state)
{
    (void)state;
    const octo_camera camera = stage_perspective();
    const octo_ray ray = ray_through(&camera, 800, 300);
    assert_vec3_near(ray.origin, VEC3(0, 0, 10), 1e-5);
    assert_vec3_near(ray.direction, VEC3(0.8f, 0, -0.6f), 1e-6);
    assert_near(ray.min_distance, 0.1 / 0.6, 1e-5);
    assert_near(ray.max_distance, 100 / 0.6, 0.05);
}

static void orthographic_ray_starts_on_the_near_plane_and_extrapolates(void **state)
{
    (void)state;
    const octo_camera camera = stage_orthographic();
    const octo_ray ray = ray_through(&camera, 900, -100);
    assert_vec3_near(ray.origin, VEC3(5, 4, 9.9f), 1e-5);
    assert_vec3_near(ray.direction, VEC3(0, 0, -1), 0);
    assert_near(ray.min_distance, 0, 0);
    assert_near(ray.max_distance, 99.9, 1e-4);
}

static void every_depth_range_and_far_plane_picks_the_same_point(void **state)
{
    const octo_object front = stage_quad(*state, NULL, 20, 20, VEC3(0, 0, 0));
    stage_quad(*state, NULL, 20, 20, VEC3(0, 0, -5));
    const float far_planes[] = {100, 2e6f, INFINITY};
    for (int i = 0; i < 18; i++) {
        octo_camera camera = stage_perspective();
        camera.depth_range = (octo_depth_range)(i % 3);
        camera.clip_y_down = i >= 9;
        assert_ok(octo_camera_perspective(&camera, RIGHT_ANGLE, 0.1f, far_planes[i / 3 % 3]));
        const octo_hit hit = pick_pixel(*state, camera, 460, 270, NULL);
        assert_hit(hit, front, sqrt(105));
        assert_vec3_near(hit.point, VEC3(2, 1, 0), 1e-4);
    }
}

/* A renderer's own matrices, written out from the textbooks: 90 degrees, square, planes at 1 and 5. */
static void foreign_projections_are_understood(void **state)
{
    (void)state;
    const struct {
        octo_depth_range range;
        float y, depth_scale, w, depth_offset, far_distance;
    } cases[] = {
        {OCTO_DEPTH_MINUS_ONE_TO_ONE, 1, -1.5f, -1, -2.5f, 5},  /* OpenGL */
        {OCTO_DEPTH_MINUS_ONE_TO_ONE, 1, -1, -1, -2, INFINITY}, /* OpenGL, infinite */
        {OCTO_DEPTH_ZERO_TO_ONE, -1, -1.25f, -1, -1.25f, 5},    /* Vulkan */
        {OCTO_DEPTH_ONE_TO_ZERO, 1, 0, -1, 1, INFINITY},        /* reversed, infinite */
        {OCTO_DEPTH_ZERO_TO_ONE, 1, 1.25f, 1, -1.25f, 5},       /* Direct3D, left-handed */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_camera camera = {
            .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
            .projection = {1, [5] = cases[i].y, [10] = cases[i].depth_scale, cases[i].w, [14] = cases[i].depth_offset},
            .viewport = {0, 0, 400, 400},
            .depth_range = cases[i].range,
            .clip_y_down = cases[i].y < 0};
        const octo_ray ray = ray_through(&camera, 200, 50);
        assert_vec3_near(ray.direction, VEC3(0, 0.6f, 0.8f * cases[i].w), 1e-6);
        assert_near(ray.min_distance, 1.25, 1e-5);
        assert_near(ray.max_distance, cases[i].far_distance * 1.25, 1e-4);
        float forward[3];
        assert_ok(octo_camera_forward(&camera, forward));
        assert_vec3_near(forward, VEC3(0, 0, cases[i].w), 1e-6);

        if (cases[i].w < 0) {
            octo_camera ours = camera;
            assert_ok(octo_camera_perspective(&ours, RIGHT_ANGLE, 1, cases[i].far_distance));
            for (int element = 0; element < 16; element++) {
                assert_near(ours.projection[element], camera.projection[element], 1e-6);
            }
        }
    }
}

static void off_centre_frustum_keeps_its_view_axis(void **state)
{
    (void)state;
    octo_camera camera = stage_perspective();
    assert_ok(octo_camera_frustum(&camera, &(octo_view_volume){3, 9, -2, 0, 4, 50}));
    const octo_ray ray = ray_through(&camera, 0, 0);
    assert_vec3_near(ray.direction, VEC3(0.6f, 0, -0.8f), 1e-6);
    assert_near(ray.min_distance, 5, 1e-5);
    float forward[3];
    assert_ok(octo_camera_forward(&camera, forward));
    assert_vec3_near(forward, VEC3(0, 0, -1), 1e-6);
}

static void near_and_far_planes_limit_a_pick(void **state)
{
    stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 9.95f));
    const octo_object distant = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, -91));
    assert_miss(pick_pixel(*state, stage_perspective(), 400, 300, NULL));
    assert_miss(pick_pixel(*state, stage_orthographic(), 400, 300, NULL));
    assert_ok(octo_object_set_position(*state, distant, VEC3(0, 0, -89)));
    assert_hit(pick_pixel(*state, stage_perspective(), 400, 300, NULL), distant, 99);
    assert_hit(pick_pixel(*state, stage_orthographic(), 400, 300, NULL), distant, 98.9);
}

static void pick_follows_a_viewport_away_from_the_corner(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const octo_object wall = stage_quad(*state, NULL, 99, 99, VEC3(0, 0, -0.1f));
    octo_camera camera = stage_orthographic();
    camera.viewport = (octo_rect){400, 0, 400, 600};
    assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-2, 2, -3, 3, 0.1f, 100}));
    assert_hit(pick_pixel(*state, camera, 600, 300, NULL), cube, 9.4);
    assert_hit(pick_pixel(*state, camera, 400, 0, NULL), wall, 10);
    assert_miss(pick_pixel(*state, camera, 200, 300, NULL));
    assert_miss(pick_pixel(*state, camera, 800, 300, NULL));
    assert_miss(pick_pixel(*state, camera, 600, 600, NULL));
    octo_camera minimised = camera;
    minimised.viewport.height = 0;
    assert_miss(pick_pixel(*state, minimised, 600, 0, NULL));

    float clip[2];
    assert_ok(octo_camera_pixel_to_clip(&camera, 700, 150, clip));
    assert_true(clip[0] == 0.5f && clip[1] == 0.5f);
    camera.clip_y_down = true;
    assert_ok(octo_camera_pixel_to_clip(&camera, 200, 150, clip));
    assert_true(clip[0] == -2 && clip[1] == -0.5f);
}

static void points_along_a_ray_are_drawn_at_its_pixel(uint64_t seed)
{
    random_scene world = {.source = {seed}};
    const octo_camera camera = random_scene_camera(&world);
    float at[3];
    random_vector(&world.source, -200, 900, at);
    const octo_ray ray = ray_through(&camera, at[0], at[1]);
    assert_near(dvec_length(dvec_of(ray.direction)), 1, 1e-6);
    float point[3];
    float pixel[2];
    dvec_store(dvec_step(dvec_of(ray.origin), dvec_of(ray.direction), ray.min_distance + 5), point);
    assert_ok(octo_camera_world_to_screen(&camera, point, pixel));
    assert_near(hypotf(pixel[0] - at[0], pixel[1] - at[1]), 0, 0.01);
    dvec_store(dvec_step(dvec_of(ray.origin), dvec_of(ray.direction), -0.01), point);
    assert_status(octo_camera_world_to_screen(&camera, point, pixel), OCTO_ERROR_BEHIND_CAMERA);
}

static void camera_far_from_the_origin_keeps_its_aim(void **state)
{
    (void)state;
    octo_camera camera = stage_perspective();
    assert_ok(octo_camera_look_at(&camera, VEC3(1e6f, 0, 1e6f), VEC3(1e6f, 0, 0), VEC3(0, 1, 0)));
    const octo_ray ray = ray_through(&camera, 800, 300);
    assert_vec3_near(ray.origin, VEC3(1e6f, 0, 1e6f), 0);
    assert_vec3_near(ray.direction, VEC3(0.8f, 0, -0.6f), 1e-6);
}

static void camera_without_a_ray_has_its_own_status(void **state)
{
    (void)state;
    const octo_camera good = stage_perspective();
    octo_camera cameras[] = {good, good, good, good, good, good, {.viewport = good.viewport}};
    cameras[0].viewport.width = 0;
    cameras[1].viewport.height = -600;
    cameras[2].viewport.x = NAN;
    cameras[3].view[0] = 0;
    cameras[4].view[12] = INFINITY;
    cameras[5].projection[5] = NAN;
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        float floats[3] = {0};
        assert_row_status(i, octo_camera_ray(&cameras[i], 400, 300, &(octo_ray){0}), OCTO_ERROR_NO_RAY);
        assert_row_status(i, octo_camera_forward(&cameras[i], floats), OCTO_ERROR_NO_RAY);
        assert_row_status(i, octo_camera_world_to_screen(&cameras[i], floats, floats), OCTO_ERROR_NO_RAY);
    }
    assert_status(octo_camera_pixel_to_clip(&cameras[0], 0, 0, (float[2]){0}), OCTO_ERROR_NO_RAY);
}

static void bad_arguments_leave_the_camera_as_it_was(void **state)
{
    (void)state;
    const octo_camera before = stage_perspective();
    octo_camera camera = before;
    const float *zero = VEC3(0, 0, 0);
    const float *up = VEC3(0, 1, 0);
    octo_camera blank = {0};
    octo_ray ray;
    float out[3];
    const octo_status statuses[][2] = {
        {octo_camera_look_at(NULL, zero, up, up), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_look_at(&camera, zero, NULL, up), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_look_at(&camera, VEC3(NAN, 0, 0), zero, up), OCTO_ERROR_NOT_FINITE},
        {octo_camera_look_at(&camera, zero, zero, up), OCTO_ERROR_ZERO_DIRECTION},
        {octo_camera_look_at(&camera, zero, VEC3(0, -7, 0), up), OCTO_ERROR_ZERO_DIRECTION},
        {octo_camera_perspective(NULL, 1, 1, 2), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_perspective(&camera, NAN, 1, 2), OCTO_ERROR_NOT_FINITE},
        {octo_camera_perspective(&camera, 1, 1, NAN), OCTO_ERROR_NOT_FINITE},
        {octo_camera_perspective(&camera, 0, 1, 2), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_perspective(&camera, 45, 1, 2), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_perspective(&camera, 1, 0, 2), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_perspective(&camera, 1, 2, 2), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_perspective(&blank, 1, 1, 2), OCTO_ERROR_NO_RAY},
        {octo_camera_frustum(&camera, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_frustum(&camera, &(octo_view_volume){1, 1, 0, 1, 1, 2}), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_orthographic(&camera, &(octo_view_volume){0, 1, 1, 1, 1, 2}), OCTO_ERROR_OUT_OF_RANGE},
        {octo_camera_orthographic(&camera, &(octo_view_volume){0, 1, 0, 1, 1, INFINITY}), OCTO_ERROR_NOT_FINITE},
        {octo_camera_ray(NULL, 0, 0, &ray), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_ray(&camera, 0, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_ray(&camera, NAN, 0, &ray), OCTO_ERROR_NOT_FINITE},
        {octo_camera_forward(&camera, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_pixel_to_clip(&camera, 0, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_pixel_to_clip(&camera, 0, INFINITY, out), OCTO_ERROR_NOT_FINITE},
        {octo_camera_world_to_screen(&camera, zero, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_camera_world_to_screen(&camera, VEC3(0, NAN, 0), out), OCTO_ERROR_NOT_FINITE},
    };
    assert_statuses(statuses);
    assert_memory_equal(camera.view, before.view, sizeof camera.view);
    assert_memory_equal(camera.projection, before.projection, sizeof camera.projection);

    camera.depth_range = (octo_depth_range)3;
    assert_status(octo_camera_perspective(&camera, 1, 1, 2), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_camera_ray(&camera, 0, 0, &ray), OCTO_ERROR_UNKNOWN_ENUM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perspective_ray_starts_at_the_eye_and_ends_on_the_planes),
        cmocka_unit_test(orthographic_ray_starts_on_the_near_plane_and_extrapolates),
        stage_test(every_depth_range_and_far_plane_picks_the_same_point),
        cmocka_unit_test(foreign_projections_are_understood),
        cmocka_unit_test(off_centre_frustum_keeps_its_view_axis),
        stage_test(near_and_far_planes_limit_a_pick),
        stage_test(pick_follows_a_viewport_away_from_the_corner),
        seeded_test(points_along_a_ray_are_drawn_at_its_pixel, 100),
        cmocka_unit_test(camera_far_from_the_origin_keeps_its_aim),
        cmocka_unit_test(camera_without_a_ray_has_its_own_status),
        cmocka_unit_test(bad_arguments_leave_the_camera_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
