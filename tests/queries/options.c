#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

/* One mesh with two sheets that face +z: triangle 0 at z = 1 and triangle 1 at z = -1. */
static octo_object stage_sheets(octo_scene *scene)
{
    return stage_shape(scene, OCTO_SHAPE_TRIANGLES, -2, -2, 1, 2, -2, 1, 0, 2, 1, -2, -2, -1, 2, -2, -1, 0, 2, -1);
}

static void all_hits_come_nearest_first_and_a_short_buffer_keeps_the_first(void **state)
{
    const octo_object back = stage_cube(*state, NULL, 0, 0, -3);
    const octo_object front = stage_cube(*state, NULL, 0, 0, 3);
    const octo_camera camera = stage_perspective();
    const double distances[] = {6.5, 7.5, 12.5, 13.5};
    octo_hit hits[5] = {0};
    size_t count = 0;
    for (size_t capacity = 0; capacity <= COUNT_OF(hits); capacity++) {
        assert_ok(octo_pick_all_screen(*state, &camera, 400, 300, NULL, capacity ? hits : NULL, capacity, &count));
        assert_int_equal(count, capacity < 4 ? capacity : 4);
        for (size_t i = 0; i < count && i < COUNT_OF(distances); i++) {
            assert_hit(hits[i], i < 2 ? front : back, distances[i]);
            assert_int_equal(hits[i].is_back_face, i % 2);
        }
    }
    assert_ok(octo_pick_all_screen(*state, &camera, 400, 300, OPTIONS(.one_hit_per_object = true), hits, 2, &count));
    assert_hit(hits[1], back, 12.5);
    assert_ok(octo_pick_all_screen(*state, &camera, -1, 300, NULL, hits, 2, &count));
    assert_int_equal(count, 0);
}

static void list_keeps_sheets_that_are_close_but_apart(void **state)
{
    const octo_object sheets = stage_sheets(*state);
    assert_ok(octo_object_set_scale(*state, sheets, VEC3(1, 1, 1e-5f)));
    assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), NULL), 2);
}

static void lists_of_hits_agree_with_the_oracle(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 200}, &world));
    for (int step = 0; step < 100; step++) {
        assert_ok(random_scene_edit(&world));
        const octo_ray ray = random_scene_ray(&world);
        octo_pick_options options = random_scene_options(&world);
        octo_hit hits[ORACLE_MAX_HITS];
        size_t count = 0;
        assert_ok(octo_pick_all(world.scene, &ray, &options, hits, COUNT_OF(hits), &count));
        assert_no_complaint(oracle_check_hits(world.scene, &ray, &options, hits, COUNT_OF(hits), count));

        octo_hit head[4] = {pick_ray(world.scene, ray, &options)};
        assert_true(count ? same_hit(&head[0], &hits[0]) : head[0].outcome == OCTO_MISS);
        const size_t capacity = 1 + random_below(&world.source, COUNT_OF(head));
        size_t kept = 0;
        assert_ok(octo_pick_all(world.scene, &ray, &options, head, capacity, &kept));
        assert_int_equal(kept, count < capacity ? count : capacity);
        for (size_t i = 0; i < kept; i++) {
            assert_true(same_hit(&head[i], &hits[i]));
        }

        options.any_hit = true;
        const octo_hit any = pick_ray(world.scene, ray, &options);
        assert_int_equal(any.outcome != OCTO_MISS, count > 0);
        assert_no_complaint(oracle_check_hit(world.scene, &ray, &options, &any));
    }
    random_scene_destroy(&world);
}

static void any_hit_stops_at_the_first_object(void **state)
{
    for (int i = 0; i < 20; i++) {
        stage_cube(*state, NULL, 0, 0, 0);
    }
    octo_query_stats stats = {0};
    assert_int_equal(pick_at(*state, 0.1f, 0.2f, OPTIONS(.any_hit = true, .stats = &stats)).outcome, OCTO_HIT);
    assert_true(stats.queries == 1 && stats.objects_tested == 1 && stats.nodes_visited > 0);
    assert_in_range(stats.triangles_tested, 8, 16);
    pick_at(*state, 0.1f, 0.2f, OPTIONS(.stats = &stats));
    assert_true(stats.queries == 2 && stats.objects_tested == 21);
}

