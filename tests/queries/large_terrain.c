#include "support/counting_allocator.h"
#include "support/picks.h"

#include <stdlib.h>

static void large_field_needs_at_most_8_bytes_a_sample_and_few_tests_a_ray(void **state)
{
    const uint32_t side = 4096;
    const size_t samples = (size_t)side * side;
    float *heights = calloc(samples, sizeof *heights);
    assert_non_null(heights);
    heights[samples - side - 2] = 40;
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_mesh *mesh = NULL;
    assert_ok(
        octo_mesh_create_height_field(&(octo_height_field_desc){heights, side, side, .allocator = &allocator}, &mesh));
    const octo_object field = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    free(heights);
    assert_in_range(counts.live_bytes, 4 * samples, 8 * samples);

    octo_query_stats work = {0};
    const octo_hit hit = pick_ray(*state, RAY({0, 20, 0}, {1, 0, 1}), OPTIONS(.stats = &work));
    assert_hit(hit, field, 4093.5 * sqrt(2));
    assert_in_range(work.nodes_visited, 1, 40);
    assert_in_range(work.triangles_tested, 1, 128);
    assert_ok(octo_object_destroy(*state, field));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(large_field_needs_at_most_8_bytes_a_sample_and_few_tests_a_ray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
