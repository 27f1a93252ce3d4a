#include "support/counting_allocator.h"
#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random.h"
#include "support/test_shapes.h"

#include <string.h>

static const octo_box unit_bounds = {{-1, -1, -1}, {1, 1, 1}};

typedef struct record {
    octo_ray ray;
    size_t calls, reports, releases;
} record;

/* Five sheets across the z axis, from z = 1 to z = -1, for rays that run down it. */
static void cast_at_sheets(const octo_ray *ray, octo_hit_collector *collector, void *user)
{
    record *seen = user;
    seen->ray = *ray;
    seen->calls++;
    float wanted = ray->max_distance;
    for (uint32_t sheet = 0; sheet < 5; sheet++) {
        const float distance = (1 - 0.5f * (float)sheet - ray->origin[2]) / ray->direction[2];
        if (distance <= wanted) {
            seen->reports++;
            wanted = octo_report_hit(collector,
                                     &(octo_custom_hit){distance, {0, 0, sheet % 2 ? -2 : 2}, .primitive = sheet});
        }
    }
}

static void count_release(void *user)
{
    ((record *)user)->releases++;
}

static octo_object stage_custom(octo_scene *scene, octo_custom_raycast raycast, void *user)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_custom(&(octo_custom_shape_desc){unit_bounds, raycast, .user = user}, &mesh));
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static bool is_past_second_sheet(const octo_hit *hit, void *user)
{
    (void)user;
    return hit->triangle > 1;
}

static void hits_pass_the_same_filters_and_order(void **state)
{
    record seen = {0};
    const octo_object sheets = stage_custom(*state, cast_at_sheets, &seen);
    const octo_object quad = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0.25f));
    octo_hit hits[8];
    size_t count = 0;
    assert_ok(octo_pick_all(*state, &RAY({0.1f, 0, 10}, {0, 0, -1}), NULL, hits, COUNT_OF(hits), &count));
    assert_int_equal(count, 6);
    assert_hit(hits[1], sheets, 9.5);
    assert_hit(hits[2], quad, 9.75);
    assert_hit(hits[5], sheets, 11);
    assert_true(hits[1].triangle == 1 && hits[1].is_back_face && !hits[0].is_back_face);
    assert_vec3_near(hits[1].normal, VEC3(0, 0, -1), 0);
    assert_vec3_near(hits[1].local_point, VEC3(0.1f, 0, 0.5f), 1e-6);
    assert_hit(pick_at(*state, 0.7f, 0, OPTIONS(.faces = OCTO_FACES_BACK)), sheets, 9.5);
    assert_hit(pick_at(*state, 0.7f, 0, OPTIONS(.hit_filter = is_past_second_sheet)), sheets, 10);
    const octo_plane cut = {.point = {0, 0, -0.2f}, .normal = {0, 0, 1}};
    assert_hit(pick_at(*state, 0.7f, 0, OPTIONS(.section_planes = &cut, 1)), sheets, 10.5);
    assert_int_equal(count_hits(*state, stage_ray(0.7f, 0), OPTIONS(.one_hit_per_object = true)), 1);
}

static void callback_gets_a_unit_ray_across_the_bounds_and_can_stop_early(void **state)
{
    record seen = {0};
    const octo_object sheets = stage_custom(*state, cast_at_sheets, &seen);
    assert_ok(octo_object_set_scale(*state, sheets, VEC3(1, 1, 4)));
    for (int is_orthographic = 0; is_orthographic < 2; is_orthographic++) {
        seen = (record){0};
        const octo_hit hit = is_orthographic ? pick_pixel(*state, stage_orthographic(), 400, 300, NULL)
                                             : pick_ray(*state, RAY({0, 0, 1e6f}, {0, 0, -7}), NULL);
        assert_near(hit.point[2], 4, 1e-6);
        assert_true(seen.calls == 1 && seen.reports == 1 && seen.ray.min_distance == 0 && seen.ray.origin[2] > 1);
        assert_vec3_near(seen.ray.origin, VEC3(0, 0, 1), 1e-4);
        assert_vec3_near(seen.ray.direction, VEC3(0, 0, -1), 0);
        assert_near(seen.ray.max_distance, 2, 1e-4);
    }
    assert_hit(pick_ray(*state, RAY({0, 0, 1}, {0, 0, -1}), NULL), sheets, 1);
    assert_vec3_near(seen.ray.origin, VEC3(0, 0, 0.25f), 0);
    seen.calls = 0;
    assert_miss(pick_at(*state, 1.01f, 0, NULL));
    assert_int_equal(seen.calls, 0);
}

/* Its hits are a hash of the whole ray that it is given: any bits, the ray's very ends, and places in and out of range.
 */
static void cast_wildly(const octo_ray *ray, octo_hit_collector *collector, void *user)
{
    (void)user;
    uint32_t words[2];
    memcpy(&words[0], &ray->origin[0], sizeof words[0]);
    memcpy(&words[1], &ray->max_distance, sizeof words[1]);
    rng source = {(uint64_t)words[0] << 32 | words[1]};
    (void)octo_report_hit(collector, NULL);
    for (int i = 0; i < 3; i++) {
        const float distances[] = {0, ray->max_distance, ray->max_distance * random_between(&source, -2, 3)};
        octo_custom_hit hit = {distances[random_below(&source, 3)], .primitive = (uint32_t)random_below(&source, 2)};
        const uint64_t bits = random_bits(&source);
        memcpy(random_chance(&source, 0.5f) ? &hit.distance : &hit.normal[i], &bits, sizeof(float));
        (void)octo_report_hit(collector, &hit);
    }
}

