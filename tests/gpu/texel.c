#include "support/check.h"

#include <math.h>

static const uint32_t bits_of_12_5 = 0x41480000;

static void a_texel_holds_an_id_an_index_and_the_bits_of_a_depth(void **state)
{
    (void)state;
    const uint32_t expected[4] = {7, 4210001, bits_of_12_5, 0};
    uint32_t channels[4] = {1, 1, 1, 1};
    assert_ok(octo_texel_pack(&(octo_texel){.id = 7, .index = 4210001, .depth = 12.5f}, channels));
    assert_memory_equal(channels, expected, sizeof expected);
    octo_texel texel;
    assert_ok(octo_texel_decode(expected, &texel));
    assert_int_equal(texel.id, 7);
    assert_int_equal(texel.index, 4210001);
    assert_near(texel.depth, 12.5, 0);
}

static void numbers_that_a_float_would_round_survive_exactly(void **state)
{
    (void)state;
    const octo_texel texels[] = {{(1 << 24) + 1, UINT32_MAX, -1e-42f}, {UINT32_MAX - 1, 0xfedcba98, 3e38f}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        uint32_t channels[4];
        octo_texel read;
        assert_ok(octo_texel_pack(&texels[i], channels));
        assert_ok(octo_texel_decode(channels, &read));
        assert_memory_equal(&read, &texels[i], sizeof read);
    }
}

static void a_cleared_texel_decodes_to_nothing(void **state)
{
    (void)state;
    const uint32_t cleared[4] = {OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY};
    octo_texel texel;
    assert_ok(octo_texel_decode(cleared, &texel));
    assert_int_equal(texel.id, OCTO_PICK_EMPTY);
    assert_int_equal(texel.index, OCTO_NO_INDEX);
    assert_true(texel.depth == INFINITY);
}

static void depth_is_along_the_forward_axis_whatever_the_ray(void **state)
{
    (void)state;
    float point[3];
    assert_ok(octo_texel_reconstruct(12.5f, &(octo_ray){.direction = {0.3f, 0.2f, -1}}, point));
    assert_vec3_near(point, VEC3(3.75f, 2.5f, -12.5f), 1e-6);
    assert_ok(octo_texel_reconstruct(12.5f, &(octo_ray){.direction = {30, 20, -100}}, point));
    assert_vec3_near(point, VEC3(3.75f, 2.5f, -12.5f), 1e-6);
    assert_ok(octo_texel_reconstruct(12.5f, &(octo_ray){.origin = {2, 1, -0.1f}, .direction = {0, 0, -1}}, point));
    assert_vec3_near(point, VEC3(2, 1, -12.5f), 0);
}

static void bad_texels_are_refused(void **state)
{
    (void)state;
    uint32_t channels[4] = {1, 2, 0x7fc00000, 0};
    octo_texel texel = {0};
    assert_status(octo_texel_pack(NULL, channels), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_pack(&texel, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_pack(&(octo_texel){.depth = NAN}, channels), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_texel_pack(&(octo_texel){.id = OCTO_PICK_EMPTY}, channels), OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_texel_decode(NULL, &texel), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_decode(channels, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_decode(channels, &texel), OCTO_ERROR_NOT_FINITE);
}

static void a_point_that_does_not_exist_is_refused(void **state)
{
    (void)state;
    const octo_ray ahead = {.direction = {0, 0, -1}};
    float point[3];
    assert_status(octo_texel_reconstruct(1, NULL, point), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_reconstruct(1, &ahead, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_texel_reconstruct(INFINITY, &ahead, point), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_texel_reconstruct(1, &(octo_ray){.direction = {NAN, 0, 1}}, point), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_texel_reconstruct(1, &(octo_ray){.direction = {1, 0, 0}}, point), OCTO_ERROR_ZERO_DIRECTION);
    assert_status(octo_texel_reconstruct(1e30f, &(octo_ray){.direction = {1, 0, -1e-30f}}, point),
                  OCTO_ERROR_OUT_OF_RANGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texel_holds_an_id_an_index_and_the_bits_of_a_depth),
        cmocka_unit_test(numbers_that_a_float_would_round_survive_exactly),
        cmocka_unit_test(a_cleared_texel_decodes_to_nothing),
        cmocka_unit_test(depth_is_along_the_forward_axis_whatever_the_ray),
        cmocka_unit_test(bad_texels_are_refused),
        cmocka_unit_test(a_point_that_does_not_exist_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
