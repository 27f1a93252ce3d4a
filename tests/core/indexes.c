#include "support/counting_allocator.h"
#include "support/picks.h"
#include "support/random_scene.h"

#include <string.h>

enum { SIDE = 20, TILES = SIDE * SIDE };

/* Static cubes 2 apart in the plane z = 0, with the octree built. */
static void lay_floor(octo_scene *scene, octo_object tiles[TILES])
{
    octo_object_desc desc = {.mesh = new_cube_mesh(), .is_pickable = true, .is_static = true};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            desc.position[0] = (float)(2 * column);
            desc.position[1] = (float)(2 * row);
            tiles[row * SIDE + column] = new_object(scene, &desc);
        }
    }
    octo_mesh_release(desc.mesh);
    assert_ok(octo_scene_update_static_octree(scene));
}

static void static_object_is_picked_rightly_at_once_after_any_change(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    assert_ok(octo_object_set_position(scene, tiles[1], VEC3(-5000, 0, 0)));
    assert_hit(pick_at(scene, -5000, 0, NULL), tiles[1], 9.5);
    assert_miss(pick_at(scene, 2, 0, NULL));
    assert_ok(octo_object_destroy(scene, tiles[2]));
    assert_miss(pick_at(scene, 4, 0, NULL));
    const octo_object late = stage_cube(scene, NULL, 0, 0, 3);
    assert_ok(octo_object_set_static(scene, late, true));
    assert_hit(pick_at(scene, 0, 0, NULL), late, 6.5);
    assert_int_equal(scene_stats(scene).static_builds, 1);
}

static void octree_holds_the_static_pickable_objects_and_is_rebuilt_only_after_a_change(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    const octo_object mover = stage_cube(scene, NULL, 0, 0, 5);
    new_object(scene, &(octo_object_desc){.is_pickable = true, .is_static = true});
    assert_ok(octo_scene_update_static_octree(scene));
    octo_scene_stats stats = scene_stats(scene);
    assert_true(stats.objects == TILES + 2 && stats.static_indexed == TILES && stats.moving_indexed == 1);
    assert_true(stats.static_builds == 1 && stats.pending == 0);
    assert_in_range(stats.nodes, TILES / 8, TILES);

    assert_ok(octo_object_set_static(scene, mover, true));
    assert_ok(octo_object_set_pickable(scene, tiles[0], false));
    assert_ok(octo_object_set_pickable(scene, tiles[1], false));
    assert_ok(octo_scene_update_static_octree(scene));
    stats = scene_stats(scene);
    assert_true(stats.static_indexed == TILES - 1 && stats.moving_indexed == 0 && stats.static_builds == 2);
}

static void animating_a_static_object_never_rebuilds_the_octree(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    for (int frame = 0; frame < 4 * TILES; frame++) {
        const float scale = 1 + (float)(frame % 7) / 8;
        assert_ok(octo_object_set_effect_scale(scene, tiles[frame % TILES], VEC3(scale, scale, scale)));
        assert_ok(octo_object_set_position(scene, tiles[0], VEC3((float)-frame, 0, 0)));
        assert_int_equal(pick_at(scene, (float)-frame, 0, NULL).object, tiles[0]);
    }
    assert_int_equal(scene_stats(scene).static_builds, 1);
}

static void effect_scales_rebuild_nothing_while_another_object_moves(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    const octo_object mover = stage_cube(scene, NULL, 0, 0, 0);
    const size_t animated[] = {1, TILES};
    for (size_t frame = 0; frame < COUNT_OF(animated); frame++) {
        for (size_t i = 0; i < animated[frame]; i++) {
            assert_ok(octo_object_set_effect_scale(scene, tiles[i], VEC3(9, 9, 9)));
        }
        assert_ok(octo_object_set_position(scene, mover, VEC3(0, 0, (float)frame + 1)));
        assert_ok(frame == 0 ? octo_scene_update_static_octree(scene) : octo_scene_refresh(scene));
        assert_int_equal(scene_stats(scene).static_builds, 1);
    }
}

static void index_work_waits_for_a_query_and_follows_what_changed(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    const uint64_t updates = scene_stats(scene).index_updates;
    for (int frame = 0; frame < 100; frame++) {
        float matrix[16];
        assert_ok(octo_object_set_position(scene, tiles[frame % 3], VEC3((float)-frame, 0, 0)));
        assert_ok(octo_object_get_world_matrix(scene, tiles[frame % 3], matrix));
        assert_near(matrix[12], -frame, 0);
    }
    assert_int_equal(scene_stats(scene).index_updates, updates);
    assert_int_equal(scene_stats(scene).pending, 3);
    for (int i = 0; i < 2; i++) {
        assert_hit(pick_at(scene, -99, 0, NULL), tiles[0], 9.5);
        assert_int_equal(scene_stats(scene).index_updates, updates + 3);
        assert_int_equal(scene_stats(scene).pending, 0);
    }
}

