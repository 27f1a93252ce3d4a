#include "support/dvec.h"
#include "support/picks.h"
#include "support/random_scene.h"

static const float sheared[16] = {2, 0, 0, 0, 1, 2, 0, 0, 0, 0.5f, 2, 0, 1, 2, 3, 1};

static void assert_matrix_near(const float actual[16], const float expected[16], double tolerance)
{
    for (int i = 0; i < 16; i++) {
        assert_near(actual[i], expected[i], tolerance);
    }
}

static void assert_world_matrix(octo_scene *scene, octo_object object, const float expected[16])
{
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, object, matrix));
    assert_matrix_near(matrix, expected, 1e-5);
}

static void transform_scales_then_rotates_then_moves(void **state)
{
    static const float expected[16] = {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, -4, 0, 5, 6, 7, 1};
    const float lengths[] = {0.70710678f, 3, 1e-30f, 1e30f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const octo_object_desc desc = {
            .position = {5, 6, 7}, .rotation = {0, 0, lengths[i], lengths[i]}, .scale = {2, 3, -4}};
        assert_world_matrix(*state, new_object(*state, &desc), expected);
    }
    assert_world_matrix(*state, new_object(*state, NULL), TRANSLATION(0, 0, 0));
}

static void parts_come_back_as_they_were_set(void **state)
{
    octo_scene *scene = *state;
    const octo_object object = new_object(scene, NULL);
    const octo_transform expected = {{0.1f, 0.2f, 0.3f}, {1, 2, 3, 4}, {-0.7f, 0, 9}};
    assert_ok(octo_object_set_scale(scene, object, expected.scale));
    assert_ok(octo_object_set_rotation(scene, object, expected.rotation));
    assert_ok(octo_object_set_position(scene, object, expected.position));
    octo_transform transform;
    assert_ok(octo_object_get_transform(scene, object, &transform));
    assert_memory_equal(&transform, &expected, sizeof expected);
}

static void moving_keeps_shear_and_rotating_drops_it(void **state)
{
    octo_scene *scene = *state;
    const octo_object object = new_object(scene, &(octo_object_desc){.matrix = sheared});
    assert_ok(octo_object_set_position(scene, object, VEC3(9, 8, 7)));
    float matrix[16];
    assert_ok(octo_object_get_matrix(scene, object, matrix));
    assert_memory_equal(matrix, sheared, 12 * sizeof(float));
    assert_vec3_near(matrix + 12, VEC3(9, 8, 7), 0);

    assert_ok(octo_object_set_rotation(scene, object, (float[]){0, 0, 0, 1}));
    assert_ok(octo_object_set_scale(scene, object, VEC3(1, 1, 1)));
    assert_world_matrix(scene, object, TRANSLATION(9, 8, 7));
}

static void parts_taken_from_a_matrix_rebuild_it(uint64_t seed)
{
    rng source = {seed};
    octo_transform transform;
    random_vector(&source, -9, 9, transform.position);
    random_rotation(&source, transform.rotation);
    random_vector(&source, -3, 3, transform.scale);
    for (int axis = 0; axis < 3; axis++) {
        transform.scale[axis] *= random_chance(&source, 0.2f) ? 0 : 1;
    }
    octo_scene *scene = new_scene(NULL);
    const octo_object object = new_object(scene, NULL);
    float matrix[16];
    assert_ok(octo_object_set_transform(scene, object, &transform));
    assert_ok(octo_object_get_matrix(scene, object, matrix));
    assert_ok(octo_object_set_matrix(scene, object, matrix));
    assert_ok(octo_object_get_transform(scene, object, &transform));
    assert_ok(octo_object_set_transform(scene, object, &transform));
    assert_world_matrix(scene, object, matrix);
    octo_scene_destroy(scene);
}

static void effect_scale_multiplies_the_transform_and_reaches_children(void **state)
{
    octo_scene *scene = *state;
    const octo_object parent = new_object(scene, &(octo_object_desc){.matrix = sheared});
    const octo_object child = new_object(scene, &(octo_object_desc){.parent = parent, .position = {0, 1, 0}});
    float floats[16];
    assert_ok(octo_object_get_effect_scale(scene, parent, floats));
    assert_vec3_near(floats, VEC3(1, 1, 1), 0);
    assert_ok(octo_object_set_effect_scale(scene, parent, VEC3(2, 3, 4)));
    assert_world_matrix(scene, child, (float[]){4, 0, 0, 0, 3, 6, 0, 0, 0, 2, 8, 0, 4, 8, 3, 1});
    assert_ok(octo_object_get_matrix(scene, parent, floats));
    assert_matrix_near(floats, sheared, 0);
    assert_ok(octo_object_get_effect_scale(scene, parent, floats));
    assert_vec3_near(floats, VEC3(2, 3, 4), 0);
}

