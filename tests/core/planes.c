#include "support/picks.h"

static void ray_meets_a_plane_from_either_side_within_its_limits(void **state)
{
    (void)state;
    const struct {
        octo_ray ray;
        float distance;
    } cases[] = {
        {{{-2, 6, 3}, {3, -4, 0}, 0, 0}, 5},       {{{1, -8, 3}, {0, 1e-20f, 0}, 0, 0}, 10},
        {{{1, 2, 3}, {0, 1, 0}, 0, 0}, 0},         {{{1, 6, 3}, {0, -9, 0}, 4, 4}, 4},
        {{{1, 6, 3}, {0, 1, 0}, 0, 0}, INFINITY},  {{{1, 6, 3}, {1, 0, 0}, 0, 0}, INFINITY},
        {{{1, 2, 3}, {1, 0, 0}, 0, 0}, INFINITY},  {{{1, 6, 3}, {0, -1, 0}, 5, 0}, INFINITY},
        {{{1, 6, 3}, {0, -1, 0}, 0, 3}, INFINITY}, {{{1, 6, 3}, {1, -1e-40f, 0}, 0, 0}, INFINITY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_plane_hit hits[2];
        assert_ok(octo_ray_hit_plane(&cases[i].ray, &(octo_plane){{9, 2, -9}, {0, -1e25f, 0}}, &hits[0]));
        assert_ok(octo_ray_hit_ground(&cases[i].ray, 2, &hits[1]));
        for (size_t j = 0; j < COUNT_OF(hits); j++) {
            assert_near(hits[j].distance, cases[i].distance, 1e-5);
            assert_int_equal(hits[j].is_hit, cases[i].distance < INFINITY);
            assert_vec3_near(hits[j].point, hits[j].is_hit ? VEC3(1, 2, 3) : VEC3(0, 0, 0), 1e-5);
        }
    }
}

static void ray_meets_a_slanted_plane(void **state)
{
    (void)state;
    const octo_ray ray = stage_ray(1, 2);
    octo_plane_hit hit;
    assert_ok(octo_ray_hit_plane(&ray, &(octo_plane){{6, 0, 0}, {1, 1, 1}}, &hit));
    assert_near(hit.distance, 7, 1e-5);
    assert_vec3_near(hit.point, VEC3(1, 2, 3), 1e-5);
}

static void bad_ray_or_plane_is_refused(void **state)
{
    (void)state;
    const octo_ray ray = stage_ray(0, 0);
    const octo_plane plane = {.normal = {0, 0, 1}};
    octo_plane_hit hit;
    const octo_status statuses[][2] = {
        {octo_ray_hit_plane(NULL, &plane, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_ray_hit_plane(&ray, NULL, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_ray_hit_plane(&ray, &plane, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_ray_hit_plane(&(octo_ray){.origin = {1, 2, 3}}, &plane, &hit), OCTO_ERROR_ZERO_DIRECTION},
        {octo_ray_hit_plane(&ray, &(octo_plane){.point = {1, 2, 3}}, &hit), OCTO_ERROR_ZERO_DIRECTION},
        {octo_ray_hit_plane(&ray, &(octo_plane){{NAN, 0, 0}, {0, 0, 1}}, &hit), OCTO_ERROR_NOT_FINITE},
        {octo_ray_hit_ground(&ray, INFINITY, &hit), OCTO_ERROR_NOT_FINITE},
    };
    assert_statuses(statuses);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ray_meets_a_plane_from_either_side_within_its_limits),
        cmocka_unit_test(ray_meets_a_slanted_plane),
        cmocka_unit_test(bad_ray_or_plane_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
