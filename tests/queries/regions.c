#include "region_oracle.h"
#include "support/picks.h"
#include "support/test_shapes.h"

static size_t count_in(octo_scene *scene, octo_region region, octo_region_mode mode)
{
    region.mode = mode;
    size_t count = 0;
    assert_ok(octo_select(scene, &region, NULL, 0, &count));
    return count;
}

#define assert_counts(scene, region, touching, enclosed)                                                               \
    assert_int_equal(count_in(scene, region, OCTO_REGION_TOUCHING), touching);                                         \
    assert_int_equal(count_in(scene, region, OCTO_REGION_ENCLOSED), enclosed)

static octo_region rectangle(const octo_camera *camera, float x0, float y0, float x1, float y1)
{
    return (octo_region){camera, OCTO_REGION_RECTANGLE, {x0, y0}, .to = {x1, y1}};
}

static void rectangle_follows_the_true_shape_from_any_corner(void **state)
{
    const octo_camera camera = stage_orthographic();
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, 0, 0, 2, 0, 0, 0, 2, 0);
    const struct {
        float x[2], y[2];
        size_t touching, enclosed;
    } cases[] = {{{560, 590}, {110, 140}, 0, 0},          {{390, 420}, {280, 310}, 1, 0},
                 {{390, 610}, {90, 310}, 1, 1},           {{420, 430}, {250, 260}, 1, 0},
                 {{420, 420}, {250, 250}, 1, 0},          {{590, 590}, {110, 110}, 0, 0},
                 {{-3e38f, 3e38f}, {-3e38f, 3e38f}, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int corner = 0; corner < 4; corner++) {
            octo_region region = rectangle(&camera, cases[i].x[corner % 2], cases[i].y[corner / 2],
                                           cases[i].x[1 - corner % 2], cases[i].y[1 - corner / 2]);
            assert_counts(*state, region, cases[i].touching, cases[i].enclosed);
            region.options = OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX);
            assert_counts(*state, region, 1, cases[i].enclosed);
        }
    }
}

static void region_is_cut_by_the_viewport_and_the_planes(void **state)
{
    octo_camera camera = stage_perspective();
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const struct {
        float position[3];
        size_t touching, enclosed;
    } cases[] = {{{0, 0, 0}, 1, 1},  {{13.3f, 0, 0}, 1, 0}, {{15, 0, 0}, 0, 0}, {{0, 0, 10}, 1, 0},
                 {{0, 0, 12}, 0, 0}, {{0, 0, -90}, 1, 0},   {{0, 0, -91}, 0, 0}};
    const octo_region regions[] = {
        {.camera = &camera},
        rectangle(&camera, -900, -900, 2000, 2000),
        {&camera, OCTO_REGION_LASSO, .lasso = (const float[]){-900, -900, 5000, -900, -900, 5000}, 3}};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(regions); i++) {
        assert_ok(octo_object_set_position(*state, cube, cases[i / 3].position));
        assert_counts(*state, regions[i % 3], cases[i / 3].touching, cases[i / 3].enclosed);
    }
    assert_ok(octo_object_set_position(*state, cube, VEC3(13.3f, 0, 0)));
    assert_counts(*state, rectangle(&camera, 805, 0, 900, 600), 0, 0);
    camera.viewport.width = 0;
    assert_counts(*state, regions[0], 0, 0);
}

static void frustum_inside_a_box_touches_its_bounds_but_not_its_surface(void **state)
{
    const octo_camera camera = stage_perspective();
    assert_ok(octo_object_set_scale(*state, stage_cube(*state, NULL, 0, 0, 0), VEC3(900, 900, 900)));
    octo_region region = {.camera = &camera};
    assert_counts(*state, region, 0, 0);
    region.options = OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX);
    assert_counts(*state, region, 1, 0);
}

static void lasso_follows_notches_and_the_even_odd_rule(void **state)
{
    const octo_camera camera = stage_orthographic();
    stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0));
    const struct {
        float points[20];
        size_t count, touching, enclosed;
    } cases[] = {
        {{300, 200, 500, 200, 500, 400, 300, 400}, 4, 1, 1},
        {{300, 200, 390, 200, 400, 270, 410, 200, 500, 200, 500, 400, 300, 400}, 7, 1, 0}, /* a notch between corners */
        {{300, 200, 500, 200, 500, 400, 480, 220}, 4, 0, 0},                               /* bent round the quad */
        {{420, 310, 430, 310, 430, 320}, 3, 1, 0},                                         /* within one triangle */
        {{300, 200, 500, 200, 500, 400, 300, 400, 300, 200, 500, 200, 500, 400, 300, 400}, 8, 0, 0}, /* twice round */
        {{300, 300, 500, 300}, 2, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_region region = {&camera, OCTO_REGION_LASSO, .lasso = cases[i].points, cases[i].count};
        assert_counts(*state, region, cases[i].touching, cases[i].enclosed);
    }
}

