#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

/* The lower left half of a square of side 2, turned an eighth of a turn: its right angle points down. */
static octo_object stage_wedge(octo_scene *scene)
{
    const octo_object wedge = stage_shape(scene, OCTO_SHAPE_TRIANGLES, -1, -1, 0, 1, -1, 0, -1, 1, 0);
    assert_ok(octo_object_set_rotation(scene, wedge, (float[]){0, 0, 0.38268343f, 0.92387953f}));
    return wedge;
}

static octo_object stage_bounds(octo_scene *scene, float z)
{
    return stage_shape(scene, OCTO_SHAPE_BOUNDS, -1, -1, z - 0.5f, 1, 1, z + 0.5f);
}

static void each_precision_tests_its_own_shape_and_says_so(void **state)
{
    const octo_object wedge = stage_wedge(*state);
    /* On the triangle; only in the oriented box; only in the world box; outside all. */
    const float places[][2] = {{0, -0.5f}, {0, 0.5f}, {1.3f, 1.3f}, {1.5f, 0}};
    const struct {
        octo_precision asked, got;
        size_t places_hit;
    } cases[] = {{OCTO_PRECISION_BEST, OCTO_PRECISION_TRIANGLES, 1},
                 {OCTO_PRECISION_TRIANGLES, OCTO_PRECISION_TRIANGLES, 1},
                 {OCTO_PRECISION_ORIENTED_BOX, OCTO_PRECISION_ORIENTED_BOX, 2},
                 {OCTO_PRECISION_WORLD_BOX, OCTO_PRECISION_WORLD_BOX, 3}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const bool by_object = i % 2;
        const octo_precision asked = cases[i / 2].asked;
        const octo_precision overridden = asked == OCTO_PRECISION_BEST ? asked : OCTO_PRECISION_ORIENTED_BOX;
        assert_ok(octo_object_set_precision(*state, wedge, by_object ? asked : overridden));
        for (size_t place = 0; place < COUNT_OF(places); place++) {
            const octo_hit hit = pick_at(*state, places[place][0], places[place][1],
                                         OPTIONS(.precision = by_object ? OCTO_PRECISION_BEST : asked));
            if (place < cases[i / 2].places_hit) {
                assert_hit(hit, wedge, 10);
                assert_int_equal(hit.precision, cases[i / 2].got);
            } else {
                assert_miss(hit);
            }
        }
    }
}

static void box_hit_has_a_face_normal_and_no_triangle_or_uv(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 1, 0, 0);
    assert_ok(octo_object_set_scale(*state, cube, VEC3(2, 2, -2)));
    for (octo_precision precision = OCTO_PRECISION_WORLD_BOX; precision <= OCTO_PRECISION_ORIENTED_BOX; precision++) {
        const octo_hit hit = pick_ray(*state, RAY({-1.5f, 0.5f, 5}, {3, 0, -4}), OPTIONS(.precision = precision));
        assert_hit(hit, cube, 5);
        assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
        assert_vec3_near(hit.local_point, VEC3(0.25f, 0.25f, -0.5f), 1e-5);
        assert_vec3_near(hit.barycentric, VEC3(0, 0, 0), 0);
        assert_int_equal(hit.triangle, OCTO_NO_INDEX);
        assert_false(hit.has_uv);

        const octo_hit inside = pick_ray(*state, RAY({1, 0, 0.5f}, {3, 0, -4}), OPTIONS(.precision = precision));
        assert_hit(inside, cube, 0);
        assert_vec3_near(inside.normal, VEC3(-0.6f, 0, 0.8f), 1e-6);
        assert_miss(pick_ray(*state, RAY({1, 0, 1.1f}, {0, 0, 1}), OPTIONS(.precision = precision)));
        assert_int_equal(count_hits(*state, stage_ray(1, 0), OPTIONS(.precision = precision)), 1);
    }
}

static void best_precision_falls_back_to_the_oriented_box(void **state)
{
    const octo_object wedge = stage_wedge(*state);
    const octo_object bounds = stage_bounds(*state, -3);
    assert_hit(pick_at(*state, 0, 0.5f, NULL), bounds, 12.5);
    assert_ok(octo_object_set_deformed(*state, wedge, true));
    const octo_hit hit = pick_at(*state, 0, 0.5f, NULL);
    assert_hit(hit, wedge, 10);
    assert_int_equal(hit.precision, OCTO_PRECISION_ORIENTED_BOX);
}

