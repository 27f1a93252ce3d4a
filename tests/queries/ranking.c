/* Pick margins and depth bias, which let an object win where it otherwise would not. */
#include "screen.h"
#include "support/oracle.h"
#include "support/picks.h"

static size_t list_at(octo_scene *scene, float x, octo_hit hits[8])
{
    const octo_camera camera = stage_orthographic();
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, x, 300, NULL, hits, 8, &count));
    return count;
}

static void pin_within_its_margin_beats_the_map_unless_it_is_hidden(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object map = stage_quad(scene, NULL, 8, 8, VEC3(0, 0, -0.5f));
    const octo_object pin = stage_cube(scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_pick_margin(scene, pin, 20));
    for (octo_precision precision = OCTO_PRECISION_BEST; precision <= OCTO_PRECISION_TRIANGLES; precision++) {
        assert_ok(octo_object_set_precision(scene, pin, precision));
        const octo_hit hit = pick_pixel(scene, camera, 469, 300, NULL);
        assert_hit(hit, pin, 9.4);
        assert_near(hit.pixel_distance, 19, 1e-3);
        assert_int_equal(pick_pixel(scene, camera, 471, 300, NULL).object, map);
        assert_near(pick_pixel(scene, camera, 449, 300, NULL).pixel_distance, 0, 0);
    }
    const octo_object wall = stage_quad(scene, NULL, 2, 2, VEC3(0, 0, 2));
    assert_int_equal(pick_pixel(scene, camera, 460, 300, NULL).object, wall);
    assert_ok(octo_object_set_position(scene, wall, VEC3(1.55f, 0, 2)));
    assert_int_equal(pick_pixel(scene, camera, 460, 300, NULL).object, pin);
    assert_ok(octo_object_set_priority(scene, wall, 1));
    assert_int_equal(pick_pixel(scene, camera, 460, 300, NULL).object, wall);
}

static void flat_pin_that_lies_in_the_map_wins_on_its_face_too(void **state)
{
    const octo_object map = stage_quad(*state, NULL, 8, 8, VEC3(0, 0, 0));
    const octo_object pin = stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 0));
    assert_ok(octo_object_set_pick_margin(*state, pin, 10));
    const octo_camera cameras[] = {stage_orthographic(), stage_perspective()};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        assert_ok(octo_object_set_position(*state, pin, VEC3(0, 0, 0)));
        const octo_hit hit = pick_pixel(*state, cameras[i], 420, 310, NULL);
        assert_true(hit.object == pin && hit.pixel_distance == 0);
        assert_ok(octo_object_set_position(*state, pin, VEC3(0, 0, -0.01f)));
        assert_int_equal(pick_pixel(*state, cameras[i], 420, 310, NULL).object, map);
    }
}

static void object_that_has_only_a_box_hides_a_pin_behind_it(void **state)
{
    const octo_object character = stage_cube(*state, NULL, 0, 0, 2);
    const octo_object pin = stage_quad(*state, NULL, 0.1f, 0.1f, VEC3(0, 0, 0));
    assert_ok(octo_object_set_deformed(*state, character, true));
    assert_ok(octo_object_set_pick_margin(*state, pin, 20));
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 402, 300, NULL).object, character);
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 412, 300, NULL).object, character);
    assert_ok(octo_object_set_position(*state, pin, VEC3(0, 0, 2.5f)));
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 412, 300, NULL).object, pin);
}

static void among_margins_an_exact_hit_wins_and_then_the_nearest_in_pixels(void **state)
{
    const octo_camera camera = stage_orthographic();
    const octo_object left = stage_cube(*state, NULL, 0, 0, 3);
    const octo_object right = stage_cube(*state, NULL, 1.1f, 0, 0);
    assert_ok(octo_object_set_pick_margin(*state, left, 30));
    assert_ok(octo_object_set_pick_margin(*state, right, 30));
    assert_int_equal(pick_pixel(*state, camera, 454, 300, NULL).object, left);
    assert_int_equal(pick_pixel(*state, camera, 456, 300, NULL).object, right);
    assert_hit(pick_pixel(*state, camera, 475, 300, NULL), right, 9.4);
}

