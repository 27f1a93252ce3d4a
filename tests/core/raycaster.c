#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

static void hit_describes_the_point_in_both_spaces(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 1, 2, 3);
    assert_ok(octo_object_set_scale(*state, cube, VEC3(2, 4, 8)));
    const octo_hit hit = pick_at(*state, 1.5f, 1.5f, NULL);
    assert_hit(hit, cube, 3);
    assert_vec3_near(hit.point, VEC3(1.5f, 1.5f, 7), 1e-6);
    assert_vec3_near(hit.local_point, VEC3(0.25f, -0.125f, 0.5f), 1e-6);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
    assert_int_equal(hit.instance, OCTO_NO_INDEX);
    assert_int_equal(hit.precision, OCTO_PRECISION_TRIANGLES);
    assert_false(hit.is_back_face);
    assert_near(hit.pixel_distance, 0, 0);
}

static void miss_is_not_an_error(void **state)
{
    const octo_hit hits[] = {octo_miss(), pick_at(*state, 0, 0, NULL)};
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_miss(hits[i]);
        assert_int_equal(hits[i].triangle, OCTO_NO_INDEX);
        assert_int_equal(hits[i].instance, OCTO_NO_INDEX);
    }
}

static void rays_along_a_shared_edge_hit_once(void **state)
{
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, -3, -3, 0, 3, -3, 0, 3, 3, 0, -3, -3, 0, 3, 3, 0, -3, 3, 0);
    for (int k = -999; k <= 999; k++) {
        octo_ray ray = {.origin = {1, 2, 7}};
        dvec_store(dvec_unit((dvec){0.003 * k - 1, 0.003 * k - 2, -7}), ray.direction);
        assert_int_equal(pick_ray(*state, ray, NULL).outcome, OCTO_HIT);
        assert_int_equal(count_hits(*state, ray, NULL), 1);
    }
}

static void no_ray_escapes_a_closed_mesh_through_a_vertex_or_an_edge(uint64_t seed)
{
    rng source = {seed};
    const float size = powf(10, random_between(&source, -6, 6));
    octo_object_desc desc = {.is_pickable = true};
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = size, .segments = 12, .rings = 8}, &desc.mesh));
    if (seed % 3 != 0) {
        random_vector(&source, -100 * size, 100 * size, desc.position);
        random_rotation(&source, desc.rotation);
        random_vector(&source, 0.5f, 2, desc.scale);
    }
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    octo_scene *scene =
        new_scene(&(octo_scene_desc){.instruction_set = sets[seed / 3 % supported_instruction_sets(sets)]});
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, new_object(scene, &desc), matrix));
    for (uint32_t i = 0; i < 6 * mesh_info(desc.mesh).primitive_count; i++) {
        octo_primitive triangle;
        assert_ok(octo_mesh_get_primitive(desc.mesh, i / 6, &triangle));
        const dvec from = dvec_of(triangle.positions[i % 3]);
        const dvec side = dvec_sub(dvec_of(triangle.positions[(i + 1) % 3]), from);
        const dvec target = dvec_transform(matrix, dvec_step(from, side, i % 2 ? 0 : 0.5));
        octo_ray ray = {0};
        if (random_chance(&source, 0.7f)) {
            random_vector(&source, -size / 3, size / 3, ray.origin);
        }
        dvec_store(dvec_transform(matrix, dvec_of(ray.origin)), ray.origin);
        dvec_store(dvec_sub(target, dvec_of(ray.origin)), ray.direction);
        assert_true(pick_ray(scene, ray, NULL).is_back_face);
        assert_int_equal(count_hits(scene, ray, NULL), 1);
    }
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
}

static void triangle_of_any_size_is_hit(void **state)
{
    const float sides[] = {1e-15f, 1e-6f, 1e-4f, 1, 1e4f, OCTO_MAX_COORDINATE / 2};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const float s = sides[i];
        const octo_object object = stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, 0, 0, s, 0, 0, 0, s, 0);
        const octo_hit hit = pick_ray(*state, RAY({s / 4, s / 4, 1}, {0, 0, -1}), NULL);
        assert_hit(hit, object, 1);
        assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
        assert_hit(pick_ray(*state, RAY({s / 4, s / 4, s}, {0, 0, -1}), NULL), object, s);
        assert_miss(pick_ray(*state, RAY({0.6f * s, 0.6f * s, s}, {0, 0, -1}), NULL));
        assert_ok(octo_object_destroy(*state, object));
    }
}

static void object_of_any_scale_is_hit(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const float scales[] = {1e-18f, 1e-6f, 1e6f, 1e18f};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const float s = scales[i];
        assert_ok(octo_object_set_scale(*state, cube, VEC3(s, s, s)));
        const octo_hit hit = pick_ray(*state, RAY({s / 4, s / 8, s}, {0, 0, -1}), NULL);
        assert_hit(hit, cube, s / 2);
        assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
    }
}

