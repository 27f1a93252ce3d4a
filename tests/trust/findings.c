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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_whose_clip_position_overflows_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