static void bad_transform_is_refused_and_changes_nothing(void **state)
{
    octo_scene *scene = *state;
    const octo_object object = new_object(scene, &(octo_object_desc){.matrix = sheared});
    const uint64_t revision = octo_scene_revision(scene);
    octo_status (*const setters[])(octo_scene *, octo_object, const float *) = {
        octo_object_set_position, octo_object_set_rotation, octo_object_set_scale, octo_object_set_matrix,
        octo_object_set_effect_scale};
    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        assert_row_status(i, setters[i](scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
        assert_row_status(i, setters[i](scene, object, (float[16]){1, 1, NAN, [15] = 1}), OCTO_ERROR_NOT_FINITE);
    }
    assert_status(octo_object_set_rotation(scene, object, (float[4]){0}), OCTO_ERROR_ZERO_DIRECTION);
    assert_status(octo_object_set_matrix(scene, object, (float[16]){0}), OCTO_ERROR_NOT_AFFINE);
    assert_status(octo_object_set_transform(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_set_transform(scene, object, &(octo_transform){0}), OCTO_ERROR_ZERO_DIRECTION);
    assert_status(octo_object_set_transform(scene, object, &(octo_transform){{0}, {1}, {INFINITY}}),
                  OCTO_ERROR_NOT_FINITE);
    assert_world_matrix(scene, object, sheared);
    assert_int_equal(octo_scene_revision(scene), revision);

    assert_status(octo_object_get_transform(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_matrix(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_effect_scale(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_world_matrix(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_world_bounds(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_get_world_bounds(scene, object + 1, &(octo_box){0}), OCTO_ERROR_DEAD_OBJECT);
}

static void world_point_goes_to_local_space_unless_the_object_is_flat(void **state)
{
    const octo_object object = new_object(*state, &(octo_object_desc){.matrix = sheared});
    float local[3];
    assert_ok(octo_object_world_to_local(*state, object, VEC3(5, 8, 11), local));
    assert_vec3_near(local, VEC3(1, 2, 4), 1e-5);
    assert_status(octo_object_world_to_local(*state, object, VEC3(NAN, 0, 0), local), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_object_world_to_local(*state, object, local, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_ok(octo_object_set_scale(*state, object, VEC3(1, 0, 1)));
    assert_status(octo_object_world_to_local(*state, object, local, local), OCTO_ERROR_SINGULAR_TRANSFORM);
}

static void child_of_a_flat_parent_is_flat_however_both_are_turned(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object_desc desc = {.scale = {1, 0, 1}};
    random_rotation(&source, desc.rotation);
    desc.parent = new_object(scene, &desc);
    desc.scale[1] = 1;
    random_rotation(&source, desc.rotation);
    float local[3];
    assert_status(octo_object_world_to_local(scene, new_object(scene, &desc), VEC3(1, 2, 3), local),
                  OCTO_ERROR_SINGULAR_TRANSFORM);
    octo_scene_destroy(scene);
}

static void world_bounds_cover_a_subtree_hidden_or_not(void **state)
{
    octo_scene *scene = *state;
    const octo_object group = new_object(scene, &(octo_object_desc){.position = {10, 0, 0}, .is_hidden = true});
    stage_cube(scene, NULL, -5, 0, 0);
    octo_box box;
    assert_ok(octo_object_get_world_bounds(scene, group, &box));
    assert_true(box.min[0] == INFINITY && box.max[2] == -INFINITY);

    assert_ok(octo_object_set_parent(scene, stage_cube(scene, NULL, 0, 2, 0), group));
    assert_ok(octo_object_get_world_bounds(scene, group, &box));
    assert_vec3_near(box.min, VEC3(9.5f, 1.5f, -0.5f), 1e-4);
    assert_ok(octo_object_get_world_bounds(scene, OCTO_NONE, &box));
    assert_vec3_near(box.min, VEC3(-5.5f, -0.5f, -0.5f), 1e-4);
    assert_vec3_near(box.max, VEC3(10.5f, 2.5f, 0.5f), 1e-4);
}

/* The oracle trusts world matrices, so this is what shows that they are never stale. */
static void assert_world_matrix_is_the_product(octo_scene *scene, octo_object object)
{
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, object, matrix));
    dvec point = {0.3, -0.5, 0.7};
    const dvec actual = dvec_transform(matrix, point);
    double reach = 1;
    for (; object != OCTO_NONE; object = octo_object_parent(scene, object)) {
        float effect[3];
        assert_ok(octo_object_get_effect_scale(scene, object, effect));
        assert_ok(octo_object_get_matrix(scene, object, matrix));
        point = dvec_transform(matrix, (dvec){point.x * effect[0], point.y * effect[1], point.z * effect[2]});
        reach = fmax(reach, dvec_length(point));
    }
    assert_near(dvec_distance(actual, point), 0, 1e-5 * reach);
}

static void world_matrices_follow_random_edits(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 30}, &world));
    for (int step = 0; step < 300; step++) {
        assert_ok(random_scene_edit(&world));
        for (size_t i = 0; i < world.count; i += 1 + random_below(&world.source, 10)) {
            assert_world_matrix_is_the_product(world.scene, world.objects[i]);
        }
    }
    random_scene_destroy(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(transform_scales_then_rotates_then_moves),
        stage_test(parts_come_back_as_they_were_set),
        stage_test(moving_keeps_shear_and_rotating_drops_it),
        seeded_test(parts_taken_from_a_matrix_rebuild_it, 200),
        stage_test(effect_scale_multiplies_the_transform_and_reaches_children),
        stage_test(bad_transform_is_refused_and_changes_nothing),
        stage_test(world_point_goes_to_local_space_unless_the_object_is_flat),
        seeded_test(child_of_a_flat_parent_is_flat_however_both_are_turned, 20),
        stage_test(world_bounds_cover_a_subtree_hidden_or_not),
        seeded_test(world_matrices_follow_random_edits, 10),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