static void shorter_of_the_two_limits_holds(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    assert_miss(pick_at(*state, 0, 0, OPTIONS(.max_distance = 9)));
    assert_miss(pick_ray(*state, RAY({0, 0, 10}, {0, 0, -1}, 0, 9), OPTIONS(.max_distance = 20)));
    assert_miss(pick_ray(*state, RAY({0, 0, 10}, {0, 0, -1}, 10, 0),
                         OPTIONS(.max_distance = 9.7f, .precision = OCTO_PRECISION_WORLD_BOX)));
    assert_hit(pick_at(*state, 0, 0, OPTIONS(.max_distance = INFINITY)), cube, 9.5);
}

static void layer_mask_chooses_objects(void **state)
{
    const octo_object front = stage_cube(*state, NULL, 0, 0, 2);
    const octo_object back = stage_cube(*state, NULL, 0, 0, 0);
    assert_ok(octo_object_set_layers(*state, back, 1u << 31 | 2));
    assert_hit(pick_at(*state, 0, 0, OPTIONS(.layers = 3)), front, 7.5);
    assert_hit(pick_at(*state, 0, 0, OPTIONS(.layers = 1u << 31)), back, 9.5);
    assert_miss(pick_at(*state, 0, 0, OPTIONS(.layers = 4)));
    assert_ok(octo_object_set_layers(*state, front, 0));
    assert_hit(pick_at(*state, 0, 0, NULL), back, 9.5);
}

static bool is_not(octo_object object, void *user)
{
    return object != *(const octo_object *)user;
}

static bool is_below_zero(const octo_hit *hit, void *user)
{
    assert_true(hit->outcome == OCTO_HIT && is_not(hit->object, user));
    assert_near(hit->point[2], 10 - hit->distance, 1e-5);
    return hit->point[2] < 0;
}

static void only_object_of_a_scene_obeys_every_filter(void **state)
{
    octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    assert_hit(pick_at(*state, 0.1f, 0.2f, OPTIONS(.layers = 3)), cube, 9.5);
    assert_miss(pick_at(*state, 0.1f, 0.2f, OPTIONS(.layers = 2)));
    assert_miss(pick_at(*state, 0.1f, 0.2f, OPTIONS(.exclude = cube)));
    assert_miss(pick_at(*state, 0.1f, 0.2f, OPTIONS(.object_filter = is_not, .filter_user = &cube)));
    assert_hit(pick_at(*state, 0.1f, 0.2f, OPTIONS(.faces = OCTO_FACES_BACK)), cube, 10.5);
    assert_hit(pick_at(*state, 0.1f, 0.2f, OPTIONS(.faces = OCTO_FACES_BACK, .any_hit = true)), cube, 10.5);
}

static void search_goes_on_past_what_a_filter_refuses(void **state)
{
    octo_object front = stage_cube(*state, NULL, 0, 0, 5);
    const octo_object sheets = stage_sheets(*state);
    octo_pick_options options = {.object_filter = is_not, .filter_user = &front};
    assert_hit(pick_at(*state, 0.1f, 0.2f, &options), sheets, 9);
    options.hit_filter = is_below_zero;
    assert_hit(pick_at(*state, 0.1f, 0.2f, &options), sheets, 11);
    assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), &options), 1);
    options.precision = OCTO_PRECISION_ORIENTED_BOX;
    assert_miss(pick_at(*state, 0.1f, 0.2f, &options));
}

