/* Regions that select only what can be seen. */
#include "region_oracle.h"
#include "support/picks.h"

static element_set expected;

static bool has_pixel(const octo_region *region, const polygon *outline, int x, int y)
{
    const int step = region->pixel_step > 0 ? (int)region->pixel_step : 1;
    if (x % step != 0 || y % step != 0) {
        return false;
    }
    const dvec *corners = outline->corners;
    return region->kind == OCTO_REGION_LASSO
               ? polygon_contains(outline, (dvec){x + 0.5, y + 0.5, 0})
               : x + 1 > fmin(corners[0].x, corners[2].x) && x < fmax(corners[0].x, corners[2].x) &&
                     y + 1 > fmin(corners[0].y, corners[2].y) && y < fmax(corners[0].y, corners[2].y);
}

/* Gives the primitives that picks at the region's pixels hit. */
static void pick_each_pixel(octo_scene *scene, const octo_region *region, element_set *set)
{
    const polygon outline = outline_of(region);
    const octo_rect *viewport = &region->camera->viewport;
    octo_pick_options options = *region->options;
    options.tolerance = 1;
    set->count = 0;
    for (int y = (int)viewport->y; y < (int)(viewport->y + viewport->height); y++) {
        for (int x = (int)viewport->x; x < (int)(viewport->x + viewport->width); x++) {
            const octo_hit hit = has_pixel(region, &outline, x, y)
                                     ? pick_pixel(scene, *region->camera, (float)x + 0.5f, (float)y + 0.5f, &options)
                                     : octo_miss();
            if (hit.outcome != OCTO_MISS &&
                (!region->objects || is_among(hit.object, region->objects, region->object_count))) {
                add_element(set, hit.object, hit.instance, hit.part, hit.triangle, OCTO_NO_INDEX);
            }
        }
    }
}

static void keep_enclosed(const random_scene *world, const octo_region *region, octo_element_kind kind,
                          element_set *set)
{
    static element_set enclosed;
    oracle_select(world, region, kind, &enclosed);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (has_element(&enclosed, &set->elements[i])) {
            set->elements[kept++] = set->elements[i];
        }
    }
    set->count = kept;
}

static void add_appearances(random_scene *world)
{
    add_billboards_and_solids(world);
    for (size_t i = 0; i < world->count; i++) {
        assert_ok(octo_object_set_drawn_size(world->scene, world->objects[i], i % 2 ? 0 : 5));
        assert_ok(octo_object_set_depth_bias(world->scene, world->objects[i], i % 5 ? 0 : 0.5f));
    }
}

/* A visible-only region must find the same with them as without. */
static void set_margins(random_scene *world, float margin)
{
    for (size_t i = 0; i < world->count; i += 3) {
        assert_ok(octo_object_set_pick_margin(world->scene, world->objects[i], margin));
    }
}

static bool is_even_triangle(const octo_hit *hit, void *user)
{
    (void)user;
    return hit->triangle % 2 == 0;
}