static void revision_grows_with_changes_and_not_with_picks(void **state)
{
    octo_scene *scene = *state;
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    octo_mesh *mesh = new_cube_mesh();
    uint64_t revision = octo_scene_revision(scene);
    pick_at(scene, 0, 0, NULL);
    assert_int_equal(octo_scene_revision(scene), revision);
#define assert_revises(call)                                                                                           \
    assert_ok(call);                                                                                                   \
    assert_true(octo_scene_revision(scene) > revision);                                                                \
    revision = octo_scene_revision(scene)
    assert_revises(octo_object_set_position(scene, cube, VEC3(1, 0, 0)));
    assert_revises(octo_object_set_position(scene, cube, VEC3(2, 0, 0)));
    assert_revises(octo_object_set_effect_scale(scene, cube, VEC3(2, 2, 2)));
    assert_revises(octo_object_set_layers(scene, cube, 2));
    assert_revises(octo_object_set_priority(scene, cube, 2));
    assert_revises(octo_object_set_faces(scene, cube, OCTO_FACES_BACK));
    assert_revises(octo_object_set_deformed(scene, cube, true));
    assert_revises(octo_object_set_precision(scene, cube, OCTO_PRECISION_WORLD_BOX));
    assert_revises(octo_object_set_pickable(scene, cube, false));
    assert_revises(octo_object_hold_pickable(scene, cube));
    assert_revises(octo_object_set_visible(scene, cube, false));
    assert_revises(octo_scene_replace_mesh(scene, object_info(scene, cube).mesh, mesh));
    assert_revises(octo_object_destroy(scene, cube));
    assert_revises(octo_object_create(scene, &(octo_object_desc){.mesh = mesh, .is_pickable = true}, NULL));
    assert_true(revision > octo_scene_revision(NULL));
    octo_mesh_release(mesh);
}

static void ray_query_lists_candidates_and_counts_past_its_capacity(void **state)
{
    octo_scene *scene = *state;
    octo_object tiles[TILES];
    lay_floor(scene, tiles);
    assert_ok(octo_object_set_visible(scene, tiles[3], false));
    assert_ok(octo_object_set_pickable(scene, tiles[4], false));
    assert_ok(octo_object_set_static(scene, tiles[5], false));
    assert_ok(octo_object_set_priority(scene, tiles[6], 1));
    octo_ray ray = {.origin = {-10, 0, 0}, .direction = {3, 0, 0}};
    octo_object found[SIDE] = {0};
    size_t count = 0;
    assert_ok(octo_scene_query_ray(scene, &ray, found, 2, &count));
    assert_int_equal(count, SIDE - 2);
    assert_true(found[1] != OCTO_NONE && found[2] == OCTO_NONE);

    ray.min_distance = 23;
    ray.max_distance = 27;
    assert_ok(octo_scene_query_ray(scene, &ray, found, SIDE, &count));
    assert_int_equal(count, 2);
    assert_true(found[0] == tiles[7] && found[1] == tiles[8]);
}

typedef struct ancestry {
    octo_box boxes[64]; /* of the last node seen at each depth */
    size_t nodes;
} ancestry;

static void assert_within_parent(const octo_box *box, uint32_t depth, void *user)
{
    ancestry *seen = user;
    assert_in_range(depth, seen->nodes++ == 0 ? 0 : 1, COUNT_OF(seen->boxes) - 1);
    seen->boxes[depth] = *box;
    for (int axis = 0; depth > 0 && axis < 3; axis++) {
        assert_true(box->min[axis] >= seen->boxes[depth - 1].min[axis]);
        assert_true(box->max[axis] <= seen->boxes[depth - 1].max[axis]);
    }
}

static void octree_takes_its_bounds_from_its_contents(void **state)
{
    ancestry seen = {0};
    assert_ok(octo_scene_visit_static_octree(*state, assert_within_parent, &seen));
    assert_int_equal(seen.nodes, 0);
    octo_object tiles[TILES];
    lay_floor(*state, tiles);
    assert_ok(octo_scene_visit_static_octree(*state, assert_within_parent, &seen));
    assert_int_equal(seen.nodes, scene_stats(*state).nodes);
    assert_vec3_near(seen.boxes[0].min, VEC3(-0.5f, -0.5f, -0.5f), 0.01);
    assert_vec3_near(seen.boxes[0].max, VEC3(2 * SIDE - 1.5f, 2 * SIDE - 1.5f, 0.5f), 0.01);
}

