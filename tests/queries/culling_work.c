/* What is hidden, cut away or too far off is culled by the node, counted in work. */
#include "clutter.h"

enum { MOST_POINTS = 4096 };

static uint64_t work_of(const octo_query_stats *stats)
{
    return stats->nodes_visited + stats->objects_tested + stats->triangles_tested;
}

/* 400,000 points behind the plane z = 0, in one object or in 25,000. Over 3,000 are within 10 pixels of the centre. */
static octo_scene *new_crowded_scene(bool is_one_object, octo_object *clouds)
{
    octo_scene *scene = new_scene(NULL);
    *clouds = new_object(scene, NULL);
    add_clouds(scene, *clouds, is_one_object ? 1 : 25000, is_one_object ? 400000 : 16, -1, &(rng){1});
    return scene;
}

static uint64_t work_of_snap(octo_scene *scene, octo_snap_query query, octo_pick_options options, size_t expected)
{
    octo_query_stats stats = {0};
    options.stats = &stats;
    query.options = &options;
    octo_snap_point point;
    assert_int_equal(snap(scene, &query, &point, 1), expected);
    return work_of(&stats);
}

static uint64_t work_of_pick(octo_scene *scene, octo_camera camera, octo_pick_options options, octo_object expected)
{
    octo_query_stats stats = {0};
    options.stats = &stats;
    assert_true(pick_pixel(scene, camera, 400, 300, &options).object == expected);
    return work_of(&stats);
}

/* The pointer is on the diagonal of the wall. */
static void points_behind_a_wall_are_culled_by_the_node(uint64_t seed)
{
    static const uint32_t cell_counts[] = {1, 15, 301};
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    for (size_t i = 0; i < 4 * COUNT_OF(cell_counts); i++) {
        octo_object_desc desc = {new_sheet(cell_counts[i / 4], 0, 0, &(rng){1}), .scale = {5, 5, 5},
                                 .rotation = {0, i % 4 < 2 ? 0 : 0.2f, 0, 1}, .is_pickable = true};
        const octo_object wall = new_object(scene, &desc);
        octo_mesh_release(desc.mesh);
        const octo_camera camera = i % 2 ? stage_perspective() : stage_orthographic();
        /* The wall's own triangles around the pointer may have to be drawn, a few times over. */
        const uint64_t cells_across = 20 * cell_counts[i / 4] / (i % 2 ? 150 : 500);
        const uint64_t most = 5000 + 6 * (2 * cells_across * cells_across);
        const octo_distortion distortion = {camera, .width = 800, .height = 600, .strength = 0.2f};
        octo_snap_query query = {&camera, .x = 400, .y = 300, .radius = 10, .unoccluded_only = true};
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){.root = clouds}, 0), 1, most);
        assert_in_range(work_of_pick(scene, camera, (octo_pick_options){.tolerance = 5}, wall), 1, 200);
        query.radius = 0;
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){0}, 1), 1, most);
        query = (octo_snap_query){
            .display = &(octo_display){&distortion, camera.viewport}, 400, 300, .radius = 5, .unoccluded_only = true};
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){.root = clouds}, 0), 1, most);
        assert_ok(octo_object_destroy(scene, wall));
    }
    octo_scene_destroy(scene);
}

static void what_is_cut_away_or_too_far_off_is_culled_by_the_node(uint64_t seed)
{
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    assert_ok(octo_object_set_layers(scene, stage_cube(scene, "Uncut", -2, 0, 0), 2));
    const octo_plane left_half = {{0.8f, 0, 0}, {-1, 0, 0}};
    const octo_pick_options cases[] = {
        {.section_planes = &left_half, .section_plane_count = 1},
        {.section_planes = &left_half, .section_plane_count = 1, .layers = 1, .section_layers = 3},
        {.section_planes = &left_half, .section_plane_count = 1, .precision = OCTO_PRECISION_ORIENTED_BOX},
        {.section_planes = &left_half, .section_plane_count = 1, .section_layers = 1},
        {.max_distance = 10.5f},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const octo_camera camera = i % 2 ? stage_perspective() : stage_orthographic();
        octo_pick_options options = cases[i / 2];
        options.radius = 10;
        const bool clips_ray = options.section_layers != 1;
        assert_in_range(work_of_pick(scene, camera, options, OCTO_NONE), 1, clips_ray ? 50 : 200);
        assert_in_range(work_of_snap(scene, (octo_snap_query){&camera, .x = 400, .y = 300, .radius = 10}, options, 0),
                        1, 50);
        octo_query_stats stats = {0};
        options.stats = &stats;
        const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {390, 290}, {410, 310}, .options = &options};
        size_t count = 0;
        assert_ok(octo_select(scene, &region, NULL, 0, &count));
        assert_true(options.max_distance > 0 || (count == 0 && work_of(&stats) <= 50));
    }
    octo_scene_destroy(scene);
}