static void needle_or_foil_is_hit_however_it_is_turned(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object_desc parent = {.scale = {1, 1, 1}};
    random_rotation(&source, parent.rotation);
    parent.scale[0] = seed % 3 == 0 ? 0 : powf(10, random_between(&source, -40, 0));
    parent.scale[1] = powf(10, random_between(&source, 0, 3));
    octo_object_desc desc = {.mesh = new_cube_mesh(), .parent = new_object(scene, &parent), .is_pickable = true};
    if (seed % 2) {
        random_rotation(&source, desc.rotation);
    }
    const octo_object object = new_object(scene, &desc);
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, object, matrix));
    for (int i = 0; i < 20; i++) {
        float inside[3];
        random_vector(&source, -0.4f, 0.4f, inside);
        const dvec target = dvec_transform(matrix, dvec_of(inside));
        octo_ray ray = {0};
        random_direction(&source, ray.direction);
        dvec_store(dvec_step(target, dvec_of(ray.direction), -30), ray.origin);
        const octo_hit hit = pick_ray(scene, ray, NULL);
        assert_int_equal(hit.object, object);
        assert_near(dvec_distance(dvec_transform(matrix, dvec_of(hit.local_point)), dvec_of(hit.point)), 0, 1e-3);
    }
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
}

/* A float inverse of such a matrix would move the ray by more than the broadphase allows for. */
static void strongly_sheared_object_is_hit_where_the_ray_really_passes(uint64_t seed)
{
    rng source = {seed};
    const float gap = random_between(&source, 0.006f, 0.02f);
    const float matrix[16] = {0.9f, 0.7f, 0, 0, 0.9f, 0.7f + gap, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    octo_scene *scene = new_scene(NULL);
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_matrix(scene, cube, matrix));
    for (int i = 0; i < 100; i++) {
        octo_ray ray = {0};
        random_direction(&source, ray.direction);
        dvec_store(dvec_scale(dvec_of(ray.direction), -10), ray.origin);
        const octo_hit hit = pick_ray(scene, ray, NULL);
        assert_true(hit.object == cube);
        assert_near(dvec_distance(dvec_transform(matrix, dvec_of(hit.local_point)), dvec_of(hit.point)), 0, 1e-5);
    }
    octo_scene_destroy(scene);
}

static void axis_parallel_ray_in_the_face_of_a_box_hits(void **state)
{
    const octo_object left = stage_quad(*state, NULL, 1, 1, VEC3(-0.5f, 0, 0));
    const octo_object right = stage_quad(*state, NULL, 1, 1, VEC3(0.5f, 0, 0));
    for (int is_static = 0; is_static < 2; is_static++) {
        assert_ok(octo_object_set_static(*state, left, is_static));
        assert_ok(octo_object_set_static(*state, right, is_static));
        assert_ok(octo_scene_update_static_octree(*state));
        assert_near(pick_ray(*state, RAY({0, 0.2f, 10}, {0, 0, -1}), NULL).distance, 10, 0);
        assert_near(pick_ray(*state, RAY({0, 0.2f, 10}, {-0.0f, 0, -1}), NULL).distance, 10, 0);
        assert_near(pick_ray(*state, RAY({0, 0.2f, 10}, {1e-42f, 0, -1}), NULL).distance, 10, 0);
        assert_miss(pick_at(*state, 5, 0.2f, NULL));
    }
}

static void degenerate_and_edge_on_triangles_are_not_hit(void **state)
{
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 1, 1, 1, 1, 2, 2, 1);
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, -1, 0, 2, 1, 0, 2, 0, 0, 3);
    assert_miss(pick_at(*state, 0, 0, NULL));
}

static void collapsed_or_overflowing_object_hides_no_neighbour(void **state)
{
    octo_scene *scene = *state;
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    const octo_object parent = new_object(scene, NULL);
    const octo_object broken = stage_cube(scene, NULL, 0.1f, 0.2f, 5);
    assert_ok(octo_object_set_parent(scene, broken, parent));
    const float scales[][3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {3e38f, 3e38f, 3e38f}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        assert_ok(octo_object_set_scale(scene, broken, scales[i]));
        assert_ok(octo_object_set_scale(scene, parent, i == 3 ? scales[i] : VEC3(1, 1, 1)));
        for (int precision = 0; precision <= OCTO_PRECISION_TRIANGLES; precision++) {
            assert_hit(pick_at(scene, 0.1f, 0.2f, OPTIONS(.precision = (octo_precision)precision)), cube, 9.5);
        }
    }
}

