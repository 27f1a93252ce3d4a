#include "support/picks.h"
#include "support/random_scene.h"

/* Displayed pixel (700, 300) is 0.6 half diagonals out, so it shows x = 3 * 1.18 / zoom. */
static octo_distortion barrel(float zoom)
{
    return (octo_distortion){stage_orthographic(), 800, 600, 0.5f, zoom};
}

static octo_hit pick_display(octo_scene *scene, octo_display display, float x, float y,
                             const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_pick_display(scene, &display, x, y, options, &hit));
    return hit;
}

static void mapping_follows_its_formula_and_inverts(uint64_t seed)
{
    random_scene world = {.source = {seed}};
    octo_distortion lens = {random_scene_camera(&world), 1000, 400, 0, 0};
    lens.strength = seed % 10 ? powf(10, random_between(&world.source, -6, 2)) : 0;
    lens.zoom = 1 + lens.strength * random_between(&world.source, 1, 2);
    float p[3];
    random_vector(&world.source, -0.99f, 0.99f, p);
    const float shown[2] = {500 + 500 * p[0], 200 + 200 * p[1]};
    const double r = hypotf(500 * p[0], 200 * p[1]) / hypot(500, 200);
    const double stretch = (1 + lens.strength * r * r) / lens.zoom;
    const octo_rect *viewport = &lens.camera.viewport;

    float rendered[2];
    assert_ok(octo_distortion_undistort(&lens, shown[0], shown[1], rendered));
    assert_near(rendered[0], viewport->x + viewport->width * (1 + p[0] * stretch) / 2, 1e-3);
    assert_near(rendered[1], viewport->y + viewport->height * (1 + p[1] * stretch) / 2, 1e-3);
    float back[2];
    assert_ok(octo_distortion_distort(&lens, rendered[0], rendered[1], back));
    assert_near(hypotf(back[0] - shown[0], back[1] - shown[1]), 0, 1e-3 / stretch);

    octo_ray ray;
    assert_ok(octo_distortion_ray(&lens, shown[0], shown[1], &ray));
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = ray.origin[axis] + 15 * ray.direction[axis];
    }
    assert_ok(octo_distortion_world_to_screen(&lens, point, back));
    assert_near(hypotf(back[0] - shown[0], back[1] - shown[1]), 0, 0.01 / stretch);
}

static void strength_zero_picks_as_the_camera_does(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){seed, 200, .has_lines_and_points = true}, &world));
    const octo_camera camera = random_scene_camera(&world);
    const octo_distortion identity = {camera, camera.viewport.width, camera.viewport.height, 0, 0};
    for (int i = 0; i < 100; i++) {
        const float x = random_between(&world.source, 50, 670);
        const float y = random_between(&world.source, 35, 495);
        const octo_hit shown = pick_display(world.scene, (octo_display){&identity, camera.viewport}, x, y, NULL);
        const octo_hit plain = pick_pixel(world.scene, camera, x, y, NULL);
        assert_true(shown.object == plain.object && shown.triangle == plain.triangle);
        assert_vec3_near(shown.point, plain.point, 1e-3);
    }
    random_scene_destroy(&world);
}

static void pick_finds_what_is_displayed_or_else_misses(void **state)
{
    octo_scene *scene = *state;
    stage_quad(scene, NULL, 99, 99, VEC3(0, 0, 0));
    const octo_distortion lens = barrel(0);
    const octo_display display = {&lens, {100, 50, 800, 600}};
    assert_vec3_near(pick_display(scene, display, 800, 350, NULL).point, VEC3(3.54f, 0, 0), 1e-5);
    assert_miss(pick_display(scene, display, 105, 55, NULL));
    assert_miss(pick_display(scene, (octo_display){NULL, display.area}, 500, 350, NULL));
    assert_miss(pick_display(scene, (octo_display){&lens, {100, 50, 801, 600}}, 500, 350, NULL));
    assert_miss(pick_display(scene, (octo_display){&lens, {100, 50, 800, 599}}, 500, 350, NULL));

    const octo_distortion zoomed = barrel(2);
    assert_int_equal(pick_display(scene, (octo_display){&zoomed, display.area}, 105, 55, NULL).outcome, OCTO_HIT);
    assert_miss(pick_display(scene, (octo_display){&zoomed, display.area}, 95, 350, NULL));
}