static void faces_of_a_query_override_those_of_an_object(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    for (int mirror = 1; mirror >= -1; mirror -= 2) {
        assert_ok(octo_object_set_scale(*state, cube, VEC3((float)mirror, 1, 1)));
        assert_ok(octo_object_set_faces(*state, cube, OCTO_FACES_BACK));
        assert_hit(pick_at(*state, 0.1f, 0.2f, NULL), cube, 10.5);
        assert_hit(pick_at(*state, 0.1f, 0.2f, OPTIONS(.faces = OCTO_FACES_FRONT)), cube, 9.5);
        assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), OPTIONS(.faces = OCTO_FACES_BOTH)), 2);
        assert_ok(octo_object_set_faces(*state, cube, OCTO_FACES_FRONT));
        assert_miss(pick_ray(*state, RAY({0, 0, 0}, {1, 2, 3}), NULL));
    }
}

static void section_plane_lets_the_search_go_on_inside_a_mesh(void **state)
{
    const octo_object sheets = stage_sheets(*state);
    const octo_plane planes[] = {{{0, 0, 0}, {0, 0, 1e-20f}}, {{0.5f, 0, 0}, {1, 0, 0}}};
    octo_pick_options options = {.section_planes = planes, .section_plane_count = 2};
    assert_hit(pick_at(*state, 0.1f, 0.2f, &options), sheets, 11);
    assert_miss(pick_at(*state, 0.6f, 0.2f, &options));
    options.section_layers = 2;
    assert_hit(pick_at(*state, 0.6f, 0.2f, &options), sheets, 9);
}

/* The plane and the face give their distances by different formulas, which round differently. */
static void face_that_lies_in_a_section_plane_is_kept_from_either_side(void **state)
{
    const octo_object floor = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0.3f));
    assert_ok(octo_object_set_scale(*state, floor, VEC3(70, 70, 0.7f)));
    const octo_plane plane = {{0, 0, 0.3f}, {0, 0, 1}};
    rng source = {1};
    for (int i = 0; i < 400; i++) {
        const float side = i % 2 ? 1 : -1;
        octo_ray ray = {.origin = {0, 0, side * random_between(&source, 1, 9)}};
        random_vector(&source, -1, 1, ray.direction);
        ray.direction[2] = -side;
        assert_true(pick_ray(*state, ray, OPTIONS(.section_planes = &plane, .section_plane_count = 1)).object == floor);
    }
}

static void section_plane_leaves_the_rest_of_a_box(void **state)
{
    const octo_object bounds = stage_shape(*state, OCTO_SHAPE_BOUNDS, -1, -1, -1, 1, 1, 1);
    octo_plane plane = {.normal = {0, 0, 1}};
    assert_hit(pick_at(*state, 0, 0, OPTIONS(.section_planes = &plane, .section_plane_count = 1)), bounds, 10);
    plane.point[2] = -2;
    assert_miss(pick_at(*state, 0, 0, OPTIONS(.section_planes = &plane, .section_plane_count = 1)));
}

static void gizmo_with_priority_is_grabbed_inside_the_model(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object model = stage_cube(scene, NULL, 0, 0, 0);
    const octo_object handle = stage_cube(scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_scale(scene, handle, VEC3(0.2f, 0.2f, 0.2f)));
    assert_ok(octo_object_set_priority(scene, handle, 1));
    assert_hit(pick_pixel(scene, camera, 405, 300, NULL), handle, 9.8);
    assert_hit(pick_pixel(scene, camera, 415, 300, NULL), model, 9.4);
    assert_ok(octo_object_set_priority(scene, handle, 0));
    assert_ok(octo_object_set_priority(scene, model, INT32_MIN));
    assert_hit(pick_pixel(scene, camera, 405, 300, NULL), handle, 9.8);
    assert_hit(pick_pixel(scene, camera, 415, 300, NULL), model, 9.4);
}

