/* The rules of the closest point and the sphere, and what they cost. */
#include "support/picks.h"
#include "support/test_shapes.h"

#include <float.h>

#define SPHERE(...) (&(const octo_sphere_query){.centre = __VA_ARGS__})

static octo_hit closest(octo_scene *scene, const float point[3], const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_closest_point(scene, point, options, &hit));
    return hit;
}

static size_t count_in(octo_scene *scene, const octo_sphere_query *query)
{
    size_t count = 0;
    assert_ok(octo_select_in_sphere(scene, query, NULL, 0, &count));
    return count;
}

static octo_object stage_ball(octo_scene *scene, uint32_t segments)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){1, segments, .rings = segments / 2}, &mesh));
    return stage_object(scene, "ball", mesh, VEC3(0, 0, 0));
}

static void the_hit_describes_the_nearest_point(void **state)
{
    assert_miss(closest(*state, VEC3(0, 0, 0), NULL));
    const octo_object quad = stage_quad(*state, "quad", 2, 2, VEC3(0, 0, 1));
    assert_ok(octo_object_set_scale(*state, quad, VEC3(2, 1, 5)));
    octo_hit hit = closest(*state, VEC3(1, 0, 4), NULL);
    assert_hit(hit, quad, 3);
    assert_vec3_near(hit.point, VEC3(1, 0, 1), 0);
    assert_vec3_near(hit.local_point, VEC3(0.5f, 0, 0), 0);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
    assert_true(hit.has_uv && !hit.is_back_face);
    assert_near(hit.uv[0], 0.75, 1e-6);
    assert_hit(closest(*state, VEC3(5, 0, 5), OPTIONS(.max_distance = 5)), quad, 5);
    assert_miss(closest(*state, VEC3(5, 0, 5), OPTIONS(.max_distance = nextafterf(5, 0))));
    assert_ok(octo_closest_point(*state, hit.point, NULL, &hit));
    assert_hit(hit, quad, 0);
}

static void a_mesh_is_a_surface_and_a_box_is_solid(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_hit hit = closest(*state, VEC3(0.25f, 0, 0), NULL);
    assert_hit(hit, cube, 0.25);
    assert_true(hit.is_back_face);
    hit = closest(*state, VEC3(0.25f, 0, 0), OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX, .section_caps = true));
    assert_hit(hit, cube, 0);
    assert_vec3_near(hit.point, VEC3(0.25f, 0, 0), 0);
    assert_false(hit.is_cap);
    assert_ok(octo_object_set_deformed(*state, cube, true));
    hit = closest(*state, VEC3(0, -2, 0), OPTIONS(.precision = OCTO_PRECISION_TRIANGLES));
    assert_unavailable(hit, cube, 1.5);
    assert_vec3_near(hit.normal, VEC3(0, -1, 0), 0);
}

static void a_sphere_can_fill_solids_but_not_rooms(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(1, 1, NULL, &mesh));
    (void)stage_object(*state, "capsule", mesh, VEC3(0, 0, 0));
    (void)stage_quad(*state, "open", 9, 9, VEC3(0, 0, 0.3f));
    /* A tetrahedron whose faces look inwards. */
    (void)stage_shape(*state, OCTO_SHAPE_TRIANGLES, 5, 5, 5, -5, 5, -5, 5, -5, -5, 5, 5, 5, 5, -5, -5, -5, -5, 5, 5, 5,
                      5, -5, -5, 5, -5, 5, -5, 5, -5, -5, -5, 5, -5, -5, -5, 5);
    assert_false(closest(*state, VEC3(2, 2, 2), NULL).is_back_face);
    assert_ok(octo_object_set_scale(*state, cube, VEC3(-1, 1, 1)));
    assert_int_equal(count_in(*state, SPHERE({0}, 0.1f)), 0);
    assert_int_equal(count_in(*state, SPHERE({0}, 0.1f, .fills_solids = true)), 2);
    assert_int_equal(count_in(*state, SPHERE({0}, 0.1f, OCTO_ELEMENT_PRIMITIVE, .fills_solids = true)), 1);
    assert_int_equal(count_in(*state, SPHERE({0.4f, 0.4f, -0.4f}, 0, .fills_solids = true)), 1);
    const octo_plane plane = {.point = {0, 0, -0.2f}, .normal = {0, 0, 1}};
    const octo_pick_options cut = {.section_planes = &plane, .section_plane_count = 1};
    assert_int_equal(count_in(*state, SPHERE({0}, 0.1f, .fills_solids = true, .options = &cut)), 0);
}

