/* The core's calls for an app's own id buffer. They need no GPU. */
#include "support/check.h"
#include "support/stage.h"

#include <octopick/id_buffer.h>

#include <math.h>

/* A cube at the origin, and what a pass would have kept of it. */
typedef struct drawn_cube {
    octo_object object;
    octo_mesh *mesh;
    float world[16];
    octo_camera camera;
} drawn_cube;

static drawn_cube draw_cube(octo_scene *scene)
{
    drawn_cube cube = {.object = stage_cube(scene, "cube", 0, 0, 0), .camera = stage_orthographic()};
    octo_object_info info;
    assert_ok(octo_object_get_info(scene, cube.object, &info));
    assert_ok(octo_object_get_world_matrix(scene, cube.object, cube.world));
    cube.mesh = info.mesh;
    return cube;
}

static void rules_follow_the_options(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_pick_rules rules;
    assert_ok(octo_object_get_pick_rules(*state, cube, NULL, &rules));
    assert_true(rules.takes_part && !rules.is_cut && rules.outcome == OCTO_HIT);
    assert_true(rules.precision == OCTO_PRECISION_TRIANGLES && rules.faces == OCTO_FACES_BOTH);

    const octo_pick_options options = {.exclude = cube,
                                       .precision = OCTO_PRECISION_WORLD_BOX,
                                       .faces = OCTO_FACES_BACK,
                                       .section_planes = &(octo_plane){.normal = {1, 0, 0}},
                                       .section_plane_count = 1};
    assert_ok(octo_object_get_pick_rules(*state, cube, &options, &rules));
    assert_true(!rules.takes_part && rules.is_cut);
    assert_true(rules.precision == OCTO_PRECISION_WORLD_BOX && rules.faces == OCTO_FACES_BACK);
}

static void rules_refuse_bad_input(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_pick_rules rules;
    assert_status(octo_object_get_pick_rules(NULL, cube, NULL, &rules), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_pick_rules(*state, cube, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_pick_rules(*state, cube, &(octo_pick_options){.tolerance = NAN}, &rules),
                  OCTO_ERROR_NOT_FINITE);
    assert_status(octo_object_get_pick_rules(*state, cube, &(octo_pick_options){.root = cube, .at_rest = true}, &rules),
                  OCTO_ERROR_UNSUPPORTED_OPTION);
    assert_ok(octo_object_destroy(*state, cube));
    assert_status(octo_object_get_pick_rules(*state, cube, NULL, &rules), OCTO_ERROR_DEAD_OBJECT);
}

static void tolerance_is_five_points_unless_given(void **state)
{
    (void)state;
    const octo_camera dense = {.pixels_per_point = 2};
    assert_near(octo_pick_tolerance(NULL, NULL), 5, 0);
    assert_near(octo_pick_tolerance(NULL, &dense), 10, 0);
    assert_near(octo_pick_tolerance(&(octo_pick_options){.tolerance = 3}, &dense), 3, 0);
}

static void a_completed_hit_is_the_rays(void **state)
{
    const drawn_cube cube = draw_cube(*state);
    octo_hit ray;
    assert_ok(octo_pick_screen(*state, &cube.camera, 420.5f, 290.5f, NULL, &ray));
    octo_hit hit = {
        .object = cube.object, .precision = OCTO_PRECISION_TRIANGLES, .triangle = ray.triangle, .distance = 9};
    assert_ok(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 420.5f, 290.5f, NULL, 0, &hit));
    assert_true(hit.object == cube.object && hit.triangle == ray.triangle);
    assert_near(hit.distance, ray.distance, 1e-5);
    assert_vec3_near(hit.point, ray.point, 1e-5);
    assert_vec3_near(hit.normal, ray.normal, 1e-6);
    assert_vec3_near(hit.barycentric, ray.barycentric, 1e-5);
}