static void a_ray_skips_the_objects_that_a_section_has_cut_away(void **state)
{
    octo_object cubes[200];
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        cubes[i] = stage_cube(*state, NULL, 0, 0, -2 * (float)i);
    }
    const octo_plane slab[] = {{{0, 0, -199.5f}, {0, 0, 1}}, {{0, 0, -203}, {0, 0, -1}}};
    octo_query_stats stats = {0};
    const octo_pick_options options = {.section_planes = slab, .section_plane_count = 2, .stats = &stats};
    assert_hit(pick_at(*state, 0.1f, 0.2f, &options), cubes[100], 209.5);
    assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), &options), 4);
    assert_in_range(stats.objects_tested, 3, 4);

    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        assert_ok(octo_object_set_billboard(*state, cubes[i], &(octo_billboard){.facing = OCTO_FACING_UPRIGHT}));
    }
    stats.objects_tested = 0;
    assert_true(pick_at(*state, 0.1f, 0.2f, &options).object == cubes[100]);
    assert_in_range(stats.objects_tested, 1, 3);
}

static void a_full_list_of_hits_culls_the_points_beyond_its_last(uint64_t seed)
{
    static octo_hit all[MOST_POINTS];
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    const octo_camera camera = stage_orthographic();
    octo_query_stats stats[2] = {{0}};
    octo_hit first[4];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, 400, 300, OPTIONS(.stats = &stats[0]), all, MOST_POINTS, &count));
    assert_in_range(count, 400, MOST_POINTS - 1);
    assert_ok(octo_pick_all_screen(scene, &camera, 400, 300, OPTIONS(.stats = &stats[1]), first, 4, &count));
    for (size_t i = 0; i < COUNT_OF(first); i++) {
        assert_true(first[i].object == all[i].object && first[i].triangle == all[i].triangle);
    }
    assert_in_range(work_of(&stats[1]), 1, work_of(&stats[0]) / 2);
    octo_scene_destroy(scene);
}

typedef enum screen_kind {
    MASKED,
    TILES,
    SPHERE,
    CAPSULE,
    CYLINDER,
    SCAN,
    HATCHING,
    SPRITE,
    WITH_MARGIN,
    PUSHED_BACK,
    CAPPED,
    SCREEN_KINDS
} screen_kind;

static octo_mesh *new_screen_mesh(screen_kind kind, rng *source)
{
    static const octo_shape colliders[] = {OCTO_SHAPE_SPHERE, OCTO_SHAPE_CAPSULE, OCTO_SHAPE_CYLINDER};
    octo_mesh *mesh = NULL;
    if (kind >= SPHERE && kind <= CYLINDER) {
        assert_ok(octo_mesh_create_collider(&(octo_collider_desc){.shape = colliders[kind - SPHERE]}, &mesh));
    } else if (kind == SCAN || kind == HATCHING) {
        mesh = new_scanned_sheet(kind == SCAN ? OCTO_SHAPE_POINTS : OCTO_SHAPE_LINES, 100, 0, source);
    } else if (kind == TILES) {
        mesh = new_holed_tile_map(200, 0, source);
    } else {
        mesh = kind == CAPPED ? new_cube_mesh() : new_sheet(1, 0, 0, source);
    }
    return mesh;
}

/* It hides all that lies behind it within 10 pixels of the centre. The holes that some have are elsewhere. */
static octo_object add_screen(octo_scene *scene, screen_kind kind)
{
    rng source = {3};
    const float corner = kind == TILES ? -0.8f : 0;
    const octo_object_desc desc = {
        new_screen_mesh(kind, &source), .position = {corner, corner, 1}, .scale = {1.6f, 1.6f, 1.6f},
        .is_pickable = true,
        .alpha_mask = kind == MASKED || kind == SPRITE ? new_holed_mask(200, 0, OCTO_WRAP_REPEAT, &source) : NULL};
    const octo_object screen = new_object(scene, &desc);
    octo_mesh_release(desc.mesh);
    octo_alpha_mask_release(desc.alpha_mask);
    assert_ok(octo_object_set_drawn_size(scene, screen, kind == SCAN || kind == HATCHING ? 4 : 0));
    assert_ok(octo_object_set_billboard(scene, screen,
                                        kind == SPRITE ? &(octo_billboard){.facing = OCTO_FACING_SCREEN} : NULL));
    assert_ok(octo_object_set_pick_margin(scene, screen, kind == WITH_MARGIN ? 3 : 0));
    assert_ok(octo_object_set_depth_bias(scene, screen, kind == PUSHED_BACK ? -0.1f : 0));
    return screen;
}

static void every_kind_of_occluder_culls_by_the_node(uint64_t seed)
{
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    const octo_plane front = {{0, 0, 1}, {0, 0, 1}};
    for (screen_kind kind = 0; kind < SCREEN_KINDS; kind++) {
        const octo_object screen = add_screen(scene, kind);
        const octo_pick_options options = {
            .root = clouds, .section_planes = &front, .section_plane_count = kind == CAPPED, .section_caps = true};
        for (int i = 0; i < 2; i++) {
            const octo_camera camera = i ? stage_perspective() : stage_orthographic();
            const octo_snap_query query = {&camera, .x = 400, .y = 300, .radius = 10, .unoccluded_only = true};
            assert_in_range(work_of_snap(scene, query, options, 0), 1, kind == SCAN ? 8000 : 3000);
        }
        assert_ok(octo_object_destroy(scene, screen));
    }
    octo_scene_destroy(scene);
}

