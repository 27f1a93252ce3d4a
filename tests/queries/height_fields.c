#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

static octo_object stage_field(octo_scene *scene, const octo_height_field_desc *desc)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_height_field(desc, &mesh));
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static void hit_gives_point_normal_triangle_and_grid_coordinates(void **state)
{
    static const float heights[] = {0, 0, 0, 0, 0, 3};
    const octo_object field =
        stage_field(*state, &(octo_height_field_desc){heights, 3, 2, {4, 2}, 9, .allocator = NULL});
    const octo_hit hit = pick_ray(*state, RAY({5, 10, 1.5f}, {0, -1, 0}), NULL);
    assert_hit(hit, field, 9.25);
    assert_vec3_near(hit.normal, VEC3(-0.6f, 0.8f, 0), 1e-6);
    assert_vec3_near(VEC3(hit.grid[0], hit.grid[1], 0), VEC3(1.25f, 0.75f, 0), 1e-6);
    assert_vec3_near(VEC3(hit.uv[0], hit.uv[1], 0), VEC3(0.625f, 0.75f, 0), 1e-6);
    assert_true(hit.triangle == 2 && !hit.is_back_face && hit.has_uv && hit.asset_id == 9);
    assert_int_equal(pick_ray(*state, RAY({7, 10, 0.5f}, {0, -1, 0}), NULL).triangle, 3);

    const octo_mesh *mesh = object_info(*state, field).mesh;
    const octo_mesh_info info = mesh_info(mesh);
    assert_true(info.columns == 3 && info.rows == 2 && info.vertex_count == 6 && info.primitive_count == 4);
    assert_true(!info.positions && !info.uvs && !info.indices);
    octo_primitive triangle;
    assert_ok(octo_mesh_get_primitive(mesh, 2, &triangle));
    assert_int_equal(1u << triangle.vertices[0] | 1u << triangle.vertices[1] | 1u << triangle.vertices[2],
                     1 << 1 | 1 << 4 | 1 << 5);
}

static void fields_of_any_size_equal_brute_force_and_are_watertight(uint64_t seed)
{
    rng source = {seed};
    static float heights[50 * 50];
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heights[i] = seed % 4 ? random_between(&source, -0.1f, 0.1f) : 0;
    }
    octo_height_field_desc desc = {heights, .spacing = {0.3f, 0.7f}};
    desc.columns = 3 + (uint32_t)random_below(&source, seed % 3 ? 47 : 3);
    desc.rows = 3 + (uint32_t)random_below(&source, seed % 5 ? 47 : 3);
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    octo_scene *scene = new_scene(&(octo_scene_desc){.instruction_set = sets[seed % supported_instruction_sets(sets)]});
    const octo_object field = stage_field(scene, &desc);
    for (int i = 0; i < 30; i++) {
        const size_t column = 1 + random_below(&source, desc.columns - 2);
        const size_t row = 1 + random_below(&source, desc.rows - 2);
        const dvec sample = {(float)column * desc.spacing[0], heights[row * desc.columns + column],
                             (float)row * desc.spacing[1]};
        octo_ray ray = {0};
        random_vector(&source, -1, 1, ray.direction);
        const bool is_steep = i % 2;
        ray.direction[1] = is_steep ? -3 : ray.direction[1] / 50;
        dvec_store(dvec_step(sample, dvec_of(ray.direction), -4), ray.origin);
        verified_pick(scene, &field, 1, &ray, NULL);
        if (is_steep) {
            assert_int_equal(count_hits(scene, ray, NULL), 1);
        }
    }
    octo_scene_destroy(scene);
}

static void each_bad_desc_has_its_own_status(void **state)
{
    (void)state;
    static const float heights[] = {0, 0, 0, 0, NAN, 0, 0, 0, 1e19f};
    const struct {
        octo_status status;
        octo_height_field_desc desc;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.columns = 2, .rows = 2}},
        {OCTO_ERROR_BAD_COUNT, {heights, 1, .rows = 2}},
        {OCTO_ERROR_BAD_COUNT, {heights, 2, .rows = 0}},
        {OCTO_ERROR_MESH_TOO_LARGE, {heights, UINT32_MAX, .rows = UINT32_MAX}},
        {OCTO_ERROR_MESH_TOO_LARGE, {heights, 16386, .rows = 16385}},
        {OCTO_ERROR_NOT_FINITE, {heights + 1, 2, .rows = 2}},
        {OCTO_ERROR_OUT_OF_RANGE, {heights + 5, 2, .rows = 2}},
        {OCTO_ERROR_NOT_FINITE, {heights, 2, 2, .spacing = {1, INFINITY}}},
        {OCTO_ERROR_OUT_OF_RANGE, {heights, 2, 2, .spacing = {-1, 1}}},
        {OCTO_ERROR_OUT_OF_RANGE, {heights, 2, 2, .spacing = {1, 1e19f}}},
    };
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_mesh_create_height_field(&cases[i].desc, &mesh), cases[i].status);
    }
    assert_status(octo_mesh_create_height_field(NULL, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_null(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(hit_gives_point_normal_triangle_and_grid_coordinates),
        seeded_test(fields_of_any_size_equal_brute_force_and_are_watertight, 12),
        cmocka_unit_test(each_bad_desc_has_its_own_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