static void queries_allocate_nothing_after_a_refresh(uint64_t seed)
{
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    random_scene world;
    assert_ok(random_scene_create(
        &(random_scene_desc){seed, 200, .allocator = &allocator, .has_lines_and_points = true}, &world));
    for (int step = 0; step < 30; step++) {
        assert_ok(random_scene_edit(&world));
        assert_ok(octo_scene_refresh(world.scene));
        const size_t requests = counts.requests;
        const octo_ray ray = random_scene_ray(&world);
        const octo_camera camera = random_scene_camera(&world);
        const octo_pick_options options = random_scene_options(&world);
        octo_hit hit;
        size_t count = 0;
        count_hits(world.scene, ray, &options);
        pick_pixel(world.scene, camera, 300, 200, OPTIONS(.radius = 30));
        pick_ray(world.scene, ray, OPTIONS(.root = random_scene_object(&world), .at_rest = true));
        assert_ok(octo_pick_strict(world.scene, &ray, &options, &hit, NULL, 0, &count));
        assert_ok(octo_pick_batch(world.scene, &ray, 1, NULL, &hit));
        assert_ok(octo_select(world.scene, &(octo_region){.camera = &camera}, NULL, 0, &count));
        const octo_snap_query snap = {.camera = &camera, .x = 300, .y = 200, .unoccluded_only = true};
        assert_ok(octo_snap(world.scene, &snap, &(octo_snap_point){0}, 1, &count));
        assert_int_equal(counts.requests, requests);
    }
    random_scene_destroy(&world);
    assert_int_equal(counts.live_bytes, 0);
}

static void scene_reports_its_memory_and_uses_the_room_set_aside(void **state)
{
    (void)state;
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_scene *scene = new_scene(&(octo_scene_desc){.allocator = &allocator, .object_capacity = TILES});
    const size_t requests = counts.requests;
    for (int i = 0; i < TILES; i++) {
        new_object(scene, NULL);
    }
    assert_int_equal(counts.requests, requests);
    stage_cube(scene, "named", 0, 0, 0);
    assert_ok(octo_scene_refresh(scene));
    assert_int_equal(scene_stats(scene).memory, counts.live_bytes);
    octo_scene_destroy(scene);
    octo_scene_destroy(NULL);
    assert_int_equal(counts.live_bytes, 0);
    assert_status(octo_scene_create(&(octo_scene_desc){.object_capacity = OCTO_MAX_OBJECTS + 1}, &scene),
                  OCTO_ERROR_TOO_MANY_OBJECTS);
}

static void scene_uses_the_instruction_set_asked_for_or_refuses_it(void **state)
{
    assert_true(octo_instruction_set_supported(OCTO_INSTRUCTIONS_BEST));
    assert_true(octo_instruction_set_supported(OCTO_INSTRUCTIONS_PORTABLE));
    assert_int_not_equal(scene_stats(*state).instruction_set, OCTO_INSTRUCTIONS_BEST);
    assert_string_equal(octo_instruction_set_name(OCTO_INSTRUCTIONS_AVX2), "AVX2");
    assert_non_null(octo_instruction_set_name((octo_instruction_set)99));
    octo_scene *scene = NULL;
    for (octo_instruction_set set = OCTO_INSTRUCTIONS_PORTABLE; set <= OCTO_INSTRUCTIONS_SIMD128; set++) {
        const bool is_supported = octo_instruction_set_supported(set);
        assert_status(octo_scene_create(&(octo_scene_desc){.instruction_set = set}, &scene),
                      is_supported ? OCTO_OK : OCTO_ERROR_UNSUPPORTED_INSTRUCTIONS);
        if (is_supported) {
            assert_int_equal(scene_stats(scene).instruction_set, set);
            octo_scene_destroy(scene);
        }
    }
    assert_status(octo_scene_create(&(octo_scene_desc){.instruction_set = (octo_instruction_set)99}, &scene),
                  OCTO_ERROR_UNKNOWN_ENUM);
}

static void every_status_has_its_own_message(void **state)
{
    (void)state;
    const char *unknown = octo_status_message((octo_status)-1);
    assert_string_equal(octo_status_message((octo_status)1000), unknown);
    for (octo_status a = OCTO_OK; a <= OCTO_ERROR_NOT_ASCENDING; a++) {
        assert_true(strlen(octo_status_message(a)) > 0);
        assert_string_not_equal(octo_status_message(a), unknown);
        for (octo_status b = OCTO_OK; b < a; b++) {
            assert_string_not_equal(octo_status_message(a), octo_status_message(b));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(static_object_is_picked_rightly_at_once_after_any_change),
        stage_test(octree_holds_the_static_pickable_objects_and_is_rebuilt_only_after_a_change),
        stage_test(animating_a_static_object_never_rebuilds_the_octree),
        stage_test(effect_scales_rebuild_nothing_while_another_object_moves),
        stage_test(index_work_waits_for_a_query_and_follows_what_changed),
        stage_test(revision_grows_with_changes_and_not_with_picks),
        stage_test(ray_query_lists_candidates_and_counts_past_its_capacity),
        stage_test(octree_takes_its_bounds_from_its_contents),
        seeded_test(queries_allocate_nothing_after_a_refresh, 3),
        cmocka_unit_test(scene_reports_its_memory_and_uses_the_room_set_aside),
        stage_test(scene_uses_the_instruction_set_asked_for_or_refuses_it),
        cmocka_unit_test(every_status_has_its_own_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
