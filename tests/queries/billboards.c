/* Objects that turn to the camera, or keep their size on screen. */
#include "screen.h"
#include "support/oracle.h"
#include "support/picks.h"

#include <stdlib.h>
#include <string.h>

static octo_camera camera_at(const float eye[3], bool is_orthographic)
{
    octo_camera camera = is_orthographic ? stage_orthographic() : stage_perspective();
    const dvec back = dvec_unit(dvec_of(eye));
    const dvec right = dvec_unit(dvec_cross((dvec){0, 1, 0}, back));
    const dvec rows[3] = {right, dvec_cross(back, right), back};
    for (size_t row = 0; row < 3; row++) {
        camera.view[row] = (float)rows[row].x;
        camera.view[4 + row] = (float)rows[row].y;
        camera.view[8 + row] = (float)rows[row].z;
        camera.view[12 + row] = (float)-dvec_dot(rows[row], dvec_of(eye));
    }
    return camera;
}

static void make_billboard(octo_scene *scene, octo_object object, octo_facing facing, float points_per_unit)
{
    assert_ok(octo_object_set_billboard(scene, object,
                                        &(octo_billboard){.facing = facing, .points_per_unit = points_per_unit}));
}

static void label_of_constant_size_covers_the_same_points_in_any_view(void **state)
{
    const float eyes[][3] = {{0, 0, 2}, {90, 0, 0}, {-3, 20, -7}, {1, -4, 1}};
    const octo_object label = stage_quad(*state, NULL, 80, 20, VEC3(0, 0, 0));
    make_billboard(*state, label, OCTO_FACING_SCREEN, 1);
    for (size_t i = 0; i < 4 * COUNT_OF(eyes); i++) {
        octo_camera camera = camera_at(eyes[i / 4], i & 1);
        const float scale = camera.pixels_per_point = i & 2 ? 2 : 1;
        const octo_hit hit = pick_pixel(*state, camera, 400 + 39 * scale, 300 - 9 * scale, NULL);
        assert_int_equal(hit.object, label);
        assert_vec3_near(hit.local_point, VEC3(39, 9, 0), 0.01);
        assert_false(hit.is_back_face);
        assert_miss(pick_pixel(*state, camera, 400 + 41 * scale, 300, NULL));
        assert_miss(pick_pixel(*state, camera, 400, 300 + 11 * scale, NULL));
    }
}

static void label_reads_left_to_right_in_a_mirror(void **state)
{
    make_billboard(*state, stage_quad(*state, NULL, 80, 20, VEC3(0, 0, 0)), OCTO_FACING_UPRIGHT, 1);
    octo_camera camera = stage_perspective();
    camera.view[0] = -1;
    assert_vec3_near(pick_pixel(*state, camera, 430, 295, NULL).local_point, VEC3(30, 5, 0), 0.01);
}

static void tree_turns_about_its_own_axis_and_stays_upright(void **state)
{
    const octo_object tree = stage_quad(*state, NULL, 2, 4, VEC3(0, 0, 0));
    make_billboard(*state, tree, OCTO_FACING_UPRIGHT, 0);
    const octo_hit hit = pick_pixel(*state, camera_at(VEC3(6, 8, 0), false), 400, 300, NULL);
    assert_hit(hit, tree, 10);
    assert_vec3_near(hit.normal, VEC3(1, 0, 0), 1e-6);
    assert_vec3_near(pick_ray(*state, RAY({10, 1, 0}, {-1, 0, 0.05f}), NULL).local_point, VEC3(-0.5f, 1, 0), 1e-5);
    assert_miss(pick_ray(*state, RAY({0, 10, 0}, {0.3f, -1, 0.3f}), NULL));

    assert_ok(octo_object_set_billboard(*state, tree, NULL));
    assert_miss(pick_ray(*state, RAY({10, 1, 0.1f}, {-1, 0, 0}), NULL));
}

static void bare_ray_sees_a_thousand_points_to_the_radian(void **state)
{
    const octo_object icon = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0));
    make_billboard(*state, icon, OCTO_FACING_SCREEN, 40);
    assert_int_equal(pick_ray(*state, RAY({500, 0, 0}, {-1, 0.019f, 0.019f}), NULL).object, icon);
    assert_miss(pick_ray(*state, RAY({500, 0, 0}, {-1, 0.021f, 0}), NULL));
}

