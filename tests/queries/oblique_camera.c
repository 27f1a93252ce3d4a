/* A reflection camera, whose near plane is the water at y = 0. It is below the water, so most of its pixels show
 * nothing. */
#include "support/picks.h"

static octo_camera under_water(bool is_perspective)
{
    octo_camera camera = {.viewport = {0, 0, 800, 600}};
    assert_ok(octo_camera_look_at(&camera, VEC3(0, -1, 8), VEC3(0, is_perspective ? -2 : 1, 0), VEC3(0, 1, 0)));
    assert_ok(is_perspective ? octo_camera_perspective(&camera, 1, 0.1f, 100)
                             : octo_camera_orthographic(&camera, &(octo_view_volume){-4, 4, -3, 3, 0.1f, 100}));
    /* The plane's normal in view space is the view matrix's second column, and the eye is 1 below the plane. */
    const float water[4] = {camera.view[4], camera.view[5], camera.view[6], -1};
    for (size_t i = 0; i < 4; i++) {
        camera.projection[4 * i + 2] = (is_perspective ? 2 : 0.2f) * water[i] - camera.projection[4 * i + 3];
    }
    return camera;
}

static void every_pixel_is_a_hit_above_the_water_or_a_miss(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 1, 0);
    stage_cube(*state, NULL, 0, -1, 0);
    for (int i = 0; i < 2; i++) {
        const octo_camera camera = under_water(i);
        int hit_count = 0;
        for (int y = 0; y < 600; y++) {
            const octo_hit hit = pick_pixel(*state, camera, 400, (float)y, NULL);
            assert_true(hit.outcome == OCTO_MISS || hit.object == cube);
            hit_count += hit.outcome == OCTO_HIT;
            octo_ray ray;
            assert_ok(octo_camera_ray(&camera, 400, (float)y, &ray));
            assert_true(pick_ray(*state, ray, NULL).object == hit.object);
        }
        assert_in_range(hit_count, 60, 140);
    }
}

static void calls_about_the_whole_camera_do_not_depend_on_its_middle_pixel(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 1, 0);
    stage_cube(*state, NULL, 0, -1, 0);
    const octo_camera camera = under_water(true);
    float forward[3];
    float pixel[2];
    assert_ok(octo_camera_forward(&camera, forward));
    assert_vec3_near(forward, VEC3(0, -1 / sqrtf(65), -8 / sqrtf(65)), 1e-6);
    assert_ok(octo_camera_world_to_screen(&camera, VEC3(0, 1, 0), pixel));
    assert_true(pick_pixel(*state, camera, pixel[0], pixel[1], NULL).object == cube);

    octo_object found[2];
    size_t count = 0;
    assert_ok(octo_select(*state, &(octo_region){.camera = &camera}, found, 2, &count));
    assert_true(count == 1 && found[0] == cube);
    const octo_region empty = {.camera = &camera, .kind = OCTO_REGION_RECTANGLE, .from = {0, 300}, .to = {800, 600}};
    assert_ok(octo_select(*state, &empty, found, 2, &count));
    assert_int_equal(count, 0);

    octo_snap_point point;
    assert_ok(octo_snap(*state, &(octo_snap_query){.camera = &camera, .x = 400, .y = 500, .unoccluded_only = true},
                        &point, 1, &count));
    assert_true(count == 1 && point.object == cube);
}

static void region_inside_a_box_finds_it_although_its_middle_shows_nothing(void **state)
{
    const octo_object room = stage_shape(*state, OCTO_SHAPE_BOUNDS, -1e6f, -1e6f, -1e6f, 1e6f, 1e6f, 1e6f);
    const octo_camera camera = under_water(true);
    const octo_region region = {.camera = &camera, .kind = OCTO_REGION_RECTANGLE, .from = {390, 0}, .to = {410, 600}};
    octo_object found = OCTO_NONE;
    size_t count = 0;
    assert_ok(octo_select(*state, &region, &found, 1, &count));
    assert_true(found == room);
}

static void a_camera_that_shows_nothing_at_all_gives_misses(void **state)
{
    stage_shape(*state, OCTO_SHAPE_BOUNDS, -1e6f, -1e6f, -1e6f, 1e6f, 1e6f, 1e6f);
    octo_camera camera = under_water(true);
    camera.projection[5] *= 10; /* Zoomed in, it sees only what is below the water. */
    assert_int_equal(pick_pixel(*state, camera, 400, 0, NULL).outcome, OCTO_MISS);
    float pixel[2];
    assert_ok(octo_camera_world_to_screen(&camera, VEC3(0, -2, 0), pixel));
    size_t count = 1;
    assert_ok(octo_select(*state, &(octo_region){.camera = &camera}, NULL, 0, &count));
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(every_pixel_is_a_hit_above_the_water_or_a_miss),
        stage_test(calls_about_the_whole_camera_do_not_depend_on_its_middle_pixel),
        stage_test(region_inside_a_box_finds_it_although_its_middle_shows_nothing),
        stage_test(a_camera_that_shows_nothing_at_all_gives_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
