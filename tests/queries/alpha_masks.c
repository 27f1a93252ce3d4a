#include "support/counting_allocator.h"
#include "support/picks.h"

static const uint8_t clear_then_solid[] = {0, 255};
static const octo_pixels left_half_clear = {clear_then_solid, 2, 1, OCTO_PIXELS_ALPHA, 0};

static void give_mask(octo_scene *scene, octo_object object, const octo_pixels *pixels,
                      const octo_alpha_mask_desc *desc)
{
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(pixels, desc, &mask));
    assert_ok(octo_object_set_alpha_mask(scene, object, mask));
    octo_alpha_mask_release(mask);
}

static void transparent_texels_let_the_ray_through(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const octo_object quad = stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 2));
    give_mask(*state, quad, &left_half_clear, NULL);
    const octo_camera camera = stage_orthographic();
    assert_hit(pick_pixel(*state, camera, 375, 300, NULL), cube, 9.4);
    const octo_hit hit = pick_pixel(*state, camera, 425, 300, NULL);
    assert_hit(hit, quad, 7.9);
    assert_near(hit.uv[0], 0.625, 1e-6);

    assert_hit(pick_pixel(*state, camera, 375, 300, OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX)), quad, 7.9);
    assert_ok(octo_object_set_alpha_mask(*state, quad, NULL));
    assert_hit(pick_pixel(*state, camera, 375, 300, NULL), quad, 7.9);
}

static void mask_has_no_effect_without_uvs(void **state)
{
    const octo_object triangle = stage_shape(*state, OCTO_SHAPE_TRIANGLES, -1, -1, 0, 1, -1, 0, 0, 1, 0);
    give_mask(*state, triangle, &left_half_clear, NULL);
    assert_hit(pick_at(*state, 0, 0, NULL), triangle, 10);
}

static void each_wrap_mode_reads_its_own_texel_on_each_axis(void **state)
{
    /* UV is (x, y). The strings run from -1.75 to 1.75 in steps of a half. */
    static const float corners[] = {-4, -4, 0, 12, -4, 0, -4, 12, 0};
    const char *const patterns[] = {".#.#.#.#", ".....###", ".##..##."};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(
        &(octo_mesh_desc){.positions = corners, .vertex_count = 3, .uvs = corners, .uv_stride = 12}, &mesh));
    const octo_object sheet = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    for (octo_wrap wrap = OCTO_WRAP_REPEAT; wrap <= OCTO_WRAP_MIRROR; wrap++) {
        for (int i = 0; i < 8; i++) {
            const float place = (float)i / 2 - 1.75f;
            const octo_outcome expected = patterns[wrap][i] == '#' ? OCTO_HIT : OCTO_MISS;
            give_mask(*state, sheet, &left_half_clear, &(octo_alpha_mask_desc){.wrap_u = wrap});
            assert_int_equal(pick_at(*state, place, 0.3f, NULL).outcome, expected);
            give_mask(*state, sheet, &(octo_pixels){clear_then_solid, 1, 2, OCTO_PIXELS_ALPHA, 0},
                      &(octo_alpha_mask_desc){.wrap_v = wrap});
            assert_int_equal(pick_at(*state, 0.3f, place, NULL).outcome, expected);
        }
    }
}

static void enormous_uvs_read_inside_the_image(void **state)
{
    octo_mesh *mesh = NULL;
    const octo_mesh_desc desc = {.positions = (float[]){-1, -1, 0, 1, -1, 0, 0, 1, 0},
                                 .vertex_count = 3,
                                 .uvs = (float[]){3e38f, -3e38f, 3e38f, -3e38f, 3e38f, -1e-30f}};
    assert_ok(octo_mesh_create(&desc, &mesh));
    const octo_object triangle = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    for (octo_wrap wrap = OCTO_WRAP_REPEAT; wrap <= OCTO_WRAP_MIRROR; wrap++) {
        give_mask(*state, triangle, &(octo_pixels){clear_then_solid, 2, 1, OCTO_PIXELS_GREY, 0},
                  &(octo_alpha_mask_desc){.wrap_u = wrap, .wrap_v = wrap});
        assert_hit(pick_at(*state, 0, 0, NULL), triangle, 10);
    }
}