/* 2,500 icons, 0.1 apart and 8 pixels wide. Every other keeps its size on screen. */
static void large_group_of_billboards_moves_and_is_picked_at_rest_as_one(void **state)
{
    octo_scene *scene = *state;
    const octo_object group = new_object(scene, NULL);
    octo_object icons[50][50];
    for (size_t row = 0; row < 50; row++) {
        for (size_t column = 0; column < 50; column++) {
            const octo_object icon = icons[row][column] =
                stage_quad(scene, NULL, 0.08f, 0.08f, VEC3(0.1f * (float)column, 0.1f * (float)row, 0));
            assert_ok(octo_object_set_parent(scene, icon, group));
            make_billboard(scene, icon, OCTO_FACING_SCREEN, column % 2 ? 100 : 0);
        }
    }
    assert_ok(octo_object_hold_pickable(scene, group));
    assert_ok(octo_scene_refresh(scene));
    assert_ok(octo_object_set_position(scene, group, VEC3(-1, 0, 0)));
    assert_ok(octo_scene_refresh(scene));
    const uint64_t updates = scene_stats(scene).index_updates;
    octo_query_stats work = {0};
    for (size_t step = 0; step < 4; step++) {
        assert_ok(octo_object_set_position(scene, group, VEC3(-0.1f * (float)step, 0, 0)));
        assert_ok(octo_object_set_effect_scale(scene, group, VEC3(2, 2, 2)));
        const octo_pick_options at_rest = {.root = group, .at_rest = true, .stats = &work};
        assert_hit(pick_pixel(scene, stage_orthographic(), 403, 197, &at_rest), icons[10][step], 9.9);
        assert_hit(pick_pixel(scene, stage_orthographic(), 427 - 10 * (float)step, 93, OPTIONS(.stats = &work)),
                   icons[10][1], 9.9);
    }
    assert_int_equal(scene_stats(scene).index_updates - updates, 4);
    assert_in_range(work.objects_tested, 8, 8 * 9);
}

/* Seen along x, the label's length runs along z, which the group has not stretched. It is 40 pixels long at first. */
static void label_grows_with_a_large_group_that_is_stretched(uint64_t seed)
{
    octo_scene *scene = new_scene(NULL);
    const octo_object group = new_object(scene, NULL);
    for (int i = 0; i < 250; i++) {
        (void)new_object(scene, &(octo_object_desc){.parent = group});
    }
    const octo_object label = stage_quad(scene, NULL, 0.4f, 0.02f, VEC3(0, 0, 0));
    assert_ok(octo_object_set_parent(scene, label, group));
    make_billboard(scene, label, OCTO_FACING_SCREEN, seed % 2 ? 100 : 0);
    const octo_camera camera = camera_at(VEC3(10, 0, 0), true);
    for (int step = 0; step < 5; step++) {
        const float stretch = step < 2 ? 1 + 0.1f * (float)step : (float)step;
        assert_ok(octo_object_set_scale(scene, group, VEC3(stretch, 1, 1)));
        assert_true(pick_pixel(scene, camera, 399 + 20 * stretch, 300, NULL).object == label);
        assert_miss(pick_pixel(scene, camera, 401 + 20 * stretch, 300, NULL));
    }
    octo_scene_destroy(scene);
}

