/* The near and far planes clip, and decide nothing else. */
#include "queries/screen.h"
#include "support/picks.h"

static octo_camera look_from(const float eye[3], float half_width, float near_distance, float far_distance)
{
    octo_camera camera = {.viewport = {0, 0, 1000, 1000}};
    assert_ok(octo_camera_look_at(&camera, eye, VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_camera_orthographic(
        &camera, &(octo_view_volume){-half_width, half_width, -half_width, half_width, near_distance, far_distance}));
    return camera;
}

/* Changes only the depth row, so that every point keeps its pixel bit for bit. */
static octo_camera with_planes(octo_camera camera, bool is_perspective, float near_distance, float far_distance)
{
    octo_camera other = camera;
    const octo_view_volume volume = {-1, 1, -1, 1, near_distance, far_distance};
    assert_ok(is_perspective ? octo_camera_frustum(&other, &volume) : octo_camera_orthographic(&other, &volume));
    camera.projection[10] = other.projection[10];
    camera.projection[14] = other.projection[14];
    return camera;
}

static void assert_same_place(const octo_hit *a, const octo_hit *b)
{
    assert_true(a->outcome == b->outcome && a->object == b->object && a->triangle == b->triangle);
    assert_vec3_near(a->point, b->point, 0);
    assert_vec3_near(a->normal, b->normal, 0);
    assert_near(a->pixel_distance, b->pixel_distance, 0);
}

/* Returns how many things the first camera found. */
static size_t compare_queries(random_scene *world, const octo_camera cameras[2])
{
    enum { ROOM = 6 };
    rng *source = &world->source;
    const float x = random_between(source, 200, 520);
    const float y = random_between(source, 120, 410);
    octo_pick_options options = random_scene_options(world);
    options.max_distance = 0;
    options.tolerance = 15;
    options.radius = random_chance(source, 0.3f) ? 20 : 0;
    octo_snap_query snap = {.x = x, .y = y, .radius = 30, .options = &options};
    snap.feature = random_chance(source, 0.5f) ? OCTO_SNAP_EDGES : OCTO_SNAP_VERTICES;
    snap.unoccluded_only = random_chance(source, 0.7f);
    octo_region region = {.kind = OCTO_REGION_RECTANGLE, .from = {x, y}, .to = {x + 90, y + 70}, .options = &options};
    region.mode = random_chance(source, 0.5f) ? OCTO_REGION_ENCLOSED : OCTO_REGION_TOUCHING;

    struct {
        octo_hit nearest, all[ROOM];
        octo_snap_point snaps[ROOM];
        octo_object selected[RANDOM_SCENE_MAX_OBJECTS];
        size_t counts[3];
    } found[2];
    for (int i = 0; i < 2; i++) {
        snap.camera = region.camera = &cameras[i];
        size_t *counts = found[i].counts;
        found[i].nearest = pick_pixel(world->scene, cameras[i], x, y, &options);
        assert_ok(octo_pick_all_screen(world->scene, &cameras[i], x, y, &options, found[i].all, ROOM, &counts[0]));
        assert_ok(octo_snap(world->scene, &snap, found[i].snaps, ROOM, &counts[1]));
        assert_ok(octo_select(world->scene, &region, found[i].selected, RANDOM_SCENE_MAX_OBJECTS, &counts[2]));
    }
    const size_t *counts = found[0].counts;
    assert_memory_equal(counts, found[1].counts, sizeof found[0].counts);
    assert_same_place(&found[0].nearest, &found[1].nearest);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_same_place(&found[0].all[i], &found[1].all[i]);
    }
    for (size_t i = 0; i < counts[1]; i++) {
        const octo_snap_point *a = &found[0].snaps[i];
        const octo_snap_point *b = &found[1].snaps[i];
        assert_true(a->object == b->object && a->vertex == b->vertex && a->edge_end == b->edge_end);
    }
    assert_memory_equal(found[0].selected, found[1].selected, counts[2] * sizeof(octo_object));
    return counts[0] + counts[1] + counts[2];
}

static void moving_the_planes_outwards_changes_no_pick_snap_or_region(uint64_t seed)
{
    random_scene world;
    open_near_scene(seed, 60, &world);
    const bool is_perspective = seed % 3 == 0;
    size_t found = 0;
    for (int i = 0; i < 40; i++) {
        octo_camera camera = {.viewport = {40, 25, 640, 480}, .depth_range = (octo_depth_range)(i % 3)};
        float eye[3];
        random_direction(&world.source, eye);
        dvec_store(dvec_scale(dvec_of(eye), 300), eye);
        assert_ok(octo_camera_look_at(&camera, eye, VEC3(0, 0, 0), VEC3(0, 1, 0)));
        assert_ok(is_perspective ? octo_camera_perspective(&camera, 0.05f, 100, 500)
                                 : octo_camera_orthographic(&camera, &(octo_view_volume){-8, 8, -6, 6, 100, 500}));
        const float factor = powf(10, (float)(1 + i % 6));
        const octo_camera cameras[2] = {
            camera, with_planes(camera, is_perspective, is_perspective ? 100 / factor : -100 * factor, 500 * factor)};
        found += compare_queries(&world, cameras);
    }
    assert_true(found > 100);
    random_scene_destroy(&world);
}