static void margin_adds_one_entry_to_a_list_and_none_beside_an_exact_hit(void **state)
{
    assert_ok(octo_object_set_pick_margin(*state, stage_cube(*state, NULL, 0, 0, 0), 20));
    assert_ok(octo_object_set_pick_margin(*state, stage_shape(*state, OCTO_SHAPE_POINTS, 2, 0, 0, 2.01f, 0, 0), 20));
    octo_hit hits[8];
    assert_int_equal(list_at(*state, 460, hits), 1);
    assert_near(hits[0].pixel_distance, 10, 1e-3);
    assert_int_equal(list_at(*state, 445, hits), 2);
    assert_int_equal(list_at(*state, 602, hits), 2);
    assert_int_equal(list_at(*state, 615, hits), 1);
    assert_int_equal(hits[0].triangle, 1);
}

static void decal_beats_its_wall_loses_to_a_pillar_and_reports_its_true_distance(void **state)
{
    octo_scene *scene = *state;
    const octo_object wall = stage_quad(scene, NULL, 8, 8, VEC3(0, 0, 0));
    const octo_object decal = stage_quad(scene, NULL, 4, 4, VEC3(0, 0, -0.001f));
    const octo_object pillar = stage_cube(scene, NULL, 1, 0, -0.4f);
    assert_ok(octo_object_set_depth_bias(scene, decal, 0.002f));
    assert_hit(pick_at(scene, 0, 0, NULL), decal, 10.001);
    assert_int_equal(pick_at(scene, 1, 0, NULL).object, pillar);
    assert_int_equal(pick_at(scene, 0, 0, OPTIONS(.max_distance = 10.0005f)).object, wall);
    octo_hit hits[8];
    assert_true(list_at(scene, 400, hits) == 2 && hits[0].object == decal && hits[0].distance > hits[1].distance);

    octo_camera deep = stage_orthographic();
    deep.projection[10] = -1e-6f;
    deep.projection[14] = 0;
    assert_int_equal(pick_pixel(scene, deep, 400, 300, NULL).object, decal);

    assert_ok(octo_object_set_depth_bias(scene, decal, 0));
    assert_int_equal(pick_at(scene, 0, 0, NULL).object, wall);
    assert_ok(octo_object_set_depth_bias(scene, wall, -0.002f));
    assert_int_equal(pick_at(scene, 0, 0, NULL).object, decal);
}

static void bias_brings_a_line_out_from_under_a_floor(void **state)
{
    const octo_object floor = stage_quad(*state, NULL, 8, 8, VEC3(0, 0, 0));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 0, -1, -0.5f, 0, 1, -0.5f);
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 402, 300, NULL).object, floor);
    assert_ok(octo_object_set_depth_bias(*state, line, 0.6f));
    assert_hit(pick_pixel(*state, stage_orthographic(), 402, 300, NULL), line, 10.4);
}

static void bias_of_a_surface_counts_against_lines_and_snaps(void **state)
{
    const octo_camera camera = stage_orthographic();
    const octo_object floor = stage_quad(*state, NULL, 8, 8, VEC3(0, 0, 0));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 0, -1, -0.5f, 0, 1, -0.5f);
    const octo_snap_query query = {.camera = &camera, .x = 400, .y = 200, .radius = 9, .unoccluded_only = true};
    octo_snap_point snap;
    size_t count = 0;
    assert_ok(octo_object_set_depth_bias(*state, floor, -0.6f));
    assert_hit(pick_pixel(*state, camera, 402, 300, NULL), line, 10.4);
    assert_ok(octo_snap(*state, &query, &snap, 1, &count));
    assert_int_equal(count, 1);

    assert_ok(octo_object_set_position(*state, line, VEC3(0, 0, 0.51f)));
    assert_ok(octo_object_set_depth_bias(*state, floor, 0.02f));
    assert_hit(pick_pixel(*state, camera, 402, 300, NULL), floor, 9.9);
    assert_ok(octo_snap(*state, &query, &snap, 1, &count));
    assert_int_equal(count, 0);
}

static void drawn_point_that_is_pushed_back_does_not_hide_itself(void **state)
{
    const octo_object pin = stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0);
    assert_ok(octo_object_set_drawn_size(*state, pin, 4));
    assert_ok(octo_object_set_pick_margin(*state, pin, 20));
    assert_ok(octo_object_set_depth_bias(*state, pin, -0.5f));
    assert_hit(pick_pixel(*state, stage_orthographic(), 410, 300, NULL), pin, 9.9);
}