static void what_a_section_plane_cuts_away_does_not_count(void **state)
{
    const octo_camera camera = stage_orthographic();
    stage_cube(*state, NULL, 0, 0, 0);
    octo_plane plane = {.normal = {1, 0, 0}};
    const octo_pick_options options = {.section_planes = &plane, .section_plane_count = 1};
    octo_region left = rectangle(&camera, 300, 200, 410, 400);
    octo_region right = rectangle(&camera, 410, 200, 500, 400);
    left.options = right.options = &options;
    assert_counts(*state, left, 1, 1);
    assert_counts(*state, right, 0, 0);
    plane.point[0] = -0.6f;
    assert_counts(*state, left, 0, 0);
}

static void slice_of_a_box_is_touched_through_its_cut_faces(void **state)
{
    const octo_camera camera = stage_orthographic();
    stage_shape(*state, OCTO_SHAPE_BOUNDS, -1, -1, -1, 1, 1, 1);
    const octo_plane slab[] = {{{0, 0, 0.5f}, {0, 0, 1}}, {{0, 0, -0.5f}, {0, 0, -1}}};
    octo_region region = rectangle(&camera, 390, 290, 410, 310);
    region.options = OPTIONS(.section_planes = slab, .section_plane_count = 2);
    assert_counts(*state, region, 1, 0);
}

static void list_is_answered_in_its_order_and_counted_past_the_capacity(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_perspective();
    const octo_object cubes[] = {stage_cube(scene, NULL, 0, 0, 0), stage_cube(scene, NULL, 2, 0, 0),
                                 stage_cube(scene, NULL, 99, 0, 0), stage_cube(scene, NULL, 4, 0, 0)};
    const octo_object list[] = {cubes[3], cubes[2], new_object(scene, NULL), cubes[0]};
    octo_object found[3] = {0};
    size_t count = 0;
    assert_ok(octo_select(scene, &(octo_region){.camera = &camera}, found, 2, &count));
    assert_true(count == 3 && found[2] == OCTO_NONE);
    assert_ok(octo_select(scene, &(octo_region){&camera, .objects = list, 4}, found, 3, &count));
    assert_true(count == 2 && found[0] == cubes[3] && found[1] == cubes[0]);
    assert_ok(octo_select(scene, &(octo_region){&camera, .objects = list, 0}, found, 3, &count));
    assert_int_equal(count, 0);
}

static void selection_costs_what_it_returns(void **state)
{
    octo_object_desc desc = {.is_pickable = true};
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 0.04f}, &desc.mesh));
    for (int i = 0; i < 2500; i++) {
        desc.position[0] = (float)(i % 50) / 10 - 2.5f;
        desc.position[1] = floorf((float)i / 50) / 10 - 2.5f;
        new_object(*state, &desc);
    }
    octo_mesh_release(desc.mesh);
    const octo_camera camera = stage_orthographic();
    octo_query_stats work = {0};
    octo_region region = rectangle(&camera, 385, 285, 415, 315);
    region.options = OPTIONS(.stats = &work);
    assert_counts(*state, region, 9, 9);
    assert_int_equal(work.queries, 2);
    assert_in_range(work.nodes_visited, 2, 60);
    assert_in_range(work.objects_tested, 18, 36);
    assert_in_range(work.triangles_tested, 0, 18 * 16);
}

static void selections_equal_brute_force(uint64_t seed)
{
    static element_set expected;
    random_scene world;
    open_scene_with_parts(seed, 60, &world);
    add_billboards_and_solids(&world);
    size_t totals[OCTO_ELEMENT_VERTEX + 1] = {0};
    for (int step = 0; step < 18; step++) {
        const octo_camera camera = random_scene_camera(&world);
        const octo_pick_options options = random_scene_options(&world);
        float lasso[2 * RANDOM_LASSO_POINTS];
        octo_region region = random_region(&world, step, (const float[]){325, 325}, 375, lasso);
        region.camera = &camera;
        region.options = &options;
        for (octo_element_kind kind = OCTO_ELEMENT_OBJECT; kind <= OCTO_ELEMENT_VERTEX; kind++) {
            oracle_select(&world, &region, kind, &expected);
            assert_selects(world.scene, &region, kind, &expected);
            totals[kind] += expected.count;
        }
    }
    assert_true(totals[0] > 0 && totals[1] > totals[0] && totals[2] > totals[1] && totals[3] > totals[0]);
    random_scene_destroy(&world);
}