/* The far planes, a far-off eye and the ground's size would each round a float ray by many pixels. */
static void orthographic_view_picks_the_tile_under_the_pixel_at_any_range(void **state)
{
    enum { SIDE = 12 };
    const float size = 0.005f;
    octo_object tiles[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const int column = i % SIDE;
        tiles[row][column] =
            stage_quad(*state, NULL, size, size, VEC3(((float)column - 5.5f) * size, ((float)row - 5.5f) * size, 0));
    }
    const octo_object ground = stage_quad(*state, NULL, 2e5f, 2e5f, VEC3(0, 0, -0.001f));
    const octo_camera cameras[] = {look_from(VEC3(0.3f, 0.2f, 0.4f), 0.1f, -1e5f, 1e5f),
                                   look_from(VEC3(0.3f, 0.2f, 0.4f), 0.1f, -1e9f, 1e9f),
                                   look_from(VEC3(3e4f, 2e4f, 4e4f), 0.1f, 0.1f, 1e6f)};
    rng source = {1};
    for (size_t i = 0; i < 600; i++) {
        const octo_camera *camera = &cameras[i % COUNT_OF(cameras)];
        const size_t row = random_below(&source, SIDE);
        const size_t column = random_below(&source, SIDE + 4);
        const bool is_on_tile = column < SIDE;
        const float point[3] = {
            ((float)column + (is_on_tile ? -6.0f : -5.0f) + random_between(&source, 0.02f, 0.98f)) * size,
            ((float)row - 6 + random_between(&source, 0.02f, 0.98f)) * size, is_on_tile ? 0 : -0.001f};
        const screen view = screen_of(camera);
        const dvec pixel = screen_pixel(&view, dvec_of(point));
        const octo_hit hit = pick_pixel(*state, *camera, (float)pixel.x, (float)pixel.y, NULL);
        assert_true(hit.object == (is_on_tile ? tiles[row][column] : ground));
        assert_vec3_near(hit.point, point, 1e-6);
    }
}

static void section_plane_cuts_between_sheets_that_the_distance_cannot_tell_apart(void **state)
{
    const octo_object back = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0));
    const octo_object middle = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0.001f));
    const octo_object front = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0.002f));
    const octo_camera camera = look_from(VEC3(0.3f, 0.2f, 0.4f), 0.1f, -1e6f, 1e6f);
    assert_true(pick_pixel(*state, camera, 600, 400, NULL).object == front);
    octo_plane plane = {{0, 0, 0.001f}, {0, 0, 1}};
    const octo_pick_options options = {.section_planes = &plane, .section_plane_count = 1};
    assert_true(pick_pixel(*state, camera, 600, 400, &options).object == middle);
    plane.point[2] = 0.0009f;
    assert_true(pick_pixel(*state, camera, 600, 400, &options).object == back);
}

static void coplanar_faces_in_a_plan_view_go_to_the_object_created_first(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object objects[4];
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const float size = random_between(&source, 1, 7);
        const bool is_cube = random_chance(&source, 0.5f);
        objects[i] =
            is_cube ? stage_cube(scene, NULL, 0.1f, 0.2f, -size / 2) : stage_quad(scene, NULL, 1, 1, VEC3(0.1f, 0, 0));
        assert_ok(octo_object_set_scale(scene, objects[i], VEC3(size, size, size)));
    }
    assert_true(pick_pixel(scene, look_from(VEC3(0, 0, 3), 1, -1e4f, 1e4f), 510, 470, NULL).object == objects[0]);
    octo_scene_destroy(scene);
}

static void orthographic_planes_still_clip_and_include_themselves(void **state)
{
    const octo_object quad = stage_quad(*state, NULL, 1, 1, VEC3(0, 0, 0));
    assert_hit(pick_pixel(*state, look_from(VEC3(0, 0, 4), 1, 4, 8), 510, 470, NULL), quad, 0);
    assert_hit(pick_pixel(*state, look_from(VEC3(0, 0, 4), 1, -4, 4), 510, 470, NULL), quad, 8);
    assert_miss(pick_pixel(*state, look_from(VEC3(0, 0, 4), 1, 4.001f, 8), 510, 470, NULL));
    assert_miss(pick_pixel(*state, look_from(VEC3(0, 0, 4), 1, -4, 3.999f), 510, 470, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(moving_the_planes_outwards_changes_no_pick_snap_or_region, 12),
        stage_test(orthographic_view_picks_the_tile_under_the_pixel_at_any_range),
        stage_test(section_plane_cuts_between_sheets_that_the_distance_cannot_tell_apart),
        seeded_test(coplanar_faces_in_a_plan_view_go_to_the_object_created_first, 40),
        stage_test(orthographic_planes_still_clip_and_include_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
