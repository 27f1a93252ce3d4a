#include "support/counting_allocator.h"
#include "support/picks.h"

#include <string.h>

static const float square[4][3] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};
static const uint16_t square_indices16[] = {0, 1, 2, 0, 2, 3};

static void every_vertex_layout_gives_the_same_square(void **state)
{
    static const float unindexed[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const float interleaved[] = {-1, -1, 0, NAN, 1, -1, 0, NAN, 1, 1, 0, NAN, -1, 1, 0};
    const octo_mesh_desc descs[] = {
        {.positions = square[0], .vertex_count = 4, .indices = square_indices, .index_count = 6},
        {.positions = square[0], .vertex_count = 4, .indices16 = square_indices16, .index_count = 6},
        {.positions = unindexed, .vertex_count = 6},
        {.positions = interleaved,
         .vertex_count = 4,
         .position_stride = 16,
         .indices = square_indices,
         .index_count = 6},
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        octo_mesh *mesh = NULL;
        assert_ok(octo_mesh_create(&descs[i], &mesh));
        const octo_mesh_info info = mesh_info(mesh);
        assert_int_equal(info.primitive_count, 2);
        assert_int_equal(info.vertex_count, descs[i].vertex_count);
        assert_int_equal(info.indices != NULL, descs[i].index_count != 0);
        assert_null(info.uvs);
        assert_memory_equal(info.positions, square, sizeof(float[3][3]));
        assert_vec3_near(info.bounds.min, square[0], 0);
        assert_vec3_near(info.bounds.max, square[2], 0);

        const octo_object object = stage_object(*state, NULL, mesh, VEC3(0, 0, (float)i));
        const octo_hit hit = pick_at(*state, -0.5f, 0, NULL);
        assert_hit(hit, object, 10 - (double)i);
        assert_int_equal(hit.triangle, 1);
        assert_vec3_near(hit.barycentric, VEC3(0.5f, 0.25f, 0.25f), 1e-6);
        assert_false(hit.has_uv);
    }
}

static void mesh_keeps_its_own_copy_of_strided_uvs_and_indices(void **state)
{
    float vertices[3][5] = {{0, 0, 0, 0, 1}, {4, 0, 0, 2, 1}, {0, 4, 0, 0, -3}};
    uint16_t indices[] = {2, 0, 1};
    const octo_mesh_desc desc = {.positions = vertices[0],
                                 .vertex_count = 3,
                                 .position_stride = sizeof vertices[0],
                                 .indices16 = indices,
                                 .index_count = 3,
                                 .uvs = &vertices[0][3],
                                 .uv_stride = sizeof vertices[0],
                                 .asset_id = UINT64_MAX};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    memset(vertices, 0xff, sizeof vertices);
    memset(indices, 0xff, sizeof indices);

    octo_primitive primitive;
    assert_ok(octo_mesh_get_primitive(mesh, 0, &primitive));
    const octo_primitive expected = {{2, 0, 1}, {{0, 4, 0}, {0, 0, 0}, {4, 0, 0}}, {{0, -3}, {0, 1}, {2, 1}}};
    assert_memory_equal(&primitive, &expected, sizeof expected);

    stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    const octo_hit hit = pick_at(*state, 1, 2, NULL);
    assert_true(hit.has_uv);
    assert_vec3_near(hit.barycentric, VEC3(0.5f, 0.25f, 0.25f), 1e-6);
    assert_near(hit.uv[0], 0.5, 1e-6);
    assert_near(hit.uv[1], -1, 1e-6);
    assert_int_equal(hit.asset_id, UINT64_MAX);
}

static void stride_need_not_be_a_multiple_of_four(void **state)
{
    (void)state;
    float packed[10] = {0};
    for (size_t i = 0; i < 3; i++) {
        memcpy((char *)packed + 13 * i, square[i], sizeof square[i]);
    }
    octo_mesh *mesh = NULL;
    assert_ok(
        octo_mesh_create(&(octo_mesh_desc){.positions = packed, .vertex_count = 3, .position_stride = 13}, &mesh));
    assert_memory_equal(mesh_info(mesh).positions, square, sizeof(float[3][3]));
    octo_mesh_release(mesh);
}

static void each_bad_desc_has_its_own_status(void **state)
{
    (void)state;
    static const float not_finite[] = {0, 0, 0, 1, 0, NAN, 0, 1, 0, 0, 0, 0, 0, 0, INFINITY};
    static const float too_far[] = {0, 0, 0, 1, 0, 0, 0, -2 * OCTO_MAX_COORDINATE, 0};
    const float *good = square[0];
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    const struct {
        octo_status status;
        octo_mesh_desc desc;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.vertex_count = 3}},
        {OCTO_ERROR_NULL_ARGUMENT, {.positions = good, .vertex_count = 3, .index_count = 3}},
        {OCTO_ERROR_BAD_COUNT, {.positions = good}},
        {OCTO_ERROR_BAD_COUNT, {.positions = good, .vertex_count = 4}},
        {OCTO_ERROR_BAD_COUNT, {.positions = good, .vertex_count = 3, .shape = OCTO_SHAPE_LINES}},
        {OCTO_ERROR_BAD_COUNT, {.positions = good, .vertex_count = 4, .indices = square_indices, .index_count = 5}},
        {OCTO_ERROR_BAD_COUNT, {.positions = good, .vertex_count = 3, .indices = square_indices}},
        {OCTO_ERROR_BAD_INDEX, {.positions = good, .vertex_count = 3, .indices = square_indices, .index_count = 6}},
        {OCTO_ERROR_BAD_INDEX, {.positions = good, .vertex_count = 3, .indices16 = square_indices16, .index_count = 6}},
        {OCTO_ERROR_BAD_STRIDE, {.positions = good, .vertex_count = 3, .position_stride = 8}},
        {OCTO_ERROR_BAD_STRIDE, {.positions = good, .vertex_count = 3, .position_stride = SIZE_MAX / 2 + 1}},
        {OCTO_ERROR_BAD_STRIDE, {.positions = good, .vertex_count = 3, .uvs = good, .uv_stride = 4}},
        {OCTO_ERROR_CONFLICTING_FIELDS,
         {.positions = good,
          .vertex_count = 4,
          .indices = square_indices,
          .indices16 = square_indices16,
          .index_count = 6}},
        {OCTO_ERROR_NOT_FINITE, {.positions = not_finite, .vertex_count = 3}},
        {OCTO_ERROR_NOT_FINITE, {.positions = not_finite + 6, .vertex_count = 3}},
        {OCTO_ERROR_NOT_FINITE, {.positions = not_finite, .vertex_count = 3, .shape = OCTO_SHAPE_BOUNDS}},
        {OCTO_ERROR_NOT_FINITE, {.positions = good, .vertex_count = 3, .uvs = not_finite}},
        {OCTO_ERROR_OUT_OF_RANGE, {.positions = too_far, .vertex_count = 3}},
        {OCTO_ERROR_UNKNOWN_ENUM, {.positions = good, .vertex_count = 3, .shape = (octo_shape)99}},
        {OCTO_ERROR_WRONG_SHAPE, {.positions = good, .vertex_count = 3, .shape = OCTO_SHAPE_HEIGHT_FIELD}},
        {OCTO_ERROR_WRONG_SHAPE, {.positions = good, .vertex_count = 3, .shape = OCTO_SHAPE_TILE_MAP}},
        {OCTO_ERROR_MESH_TOO_LARGE, {.positions = good, .vertex_count = OCTO_MAX_VERTICES + 2}},
        {OCTO_ERROR_MESH_TOO_LARGE,
         {.positions = good, .vertex_count = 4, .indices = square_indices, .index_count = 3 * OCTO_MAX_PRIMITIVES + 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_mesh_desc desc = cases[i].desc;
        desc.allocator = &allocator;
        octo_mesh *mesh = NULL;
        assert_row_status(i, octo_mesh_create(&desc, &mesh), cases[i].status);
        assert_null(mesh);
        assert_int_equal(counts.live_bytes, 0);
    }
}

static void missing_arguments_are_refused(void **state)
{
    (void)state;
    octo_mesh_desc desc = {.positions = square[0], .vertex_count = 3};
    octo_mesh *mesh = NULL;
    assert_status(octo_mesh_create(NULL, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_create(&desc, NULL), OCTO_ERROR_NULL_ARGUMENT);
    desc.allocator = &(octo_allocator){.allocate = counting_allocator(NULL).allocate};
    assert_status(octo_mesh_create(&desc, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_null(octo_mesh_retain(NULL));
    octo_mesh_release(NULL);

    mesh = new_cube_mesh();
    assert_status(octo_mesh_get_info(NULL, &(octo_mesh_info){0}), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_get_info(mesh, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_get_primitive(NULL, 0, &(octo_primitive){0}), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_get_primitive(mesh, 0, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_get_primitive(mesh, 12, &(octo_primitive){0}), OCTO_ERROR_BAD_INDEX);
    octo_mesh_release(mesh);
}

static void segments_and_points_repeat_their_last_vertex(void **state)
{
    (void)state;
    const struct {
        octo_shape shape;
        size_t count;
        uint32_t second[3];
    } cases[] = {{OCTO_SHAPE_LINES, 2, {2, 3, 3}}, {OCTO_SHAPE_POINTS, 4, {1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_mesh *mesh = new_mesh(cases[i].shape, square[0], 4);
        assert_int_equal(mesh_info(mesh).shape, cases[i].shape);
        assert_int_equal(mesh_info(mesh).primitive_count, cases[i].count);
        octo_primitive primitive;
        assert_ok(octo_mesh_get_primitive(mesh, 1, &primitive));
        assert_memory_equal(primitive.vertices, cases[i].second, sizeof primitive.vertices);
        assert_vec3_near(primitive.positions[2], square[cases[i].second[2]], 0);
        octo_mesh_release(mesh);
    }
}

static void bounds_only_mesh_keeps_no_vertices(void **state)
{
    (void)state;
    octo_mesh *mesh = new_mesh(OCTO_SHAPE_BOUNDS, square[0], 4);
    const octo_mesh_info info = mesh_info(mesh);
    assert_int_equal(info.vertex_count + info.primitive_count, 0);
    assert_null(info.positions);
    assert_vec3_near(info.bounds.max, square[2], 0);
    assert_status(octo_mesh_get_primitive(mesh, 0, &(octo_primitive){0}), OCTO_ERROR_BAD_INDEX);
    octo_mesh_release(mesh);
}

static void mesh_lives_until_its_last_user_in_any_scene_is_gone(void **state)
{
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_box(&(octo_box_desc){.allocator = &allocator}, &mesh));
    assert_int_equal(mesh_info(mesh).memory, counts.live_bytes);

    octo_scene *other = new_scene(NULL);
    assert_ptr_equal(octo_mesh_retain(mesh), mesh);
    stage_object(other, NULL, mesh, VEC3(0, 0, 0));
    const octo_object object = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    octo_scene_destroy(other);
    assert_ok(octo_object_set_mesh(*state, object, mesh));
    assert_hit(pick_at(*state, 0, 0, NULL), object, 9.5);
    assert_ok(octo_object_destroy(*state, object));
    assert_int_equal(counts.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(every_vertex_layout_gives_the_same_square),
        stage_test(mesh_keeps_its_own_copy_of_strided_uvs_and_indices),
        cmocka_unit_test(stride_need_not_be_a_multiple_of_four),
        cmocka_unit_test(each_bad_desc_has_its_own_status),
        cmocka_unit_test(missing_arguments_are_refused),
        cmocka_unit_test(segments_and_points_repeat_their_last_vertex),
        cmocka_unit_test(bounds_only_mesh_keeps_no_vertices),
        stage_test(mesh_lives_until_its_last_user_in_any_scene_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
