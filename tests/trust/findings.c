/* What scripts, the fuzzer and deliberate faults have found, each cut down to the calls that matter. */
#include "support/picks.h"
#include "support/random.h"

static void a_pixel_whose_clip_position_overflows_is_refused(void **state)
{
    (void)state;
    octo_camera camera = stage_orthographic();
    camera.viewport.width = 1e-30f;
    float clip[2] = {0};
    assert_status(octo_camera_pixel_to_clip(&camera, 1e10f, 0, clip), OCTO_ERROR_OUT_OF_RANGE);
    assert_true(clip[0] == 0 && clip[1] == 0);
}

static void a_camera_too_extreme_for_a_unit_direction_gives_no_ray(void **state)
{
    (void)state;
    octo_camera camera = stage_orthographic();
    for (size_t i = 0; i < 16; i++) {
        camera.view[i] *= 3e37f;
        camera.projection[i] *= 1e38f;
    }
    octo_ray ray;
    camera.viewport = (octo_rect){0, 0, 8e6f, 6e6f};
    assert_status(octo_camera_ray(&camera, 400, 300, &ray), OCTO_ERROR_NO_RAY);
}

static void a_png_that_claims_a_huge_chunk_is_corrupt_and_no_lack_of_memory(void **state)
{
    (void)state;
    static const char png[] = "\x89PNG\r\n\x1a\n"
                              "\0\0\0\x0dIHDR\0\0\0\2\0\0\0\1\x08\4\0\0\0\0\0\0\0"
                              "\x5b\0\0\0IDAT....";
    octo_alpha_mask *mask = NULL;
    assert_status(octo_alpha_mask_decode(png, sizeof png, NULL, &mask), OCTO_ERROR_IMAGE_CORRUPT);
}

/* The ray is rounded as coarsely as the mesh's coordinates are, and the object's box has to allow for that. */
static void a_mesh_far_from_its_own_origin_is_picked_as_by_brute_force_along_its_outline(void **state)
{
    octo_scene *scene = *state;
    const octo_object objects[] = {stage_shape(scene, OCTO_SHAPE_TRIANGLES, 1000, 0, 0, 1001, -1, 0, 1001, 1, 0),
                                   stage_cube(scene, "Bystander", 0, 5, 0)};
    assert_ok(octo_object_set_position(scene, objects[0], VEC3(-1001, 0, 0)));
    rng source = {1};
    int hits = 0;
    for (int i = 0; i < 200; i++) {
        const octo_ray ray = RAY({random_between(&source, -1e-4f, 1e-4f), 0, 0.1f}, {0, 0, -1});
        octo_hit expected;
        assert_ok(octo_raycast(scene, &ray, objects, COUNT_OF(objects), NULL, &expected));
        assert_int_equal(pick_ray(scene, ray, NULL).object, expected.object);
        hits += expected.outcome == OCTO_HIT;
    }
    assert_in_range(hits, 50, 150);
}

/* So far out, moving a lens into an object's space cancels nearly all of its offsets, but not their rounding. */
static void near_misses_far_from_the_origin_are_picked_as_by_brute_force(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(NULL, &mesh));
    const octo_object ring = stage_object(scene, NULL, mesh, VEC3(0, 0, 1e17f));
    const octo_pick_options options = {.radius = 40};
    rng source = {1};
    int near_misses = 0;
    for (int i = 0; i < 200; i++) {
        const octo_ray ray = RAY({-10, random_between(&source, -0.3f, 0.3f), 1e17f},
                                 {1, random_between(&source, -0.02f, 0.02f), random_between(&source, -0.1f, 0.1f)});
        octo_hit expected;
        assert_ok(octo_raycast(scene, &ray, &ring, 1, &options, &expected));
        assert_int_equal(pick_ray(scene, ray, &options).triangle, expected.triangle);
        near_misses += expected.outcome == OCTO_HIT &&
                       expected.barycentric[0] * expected.barycentric[1] * expected.barycentric[2] == 0;
    }
    assert_in_range(near_misses, 10, 200);
}

static void an_object_stretched_past_double_precision_is_not_hit_far_from_where_it_is(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_box(&(octo_box_desc){.size = {0.43702212f, 1, 0.291036874f}}, &mesh));
    const float matrix[4][4] = {{9.20687057e16f, 0.742706656f, -0.84246105f, 0},
                                {6.8308865e16f, 0.539458156f, 0.967045724f, 0},
                                {3.56040763e16f, 0.0348076038f, -0.12451306f, 0},
                                {1.47825731e17f, 3.74790883f, 6.89153242f, 1}};
    const octo_object needle = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    assert_ok(octo_object_set_matrix(scene, needle, (const float *)matrix));
    const octo_ray ray = RAY({-14.7778225f, 3.2564106f, 10.0581369f}, {11.9779167f, 1.41615486f, -7.26754189f});
    octo_hit hit;
    assert_ok(octo_raycast(scene, &ray, &needle, 1, NULL, &hit));
    assert_int_equal(hit.outcome, OCTO_MISS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_whose_clip_position_overflows_is_refused),
        cmocka_unit_test(a_camera_too_extreme_for_a_unit_direction_gives_no_ray),
        cmocka_unit_test(a_png_that_claims_a_huge_chunk_is_corrupt_and_no_lack_of_memory),
        stage_test(a_mesh_far_from_its_own_origin_is_picked_as_by_brute_force_along_its_outline),
        stage_test(near_misses_far_from_the_origin_are_picked_as_by_brute_force),
        stage_test(an_object_stretched_past_double_precision_is_not_hit_far_from_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
