/* What scripts and the fuzzer have found, each cut down to the calls that matter. */
#include "support/picks.h"

static void a_pixel_whose_clip_position_overflows_is_refused(void **state)
{
    (void)state;
    octo_camera camera = stage_orthographic();
    camera.viewport.width = 1e-30f;
    float clip[2] = {0};
    assert_status(octo_camera_pixel_to_clip(&camera, 1e10f, 0, clip), OCTO_ERROR_OUT_OF_RANGE);
    assert_true(clip[0] == 0 && clip[1] == 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_whose_clip_position_overflows_is_refused),
        cmocka_unit_test(a_png_that_claims_a_huge_chunk_is_corrupt_and_no_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
