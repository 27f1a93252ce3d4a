#include "support/picks.h"
#include "support/random_scene.h"

#include <string.h>

static const float origin[3] = {0};
static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

/* With NULL for `words`, there must be no diagnosis. */
#define assert_diagnosis(camera, point, words) check_diagnosis(camera, point, words, __LINE__)

static void check_diagnosis(octo_camera camera, const float *point, const char *words, int line)
{
    const char *problem = octo_camera_diagnose(&camera, point);
    if (words ? !problem || !strstr(problem, words) : problem != NULL) {
        fail_msg("line %d: \"%s\" for \"%s\"", line, problem ? problem : "nothing", words ? words : "nothing");
    }
}

static void transpose(float matrix[16])
{
    float copy[16];
    memcpy(copy, matrix, sizeof copy);
    for (size_t i = 0; i < 16; i++) {
        matrix[i] = copy[i % 4 * 4 + i / 4];
    }
}

static void negate(float *values, size_t stride)
{
    for (size_t i = 0; i < 4; i++) {
        values[i * stride] *= -1;
    }
}

static octo_camera swapped(octo_camera camera)
{
    octo_camera result = camera;
    memcpy(result.view, camera.projection, sizeof result.view);
    memcpy(result.projection, camera.view, sizeof result.view);
    return result;
}

/* The product of both matrices as the projection, and no view. */
static octo_camera combined(octo_camera camera)
{
    octo_camera result = camera;
    memcpy(result.view, identity, sizeof identity);
    for (size_t i = 0; i < 16; i++) {
        result.projection[i] = 0;
        for (size_t k = 0; k < 4; k++) {
            result.projection[i] += camera.projection[4 * k + i % 4] * camera.view[i / 4 * 4 + k];
        }
    }
    return result;
}

static octo_camera any_camera(uint64_t seed, float visible[3])
{
    random_scene world = {.source = {seed}};
    const octo_camera camera = random_scene_camera(&world);
    octo_ray ray;
    assert_ok(octo_camera_ray(&camera, 300, 200, &ray));
    for (size_t axis = 0; axis < 3; axis++) {
        visible[axis] = ray.origin[axis] + ray.direction[axis] * (ray.min_distance + 2);
    }
    return camera;
}

static void sound_cameras_raise_no_alarm(uint64_t seed)
{
    float visible[3];
    octo_camera camera = any_camera(seed, visible);
    assert_diagnosis(camera, visible, NULL);
    assert_diagnosis(combined(camera), visible, NULL);
    assert_diagnosis(swapped(combined(camera)), visible, NULL);

    negate(&camera.view[2], 4); /* Left-handed. */
    negate(&camera.projection[8], 1);
    assert_diagnosis(camera, visible, NULL);
    negate(&camera.view[0], 4); /* Mirrored. */
    assert_diagnosis(camera, NULL, NULL);
    camera.projection[2] = 0.3f; /* Oblique. */
    camera.projection[6] = -4;
    assert_diagnosis(camera, NULL, NULL);
    for (size_t i = 0; i < 12; i++) {
        camera.view[i] *= 1000; /* A world in kilometres. */
    }
    camera.view[7] = 1e-8f; /* The rounding of an inverse. */
    assert_diagnosis(camera, NULL, NULL);
}

static void transposed_and_swapped_matrices_are_named(uint64_t seed)
{
    float visible[3];
    octo_camera camera = any_camera(seed, visible);
    assert_diagnosis(swapped(camera), NULL, "swapped");
    transpose(camera.view);
    assert_diagnosis(camera, NULL, "the view looks transposed");
    transpose(camera.projection);
    assert_diagnosis(camera, NULL, "both matrices look transposed");
    transpose(camera.view);
    assert_diagnosis(camera, NULL, "the projection, and perhaps the view, looks transposed");
}