static void shape_without_primitives_is_one_element(void **state)
{
    const octo_camera camera = stage_orthographic();
    static element_set expected;
    for (size_t kind = 0; kind < SOLID_KINDS; kind++) {
        octo_mesh *mesh = NULL;
        assert_ok(create_solid(kind, 1, NULL, &mesh));
        stage_object(*state, NULL, octo_mesh_retain(mesh), VEC3(3, 0, 0));
        add_element(&expected, stage_object(*state, NULL, mesh, VEC3(0, 0, 0)), OCTO_NO_INDEX, OCTO_NO_INDEX,
                    OCTO_NO_INDEX, OCTO_NO_INDEX);
    }
    make_distinct(&expected);
    const octo_region region = rectangle(&camera, 390, 290, 410, 310);
    octo_region whole = rectangle(&camera, 250, 100, 550, 500);
    whole.mode = OCTO_REGION_ENCLOSED;
    for (octo_element_kind kind = OCTO_ELEMENT_OBJECT; kind <= OCTO_ELEMENT_VERTEX; kind++) {
        assert_selects(*state, &region, kind, &expected);
        assert_selects(*state, &whole, kind, &expected);
    }
}

static void triangles_without_area_are_selected_in_every_storage(void **state)
{
    static const float corners[][3] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    const octo_camera camera = stage_orthographic();
    const octo_region region = rectangle(&camera, 390, 190, 450, 310);
    for (size_t storage = 0; storage <= OCTO_STORAGE_BORROWED; storage++) {
        octo_mesh *mesh = NULL;
        assert_ok(octo_mesh_create(&(octo_mesh_desc){corners[0], 6, .storage = (octo_storage)storage}, &mesh));
        stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
        size_t count = 0;
        assert_ok(octo_select_elements(*state, &region, OCTO_ELEMENT_PRIMITIVE, NULL, 0, &count));
        assert_int_equal(count, 2 * (storage + 1));
    }
}

/* They are in no spatial order, and each is a part if `has_parts`. */
static octo_object stage_cloud(octo_scene *scene, float (*points)[3], size_t count, octo_storage storage,
                               bool has_parts)
{
    rng source = {7};
    for (size_t i = 0; i < count; i++) {
        random_vector(&source, -2.5f, 2.5f, points[i]);
        points[i][2] /= 1000;
    }
    const octo_mesh_desc desc = {points[0], count, .shape = OCTO_SHAPE_POINTS, .storage = storage};
    octo_mesh *plain = NULL;
    assert_ok(octo_mesh_create(&desc, &plain));
    octo_mesh *mesh = has_parts ? stage_split_mesh(plain, 1, OCTO_STORAGE_COMPACT) : octo_mesh_retain(plain);
    octo_mesh_release(plain);
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static void lasso_in_a_cloud_tests_only_the_points_along_its_outline(uint64_t seed)
{
    enum { POINTS = 50000 };
    static float points[POINTS][3];
    static element_set expected;
    octo_scene *scene = new_scene(NULL);
    const bool has_parts = seed == 4;
    const octo_object cloud = stage_cloud(scene, points, POINTS, (octo_storage)(seed % 3), has_parts);
    const octo_camera camera = stage_orthographic();
    octo_query_stats work = {0};
    const octo_region region = {&camera, OCTO_REGION_LASSO, .lasso = (const float[]){200, 90, 610, 130, 420, 520}, 3,
                                .options = OPTIONS(.stats = &work)};
    const polygon outline = outline_of(&region);
    const screen view = screen_of(&camera);
    for (octo_element_kind kind = has_parts ? OCTO_ELEMENT_PART : OCTO_ELEMENT_PRIMITIVE; kind <= OCTO_ELEMENT_VERTEX;
         kind++) {
        expected.count = 0;
        for (uint32_t i = 0; i < POINTS; i++) {
            if (polygon_contains(&outline, screen_pixel(&view, dvec_of(points[i])))) {
                add_element(&expected, cloud, OCTO_NO_INDEX,
                            has_parts && kind != OCTO_ELEMENT_VERTEX ? i : OCTO_NO_INDEX,
                            kind == OCTO_ELEMENT_PRIMITIVE ? i : OCTO_NO_INDEX,
                            kind == OCTO_ELEMENT_VERTEX ? i : OCTO_NO_INDEX);
            }
        }
        make_distinct(&expected);
        assert_selects(scene, &region, kind, &expected);
    }
    assert_in_range(work.triangles_tested / work.queries, 1, expected.count / 2);
    assert_in_range(work.nodes_visited / work.queries, 1, expected.count / 10);
    octo_scene_destroy(scene);
}

/* A second call with a buffer of the first one's count has room for all. */
static void count_beyond_the_capacity_is_never_too_low(void **state)
{
    octo_mesh *torus = NULL;
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){2, 0.5f, .segments = 150, .tube_segments = 60}, &torus));
    const size_t vertex_count = mesh_info(torus).vertex_count;
    stage_object(*state, NULL, torus, VEC3(0, 0, 0));
    const octo_camera camera = stage_orthographic();
    const octo_region region = {.camera = &camera};
    size_t bound = 0;
    assert_ok(octo_select_elements(*state, &region, OCTO_ELEMENT_VERTEX, NULL, 0, &bound));
    assert_in_range(bound, vertex_count, vertex_count + vertex_count / 4);
    octo_element_id *elements = test_malloc(bound * sizeof *elements);
    const size_t capacities[] = {bound, vertex_count - 1, vertex_count - 1000};
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        size_t count = 0;
        assert_ok(octo_select_elements(*state, &region, OCTO_ELEMENT_VERTEX, elements, capacities[i], &count));
        assert_int_equal(count, vertex_count);
    }
    test_free(elements);
}