static void visible_selection_is_what_picks_at_its_pixels_give(uint64_t seed)
{
    static element_set primitives;
    random_scene world;
    open_scene_with_parts(seed, 50, &world);
    add_appearances(&world);
    size_t total = 0;
    for (int step = 0; step < 6; step++) {
        octo_camera camera = random_scene_camera(&world);
        camera.viewport = (octo_rect){7, 4, 56, 42};
        octo_pick_options options = random_scene_options(&world);
        float lasso[2 * RANDOM_LASSO_POINTS];
        octo_region region = random_region(&world, step, (const float[]){35, 25}, 30, lasso);
        region.camera = &camera;
        region.options = &options;
        region.visible_only = true;
        region.pixel_step = step % 3 == 0 ? 3 : (uint32_t)step / 3;
        options.section_caps = seed % 2;
        region.mode = options.section_caps ? OCTO_REGION_TOUCHING : region.mode;
        options.hit_filter = step == 4 ? is_even_triangle : NULL;
        set_margins(&world, 0);
        pick_each_pixel(world.scene, &region, &primitives);
        set_margins(&world, 6);
        for (octo_element_kind kind = OCTO_ELEMENT_OBJECT; kind <= OCTO_ELEMENT_PRIMITIVE; kind++) {
            expected.count = 0;
            for (const octo_element_id *hit = primitives.elements; hit < primitives.elements + primitives.count;
                 hit++) {
                add_element(&expected, hit->object, hit->instance,
                            kind != OCTO_ELEMENT_OBJECT ? hit->part : OCTO_NO_INDEX,
                            kind == OCTO_ELEMENT_PRIMITIVE ? hit->primitive : OCTO_NO_INDEX, OCTO_NO_INDEX);
            }
            make_distinct(&expected);
            if (region.mode == OCTO_REGION_ENCLOSED) {
                keep_enclosed(&world, &region, kind, &expected);
            }
            assert_selects(world.scene, &region, kind, &expected);
            total += expected.count;
        }
    }
    assert_true(total > 0);
    random_scene_destroy(&world);
}

static octo_region visible_rectangle(const octo_camera *camera, float x0, float y0, float x1, float y1)
{
    return (octo_region){camera, OCTO_REGION_RECTANGLE, {x0, y0}, {x1, y1}, .visible_only = true};
}

static size_t count_of(octo_scene *scene, octo_region region, octo_element_kind kind)
{
    size_t count = 0;
    assert_ok(octo_select_elements(scene, &region, kind, NULL, 0, &count));
    return count;
}

static void assert_shows_only(octo_scene *scene, octo_region region, octo_object object)
{
    octo_object found = OCTO_NONE;
    size_t count = 0;
    assert_ok(octo_select(scene, &region, &found, 1, &count));
    assert_true(count == 1 && found == object);
}

static bool is_not(octo_object object, void *user)
{
    return object != *(const octo_object *)user;
}

static void margin_radius_and_tolerance_show_nothing(void **state)
{
    const octo_camera camera = stage_orthographic();
    octo_object pin = stage_quad(*state, NULL, 0.4f, 0.4f, VEC3(0, 0, 0));
    assert_ok(octo_object_set_pick_margin(*state, pin, 30));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 0.3f, -1, 0, 0.3f, 1, 0);
    assert_ok(octo_object_set_pick_margin(*state, line, 10));
    octo_region beside = visible_rectangle(&camera, 422, 298, 428, 302);
    beside.options = OPTIONS(.radius = 50, .tolerance = 20, .any_hit = true);
    assert_int_equal(count_of(*state, beside, OCTO_ELEMENT_OBJECT), 0);
    assert_shows_only(*state, visible_rectangle(&camera, 422, 298, 429.5f, 302), line);
    const octo_object wall = stage_quad(*state, NULL, 5, 5, VEC3(0, 0, -1));
    assert_shows_only(*state, beside, wall);
    beside.from[0] = 415;
    beside.options = OPTIONS(.object_filter = is_not, .filter_user = &pin);
    assert_shows_only(*state, beside, wall);
}

static void cost_follows_the_pixels_and_not_what_they_hide(void **state)
{
    const octo_camera camera = stage_orthographic();
    for (int i = 0; i < 2000; i++) {
        stage_cube(*state, NULL, 0, 0, -1 - (float)i / 100);
    }
    const octo_object wall = stage_quad(*state, NULL, 5, 5, VEC3(0, 0, 1));
    octo_query_stats work = {0};
    octo_region region = visible_rectangle(&camera, 380, 280, 420, 320);
    region.options = OPTIONS(.stats = &work);
    for (region.pixel_step = 1; region.pixel_step <= 8; region.pixel_step *= 8) {
        work = (octo_query_stats){0};
        assert_shows_only(*state, region, wall);
        assert_int_equal(work.queries, 1);
        assert_int_equal(work.objects_tested, 1600 / (region.pixel_step * region.pixel_step));
    }
}