static void a_mixed_handedness_shows_at_a_visible_point(uint64_t seed)
{
    float visible[3];
    octo_camera camera = any_camera(seed, visible);
    camera.depth_range = OCTO_DEPTH_MINUS_ONE_TO_ONE;
    if (camera.projection[15] == 0) {
        assert_ok(octo_camera_perspective(&camera, 2, 0.1f, 100));
    } else {
        assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-9, 9, -9, 9, 0.1f, 100}));
    }
    assert_diagnosis(camera, visible, NULL);
    negate(&camera.view[2], 4);
    assert_diagnosis(camera, NULL, NULL);
    assert_diagnosis(camera, visible, "handedness");
}

static void the_camera_that_silently_picks_nothing_is_explained(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    octo_camera camera = stage_perspective();
    transpose(camera.view);
    transpose(camera.projection);
    octo_manager *manager = NULL;
    assert_ok(octo_manager_create(*state, NULL, &manager));
    assert_ok(octo_manager_set_camera(manager, &camera));
    assert_ok(octo_manager_feed(manager, &(octo_input){.x = 400, .y = 300}, NULL));
    assert_false(octo_manager_is_hovered(manager, cube));
    octo_manager_destroy(manager);
    assert_diagnosis(camera, origin, "both matrices look transposed");
}

static void bad_numbers_are_named(void **state)
{
    (void)state;
    const char *const words[] = {
        "viewport is empty", "depth_range is not",      "pixels_per_point", "view is not finite", "projection is not",
        "view is all zeros", "projection is all zeros", "view is singular", "view is singular",   "gives no ray",
    };
    octo_camera cameras[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        cameras[i] = stage_perspective();
    }
    cameras[0].viewport.height = 0;
    cameras[1].depth_range = (octo_depth_range)3;
    cameras[2].pixels_per_point = -1;
    cameras[3].view[0] = NAN;
    cameras[4].projection[0] = INFINITY;
    memset(cameras[5].view, 0, sizeof identity);
    memset(cameras[6].projection, 0, sizeof identity);
    cameras[7].view[5] = 0;
    cameras[8].view[15] = 0;
    cameras[9].projection[0] = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_diagnosis(cameras[i], origin, words[i]);
    }
    assert_diagnosis(stage_perspective(), VEC3(0, NAN, 0), "point is not finite");
    assert_non_null(strstr(octo_camera_diagnose(NULL, NULL), "NULL"));
}

static void a_depth_range_that_disagrees_with_the_projection_is_named(void **state)
{
    (void)state;
    octo_camera camera = stage_perspective();
    camera.depth_range = OCTO_DEPTH_ONE_TO_ZERO;
    assert_diagnosis(camera, NULL, "depth is not reversed");
    assert_ok(octo_camera_perspective(&camera, 1, 1, INFINITY));
    assert_diagnosis(camera, origin, NULL);
    camera.depth_range = OCTO_DEPTH_ZERO_TO_ONE;
    assert_diagnosis(camera, NULL, "depth is reversed");

    camera = stage_orthographic();
    camera.depth_range = OCTO_DEPTH_ZERO_TO_ONE;
    assert_diagnosis(camera, origin, "depth_range may be wrong");
}

static void a_matrix_that_is_inverted_or_applied_twice_is_named(void **state)
{
    (void)state;
    octo_camera camera = stage_perspective();
    camera.view[14] *= -1;
    assert_diagnosis(camera, origin, "not its inverse");

    assert_ok(octo_camera_look_at(&camera, VEC3(8, 0, 10), VEC3(8, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-9, 9, -9, 9, 0.1f, 100}));
    assert_diagnosis(camera, origin, NULL);
    memcpy(camera.projection, combined(camera).projection, sizeof identity);
    assert_diagnosis(camera, origin, "may include the view already");

    camera = stage_perspective();
    memcpy(camera.view, combined(camera).projection, sizeof identity);
    assert_diagnosis(camera, NULL, "two are applied");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(sound_cameras_raise_no_alarm, 500),
        seeded_test(transposed_and_swapped_matrices_are_named, 500),
        seeded_test(a_mixed_handedness_shows_at_a_visible_point, 100),
        stage_test(the_camera_that_silently_picks_nothing_is_explained),
        cmocka_unit_test(bad_numbers_are_named),
        cmocka_unit_test(a_depth_range_that_disagrees_with_the_projection_is_named),
        cmocka_unit_test(a_matrix_that_is_inverted_or_applied_twice_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