static void bad_settings_change_nothing(void **state)
{
    octo_scene *scene = *state;
    const octo_object object = stage_cube(scene, NULL, 0, 0, 0);
    make_billboard(scene, object, OCTO_FACING_UPRIGHT, 3);
    assert_ok(octo_object_set_drawn_size(scene, object, 4));
    assert_ok(octo_object_set_pick_margin(scene, object, 5));
    assert_ok(octo_object_set_depth_bias(scene, object, -6));
    float matrix[16];
    const octo_status statuses[][2] = {
        {octo_object_set_billboard(scene, object, &(octo_billboard){.facing = (octo_facing)3}),
         OCTO_ERROR_UNKNOWN_ENUM},
        {octo_object_set_billboard(scene, object, &(octo_billboard){.points_per_unit = NAN}), OCTO_ERROR_NOT_FINITE},
        {octo_object_set_billboard(scene, OCTO_NONE, NULL), OCTO_ERROR_DEAD_OBJECT},
        {octo_object_set_drawn_size(scene, object, -1), OCTO_ERROR_OUT_OF_RANGE},
        {octo_object_set_drawn_size(NULL, object, 1), OCTO_ERROR_NULL_ARGUMENT},
        {octo_object_set_pick_margin(scene, object, OCTO_MAX_SCREEN_SIZE + 1), OCTO_ERROR_OUT_OF_RANGE},
        {octo_object_set_depth_bias(scene, object, -INFINITY), OCTO_ERROR_NOT_FINITE},
        {octo_object_get_appearance(scene, object, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_object_get_drawn_matrix(scene, object, NULL, matrix), OCTO_ERROR_NULL_ARGUMENT},
        {octo_object_get_drawn_matrix(scene, object, &(octo_camera){.pixels_per_point = 1}, matrix), OCTO_ERROR_NO_RAY},
    };
    assert_statuses(statuses);
    octo_appearance kept;
    assert_ok(octo_object_get_appearance(scene, object, &kept));
    assert_true(kept.billboard.facing == OCTO_FACING_UPRIGHT && kept.billboard.points_per_unit == 3);
    assert_true(kept.drawn_size == 4 && kept.pick_margin == 5 && kept.depth_bias == -6);
}

enum { BILLBOARDS = 60 };

/* Adds the same object to both scenes: a billboard to the first, and to the second a plain one where that is drawn. */
static void add_twins(random_scene *world, octo_scene *const scenes[2], const octo_camera *camera)
{
    rng *source = &world->source;
    const bool keeps_size = random_chance(source, 0.5f);
    octo_object_desc desc = {.mesh = world->meshes[random_below(source, world->mesh_count)],
                             .alpha_mask = random_chance(source, 0.2f) ? world->mask : NULL,
                             .is_pickable = true};
    const octo_object_desc plain = desc;
    random_vector(source, -RANDOM_SCENE_EXTENT, RANDOM_SCENE_EXTENT, desc.position);
    random_vector(source, 0.5f, 2, desc.scale);
    random_rotation(source, desc.rotation);
    const octo_object billboard = new_object(scenes[0], &desc);
    make_billboard(scenes[0], billboard, (octo_facing)random_below(source, 3), keeps_size ? 25 : 0);
    float drawn[16];
    assert_ok(octo_object_get_drawn_matrix(scenes[0], billboard, camera, drawn));
    desc = plain;
    desc.matrix = drawn;
    (void)new_object(scenes[1], &desc);
}

static int compare_objects(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(octo_object));
}

static void every_query_equals_that_of_plain_objects_with_the_drawn_matrices(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .has_lines_and_points = true}, &world));
    const octo_camera camera = random_scene_camera(&world);
    const octo_scene_desc desc = {.has_repeatable_handles = true};
    octo_scene *const scenes[2] = {new_scene(&desc), new_scene(&desc)};
    for (int i = 0; i < BILLBOARDS; i++) {
        add_twins(&world, scenes, &camera);
    }
    int hit_count = 0;
    for (int i = 0; i < 300; i++) {
        const float x = camera.viewport.x + random_between(&world.source, 0, camera.viewport.width);
        const float y = camera.viewport.y + random_between(&world.source, 0, camera.viewport.height);
        octo_hit hits[2];
        octo_snap_point snaps[2] = {0};
        octo_object selected[2][BILLBOARDS] = {{0}};
        for (int twin = 0; twin < 2; twin++) {
            size_t count = 0;
            hits[twin] = pick_pixel(scenes[twin], camera, x, y, OPTIONS(.radius = (float)(i % 2 * 20)));
            assert_ok(octo_snap(scenes[twin], &(octo_snap_query){.camera = &camera, .x = x, .y = y, .radius = 30},
                                &snaps[twin], 1, &count));
            assert_ok(octo_select(scenes[twin],
                                  &(octo_region){.camera = &camera, .from = {x, y}, .to = {x + 50, y + 9}},
                                  selected[twin], BILLBOARDS, &count));
            qsort(selected[twin], count, sizeof(octo_object), compare_objects);
        }
        assert_true(same_hit(&hits[0], &hits[1]));
        assert_true(snaps[0].object == snaps[1].object && snaps[0].pixel_distance == snaps[1].pixel_distance);
        assert_memory_equal(selected[0], selected[1], sizeof selected[0]);
        hit_count += hits[0].outcome == OCTO_HIT;
    }
    assert_true(hit_count > 10);
    octo_scene_destroy(scenes[0]);
    octo_scene_destroy(scenes[1]);
    random_scene_destroy(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(label_of_constant_size_covers_the_same_points_in_any_view),
        stage_test(label_reads_left_to_right_in_a_mirror),
        stage_test(tree_turns_about_its_own_axis_and_stays_upright),
        stage_test(bare_ray_sees_a_thousand_points_to_the_radian),
        stage_test(large_group_of_billboards_moves_and_is_picked_at_rest_as_one),
        seeded_test(label_grows_with_a_large_group_that_is_stretched, 2),
        stage_test(bad_settings_change_nothing),
        seeded_test(every_query_equals_that_of_plain_objects_with_the_drawn_matrices, 12),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