static void listed_objects_are_occluded_by_others_and_keep_their_order(void **state)
{
    const octo_camera camera = stage_perspective();
    const octo_object list[] = {stage_cube(*state, NULL, 2, 0, 0), stage_cube(*state, NULL, 0, 0, -3),
                                stage_cube(*state, NULL, 0, 0, 20), stage_quad(*state, NULL, 900, 900, VEC3(0, 0, -9)),
                                stage_cube(*state, NULL, -2, 0, 0)};
    assert_ok(octo_object_set_rotation(*state, list[3], (const float[]){0.1f, 0, 0, 1}));
    stage_cube(*state, NULL, 0, 0, 0);
    const octo_region region = {&camera, .objects = list, COUNT_OF(list), .visible_only = true, .pixel_step = 4};
    octo_object found[COUNT_OF(list)];
    size_t count = 0;
    assert_ok(octo_select(*state, &region, found, COUNT_OF(found), &count));
    assert_true(count == 3 && found[0] == list[0] && found[1] == list[3] && found[2] == list[4]);
}

static void count_of_many_visible_objects_is_exact_when_they_fit(void **state)
{
    enum { SIDE = 48 };
    octo_camera camera = stage_orthographic();
    camera.viewport = (octo_rect){0, 0, 80, 60};
    expected.count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const float at[3] = {(float)(i % SIDE) / 10 - 2.35f, floorf((float)i / SIDE) / 10 - 2.35f, 0};
        add_element(&expected, stage_quad(*state, NULL, 0.1f, 0.1f, at), OCTO_NO_INDEX, OCTO_NO_INDEX, OCTO_NO_INDEX,
                    OCTO_NO_INDEX);
    }
    make_distinct(&expected);
    assert_selects(*state, &(octo_region){&camera, .visible_only = true}, OCTO_ELEMENT_OBJECT, &expected);
}

static void vertices_are_visible_unless_something_is_in_front(void **state)
{
    octo_camera camera = stage_perspective();
    assert_ok(octo_camera_look_at(&camera, VEC3(3, 4, 5), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const size_t each_corner = mesh_info(object_info(*state, cube).mesh).vertex_count / 8;
    octo_region region = visible_rectangle(&camera, 300, 200, 500, 400);
    region.pixel_step = 8;
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_VERTEX), 7 * each_corner);
    region.options = OPTIONS(.max_distance = 6.5f);
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_VERTEX), each_corner);
    region.options = NULL;

    const octo_object dot = stage_shape(*state, OCTO_SHAPE_POINTS, 1.75f, 2.25f, 2.75f);
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_VERTEX), 7 * each_corner + 1);
    assert_ok(octo_object_set_drawn_size(*state, dot, 4));
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_VERTEX), 6 * each_corner + 1);

    octo_mesh *ball = NULL;
    assert_ok(octo_mesh_create_collider(&(octo_collider_desc){.shape = OCTO_SHAPE_SPHERE, .radius = 1}, &ball));
    stage_object(*state, NULL, ball, VEC3(0, 0, 0));
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_VERTEX), 2);
}

/* Whether a pixel's ray meets a surface that a point lies more than `gap` behind, along its normal. */
static bool is_behind_surface(octo_scene *scene, const screen *view, dvec point, dvec pixel, double gap)
{
    octo_hit hits[32];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &view->camera, (float)pixel.x, (float)pixel.y,
                                   OPTIONS(.precision = OCTO_PRECISION_TRIANGLES, .tolerance = 1e-9f), hits,
                                   COUNT_OF(hits), &count));
    bool is_behind = false;
    for (const octo_hit *hit = hits; hit < hits + count; hit++) {
        is_behind |= hit->outcome == OCTO_HIT && hit->distance < screen_distance(view, point) &&
                     fabs(dvec_dot(dvec_sub(point, dvec_of(hit->point)), dvec_of(hit->normal))) > gap;
    }
    return is_behind;
}

