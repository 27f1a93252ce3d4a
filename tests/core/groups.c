/* What large groups and deep chains cost, counted in work. */
#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

/* Cubes of side 0.1 on a square grid 4 wide, in the plane z = 0. Returns the one in the middle. */
static octo_object fill(octo_scene *scene, octo_object group, int side)
{
    octo_mesh *cube = new_cube_mesh();
    octo_object middle = OCTO_NONE;
    const float step = 4.0f / (float)side;
    for (int row = -side / 2; row < side / 2; row++) {
        for (int column = -side / 2; column < side / 2; column++) {
            const octo_object_desc desc = {cube,
                                           group,
                                           {(float)column * step, (float)row * step, 0},
                                           .scale = {step / 2, step / 2, step / 2},
                                           .is_pickable = true,
                                           .is_static = true};
            const octo_object part = new_object(scene, &desc);
            middle = row == 0 && column == 0 ? part : middle;
        }
    }
    octo_mesh_release(cube);
    return middle;
}

static void hovering_and_dragging_a_large_group_touch_none_of_its_parts(void **state)
{
    octo_scene *scene = *state;
    const octo_object group = new_object(scene, NULL);
    const octo_object middle = fill(scene, group, 100);
    const octo_camera camera = stage_orthographic();
    octo_query_stats work = {0};
    octo_driver mouse = {0};
    assert_ok(octo_manager_create(scene, NULL, &mouse.manager));
    assert_ok(octo_manager_set_camera(mouse.manager, &camera));
    assert_ok(octo_manager_set_pick_options(mouse.manager, OPTIONS(.stats = &work)));
    assert_ok(octo_hover_attach(mouse.manager, group, NULL));
    assert_ok(octo_draggable_attach(mouse.manager, group, NULL));
    assert_ok(octo_scene_update_static_octree(scene));
    const octo_scene_stats before = scene_stats(scene);

    for (int i = 0; i < 40; i++) {
        assert_ok(octo_driver_move(&mouse, 400 + (float)(i % 5), 300));
        assert_ok(octo_driver_wait(&mouse, 0.01f));
    }
    mouse.steps = 40;
    assert_ok(octo_driver_drag(&mouse, 400, 300, 500, 250));
    assert_true(pick_at(scene, 1, 0.5f, NULL).object == middle);
    assert_in_range(scene_stats(scene).index_updates - before.index_updates, 40, 100);
    assert_in_range(work.objects_tested, 1, 4 * work.queries);
    assert_int_equal(scene_stats(scene).static_indexed, 10000);
    assert_int_equal(scene_stats(scene).static_builds, before.static_builds);
    octo_manager_destroy(mouse.manager);
}

static void group_without_a_behavior_pays_for_its_parts_on_its_first_move_alone(void **state)
{
    const octo_object world = new_object(*state, NULL);
    const octo_object group = new_object(*state, &(octo_object_desc){.parent = world});
    const octo_object middle = fill(*state, group, 40);
    fill(*state, new_object(*state, &(octo_object_desc){.parent = world, .position = {0, 9, 0}}), 40);
    assert_ok(octo_scene_refresh(*state));
    for (int i = 1; i < 10; i++) {
        const uint64_t updates = scene_stats(*state).index_updates;
        assert_ok(octo_object_set_position(*state, i % 2 ? group : world, VEC3((float)i, 0, 0)));
        assert_true(pick_at(*state, (float)(2 * i - 1), 0, NULL).object == middle);
        assert_true(i <= 2 || scene_stats(*state).index_updates - updates <= 2);
    }
}

static void subassemblies_that_have_not_moved_add_nothing_to_their_assemblys_move(void **state)
{
    const octo_object assembly = new_object(*state, NULL);
    for (int i = 0; i < 20; i++) {
        const octo_object inner =
            new_object(*state, &(octo_object_desc){.parent = assembly, .position = {0, 0, (float)-i}});
        fill(*state, inner, 16);
        assert_ok(octo_scene_refresh(*state));
        assert_ok(octo_object_hold_pickable(*state, inner));
    }
    for (int i = 1; i < 5; i++) {
        assert_ok(octo_scene_refresh(*state));
        const uint64_t updates = scene_stats(*state).index_updates;
        assert_ok(octo_object_set_position(*state, assembly, VEC3((float)i, 0, 0)));
        assert_near(pick_at(*state, (float)i, 0, NULL).point[2], 0.0625, 1e-6);
        assert_true(i == 1 || scene_stats(*state).index_updates - updates == 1);
    }
}

