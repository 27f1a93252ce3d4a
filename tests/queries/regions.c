#include "screen.h"
#include "support/picks.h"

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

/* By the even-odd rule. */
static bool contains(const polygon *outline, dvec point)
{
    bool is_inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        const dvec a = outline->corners[i];
        const dvec b = outline->corners[(i + 1) % outline->count];
        is_inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static bool separates(dvec a, dvec b, dvec p, dvec q)
{
    const dvec side = dvec_sub(b, a);
    return dvec_cross(side, dvec_sub(p, a)).z * dvec_cross(side, dvec_sub(q, a)).z < 0;
}

static bool outline_enters(const polygon *outline, const polygon *shape)
{
    for (size_t i = 0; i < outline->count * shape->count; i++) {
        const dvec a = outline->corners[i / shape->count];
        const dvec b = outline->corners[(i / shape->count + 1) % outline->count];
        const dvec p = shape->corners[i % shape->count];
        const dvec q = shape->corners[(i + 1) % shape->count];
        if (separates(a, b, p, q) && separates(p, q, a, b)) {
            return true;
        }
    }
    return contains(shape, outline->corners[0]);
}

static bool brute_force_selects(const oracle_object *object, const octo_region *region, const polygon *outline)
{
    const screen view = screen_of(region->camera);
    bool has_inside = false;
    bool has_outside = false;
    for (size_t i = 0; i < oracle_primitive_count(object); i++) {
        polygon shape = {.count = 3};
        oracle_primitive(object, i, shape.corners);
        polygon_section(&shape, object, region->options);
        has_outside |= polygon_clip(&shape, view.depth, 2);
        has_outside |= polygon_clip(&shape, view.sides, 4);
        for (size_t corner = 0; corner < shape.count; corner++) {
            shape.corners[corner] = screen_pixel(&view, shape.corners[corner]);
        }
        if (shape.count > 0) {
            const bool is_crossed = outline_enters(outline, &shape);
            const bool starts_inside = contains(outline, shape.corners[0]);
            has_inside |= is_crossed || starts_inside;
            has_outside |= is_crossed || !starts_inside;
        }
    }
    return has_inside && (region->mode == OCTO_REGION_TOUCHING || !has_outside);
}

static polygon outline_of(const octo_region *region)
{
    const float *from = region->kind == OCTO_REGION_RECTANGLE ? region->from : (const float[]){-1e4f, -1e4f};
    const float *to = region->kind == OCTO_REGION_RECTANGLE ? region->to : (const float[]){1e4f, 1e4f};
    polygon outline = {{{from[0], from[1], 0}, {to[0], from[1], 0}, {to[0], to[1], 0}, {from[0], to[1], 0}}, 4};
    if (region->kind == OCTO_REGION_LASSO) {
        for (outline.count = 0; outline.count < region->lasso_count; outline.count++) {
            const float *point = region->lasso + 2 * outline.count;
            outline.corners[outline.count] = (dvec){point[0], point[1], 0};
        }
    }
    return outline;
}

static void selections_equal_brute_force(uint64_t seed)
{
    random_scene world;
    open_near_scene(seed, 60, &world);
    size_t total = 0;
    for (int step = 0; step < 18; step++) {
        const octo_camera camera = random_scene_camera(&world);
        const octo_pick_options options = random_scene_options(&world);
        float points[2 * 9];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_between(&world.source, -50, 700);
        }
        const octo_region region = {&camera,
                                    (octo_region_kind)(step % 3),
                                    {points[0], points[1]},
                                    {points[2], points[3]},
                                    points,
                                    3 + random_below(&world.source, 7),
                                    (octo_region_mode)(step % 2),
                                    step % 5 ? NULL : world.objects,
                                    step % 5 ? 0 : world.count,
                                    .options = &options};
        octo_object found[RANDOM_SCENE_MAX_OBJECTS];
        size_t count = 0;
        assert_ok(octo_select(world.scene, &region, found, COUNT_OF(found), &count));
        const polygon outline = outline_of(&region);
        size_t expected_count = 0;
        for (size_t i = 0; i < world.count; i++) {
            oracle_object object;
            const bool is_expected = oracle_read(world.scene, world.objects[i], &options, &object) &&
                                     brute_force_selects(&object, &region, &outline);
            assert_int_equal(is_among(world.objects[i], found, count), is_expected);
            expected_count += is_expected;
        }
        assert_int_equal(count, expected_count);
        total += count;
    }
    assert_true(total > 0);
    random_scene_destroy(&world);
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
    }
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
        stage_test(bad_region_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
