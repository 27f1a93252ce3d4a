#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

enum { COLUMNS = 3, ROWS = 2 };

static const uint32_t tiles[2][ROWS][COLUMNS] = {{{1, 2, 0}, {4, 0, 6}}, {{0, 20, 0}, {0, 50, 0}}};
static const octo_tile_hit top[ROWS][COLUMNS] = {
    {{true, 0, 0, 0, 1}, {true, 1, 1, 0, 20}, {false, OCTO_NO_INDEX, OCTO_NO_INDEX, OCTO_NO_INDEX, OCTO_EMPTY_TILE}},
    {{true, 0, 0, 1, 4}, {true, 1, 1, 1, 50}, {true, 0, 2, 1, 6}},
};
static const octo_tile_hit *const nothing = &top[0][2];

/* Its tiles are 2 wide and a half high. */
static octo_object stage_map(octo_scene *scene)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_tile_map(
        &(octo_tile_map_desc){tiles[0][0], COLUMNS, ROWS, 2, {2, 0.5f}, 77, .allocator = NULL}, &mesh));
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static void assert_tile(const octo_tile_hit *hit, const octo_tile_hit *expected)
{
    assert_int_equal(hit->is_hit, expected->is_hit);
    assert_int_equal(hit->tile, expected->tile);
    assert_true(hit->layer == expected->layer && hit->column == expected->column && hit->row == expected->row);
}

static void point_ray_and_pick_find_the_topmost_tile_under_any_transform(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    const octo_object map = stage_map(scene);
    octo_object_desc parent = {0};
    random_vector(&source, -9, 9, parent.position);
    random_vector(&source, 0.5f, 2, parent.scale);
    parent.scale[1] *= seed % 2 ? -1 : 1;
    assert_ok(octo_object_set_parent(scene, map, new_object(scene, &parent)));
    random_rotation(&source, parent.rotation);
    assert_ok(octo_object_set_rotation(scene, map, parent.rotation));
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(scene, map, matrix));

    for (int i = 0; i < (COLUMNS + 2) * (ROWS + 2); i++) {
        const int column = i % (COLUMNS + 2) - 1;
        const int row = i / (COLUMNS + 2) - 1;
        const bool is_inside = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
        const octo_tile_hit *expected = is_inside ? &top[row][column] : nothing;
        float within[3];
        random_vector(&source, 0.01f, 0.99f, within);
        const dvec local = {2.0 * ((float)column + within[0]), 0.5 * ((float)row + within[1]), 0};
        octo_tile_hit hit;
        float point[3];
        dvec_store(dvec_transform(matrix, dvec_step(local, (dvec){0, 0, 9}, within[2] - 0.5)), point);
        assert_ok(octo_pick_tile_at(scene, map, point, &hit));
        assert_tile(&hit, expected);

        octo_ray ray = {0};
        dvec_store(dvec_transform(matrix, (dvec){1, 1, i % 2 ? 5 : -5}), ray.origin);
        dvec_store(dvec_sub(dvec_transform(matrix, local), dvec_of(ray.origin)), ray.direction);
        assert_ok(octo_pick_tile(scene, map, &ray, &hit));
        assert_tile(&hit, expected);

        const octo_hit ordinary = pick_ray(scene, ray, NULL);
        assert_int_equal(ordinary.object, expected->is_hit ? map : OCTO_NONE);
        if (expected->is_hit) {
            assert_near(ordinary.grid[0], (float)column + within[0], 1e-3);
            assert_near(ordinary.grid[1], (float)row + within[1], 1e-3);
        }
    }
    octo_scene_destroy(scene);
}

static void cell_holds_its_low_edges_and_not_its_high_ones(void **state)
{
    const octo_object map = stage_map(*state);
    const struct {
        float point[3];
        const octo_tile_hit *expected;
    } cases[] = {{{0, 0, 0}, &top[0][0]}, {{2, 0.5f, 0}, &top[1][1]}, {{6, 0.7f, 0}, nothing},
                 {{1, 1, 0}, nothing},    {{-1e-6f, 0, 0}, nothing},  {{1e17f, 0, 0}, nothing}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_tile_hit hit;
        assert_ok(octo_pick_tile_at(*state, map, cases[i].point, &hit));
        assert_tile(&hit, cases[i].expected);
        const octo_hit ordinary = pick_at(*state, cases[i].point[0], cases[i].point[1], NULL);
        if (ordinary.outcome == OCTO_HIT) {
            assert_ok(octo_mesh_get_tile(object_info(*state, map).mesh, (uint32_t)ordinary.grid[0],
                                         (uint32_t)ordinary.grid[1], &hit));
            assert_true(hit.is_hit);
        }
    }
}

static void grid_of_a_hit_just_short_of_a_cell_boundary_names_the_cell_that_was_hit(void **state)
{
    enum { LENGTH = 200 };
    uint32_t numbered[LENGTH];
    for (uint32_t column = 0; column < LENGTH; column++) {
        numbered[column] = column + 1;
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_tile_map(
        &(octo_tile_map_desc){.tiles = numbered, .columns = LENGTH, .rows = 1, .tile_size = {0.3f, 1}}, &mesh));
    const octo_object map = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    for (int column = 1; column < LENGTH; column++) {
        const octo_hit hit = pick_at(*state, (float)column * 0.3f, 0.5f, NULL);
        octo_tile_hit tile;
        assert_ok(octo_pick_tile_at(*state, map, hit.point, &tile));
        assert_int_equal((uint32_t)hit.grid[0], tile.column);
    }
}