static void tie_goes_to_the_object_created_first_whatever_its_slot_or_index(void **state)
{
    octo_scene *scene = *state;
    const octo_object vacated = new_object(scene, NULL);
    octo_object quads[2] = {stage_quad(scene, NULL, 1, 1, VEC3(0, 0, 0))};
    assert_ok(octo_object_destroy(scene, vacated));
    quads[1] = stage_quad(scene, NULL, 3, 3, VEC3(0, 0, 0));
    for (int arrangement = 0; arrangement < 8; arrangement++) {
        assert_ok(octo_object_set_static(scene, quads[0], arrangement & 2));
        assert_ok(octo_object_set_static(scene, quads[1], arrangement & 4));
        assert_ok(arrangement & 1 ? octo_scene_update_static_octree(scene) : OCTO_OK);
        assert_hit(pick_at(scene, 0.25f, 0.125f, NULL), quads[0], 10);
    }
    const octo_ray ray = stage_ray(0.25f, 0.125f);
    octo_hit hit;
    assert_ok(octo_raycast(scene, &ray, (octo_object[]){quads[1], quads[0]}, 2, NULL, &hit));
    assert_hit(hit, quads[0], 10);
}

static void pick_at_rest_ignores_effect_scales(void **state)
{
    octo_scene *scene = *state;
    const octo_object group = new_object(scene, NULL);
    const octo_object cube = stage_cube(scene, NULL, 2, 0, 0);
    assert_ok(octo_object_set_parent(scene, cube, group));
    assert_ok(octo_object_set_effect_scale(scene, group, VEC3(3, 3, 3)));
    assert_ok(octo_object_set_effect_scale(scene, cube, VEC3(0, 0, 0)));
    assert_hit(pick_at(scene, 2, 0, OPTIONS(.root = group, .at_rest = true)), cube, 9.5);
    assert_miss(pick_at(scene, 6, 0, OPTIONS(.root = group, .at_rest = true)));
    assert_miss(pick_at(scene, 2, 0, OPTIONS(.root = group)));
}

static void pick_at_rest_equals_a_pick_without_the_effect_scales(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 40}, &world));
    for (int step = 0; step < 60; step++) {
        const octo_ray ray = random_scene_ray(&world);
        octo_pick_options options = random_scene_options(&world);
        options.root = pick_ray(world.scene, ray, NULL).object;
        if (options.root == OCTO_NONE) {
            continue;
        }
        if (step % 2 && octo_object_parent(world.scene, options.root) != OCTO_NONE) {
            options.root = octo_object_parent(world.scene, options.root);
        }
        const octo_hit expected = pick_ray(world.scene, ray, &options);
        for (octo_object part = options.root; part != OCTO_NONE;
             part = octo_object_next(world.scene, options.root, part)) {
            assert_ok(octo_object_set_effect_scale(world.scene, part, VEC3(0.2f, 3, 1)));
        }
        options.at_rest = true;
        const octo_hit hit = pick_ray(world.scene, ray, &options);
        assert_int_equal(hit.outcome, expected.outcome);
        assert_near(hit.distance, expected.distance, 1e-3);
        for (size_t i = 0; i < world.count; i++) {
            assert_ok(octo_object_set_effect_scale(world.scene, world.objects[i], VEC3(1, 1, 1)));
        }
    }
    random_scene_destroy(&world);
}

static void every_query_refuses_a_camera_whose_matrices_give_no_ray(void **state)
{
    octo_camera cameras[] = {{.viewport = {0, 0, 800, 600}}, stage_perspective()};
    cameras[1].view[0] = NAN;
    for (const octo_camera *camera = cameras; camera < cameras + COUNT_OF(cameras); camera++) {
        const octo_display display = {&(octo_distortion){*camera, 800, 600, 1, 0}, camera->viewport};
        octo_hit hit;
        octo_snap_point point;
        size_t count = 0;
        assert_status(octo_pick_screen(*state, camera, 400, 300, NULL, &hit), OCTO_ERROR_NO_RAY);
        assert_status(octo_pick_display(*state, &display, 400, 300, NULL, &hit), OCTO_ERROR_NO_RAY);
        assert_status(octo_snap(*state, &(octo_snap_query){.camera = camera}, &point, 1, &count), OCTO_ERROR_NO_RAY);
        assert_status(octo_select(*state, &(octo_region){.camera = camera}, NULL, 0, &count), OCTO_ERROR_NO_RAY);
    }
}