/* A vertex that is barely behind a surface, or at the very edge of one, may go either way. */
static void assert_vertex_agrees(octo_scene *scene, const screen *view, dvec point, bool is_found)
{
    bool agrees = false;
    for (int i = 0; i < 9 && !agrees; i++) {
        const dvec pixel = dvec_step(screen_pixel(view, point), (dvec){cos(i), sin(i), 0}, i > 0 ? 1e-3 : 0);
        agrees = is_found != is_behind_surface(scene, view, point, pixel, is_found ? 0.1 : 1e-6);
    }
    assert_true(agrees);
}

static void visible_vertices_are_those_that_rays_reach(uint64_t seed)
{
    static element_set found;
    random_scene world;
    open_scene_with_parts(seed, 40, &world);
    for (size_t i = 0; i < world.count; i++) {
        assert_ok(octo_object_set_priority(world.scene, world.objects[i], 0));
        assert_ok(octo_object_set_alpha_mask(world.scene, world.objects[i], NULL));
    }
    const octo_camera camera = random_scene_camera(&world);
    const screen view = screen_of(&camera);
    const octo_region region = {&camera, .options = OPTIONS(.layers = 0), .visible_only = true, .pixel_step = 50};
    assert_ok(
        octo_select_elements(world.scene, &region, OCTO_ELEMENT_VERTEX, found.elements, MOST_ELEMENTS, &found.count));
    const size_t count = found.count;
    make_distinct(&found);
    assert_int_equal(found.count, count);
    oracle_select(&world, &region, OCTO_ELEMENT_VERTEX, &expected);
    size_t matched = 0;
    for (const octo_element_id *at = expected.elements; at < expected.elements + expected.count; at++) {
        matched += has_element(&found, at);
        oracle_object object;
        assert_true(oracle_read(world.scene, at->object, region.options, &object));
        for (size_t i = 0; at->vertex != OCTO_NO_INDEX && i < 3 * object.mesh.primitive_count; i++) {
            dvec corners[3];
            if (oracle_primitive(&object, i / 3, corners).vertices[i % 3] == at->vertex) {
                assert_vertex_agrees(world.scene, &view, corners[i % 3], has_element(&found, at));
                break;
            }
        }
    }
    assert_int_equal(matched, count);
    random_scene_destroy(&world);
}

static void region_of_too_many_pixels_is_refused(void **state)
{
    octo_camera camera = stage_orthographic();
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    assert_int_equal(count_of(*state, visible_rectangle(&camera, 400.5f, 0, 400.5f, 600), OCTO_ELEMENT_PART), 0);
    assert_int_equal(count_of(*state, visible_rectangle(&camera, 900, 0, 990, 600), OCTO_ELEMENT_PART), 0);
    camera.viewport = (octo_rect){0, 0, 16385, 16384};
    octo_region region = {&camera, .visible_only = true};
    size_t count = 0;
    assert_status(octo_select(*state, &region, NULL, 0, &count), OCTO_ERROR_OUT_OF_RANGE);
    region.pixel_step = 1024;
    assert_shows_only(*state, region, cube);
    region.pixel_step = UINT32_MAX;
    assert_int_equal(count_of(*state, region, OCTO_ELEMENT_OBJECT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(visible_selection_is_what_picks_at_its_pixels_give, 6),
        stage_test(margin_radius_and_tolerance_show_nothing),
        stage_test(cost_follows_the_pixels_and_not_what_they_hide),
        stage_test(listed_objects_are_occluded_by_others_and_keep_their_order),
        stage_test(count_of_many_visible_objects_is_exact_when_they_fit),
        stage_test(vertices_are_visible_unless_something_is_in_front),
        seeded_test(visible_vertices_are_those_that_rays_reach, 6),
        stage_test(region_of_too_many_pixels_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