static void formats_strides_cutoffs_and_flipping_give_the_right_bits(void **state)
{
    (void)state;
    static const uint8_t bytes[] = {0, 127, 128, 255, 255, 128, 127, 0, 9, 9, 9, 200, 9, 9, 9, 1};
    const struct {
        octo_pixel_format format;
        uint32_t row_stride;
        float cutoff;
        bool flip_v;
        int bits; /* the first texel is the lowest */
    } cases[] = {
        {OCTO_PIXELS_ALPHA, 0, 0, false, 0xc},      {OCTO_PIXELS_ALPHA, 0, 0, true, 0x3},
        {OCTO_PIXELS_ALPHA, 0, 1, false, 0x8},      {OCTO_PIXELS_ALPHA, 0, 127.0f / 255, false, 0xe},
        {OCTO_PIXELS_ALPHA, 0, 1e-9f, false, 0xe},  {OCTO_PIXELS_ALPHA, 5, 0, false, 0x4},
        {OCTO_PIXELS_GREY_ALPHA, 0, 0, false, 0x6}, {OCTO_PIXELS_RGBA, 0, 0, false, 0x5},
        {OCTO_PIXELS_RGB, 0, 1, false, 0xf},        {OCTO_PIXELS_GREY, 0, 0, false, 0xf},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_alpha_mask_desc desc = {cases[i].cutoff, OCTO_WRAP_CLAMP, OCTO_WRAP_MIRROR, cases[i].flip_v,
                                           .allocator = NULL};
        octo_alpha_mask *mask = NULL;
        assert_ok(
            octo_alpha_mask_create(&(octo_pixels){bytes, 2, 2, cases[i].format, cases[i].row_stride}, &desc, &mask));
        octo_alpha_mask_info info;
        assert_ok(octo_alpha_mask_get_info(mask, &info));
        assert_true(info.width == 2 && info.height == 2 && info.wrap_u == desc.wrap_u && info.wrap_v == desc.wrap_v);
        assert_int_equal(info.bits[0] & 0xf, cases[i].bits);
        octo_alpha_mask_release(mask);
    }
}

static void mask_lives_as_long_as_an_object_uses_it(void **state)
{
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    const octo_object quad = stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 0));
    give_mask(*state, quad, &left_half_clear, &(octo_alpha_mask_desc){.allocator = &allocator});
    octo_alpha_mask *mask = object_info(*state, quad).alpha_mask;
    assert_ok(octo_object_set_alpha_mask(*state, quad, mask));
    assert_ptr_equal(octo_alpha_mask_retain(mask), mask);
    assert_ok(octo_object_destroy(*state, quad));
    assert_true(counts.live_bytes > 0);
    octo_alpha_mask_release(mask);
    assert_int_equal(counts.live_bytes, 0);
    octo_alpha_mask_release(octo_alpha_mask_retain(NULL));
}

static void each_bad_mask_has_its_own_status(void **state)
{
    (void)state;
    const uint8_t *bytes = clear_then_solid;
    const struct {
        octo_status status;
        octo_pixels pixels;
        octo_alpha_mask_desc desc;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, .pixels = {.width = 1, .height = 1}},
        {OCTO_ERROR_BAD_COUNT, .pixels = {.bytes = bytes, .width = 1}},
        {OCTO_ERROR_BAD_COUNT, .pixels = {.bytes = bytes, .height = 1}},
        {OCTO_ERROR_UNKNOWN_ENUM, .pixels = {bytes, 1, 1, (octo_pixel_format)5, 0}},
        {OCTO_ERROR_BAD_STRIDE, .pixels = {bytes, 2, 2, OCTO_PIXELS_RGBA, 7}},
        {OCTO_ERROR_BAD_STRIDE, .pixels = {bytes, 2, 3, OCTO_PIXELS_RGBA, SIZE_MAX}},
        {OCTO_ERROR_IMAGE_TOO_LARGE, .pixels = {bytes, OCTO_MAX_IMAGE_SIDE + 1, 1, OCTO_PIXELS_RGBA, 0}},
        {OCTO_ERROR_IMAGE_TOO_LARGE, .pixels = {bytes, 8192, 8193, OCTO_PIXELS_RGBA, 0}},
        {OCTO_ERROR_NOT_FINITE, left_half_clear, {.cutoff = NAN}},
        {OCTO_ERROR_OUT_OF_RANGE, left_half_clear, {.cutoff = 1.1f}},
        {OCTO_ERROR_OUT_OF_RANGE, left_half_clear, {.cutoff = -0.1f}},
        {OCTO_ERROR_UNKNOWN_ENUM, left_half_clear, {.wrap_u = (octo_wrap)3}},
        {OCTO_ERROR_UNKNOWN_ENUM, left_half_clear, {.wrap_v = (octo_wrap)-1}},
    };
    octo_alpha_mask *mask = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_alpha_mask_create(&cases[i].pixels, &cases[i].desc, &mask), cases[i].status);
        assert_null(mask);
    }
    assert_status(octo_alpha_mask_create(NULL, NULL, &mask), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_alpha_mask_create(&left_half_clear, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_alpha_mask_get_info(NULL, &(octo_alpha_mask_info){0}), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(transparent_texels_let_the_ray_through),
        stage_test(mask_has_no_effect_without_uvs),
        stage_test(each_wrap_mode_reads_its_own_texel_on_each_axis),
        stage_test(enormous_uvs_read_inside_the_image),
        cmocka_unit_test(formats_strides_cutoffs_and_flipping_give_the_right_bits),
        stage_test(mask_lives_as_long_as_an_object_uses_it),
        cmocka_unit_test(each_bad_mask_has_its_own_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