static void pick_equals_brute_force_whatever_is_reported(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object objects[60];
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        octo_transform transform = {0};
        random_vector(&source, -4, 4, transform.position);
        random_vector(&source, -1, 1, transform.scale);
        random_rotation(&source, transform.rotation);
        transform.scale[i % 3] *= i % 7 == 0 ? 0.0f : 1.0f;
        objects[i] = stage_custom(scene, cast_wildly, NULL);
        assert_ok(octo_object_set_transform(scene, objects[i], &transform));
    }
    size_t hit_count = 0;
    for (int i = 0; i < 300; i++) {
        octo_ray ray = {.min_distance = (float)(i % 2)};
        random_vector(&source, -5, 5, ray.origin);
        random_direction(&source, ray.direction);
        octo_hit indexed;
        octo_hit linear;
        assert_ok(octo_pick(scene, &ray, NULL, &indexed));
        assert_ok(octo_raycast(scene, &ray, objects, COUNT_OF(objects), NULL, &linear));
        assert_true(same_hit(&indexed, &linear));
        if (indexed.outcome == OCTO_HIT) {
            assert_near(dvec_length(dvec_of(indexed.normal)), 1, 1e-5);
            hit_count++;
        }
    }
    assert_true(hit_count > 30);
    octo_scene_destroy(scene);
}

static void regions_and_radius_see_its_box(void **state)
{
    octo_mesh *mesh = NULL;
    assert_ok(create_block(&unit_bounds, NULL, &mesh));
    const octo_object block = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    const octo_camera camera = stage_orthographic();
    assert_miss(pick_pixel(*state, camera, 400, 250, NULL));
    octo_region region = {&camera, OCTO_REGION_RECTANGLE, {390, 240}, .to = {410, 260}};
    size_t count = 0;
    assert_ok(octo_select(*state, &region, NULL, 0, &count));
    assert_int_equal(count, 1);
    region = (octo_region){&camera, OCTO_REGION_RECTANGLE, {290, 290}, {510, 410}, .mode = OCTO_REGION_ENCLOSED};
    assert_ok(octo_select(*state, &region, NULL, 0, &count));
    assert_int_equal(count, 0);

    const octo_hit hit = pick_pixel(*state, camera, 503, 250, OPTIONS(.radius = 5, .faces = OCTO_FACES_BACK));
    assert_true(hit.object == block && hit.precision == OCTO_PRECISION_ORIENTED_BOX && hit.outcome == OCTO_HIT);
    assert_near(hit.pixel_distance, 3, 1e-3);
    assert_vec3_near(hit.local_point, VEC3(1, 0.5f, 1), 1e-5);
}

static void release_runs_once_after_the_last_reference_and_never_on_failure(void **state)
{
    record seen = {0};
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    const octo_custom_shape_desc desc = {unit_bounds, cast_at_sheets, count_release, &seen, .allocator = &allocator};
    octo_mesh *mesh = NULL;
    counts.fail_at = 1;
    assert_status(octo_mesh_create_custom(&desc, &mesh), OCTO_ERROR_OUT_OF_MEMORY);
    counts.fail_at = 0;
    assert_ok(octo_mesh_create_custom(&desc, &mesh));
    const octo_object object = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    assert_int_equal(seen.releases, 0);
    assert_ok(octo_object_destroy(*state, object));
    assert_int_equal(seen.releases, 1);
}

static void each_bad_desc_has_its_own_status(void **state)
{
    (void)state;
    const struct {
        octo_status status;
        octo_custom_shape_desc desc;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.bounds = unit_bounds}},
        {OCTO_ERROR_NOT_FINITE, {.bounds.min = {NAN}, .raycast = cast_wildly}},
        {OCTO_ERROR_NOT_FINITE, {.bounds.max = {0, 0, INFINITY}, .raycast = cast_wildly}},
        {OCTO_ERROR_OUT_OF_RANGE, {.bounds.min = {0, 1}, .raycast = cast_wildly}},
        {OCTO_ERROR_OUT_OF_RANGE, {.bounds.max = {2e18f}, .raycast = cast_wildly}},
    };
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_mesh_create_custom(&cases[i].desc, &mesh), cases[i].status);
    }
    assert_status(octo_mesh_create_custom(NULL, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_null(mesh);
    assert_true(octo_report_hit(NULL, &(octo_custom_hit){0}) < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(hits_pass_the_same_filters_and_order),
        stage_test(callback_gets_a_unit_ray_across_the_bounds_and_can_stop_early),
        seeded_test(pick_equals_brute_force_whatever_is_reported, 20),
        stage_test(regions_and_radius_see_its_box),
        stage_test(release_runs_once_after_the_last_reference_and_never_on_failure),
        cmocka_unit_test(each_bad_desc_has_its_own_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