static void hidden_map_answers_but_not_to_a_ray_that_misses_its_plane(void **state)
{
    const octo_object map = stage_map(*state);
    assert_ok(octo_object_set_visible(*state, map, false));
    const octo_ray rays[] = {stage_ray(1, 0.2f), RAY({1, 0.2f, 10}, {0, 0, 1}), RAY({1, 0.2f, 0}, {1, 0, 0}),
                             RAY({1, 0.2f, 10}, {0, 0, -20}, 0, 9), RAY({1, 0.2f, 10}, {0, 0, -0.1f}, 11, 0)};
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        octo_tile_hit hit;
        assert_ok(octo_pick_tile(*state, map, &rays[i], &hit));
        assert_tile(&hit, i == 0 ? &top[0][0] : nothing);
    }
}

static void dead_handle_other_shape_and_singular_transform_are_three_errors(void **state)
{
    octo_scene *scene = *state;
    const octo_object objects[] = {stage_map(scene), stage_cube(scene, NULL, 0, 0, 0), new_object(scene, NULL),
                                   stage_map(scene)};
    assert_ok(octo_object_destroy(scene, objects[0]));
    assert_ok(octo_object_set_scale(scene, objects[3], VEC3(0, 1, 1)));
    const octo_status expected[] = {OCTO_ERROR_DEAD_OBJECT, OCTO_ERROR_NOT_A_TILE_MAP, OCTO_ERROR_NOT_A_TILE_MAP,
                                    OCTO_ERROR_SINGULAR_TRANSFORM};
    const octo_ray ray = stage_ray(0, 0);
    octo_tile_hit hit;
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        assert_row_status(i, octo_pick_tile_at(scene, objects[i], ray.origin, &hit), expected[i]);
        assert_row_status(i, octo_pick_tile(scene, objects[i], &ray, &hit), expected[i]);
    }
    const octo_object map = stage_map(scene);
    const octo_mesh *mesh = object_info(scene, map).mesh;
    const octo_status statuses[][2] = {
        {octo_pick_tile_at(scene, map, VEC3(0, NAN, 0), &hit), OCTO_ERROR_NOT_FINITE},
        {octo_pick_tile_at(scene, map, ray.origin, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_pick_tile(scene, map, NULL, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_pick_tile(scene, map, &ray, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_get_tile(NULL, 0, 0, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_get_tile(mesh, COLUMNS, 0, &hit), OCTO_ERROR_BAD_INDEX},
        {octo_mesh_get_tile(mesh, 0, ROWS, &hit), OCTO_ERROR_BAD_INDEX},
        {octo_mesh_get_tile(object_info(scene, objects[1]).mesh, 0, 0, &hit), OCTO_ERROR_NOT_A_TILE_MAP},
    };
    assert_statuses(statuses);
}

static void desc_has_defaults_and_a_status_for_each_fault(void **state)
{
    (void)state;
    const uint32_t *ids = tiles[0][0];
    const struct {
        octo_status status;
        octo_tile_map_desc desc;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.columns = 1, .rows = 1}},
        {OCTO_ERROR_BAD_COUNT, {ids, .columns = 1}},
        {OCTO_ERROR_BAD_COUNT, {ids, .rows = 1}},
        {OCTO_ERROR_MESH_TOO_LARGE, {ids, 1u << 31, 1u << 31, .layers = 4}},
        {OCTO_ERROR_MESH_TOO_LARGE, {ids, 1u << 14, 1u << 14, .layers = 3}},
        {OCTO_ERROR_NOT_FINITE, {ids, 1, 1, .tile_size = {NAN, 1}}},
        {OCTO_ERROR_OUT_OF_RANGE, {ids, 1, 1, .tile_size = {1, 0}}},
        {OCTO_ERROR_OUT_OF_RANGE, {ids, 3, 1, .tile_size = {OCTO_MAX_COORDINATE, 1}}},
    };
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_mesh_create_tile_map(&cases[i].desc, &mesh), cases[i].status);
    }
    assert_status(octo_mesh_create_tile_map(NULL, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_ok(octo_mesh_create_tile_map(&(octo_tile_map_desc){ids, COLUMNS, .rows = ROWS}, &mesh));
    const octo_mesh_info info = mesh_info(mesh);
    assert_true(info.shape == OCTO_SHAPE_TILE_MAP && info.columns == COLUMNS && info.rows == ROWS && info.layers == 1);
    assert_vec3_near(info.bounds.max, VEC3(COLUMNS, ROWS, 0), 0);
    octo_mesh_release(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(point_ray_and_pick_find_the_topmost_tile_under_any_transform, 20),
        stage_test(cell_holds_its_low_edges_and_not_its_high_ones),
        stage_test(grid_of_a_hit_just_short_of_a_cell_boundary_names_the_cell_that_was_hit),
        stage_test(hidden_map_answers_but_not_to_a_ray_that_misses_its_plane),
        stage_test(dead_handle_other_shape_and_singular_transform_are_three_errors),
        cmocka_unit_test(desc_has_defaults_and_a_status_for_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