/* The recipe in the manual: the app keeps each site's place in doubles, and sets it relative to an origin near the
 * camera. */
static void building_at_utm_coordinates_is_measured_to_the_millimetre_as_the_origin_shifts(void **state)
{
    const dvec site_place = {691234.567, 5334567.891, 520.25};
    const octo_object site = new_object(*state, NULL);
    fill(*state, new_object(*state, &(octo_object_desc){.parent = site, .position = {0, 0, -5}}), 20);
    const octo_object wall = stage_cube(*state, NULL, 2.1185f, 0, 0);
    assert_ok(octo_object_set_scale(*state, wall, VEC3(4.237f, 0.2f, 2.75f)));
    assert_ok(octo_object_set_parent(*state, wall, site));
    rng source = {1};
    for (int i = 0; i < 20; i++) {
        float offset[3];
        random_vector(&source, -500, 500, offset);
        const dvec origin = dvec_step(site_place, dvec_of(offset), 1.000123);
        float position[3];
        dvec_store(dvec_sub(site_place, origin), position);
        assert_ok(octo_object_set_position(*state, site, position));
        const octo_hit west =
            pick_ray(*state, RAY({position[0] - 9, position[1], position[2]}, .direction = {1, 0, 0}), NULL);
        const octo_hit east =
            pick_ray(*state, RAY({position[0] + 9, position[1], position[2]}, .direction = {-1, 0, 0}), NULL);
        assert_true(west.object == wall && east.object == wall);
        assert_near(origin.x + west.point[0], 691234.567, 2e-4);
        assert_near(east.point[0] - west.point[0], 4.237, 2e-4);
    }
}

static void queries_limited_to_a_root_cost_its_objects_and_not_the_scenes(void **state)
{
    fill(*state, OCTO_NONE, 150);
    const octo_camera camera = stage_orthographic();
    for (int side = 2; side <= 10; side += 8) {
        const octo_object root =
            new_object(*state, &(octo_object_desc){.position = {1.5f, 0, 0}, .scale = {0.1f, 0.1f, 0.1f}});
        fill(*state, root, side);
        octo_query_stats work = {0};
        const octo_pick_options options = {.root = root, .stats = &work};
        size_t count = 0;
        assert_ok(octo_select(*state, &(octo_region){.camera = &camera, .options = &options}, NULL, 0, &count));
        assert_int_equal(count, side * side);
        octo_snap_point point;
        assert_ok(
            octo_snap(*state, &(octo_snap_query){&camera, .x = 210, .y = 300, .options = &options}, &point, 1, &count));
        assert_true(count == 1 && octo_object_is_within(*state, point.object, root));
        assert_in_range(work.objects_tested + work.nodes_visited, 1, 4 * count + 4 * (size_t)(side * side) + 8);
    }
}

static void query_limited_to_a_large_root_still_uses_the_indexes(void **state)
{
    const octo_object root = new_object(*state, NULL);
    fill(*state, root, 100);
    fill(*state, OCTO_NONE, 100);
    const octo_camera camera = stage_orthographic();
    octo_query_stats work = {0};
    const octo_pick_options options = {.root = root, .stats = &work};
    const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {398, 298}, {410, 310}, .options = &options};
    size_t count = 0;
    assert_ok(octo_select(*state, &region, NULL, 0, &count));
    assert_int_equal(count, 9);
    octo_snap_point point;
    assert_ok(
        octo_snap(*state, &(octo_snap_query){&camera, .x = 410, .y = 300, .options = &options}, &point, 1, &count));
    assert_in_range(work.objects_tested + work.nodes_visited, 1, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(hovering_and_dragging_a_large_group_touch_none_of_its_parts),
        stage_test(group_without_a_behavior_pays_for_its_parts_on_its_first_move_alone),
        stage_test(subassemblies_that_have_not_moved_add_nothing_to_their_assemblys_move),
        stage_test(building_at_utm_coordinates_is_measured_to_the_millimetre_as_the_origin_shifts),
        stage_test(queries_limited_to_a_root_cost_its_objects_and_not_the_scenes),
        stage_test(query_limited_to_a_large_root_still_uses_the_indexes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