static void strict_pick_names_what_it_cannot_test_before_the_best_hit(void **state)
{
    octo_scene *scene = *state;
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    stage_bounds(scene, -3);
    const octo_ray ray = stage_ray(0.1f, 0.2f);
    octo_hit hit;
    octo_object named[3] = {0};
    size_t count = 9;
    assert_ok(octo_pick_strict(scene, &ray, OPTIONS(.precision = OCTO_PRECISION_WORLD_BOX), &hit, named, 3, &count));
    assert_hit(hit, cube, 9.5);
    assert_true(count == 0 && hit.precision == OCTO_PRECISION_TRIANGLES);

    const octo_object bounds = stage_bounds(scene, 2);
    const octo_object skinned = stage_cube(scene, NULL, 0, 0, 4);
    assert_ok(octo_object_set_deformed(scene, skinned, true));
    assert_ok(octo_pick_strict(scene, &ray, NULL, &hit, named, 1, &count));
    assert_unavailable(hit, skinned, 5.5);
    assert_true(count == 2 && named[1] == OCTO_NONE);
    assert_ok(octo_pick_strict(scene, &ray, NULL, &hit, named, 3, &count));
    assert_true(named[0] == bounds ? named[1] == skinned : named[0] == skinned && named[1] == bounds);

    assert_ok(octo_object_set_priority(scene, cube, 1));
    assert_ok(octo_pick_strict(scene, &ray, NULL, &hit, NULL, 0, &count));
    assert_hit(hit, cube, 9.5);
    assert_ok(octo_pick_strict(scene, &RAY({5, 0, 10}, {0, 0, -1}), NULL, &hit, NULL, 0, &count));
    assert_miss(hit);
    assert_int_equal(count, 0);
}

static void strict_pick_names_a_box_that_only_its_radius_reaches(void **state)
{
    const octo_object bounds = stage_bounds(*state, 0);
    const octo_ray ray = stage_ray(1.05f, 0);
    octo_hit hit;
    octo_object named = OCTO_NONE;
    size_t count = 0;
    assert_ok(octo_pick_strict(*state, &ray, OPTIONS(.radius = 10), &hit, &named, 1, &count));
    assert_true(hit.outcome == OCTO_UNAVAILABLE && hit.object == bounds && count == 1 && named == bounds);
}

static void strict_pick_is_the_head_of_the_list_of_all_hits(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 300}, &world));
    size_t total = 0;
    for (int step = 0; step < 100; step++) {
        const octo_ray ray = random_scene_ray(&world);
        octo_pick_options options = random_scene_options(&world);
        octo_hit hit;
        octo_object named[32];
        size_t count = 0;
        assert_ok(octo_pick_strict(world.scene, &ray, &options, &hit, named, COUNT_OF(named), &count));

        options.precision = OCTO_PRECISION_TRIANGLES;
        octo_hit all[COUNT_OF(named) + 1];
        size_t listed = 0;
        assert_ok(octo_pick_all(world.scene, &ray, &options, all, COUNT_OF(all), &listed));
        assert_true(same_hit(&hit, listed ? &all[0] : (octo_hit[]){octo_miss()}));
        assert_true(count == listed || (count < listed && all[count].outcome == OCTO_HIT));
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(all[i].outcome, OCTO_UNAVAILABLE);
            assert_true(is_among(all[i].object, named, count));
        }
        total += count;
    }
    assert_true(total > 0);
    random_scene_destroy(&world);
}

/* The parent does the flattening in half the cases, so that the lost direction is none of the mesh's axes. */
static void local_point_of_a_flattened_box_lies_in_the_bounds(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    const octo_object flat = new_object(scene, &(octo_object_desc){.rotation = {0.1f, 0.2f, 0, 1}, .scale = {9, 9, 0}});
    const octo_object object =
        seed % 2 ? stage_cube(scene, NULL, 0, 0, 0) : stage_quad(scene, NULL, 1, 1, VEC3(0, 0, 0));
    assert_ok(octo_object_set_parent(scene, object, flat));
    assert_ok(octo_object_set_rotation(scene, object, (const float[]){seed % 4 < 2 ? 0 : 0.3f, 0, 0, 1}));
    const octo_box bounds = mesh_info(object_info(scene, object).mesh).bounds;
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, object, matrix));
    for (int i = 0; i < 60; i++) {
        const octo_precision precision = (octo_precision)(1 + i % 3);
        const octo_hit hit = pick_pixel(scene, stage_perspective(), random_between(&source, 340, 460),
                                        random_between(&source, 240, 360), OPTIONS(.precision = precision));
        assert_true(hit.object == object);
        for (int axis = 0; axis < 3; axis++) {
            assert_true(hit.local_point[axis] >= bounds.min[axis] && hit.local_point[axis] <= bounds.max[axis]);
        }
        if (precision != OCTO_PRECISION_WORLD_BOX) {
            assert_near(dvec_distance(dvec_transform(matrix, dvec_of(hit.local_point)), dvec_of(hit.point)), 0, 1e-4);
        }
    }
    octo_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(local_point_of_a_flattened_box_lies_in_the_bounds, 8),
        stage_test(each_precision_tests_its_own_shape_and_says_so),
        stage_test(box_hit_has_a_face_normal_and_no_triangle_or_uv),
        stage_test(best_precision_falls_back_to_the_oriented_box),
        stage_test(strict_pick_names_what_it_cannot_test_before_the_best_hit),
        stage_test(strict_pick_names_a_box_that_only_its_radius_reaches),
        seeded_test(strict_pick_is_the_head_of_the_list_of_all_hits, 5),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