static void a_point_beside_a_sharp_edge_is_in_front(void **state)
{
    (void)stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, 0, -1, -9, 1, 0, 0, 0, 1, 0, 0, 1, -9, -1, 0, 0, 0, -1);
    for (uint32_t below = 0; below < 2; below++) {
        const octo_hit hit = closest(*state, VEC3(1, below ? -2 : 2, 0.3f), NULL);
        assert_int_equal(hit.triangle, below);
        assert_false(hit.is_back_face);
    }
}

static void priority_and_bias_only_break_ties(void **state)
{
    const octo_object first = stage_cube(*state, "first", -2, 0, 0);
    const octo_object second = stage_cube(*state, "second", 2, 0, 0);
    assert_hit(closest(*state, VEC3(0, 0, 0), NULL), first, 1.5);
    assert_ok(octo_object_set_depth_bias(*state, second, 1));
    assert_hit(closest(*state, VEC3(0, 0, 0), NULL), second, 1.5);
    assert_hit(closest(*state, VEC3(-0.25f, 0, 0), NULL), first, 1.25);
    assert_ok(octo_object_set_priority(*state, first, 1));
    assert_hit(closest(*state, VEC3(0, 0, 0), NULL), first, 1.5);
    assert_hit(closest(*state, VEC3(0.25f, 0, 0), NULL), second, 1.25);
}

static void only_the_options_choose_faces_and_alpha_plays_no_part(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_alpha_mask *clear = NULL;
    assert_ok(octo_alpha_mask_create(&(octo_pixels){(uint8_t[]){0}, 1, 1, OCTO_PIXELS_ALPHA, 0}, NULL, &clear));
    assert_ok(octo_object_set_alpha_mask(*state, cube, clear));
    octo_alpha_mask_release(clear);
    assert_ok(octo_object_set_faces(*state, cube, OCTO_FACES_FRONT));
    assert_hit(closest(*state, VEC3(0, 0, 0), NULL), cube, 0.5);
    assert_miss(closest(*state, VEC3(0, 0, 0), OPTIONS(.faces = OCTO_FACES_FRONT)));
    assert_hit(closest(*state, VEC3(2, 0, 0), OPTIONS(.faces = OCTO_FACES_BACK)), cube, hypot(1.5, 0.5));
    assert_int_equal(
        count_in(*state, SPHERE({2, 0, 0}, 9, OCTO_ELEMENT_PRIMITIVE, .options = OPTIONS(.faces = OCTO_FACES_FRONT))),
        2);
}

static void billboards_turn_to_the_point(void **state)
{
    const octo_object label = stage_quad(*state, "label", 2, 2, VEC3(0, 0, 0));
    assert_hit(closest(*state, VEC3(3, 0, 0), NULL), label, 2);
    assert_ok(octo_object_set_billboard(*state, label, &(octo_billboard){.facing = OCTO_FACING_UPRIGHT}));
    assert_hit(closest(*state, VEC3(3, 0, 0), NULL), label, 3);
    /* From 4 away, 250 points are one unit. */
    assert_ok(octo_object_set_billboard(*state, label, &(octo_billboard){.points_per_unit = 250}));
    assert_hit(closest(*state, VEC3(4, 0, 0), OPTIONS(.max_distance = 3.1f)), label, 3);
}

static bool is_on_top(const octo_hit *hit, void *user)
{
    (void)user;
    return hit->normal[1] > 0.5f;
}

static void filters_and_early_ends_apply(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    (void)stage_cube(*state, "other", 0, 0, 4);
    assert_hit(closest(*state, VEC3(0, -1, 0), OPTIONS(.hit_filter = is_on_top)), cube, 1.5);
    assert_int_equal(closest(*state, VEC3(0, -1, 0), OPTIONS(.any_hit = true)).outcome, OCTO_HIT);
    const struct {
        octo_pick_options options;
        size_t count;
    } rows[] = {{{0}, 24},
                {{.hit_filter = is_on_top}, 4},
                {{.one_hit_per_object = true}, 2},
                {{.any_hit = true}, 1},
                {{.max_distance = 1}, 12}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(count_in(*state, SPHERE({0}, 9, OCTO_ELEMENT_PRIMITIVE, .options = &rows[i].options)),
                         rows[i].count);
    }
    assert_int_equal(count_in(*state, SPHERE({0}, 9, OCTO_ELEMENT_VERTEX, .options = &rows[2].options)), 2);
    assert_ok(octo_object_set_effect_scale(*state, cube, VEC3(2, 2, 2)));
    assert_hit(closest(*state, VEC3(2, 0, 0), NULL), cube, 1);
    assert_hit(closest(*state, VEC3(2, 0, 0), OPTIONS(.root = cube, .at_rest = true)), cube, 1.5);
}