static void every_query_refuses_bad_options_alike(void **state)
{
    octo_scene *scene = *state;
    const octo_object dead = new_object(scene, NULL);
    assert_ok(octo_object_destroy(scene, dead));
    static const octo_plane planes[OCTO_MAX_SECTION_PLANES + 1] = {{.normal = {1}}};
    const struct {
        octo_status status;
        octo_pick_options options;
    } cases[] = {
        {OCTO_ERROR_UNKNOWN_ENUM, {.precision = (octo_precision)4}},
        {OCTO_ERROR_UNKNOWN_ENUM, {.faces = (octo_faces)4}},
        {OCTO_ERROR_NOT_FINITE, {.max_distance = NAN}},
        {OCTO_ERROR_NOT_FINITE, {.tolerance = INFINITY}},
        {OCTO_ERROR_OUT_OF_RANGE, {.max_distance = -1}},
        {OCTO_ERROR_OUT_OF_RANGE, {.radius = -1}},
        {OCTO_ERROR_OUT_OF_RANGE, {.section_planes = planes, .section_plane_count = COUNT_OF(planes)}},
        {OCTO_ERROR_ZERO_DIRECTION, {.section_planes = planes, .section_plane_count = 2}},
        {OCTO_ERROR_NULL_ARGUMENT, {.section_plane_count = 1}},
        {OCTO_ERROR_DEAD_OBJECT, {.root = dead}},
        {OCTO_OK, {.exclude = dead}},
        {OCTO_ERROR_DEAD_OBJECT, {.at_rest = true}},
    };
    const octo_ray ray = stage_ray(0, 0);
    const octo_camera camera = stage_perspective();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const octo_pick_options *options = &cases[i].options;
        const octo_status status = cases[i].status;
        octo_hit hit;
        octo_snap_point point;
        size_t count = 0;
        assert_row_status(i, octo_pick(scene, &ray, options, &hit), status);
        assert_row_status(i, octo_pick_screen(scene, &camera, 1, 1, options, &hit), status);
        assert_row_status(i, octo_pick_all(scene, &ray, options, &hit, 1, &count), status);
        assert_row_status(i, octo_raycast(scene, &ray, NULL, 0, options, &hit), status);
        assert_row_status(i, octo_pick_batch(scene, &ray, 1, &(octo_batch_options){.pick = options}, &hit), status);
        assert_row_status(i, octo_select(scene, &(octo_region){.camera = &camera, .options = options}, NULL, 0, &count),
                          status);
        assert_row_status(
            i, octo_snap(scene, &(octo_snap_query){.camera = &camera, .options = options}, &point, 1, &count), status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(all_hits_come_nearest_first_and_a_short_buffer_keeps_the_first),
        stage_test(list_keeps_sheets_that_are_close_but_apart),
        seeded_test(lists_of_hits_agree_with_the_oracle, 8),
        stage_test(any_hit_stops_at_the_first_object),
        stage_test(shorter_of_the_two_limits_holds),
        stage_test(layer_mask_chooses_objects),
        stage_test(only_object_of_a_scene_obeys_every_filter),
        stage_test(search_goes_on_past_what_a_filter_refuses),
        stage_test(faces_of_a_query_override_those_of_an_object),
        stage_test(section_plane_lets_the_search_go_on_inside_a_mesh),
        stage_test(face_that_lies_in_a_section_plane_is_kept_from_either_side),
        stage_test(section_plane_leaves_the_rest_of_a_box),
        stage_test(gizmo_with_priority_is_grabbed_inside_the_model),
        stage_test(tie_goes_to_the_object_created_first_whatever_its_slot_or_index),
        stage_test(pick_at_rest_ignores_effect_scales),
        seeded_test(pick_at_rest_equals_a_pick_without_the_effect_scales, 4),
        stage_test(every_query_refuses_a_camera_whose_matrices_give_no_ray),
        stage_test(every_query_refuses_bad_options_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