static double biased_distance(octo_scene *scene, const octo_hit *hit)
{
    octo_appearance appearance;
    assert_ok(octo_object_get_appearance(scene, hit->object, &appearance));
    return (double)hit->distance - appearance.depth_bias;
}

static void biased_pick_is_the_best_of_the_objects_picked_alone(uint64_t seed)
{
    random_scene world;
    open_near_scene(seed, 80, &world);
    for (size_t i = 0; i < world.count; i++) {
        assert_ok(octo_object_set_priority(world.scene, world.objects[i], 0));
        assert_ok(octo_object_set_depth_bias(world.scene, world.objects[i],
                                             i % 2 ? random_between(&world.source, -9, 9) : 0));
    }
    const octo_pick_options boxes = {.precision = OCTO_PRECISION_ORIENTED_BOX};
    for (int i = 0; i < 200; i++) {
        const octo_ray ray = random_scene_ray(&world);
        double best = INFINITY;
        for (size_t k = 0; k < world.count; k++) {
            octo_hit alone;
            assert_ok(octo_raycast(world.scene, &ray, &world.objects[k], 1, &boxes, &alone));
            best = alone.outcome == OCTO_MISS ? best : fmin(best, biased_distance(world.scene, &alone));
        }
        const octo_hit hit = pick_ray(world.scene, ray, &boxes);
        assert_true(hit.outcome == OCTO_MISS ? isinf(best) : biased_distance(world.scene, &hit) == best);
    }
    random_scene_destroy(&world);
}

static void give_random_appearance(random_scene *world, octo_object object)
{
    rng *source = &world->source;
    const octo_billboard billboard = {.facing = (octo_facing)random_below(source, 3),
                                      .points_per_unit = random_chance(source, 0.5f) ? 30 : 0};
    assert_ok(octo_object_set_billboard(world->scene, object, random_chance(source, 0.2f) ? &billboard : NULL));
    assert_ok(octo_object_set_drawn_size(world->scene, object,
                                         random_chance(source, 0.5f) ? random_between(source, 0, 60) : 0));
    assert_ok(octo_object_set_pick_margin(world->scene, object,
                                          random_chance(source, 0.2f) ? random_between(source, 0, 60) : 0));
    assert_ok(octo_object_set_depth_bias(world->scene, object,
                                         random_chance(source, 0.2f) ? random_between(source, -3, 3) : 0));
}

static void picks_equal_brute_force_whatever_the_appearance(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 100, .has_lines_and_points = true},
                                  &world));
    for (size_t i = 0; i < world.count; i++) {
        give_random_appearance(&world, world.objects[i]);
    }
    for (int i = 0; i < 400; i++) {
        assert_ok(random_scene_edit(&world));
        give_random_appearance(&world, random_scene_object(&world));
        const octo_ray ray = random_scene_ray(&world);
        octo_pick_options options = random_scene_options(&world);
        options.any_hit = false;
        options.section_caps = i % 2;
        const octo_hit hit = pick_ray(world.scene, ray, &options);
        octo_hit linear;
        assert_ok(octo_raycast(world.scene, &ray, world.objects, world.count, &options, &linear));
        assert_true(same_hit(&hit, &linear));
    }
    random_scene_destroy(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(pin_within_its_margin_beats_the_map_unless_it_is_hidden),
        stage_test(flat_pin_that_lies_in_the_map_wins_on_its_face_too),
        stage_test(object_that_has_only_a_box_hides_a_pin_behind_it),
        stage_test(among_margins_an_exact_hit_wins_and_then_the_nearest_in_pixels),
        stage_test(margin_adds_one_entry_to_a_list_and_none_beside_an_exact_hit),
        stage_test(decal_beats_its_wall_loses_to_a_pillar_and_reports_its_true_distance),
        stage_test(bias_brings_a_line_out_from_under_a_floor),
        stage_test(bias_of_a_surface_counts_against_lines_and_snaps),
        stage_test(drawn_point_that_is_pushed_back_does_not_hide_itself),
        seeded_test(biased_pick_is_the_best_of_the_objects_picked_alone, 4),
        seeded_test(picks_equal_brute_force_whatever_the_appearance, 12),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