static void tolerances_and_radii_are_in_displayed_pixels(void **state)
{
    octo_scene *scene = *state;
    const octo_distortion lens = barrel(2);
    const octo_display display = {&lens, {100, 50, 800, 600}};
    const octo_object dot = stage_shape(scene, OCTO_SHAPE_POINTS, 1.77f, 0, 0);
    const float offsets[][2] = {{1, 0}, {-1, 0}, {0, 1}, {-0.6f, -0.8f}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        const float x = 800 + 20 * offsets[i][0];
        const float y = 350 + 20 * offsets[i][1];
        const octo_hit hit = pick_display(scene, display, x, y, OPTIONS(.tolerance = 20.1f));
        assert_int_equal(hit.object, dot);
        assert_near(hit.pixel_distance, 20, 0.01);
        assert_miss(pick_display(scene, display, x, y, OPTIONS(.tolerance = 19.9f)));

        octo_snap_query query = {.display = &display, .x = x, .y = y, .radius = 20.1f};
        octo_snap_point point;
        size_t count = 0;
        assert_ok(octo_snap(scene, &query, &point, 1, &count));
        assert_int_equal(count, 1);
        assert_vec3_near(VEC3(point.pixel[0], point.pixel[1], point.pixel_distance), VEC3(800, 350, 20), 0.01);
        query.radius = 19.9f;
        assert_ok(octo_snap(scene, &query, &point, 1, &count));
        assert_int_equal(count, 0);
    }
}

static void cropped_pixel_has_its_own_status_but_still_gives_a_ray(void **state)
{
    (void)state;
    const octo_distortion lens = barrel(0);
    const octo_distortion zoomed = barrel(2);
    float pixel[2];
    octo_ray ray;
    const octo_status statuses[][2] = {
        {octo_distortion_undistort(&lens, 5, 5, pixel), OCTO_ERROR_CROPPED},
        {octo_distortion_undistort(&zoomed, 800, 300, pixel), OCTO_ERROR_CROPPED},
        {octo_distortion_distort(&lens, -1, 300, pixel), OCTO_ERROR_CROPPED},
        {octo_distortion_distort(&zoomed, 5, 300, pixel), OCTO_ERROR_CROPPED},
        {octo_distortion_world_to_screen(&zoomed, VEC3(3.9f, 0, 0), pixel), OCTO_ERROR_CROPPED},
        {octo_distortion_world_to_screen(&lens, VEC3(0, 0, 11), pixel), OCTO_ERROR_BEHIND_CAMERA},
        {octo_distortion_ray(&lens, 900, 300, &ray), OCTO_OK},
        {octo_distortion_undistort(NULL, 0, 0, pixel), OCTO_ERROR_NULL_ARGUMENT},
        {octo_distortion_undistort(&lens, 0, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_distortion_distort(&lens, 0, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_distortion_distort(&lens, NAN, 0, pixel), OCTO_ERROR_NOT_FINITE},
    };
    assert_statuses(statuses);
    assert_near(ray.origin[0], 7.5, 1e-5);
}

static void bad_mapping_is_refused(void **state)
{
    const octo_camera camera = stage_perspective();
    const struct {
        octo_status status;
        octo_distortion lens;
    } cases[] = {
        {OCTO_ERROR_OUT_OF_RANGE, {camera, 800, 600, -1, 0}},
        {OCTO_ERROR_OUT_OF_RANGE, {camera, 800, 600, 1, -1}},
        {OCTO_ERROR_NOT_FINITE, {camera, 800, 600, NAN, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_display display = {&cases[i].lens, camera.viewport};
        octo_hit hit;
        assert_row_status(i, octo_distortion_ray(&cases[i].lens, 400, 300, &(octo_ray){0}), cases[i].status);
        assert_row_status(i, octo_pick_display(*state, &display, 400, 300, NULL, &hit), cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(mapping_follows_its_formula_and_inverts, 100),
        seeded_test(strength_zero_picks_as_the_camera_does, 4),
        stage_test(pick_finds_what_is_displayed_or_else_misses),
        stage_test(tolerances_and_radii_are_in_displayed_pixels),
        cmocka_unit_test(cropped_pixel_has_its_own_status_but_still_gives_a_ray),
        stage_test(bad_mapping_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