static void a_box_that_the_ray_just_misses_has_the_normal_of_the_nearest_face(void **state)
{
    const drawn_cube cube = draw_cube(*state);
    octo_hit hit = {.precision = OCTO_PRECISION_ORIENTED_BOX, .distance = 9.4f};
    assert_ok(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 450.01f, 300, NULL, 0, &hit));
    assert_vec3_near(hit.point, VEC3(0.5001f, 0, 0.5f), 1e-5);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
    assert_int_equal(hit.triangle, OCTO_NO_INDEX);
}

static void a_box_is_hit_where_a_section_plane_cuts_it(void **state)
{
    const drawn_cube cube = draw_cube(*state);
    const octo_plane cut = {.normal = {1, 0, 1}};
    octo_hit hit = {.precision = OCTO_PRECISION_ORIENTED_BOX, .distance = 10};
    assert_ok(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 420, 300, &cut, 1, &hit));
    assert_vec3_near(hit.point, VEC3(0.2f, 0, -0.2f), 1e-6);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
    assert_status(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 420, 300, NULL, 1, &hit),
                  OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 420, 300, &(octo_plane){0}, 1, &hit),
                  OCTO_ERROR_ZERO_DIRECTION);
}

static void a_pixel_whose_centre_is_just_outside_the_viewport_has_a_hit(void **state)
{
    drawn_cube cube = draw_cube(*state);
    cube.camera.viewport.x = 0.75f;
    cube.world[12] = -4;
    octo_hit hit = {.precision = OCTO_PRECISION_WORLD_BOX, .distance = 9.4f};
    assert_ok(octo_complete_hit(cube.mesh, cube.world, &cube.camera, 0.5f, 300, NULL, 0, &hit));
    assert_near(hit.point[0], -4.0025, 1e-4);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
}

static void completing_refuses_bad_input_and_changes_nothing(void **state)
{
    drawn_cube cube = draw_cube(*state);
    const octo_camera *camera = &cube.camera;
    octo_hit hit = {.precision = OCTO_PRECISION_TRIANGLES, .triangle = 12, .distance = 9};
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, 400, 300, NULL, 0, &hit), OCTO_ERROR_BAD_INDEX);
    hit.triangle = 0;
    assert_status(octo_complete_hit(NULL, cube.world, camera, 400, 300, NULL, 0, &hit), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_complete_hit(cube.mesh, NULL, camera, 400, 300, NULL, 0, &hit), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_complete_hit(cube.mesh, cube.world, NULL, 400, 300, NULL, 0, &hit), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, 400, 300, NULL, 0, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, NAN, 300, NULL, 0, &hit), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, 400, 300, NULL, 0, &(octo_hit){.distance = 9}),
                  OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, 400, 300, NULL, 0,
                                    &(octo_hit){.precision = OCTO_PRECISION_TRIANGLES, .distance = NAN}),
                  OCTO_ERROR_NOT_FINITE);
    assert_status(octo_complete_hit(cube.mesh, cube.world, &(octo_camera){0}, 400, 300, NULL, 0, &hit),
                  OCTO_ERROR_NO_RAY);
    cube.world[0] = NAN;
    assert_status(octo_complete_hit(cube.mesh, cube.world, camera, 400, 300, NULL, 0, &hit), OCTO_ERROR_NOT_FINITE);
    assert_near(hit.distance, 9, 0);
    assert_vec3_near(hit.normal, VEC3(0, 0, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(rules_follow_the_options),
        stage_test(rules_refuse_bad_input),
        cmocka_unit_test(tolerance_is_five_points_unless_given),
        stage_test(a_completed_hit_is_the_rays),
        stage_test(a_box_that_the_ray_just_misses_has_the_normal_of_the_nearest_face),
        stage_test(a_box_is_hit_where_a_section_plane_cuts_it),
        stage_test(a_pixel_whose_centre_is_just_outside_the_viewport_has_a_hit),
        stage_test(completing_refuses_bad_input_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