static void a_cap_belongs_to_its_object_and_part(void **state)
{
    octo_mesh *cube = new_cube_mesh();
    const octo_object object =
        stage_object(*state, "cube", stage_split_mesh(cube, 12, OCTO_STORAGE_FAST), VEC3(0, 0, 0));
    octo_mesh_release(cube);
    octo_pick_options cut = {.section_planes = &(octo_plane){.normal = {0, 2, 0}}, .section_plane_count = 1};
    assert_hit(closest(*state, VEC3(0, 0.25f, 0), &cut), object, hypot(0.5, 0.25));
    assert_int_equal(count_in(*state, SPHERE({0, 0.25f, 0}, 0.3f, .options = &cut)), 0);
    cut.section_caps = true;
    const octo_hit hit = closest(*state, VEC3(0, 0.25f, 0), &cut);
    assert_hit(hit, object, 0.25);
    assert_true(hit.is_cap && !hit.is_back_face && hit.part == 0 && hit.triangle == OCTO_NO_INDEX);
    assert_vec3_near(hit.normal, VEC3(0, 1, 0), 0);
    assert_true(closest(*state, VEC3(0, -0.1f, 0), &cut).is_back_face);
    for (unsigned kind = 0; kind <= OCTO_ELEMENT_VERTEX; kind++) {
        assert_int_equal(count_in(*state, SPHERE({0, 0.25f, 0}, 0.3f, (octo_element_kind)kind, .options = &cut)),
                         kind <= OCTO_ELEMENT_PART);
    }
}

static void the_count_goes_past_the_capacity(void **state)
{
    const octo_object cube = stage_cube(*state, "cube", 0, 0, 0);
    octo_element_id elements[4] = {{0}};
    size_t count = 0;
    assert_ok(octo_select_in_sphere(*state, SPHERE({0}, 0.5f, OCTO_ELEMENT_PRIMITIVE), elements, 3, &count));
    assert_int_equal(count, 12);
    assert_true(elements[2].object == cube && elements[2].primitive < 12 && elements[3].object == OCTO_NONE);
    assert_int_equal(count_in(*state, SPHERE({0}, nextafterf(0.5f, 0))), 0);
}

static void any_units_give_the_same_point(void **state)
{
    const octo_object ball = stage_ball(*state, 32);
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(1, 1, NULL, &mesh));
    const octo_object objects[] = {ball, stage_object(*state, "capsule", mesh, VEC3(0, 0, 0))};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        octo_hit expected = {0};
        for (int step = 0; step < 8; step++) {
            const float unit = ldexpf(1, step == 0 ? 0 : 25 * step - 120);
            assert_ok(octo_object_set_scale(*state, objects[i], VEC3(unit, 2 * unit, unit / 2)));
            const octo_hit hit = closest(*state, VEC3(unit, 3 * unit, -2 * unit), OPTIONS(.root = objects[i]));
            expected = step == 0 ? hit : expected;
            assert_vec3_near(hit.local_point, expected.local_point, 1e-6);
            assert_near(hit.distance / unit, expected.distance, 1e-6);
        }
        assert_ok(octo_object_set_scale(*state, objects[i], VEC3(1e-30f, 1, 1e17f)));
    }
    assert_hit(closest(*state, VEC3(OCTO_MAX_COORDINATE, 0, 0), NULL), ball, OCTO_MAX_COORDINATE);
    assert_int_equal(count_in(*state, SPHERE({0}, FLT_MAX)), 2);
}

static void the_cost_follows_what_is_near(void **state)
{
    const octo_object ball = stage_ball(*state, 256);
    const float sheared[16] = {1, 0, 0, 0, 0.8f, 1, 0, 0, 0, 0.5f, 3, 0, 0, 0, 0, 1};
    const octo_plane plane = {.normal = {1, 0.2f, 0.1f}};
    for (size_t round = 0; round < 4; round++) {
        assert_ok(octo_object_set_matrix(*state, ball, round % 2 ? sheared : TRANSLATION(0, 0, 0)));
        octo_query_stats stats = {0};
        const octo_pick_options options = {.section_planes = &plane, .section_plane_count = round / 2, .stats = &stats};
        assert_int_equal(closest(*state, VEC3(1.2f, 0.5f, 0.9f), &options).object, ball);
        assert_in_range(stats.triangles_tested, 1, 800);
    }
    for (int i = 0; i < 1000; i++) {
        (void)stage_cube(*state, "cube", 2 * (float)(i % 40), 9, (float)(i - i % 40) / 20);
    }
    octo_query_stats stats = {0};
    assert_int_equal(count_in(*state, SPHERE({21, 9, 21}, 1, .options = OPTIONS(.stats = &stats))), 4);
    assert_int_equal(stats.queries, 1);
    assert_int_equal(stats.objects_tested, 4);
}