static void flattened_object_is_still_hit(void **state)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_sphere(NULL, &mesh));
    const octo_object disc = stage_object(*state, NULL, mesh, VEC3(0, 0, 1));
    assert_ok(octo_object_set_scale(*state, disc, VEC3(2, 2, 0)));
    const octo_hit hit = pick_ray(*state, RAY({-2.7f, 0.1f, 5}, {3, 0, -4}), OPTIONS(.faces = OCTO_FACES_FRONT));
    assert_hit(hit, disc, 5);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
    assert_miss(pick_at(*state, 0.9f, 0.9f, NULL));
    assert_miss(pick_ray(*state, RAY({-5, 0, 1.1f}, {1, 0, 0}), NULL));
}

static void normal_points_out_of_the_front_face_under_any_scale(void **state)
{
    const octo_object ramp = stage_shape(*state, OCTO_SHAPE_TRIANGLES, -1, -1, 1, 1, -1, -1, 0, 1, 0);
    const float cases[][2][3] = {{{4, 1, 3}, {0.6f, 0, 0.8f}},
                                 {{-4, 1, 3}, {-0.6f, 0, 0.8f}},
                                 {{4, -9, -3}, {0.6f, 0, -0.8f}},
                                 {{-4, -1, -3}, {-0.6f, 0, -0.8f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(octo_object_set_scale(*state, ramp, cases[i][0]));
        const octo_hit hit = pick_at(*state, 0, 0, NULL);
        assert_hit(hit, ramp, 10);
        assert_vec3_near(hit.normal, cases[i][1], 1e-6);
        assert_int_equal(hit.is_back_face, cases[i][1][2] < 0);
    }
}

static void distance_does_not_depend_on_the_length_of_the_direction(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const float lengths[] = {1, 10, 1e-30f, 1e-44f, 3e38f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        /* In a program that flushes denormals to zero, the shortest of these is no direction at all. */
        const volatile float length = lengths[i];
        const octo_ray ray = {{0.1f, 0.2f, 10}, {0, 0, -length}, 9, 10};
        if (length == 0) {
            assert_status(octo_pick(*state, &ray, NULL, &(octo_hit){0}), OCTO_ERROR_ZERO_DIRECTION);
        } else {
            assert_hit(pick_ray(*state, ray, NULL), cube, 9.5);
        }
    }
}

static void limits_of_a_ray_include_their_ends(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    assert_hit(pick_ray(*state, RAY({0.1f, 0.2f, 10}, {0, 0, -1}, 9.5f, 9.5f), NULL), cube, 9.5);
    assert_hit(pick_ray(*state, RAY({0.1f, 0.2f, 10}, {0, 0, -1}, 9.51f, INFINITY), NULL), cube, 10.5);
    assert_hit(pick_ray(*state, RAY({0.1f, 0.2f, 0.5f}, {0, 0, 1}), NULL), cube, 0);
    assert_miss(pick_ray(*state, RAY({0.1f, 0.2f, 10}, {0, 0, -1}, 0, 9.49f), NULL));
    assert_miss(pick_ray(*state, RAY({0.1f, 0.2f, 10}, {0, 0, 1}), NULL));
}

static void bad_ray_is_an_error_and_a_miss(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const struct {
        octo_ray ray;
        octo_status status;
    } cases[] = {
        {{{0, 0, 10}, {0, 0, 0}, 0, 0}, OCTO_ERROR_ZERO_DIRECTION},
        {{{NAN, 0, 10}, {0, 0, -1}, 0, 0}, OCTO_ERROR_NOT_FINITE},
        {{{0, 0, 10}, {0, 0, -INFINITY}, 0, 0}, OCTO_ERROR_NOT_FINITE},
        {{{0, 0, 10}, {0, 0, -1}, NAN, 0}, OCTO_ERROR_NOT_FINITE},
        {{{0, 0, 10}, {0, 0, -1}, 0, NAN}, OCTO_ERROR_NOT_FINITE},
        {{{0, 0, 10}, {0, 0, -1}, -1, 0}, OCTO_ERROR_OUT_OF_RANGE},
        {{{0, 0, 10}, {0, 0, -1}, 0, -1}, OCTO_ERROR_OUT_OF_RANGE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_ray *ray = &cases[i].ray;
        octo_hit hits[2] = {{.outcome = OCTO_HIT}, {.outcome = OCTO_HIT}};
        size_t count = 0;
        assert_row_status(i, octo_pick(*state, ray, NULL, &hits[0]), cases[i].status);
        assert_row_status(i, octo_raycast(*state, ray, &cube, 1, NULL, &hits[1]), cases[i].status);
        assert_row_status(i, octo_scene_query_ray(*state, ray, NULL, 0, &count), cases[i].status);
        assert_miss(hits[0]);
        assert_miss(hits[1]);
    }
}

static void raycast_tests_every_triangle_of_the_listed_objects_and_no_node(void **state)
{
    octo_scene *scene = *state;
    stage_cube(scene, "unlisted", 0, 0, 5);
    const octo_object listed[] = {stage_cube(scene, NULL, 50, 0, 0), stage_cube(scene, NULL, 0, 0, -5),
                                  stage_cube(scene, NULL, 0, 0, 0), new_object(scene, NULL)};
    const octo_ray ray = stage_ray(0.1f, 0.2f);
    octo_query_stats stats = {0};
    octo_hit hit;
    assert_ok(octo_raycast(scene, &ray, listed, COUNT_OF(listed), OPTIONS(.stats = &stats), &hit));
    assert_hit(hit, listed[2], 9.5);
    assert_int_equal(stats.nodes_visited, 0);
    assert_true(stats.objects_tested >= 3 && stats.triangles_tested >= 36);

    assert_ok(octo_raycast(scene, &ray, NULL, 0, NULL, &hit));
    assert_miss(hit);
    assert_ok(octo_object_destroy(scene, listed[3]));
    assert_status(octo_raycast(scene, &ray, listed, COUNT_OF(listed), NULL, &hit), OCTO_ERROR_DEAD_OBJECT);
    assert_miss(hit);
}

static void missing_arguments_are_refused(void **state)
{
    octo_scene *scene = *state;
    const octo_ray ray = stage_ray(0, 0);
    const octo_camera camera = stage_perspective();
    octo_hit hit;
    size_t count = 0;
    const octo_status statuses[] = {
        octo_pick(NULL, &ray, NULL, &hit),
        octo_pick(scene, NULL, NULL, &hit),
        octo_pick(scene, &ray, NULL, NULL),
        octo_pick_screen(NULL, &camera, -1, -1, NULL, &hit),
        octo_pick_screen(scene, NULL, 1, 1, NULL, &hit),
        octo_pick_screen(scene, &camera, 1, 1, NULL, NULL),
        octo_pick_display(scene, NULL, 1, 1, NULL, &hit),
        octo_pick_display(scene, &(octo_display){0}, 1, 1, NULL, NULL),
        octo_pick_all(scene, &ray, NULL, NULL, 1, &count),
        octo_pick_all(scene, &ray, NULL, &hit, 1, NULL),
        octo_pick_all_screen(scene, NULL, 1, 1, NULL, &hit, 1, &count),
        octo_pick_all_screen(scene, &camera, 1, 1, NULL, &hit, 1, NULL),
        octo_pick_strict(scene, &ray, NULL, NULL, NULL, 0, &count),
        octo_pick_strict(scene, &ray, NULL, &hit, NULL, 1, &count),
        octo_pick_strict(scene, &ray, NULL, &hit, NULL, 0, NULL),
        octo_raycast(NULL, &ray, NULL, 0, NULL, &hit),
        octo_raycast(scene, &ray, NULL, 1, NULL, &hit),
        octo_raycast(scene, &ray, NULL, 0, NULL, NULL),
        octo_scene_query_ray(NULL, &ray, NULL, 0, &count),
        octo_scene_query_ray(scene, &ray, NULL, 1, &count),
        octo_scene_query_ray(scene, &ray, NULL, 0, NULL),
        octo_scene_create(NULL, NULL),
        octo_scene_refresh(NULL),
        octo_scene_update_static_octree(NULL),
        octo_scene_replace_mesh(scene, NULL, NULL),
        octo_scene_get_stats(scene, NULL),
        octo_scene_visit_static_octree(scene, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_row_status(i, statuses[i], OCTO_ERROR_NULL_ARGUMENT);
    }
    assert_status(octo_pick_screen(scene, &camera, NAN, 1, NULL, &hit), OCTO_ERROR_NOT_FINITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(hit_describes_the_point_in_both_spaces),
        stage_test(miss_is_not_an_error),
        stage_test(rays_along_a_shared_edge_hit_once),
        seeded_test(no_ray_escapes_a_closed_mesh_through_a_vertex_or_an_edge, 12),
        stage_test(triangle_of_any_size_is_hit),
        stage_test(object_of_any_scale_is_hit),
        seeded_test(needle_or_foil_is_hit_however_it_is_turned, 60),
        seeded_test(strongly_sheared_object_is_hit_where_the_ray_really_passes, 10),
        stage_test(axis_parallel_ray_in_the_face_of_a_box_hits),
        stage_test(degenerate_and_edge_on_triangles_are_not_hit),
        stage_test(collapsed_or_overflowing_object_hides_no_neighbour),
        stage_test(flattened_object_is_still_hit),
        stage_test(normal_points_out_of_the_front_face_under_any_scale),
        stage_test(distance_does_not_depend_on_the_length_of_the_direction),
        stage_test(limits_of_a_ray_include_their_ends),
        stage_test(bad_ray_is_an_error_and_a_miss),
        stage_test(raycast_tests_every_triangle_of_the_listed_objects_and_no_node),
        stage_test(missing_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
