/* A setting that the fast path has never heard of must send a pick down the general path. */
#include "scene/fast_path.h"
#include "scene/scene.h"
#include "support/picks.h"

static void any_byte_of_a_future_option_turns_the_fast_path_off(void **state)
{
    (void)state;
    octo_pick_options options = {.max_distance = 5, .tolerance = 2};
    assert_true(octo_options_allow_fast_path(&options));
    unsigned char *bytes = (unsigned char *)&options;
    for (size_t i = offsetof(octo_pick_options, stats) + sizeof(void *); i < sizeof options; i++) {
        bytes[i] = 1;
        assert_false(octo_options_allow_fast_path(&options));
        bytes[i] = 0;
    }
}

static void any_byte_of_an_objects_settings_turns_the_fast_path_off(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    assert_ok(octo_scene_refresh(*state));
    octo_object_data *data = octo_living_data(*state, cube);
    assert_true(octo_object_allows_fast_path(data));
    unsigned char *bytes = (unsigned char *)&data->settings;
    for (size_t i = 0; i < sizeof data->settings; i++) {
        bytes[i] = 1;
        assert_false(octo_object_allows_fast_path(data));
        bytes[i] = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_byte_of_a_future_option_turns_the_fast_path_off),
        stage_test(any_byte_of_an_objects_settings_turns_the_fast_path_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