static void a_large_tile_map_is_searched_near_the_point(void **state)
{
    enum { SIDE = 512 };
    static uint32_t tiles[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        tiles[i / SIDE][i % SIDE] = i % SIDE >= 100 && i % SIDE < 110 ? OCTO_EMPTY_TILE : 1;
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_tile_map(&(octo_tile_map_desc){tiles[0], SIDE, .rows = SIDE}, &mesh));
    const octo_object map = stage_object(*state, "map", mesh, VEC3(0, 0, 0));
    octo_query_stats stats = {0};
    const octo_hit hit = closest(*state, VEC3(103, 400.5f, 4), OPTIONS(.stats = &stats));
    assert_hit(hit, map, 5);
    assert_int_equal((int)hit.grid[0], 99);
    assert_in_range(stats.nodes_visited, 1, 200);
}

static void bad_input_names_its_cause(void **state)
{
    (void)stage_cube(*state, "cube", 0, 0, 0);
    octo_hit hit = {.outcome = OCTO_HIT};
    size_t count = 1;
    const float *origin = VEC3(0, 0, 0);
    const octo_status pairs[][2] = {
        {octo_closest_point(NULL, origin, NULL, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_closest_point(*state, NULL, NULL, &hit), OCTO_ERROR_NULL_ARGUMENT},
        {octo_closest_point(*state, origin, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_closest_point(*state, VEC3(0, NAN, 0), NULL, &hit), OCTO_ERROR_NOT_FINITE},
        {octo_closest_point(*state, VEC3(0, 0, -2e18f), NULL, &hit), OCTO_ERROR_OUT_OF_RANGE},
        {octo_closest_point(*state, origin, OPTIONS(.max_distance = -1), &hit), OCTO_ERROR_OUT_OF_RANGE},
        {octo_closest_point(*state, origin, OPTIONS(.radius = 1), &hit), OCTO_ERROR_UNSUPPORTED_OPTION},
        {octo_closest_point(*state, origin, OPTIONS(.tolerance = 1), &hit), OCTO_ERROR_UNSUPPORTED_OPTION},
        {octo_select_in_sphere(*state, NULL, NULL, 0, &count), OCTO_ERROR_NULL_ARGUMENT},
        {octo_select_in_sphere(*state, SPHERE({0}, 1), NULL, 1, &count), OCTO_ERROR_NULL_ARGUMENT},
        {octo_select_in_sphere(*state, SPHERE({0}, 1), NULL, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_select_in_sphere(*state, SPHERE({0}, -1), NULL, 0, &count), OCTO_ERROR_OUT_OF_RANGE},
        {octo_select_in_sphere(*state, SPHERE({0}, INFINITY), NULL, 0, &count), OCTO_ERROR_NOT_FINITE},
        {octo_select_in_sphere(*state, SPHERE({0}, 1, (octo_element_kind)4), NULL, 0, &count), OCTO_ERROR_UNKNOWN_ENUM},
    };
    assert_statuses(pairs);
    assert_miss(hit);
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_hit_describes_the_nearest_point),
        stage_test(a_mesh_is_a_surface_and_a_box_is_solid),
        stage_test(a_sphere_can_fill_solids_but_not_rooms),
        stage_test(a_point_beside_a_sharp_edge_is_in_front),
        stage_test(priority_and_bias_only_break_ties),
        stage_test(only_the_options_choose_faces_and_alpha_plays_no_part),
        stage_test(billboards_turn_to_the_point),
        stage_test(filters_and_early_ends_apply),
        stage_test(a_cap_belongs_to_its_object_and_part),
        stage_test(the_count_goes_past_the_capacity),
        stage_test(any_units_give_the_same_point),
        stage_test(the_cost_follows_what_is_near),
        stage_test(a_large_tile_map_is_searched_near_the_point),
        stage_test(bad_input_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