static void bad_region_is_refused(void **state)
{
    const octo_camera camera = stage_perspective();
    static const float points[] = {0, 0, 1, 1, 2, NAN};
    const struct {
        octo_status status;
        octo_region region;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.camera = NULL}},
        {OCTO_ERROR_NULL_ARGUMENT, {&camera, OCTO_REGION_LASSO, .lasso_count = 3}},
        {OCTO_ERROR_NOT_FINITE, {&camera, OCTO_REGION_LASSO, .lasso = points, 3}},
        {OCTO_ERROR_NOT_FINITE, {&camera, OCTO_REGION_RECTANGLE, .to = {0, INFINITY}}},
        {OCTO_ERROR_OUT_OF_RANGE, {&camera, OCTO_REGION_LASSO, .lasso = points, OCTO_MAX_LASSO_POINTS + 1}},
        {OCTO_ERROR_UNKNOWN_ENUM, {&camera, .kind = (octo_region_kind)3}},
        {OCTO_ERROR_UNKNOWN_ENUM, {&camera, .mode = (octo_region_mode)2}},
        {OCTO_ERROR_DEAD_OBJECT, {&camera, .objects = (const octo_object[]){7}, 1}},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_select(*state, &cases[i].region, NULL, 0, &count), cases[i].status);
        assert_row_status(i, octo_select_elements(*state, &cases[i].region, OCTO_ELEMENT_PART, NULL, 0, &count),
                          cases[i].status);
    }
    const octo_region all = {.camera = &camera};
    assert_status(octo_select_elements(*state, &all, (octo_element_kind)4, NULL, 0, &count), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_select_elements(*state, &all, OCTO_ELEMENT_PART, NULL, 1, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_select_elements(*state, &all, OCTO_ELEMENT_PART, NULL, 0, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_select(*state, NULL, NULL, 0, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_select(*state, &(octo_region){.camera = &camera}, NULL, 1, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_select(*state, &(octo_region){.camera = &camera}, NULL, 0, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(rectangle_follows_the_true_shape_from_any_corner),
        stage_test(region_is_cut_by_the_viewport_and_the_planes),
        stage_test(frustum_inside_a_box_touches_its_bounds_but_not_its_surface),
        stage_test(lasso_follows_notches_and_the_even_odd_rule),
        stage_test(what_a_section_plane_cuts_away_does_not_count),
        stage_test(slice_of_a_box_is_touched_through_its_cut_faces),
        stage_test(list_is_answered_in_its_order_and_counted_past_the_capacity),
        stage_test(selection_costs_what_it_returns),
        seeded_test(selections_equal_brute_force, 6),
        stage_test(shape_without_primitives_is_one_element),
        stage_test(triangles_without_area_are_selected_in_every_storage),
        seeded_test(lasso_in_a_cloud_tests_only_the_points_along_its_outline, 4),
        stage_test(count_beyond_the_capacity_is_never_too_low),
        stage_test(bad_region_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