static void objects_that_are_sized_on_screen_are_culled_behind_a_wall(uint64_t seed)
{
    octo_scene *scene = new_scene(NULL);
    const octo_object clouds = new_object(scene, &(octo_object_desc){.scale = {0.1f, 0.1f, 1}});
    add_clouds(scene, clouds, 10000, 1, -1, &(rng){1});
    for (octo_object at = clouds; (at = octo_object_next(scene, clouds, at)) != OCTO_NONE;) {
        assert_ok(octo_object_set_drawn_size(scene, at, seed == 1 ? 4 : 0));
        assert_ok(octo_object_set_pick_margin(scene, at, seed == 2 ? 8 : 0));
        assert_ok(octo_object_set_billboard(scene, at, seed == 3 ? &(octo_billboard){.points_per_unit = 100} : NULL));
    }
    const octo_object handle = stage_cube(scene, NULL, 3, 0, 0);
    assert_ok(octo_object_set_priority(scene, handle, 1));
    assert_ok(octo_object_set_pick_margin(scene, handle, 8));
    const octo_object wall = stage_quad(scene, NULL, 4, 4, VEC3(0.5f, -0.5f, 0));
    const octo_camera camera = stage_orthographic();
    const octo_snap_query query = {&camera, .x = 400, .y = 300, .radius = 10, .unoccluded_only = true};
    assert_in_range(work_of_pick(scene, camera, (octo_pick_options){0}, wall), 1, 200);
    assert_in_range(work_of_snap(scene, query, (octo_pick_options){0}, 0), 1, 200);
    assert_in_range(work_of_snap(scene, query, (octo_pick_options){.root = clouds}, 0), 1, 200);
    octo_scene_destroy(scene);
}

/* The facade is 24 pixels wide, and no panel of it is large enough to hide a node. The static index is searched first.
 */
static void snap_at_a_far_building_tests_little_of_what_its_panels_hide(void **state)
{
    enum { SIDE = 30 };
    const float step = 0.24f / SIDE;
    octo_object_desc desc = {new_cube_mesh(), .scale = {step, step, step}, .is_pickable = true};
    for (int layer = 0; layer < SIDE; layer++) {
        for (int row = -SIDE / 2; row < SIDE / 2; row++) {
            for (int column = -SIDE / 2; column < SIDE / 2; column++) {
                const float shift = layer == 0 ? 0 : 0.3f;
                desc.position[0] = step * ((float)column + shift);
                desc.position[1] = step * ((float)row + shift);
                desc.position[2] = -2 * step * (float)layer;
                desc.is_static = layer > 0;
                (void)new_object(*state, &desc);
            }
        }
    }
    octo_mesh_release(desc.mesh);
    const octo_camera camera = stage_orthographic();
    octo_query_stats stats = {0};
    const octo_snap_query query = {
        &camera, .x = 400.1f, .y = 300, .radius = 10, .unoccluded_only = true, .options = OPTIONS(.stats = &stats)};
    octo_snap_point point;
    assert_int_equal(snap(*state, &query, &point, 1), 1);
    assert_near(point.point[2], step / 2, 1e-6);
    assert_near(point.pixel_distance, 0.5, 1e-3);
    assert_in_range(work_of(&stats), 1, 60000);
}

static void snap_by_kind_skips_the_smooth_objects_behind_a_wall(void **state)
{
    octo_object_desc desc = {.scale = {0.3f, 0.3f, 0.3f}, .is_pickable = true};
    assert_ok(octo_mesh_create_sphere(NULL, &desc.mesh));
    for (int i = 1; i <= 200; i++) {
        desc.position[2] = -0.2f * (float)i;
        (void)new_object(*state, &desc);
    }
    octo_mesh_release(desc.mesh);
    (void)stage_quad(*state, NULL, 4, 4, VEC3(0.5f, -0.5f, 0));
    const octo_camera camera = stage_orthographic();
    const octo_snap_query query = {
        &camera, .x = 400, .y = 300, .radius = 10, .unoccluded_only = true, .kinds = OCTO_SNAP_KIND_ALL};
    assert_in_range(work_of_snap(*state, query, (octo_pick_options){0}, 0), 1, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(points_behind_a_wall_are_culled_by_the_node, 2),
        seeded_test(what_is_cut_away_or_too_far_off_is_culled_by_the_node, 2),
        stage_test(a_ray_skips_the_objects_that_a_section_has_cut_away),
        seeded_test(a_full_list_of_hits_culls_the_points_beyond_its_last, 2),
        seeded_test(every_kind_of_occluder_culls_by_the_node, 2),
        seeded_test(objects_that_are_sized_on_screen_are_culled_behind_a_wall, 3),
        stage_test(snap_by_kind_skips_the_smooth_objects_behind_a_wall),
        stage_test(snap_at_a_far_building_tests_little_of_what_its_panels_hide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
