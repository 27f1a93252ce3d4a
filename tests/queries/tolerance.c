/* Picks that need not be exact: lines, points, and near misses. */
#include "screen.h"
#include "support/picks.h"

static void tolerance_is_in_pixels_at_any_depth(void **state)
{
    const octo_camera camera = stage_perspective();
    const float depths[] = {9, -80};
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
        const float z = depths[i / 2];
        const octo_object object = i % 2 ? stage_shape(*state, OCTO_SHAPE_LINES, 0, -1, z, 0, 3, z)
                                         : stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, z);
        const octo_hit hit = pick_pixel(*state, camera, 404, 300, NULL);
        assert_int_equal(hit.object, object);
        assert_near(hit.distance, 10 - z, 1e-3 * (10 - z));
        assert_near(hit.pixel_distance, 4, 1e-3);
        assert_vec3_near(hit.point, VEC3(0, 0, z), 1e-4);
        assert_vec3_near(hit.barycentric, i % 2 ? VEC3(0.75f, 0.25f, 0) : VEC3(1, 0, 0), 1e-4);
        assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0.02);
        assert_miss(pick_pixel(*state, camera, 406, 300, NULL));
        assert_ok(octo_object_destroy(*state, object));
    }
}

static void default_tolerance_is_in_points_and_a_bare_ray_uses_milliradians(void **state)
{
    const octo_object dot = stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0);
    octo_camera camera = stage_orthographic();
    camera.pixels_per_point = 2;
    assert_int_equal(pick_pixel(*state, camera, 409, 300, NULL).object, dot);
    assert_miss(pick_pixel(*state, camera, 411, 300, NULL));
    assert_miss(pick_pixel(*state, camera, 409, 300, OPTIONS(.tolerance = 8)));
    assert_near(pick_at(*state, 0.04f, 0, NULL).pixel_distance, 4, 1e-3);
    assert_miss(pick_at(*state, 0.06f, 0, NULL));
    assert_miss(pick_ray(*state, RAY({0, 0, 10}, {0, 0, 1}), NULL));
}

static void line_nearer_in_pixels_wins_unless_a_surface_hides_it(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object shallow = stage_shape(scene, OCTO_SHAPE_LINES, 0.04f, -1, 5, 0.04f, 1, 5);
    const octo_object deep = stage_shape(scene, OCTO_SHAPE_LINES, -0.01f, -1, -5, -0.01f, 1, -5);
    assert_int_equal(pick_pixel(scene, camera, 400, 300, NULL).object, deep);
    const octo_object wall = stage_quad(scene, NULL, 4, 4, VEC3(0, 0, 0));
    assert_int_equal(pick_pixel(scene, camera, 400, 300, NULL).object, shallow);
    assert_int_equal(pick_pixel(scene, camera, 397, 300, NULL).object, wall);
    octo_hit hits[4];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, 400, 300, NULL, hits, 4, &count));
    assert_true(count == 3 && hits[0].object == shallow && hits[1].object == wall && hits[2].object == deep);
    assert_ok(octo_object_set_priority(scene, deep, 1));
    assert_int_equal(pick_pixel(scene, camera, 402, 300, NULL).object, deep);
    assert_ok(octo_object_set_priority(scene, wall, 2));
    assert_int_equal(pick_pixel(scene, camera, 402, 300, NULL).object, wall);
}

static void line_drawn_on_a_surface_can_be_picked_from_either_side_of_it(void **state)
{
    const octo_object wall = stage_quad(*state, NULL, 20, 20, VEC3(0, 0, 0));
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 5, -1, 0, 5, 1, 0);
    assert_int_equal(pick_pixel(*state, stage_perspective(), 547, 300, NULL).object, line);
    assert_int_equal(pick_pixel(*state, stage_perspective(), 553, 300, NULL).object, line);
    assert_int_equal(pick_pixel(*state, stage_perspective(), 556, 300, NULL).object, wall);
}

/* A wireframe over its own solid: the edges in front win over the faces, and those behind stay hidden. */
static void wireframe_on_a_solid_shows_only_its_front_edges(uint64_t seed)
{
    rng source = {seed};
    const octo_camera camera = stage_perspective();
    octo_scene *scene = new_scene(NULL);
    const octo_object solid = stage_cube(scene, NULL, 1, 1, 0);
    const octo_object edge = stage_shape(scene, OCTO_SHAPE_LINES, -0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f);
    float floats[16];
    random_rotation(&source, floats);
    assert_ok(octo_object_set_rotation(scene, solid, floats));
    assert_ok(octo_object_set_scale(scene, solid, VEC3(6, 6, 6)));
    assert_ok(octo_object_set_parent(scene, edge, solid));
    float eye[3];
    assert_ok(octo_object_world_to_local(scene, solid, VEC3(0, 0, 10), eye));
    assert_ok(octo_object_get_world_matrix(scene, solid, floats));
    const screen view = screen_of(&camera);
    const dvec middle = screen_pixel(&view, dvec_transform(floats, (dvec){0, 0.5, 0.5}));
    /* How squarely the edge's two faces meet the eye. One that is nearly edge on may be clearly nearer than the edge.
     */
    const dvec facing = dvec_unit(dvec_sub(dvec_of(eye), (dvec){0, 0.5, 0.5}));
    const bool is_steep = fabs(facing.y - 0.15) < 0.16 || fabs(facing.z - 0.15) < 0.16;
    for (int i = 0; i < 8 && !is_steep; i++) {
        const octo_hit hit =
            pick_pixel(scene, camera, (float)(middle.x + 4 * cos(i)), (float)(middle.y + 4 * sin(i)), NULL);
        assert_int_equal(hit.object == edge, facing.y > 0 || facing.z > 0);
    }
    octo_scene_destroy(scene);
}

static void line_that_passes_the_eye_is_picked_only_where_it_is_drawn(void **state)
{
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 1, 0, 0, 1, 0, 20);
    const octo_hit hit = pick_pixel(*state, stage_perspective(), 700, 302, NULL);
    assert_int_equal(hit.object, line);
    assert_vec3_near(hit.point, VEC3(1, 0, 9), 1e-4);
    assert_miss(pick_pixel(*state, stage_perspective(), 400, 300, NULL));
    assert_miss(pick_pixel(*state, stage_perspective(), 100, 300, NULL));
}

static void marker_at_its_own_origin_is_hit_when_flattened(void **state)
{
    const octo_object marker = stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0);
    assert_ok(octo_object_set_scale(*state, marker, VEC3(1, 1, 0)));
    const octo_hit hit = pick_pixel(*state, stage_orthographic(), 402, 300, NULL);
    assert_hit(hit, marker, 9.9);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 1e-6);
}

static void line_seen_end_on_is_hit_at_its_near_end(void **state)
{
    const octo_object line = stage_shape(*state, OCTO_SHAPE_LINES, 0, 0, -5, 0, 0, 5);
    assert_hit(pick_pixel(*state, stage_orthographic(), 401, 300, NULL), line, 4.9);
}

static bool refuse_first_primitive(const octo_hit *hit, void *user)
{
    (void)user;
    return hit->triangle != 0;
}

static void filter_and_raycast_apply_to_points(void **state)
{
    const octo_object dots = stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0, 0.02f, 0, 0, 9, 9, 9);
    const octo_ray ray = stage_ray(0, 0);
    assert_int_equal(verified_pick(*state, &dots, 1, &ray, NULL).triangle, 0);
    assert_int_equal(verified_pick(*state, &dots, 1, &ray, OPTIONS(.hit_filter = refuse_first_primitive)).triangle, 1);
    assert_int_equal(count_hits(*state, ray, NULL), 2);
    assert_int_equal(count_hits(*state, ray, OPTIONS(.one_hit_per_object = true)), 1);
    assert_int_equal(pick_ray(*state, ray, OPTIONS(.any_hit = true)).object, dots);
}

static void radius_takes_the_nearest_object_only_after_a_miss(void **state)
{
    octo_scene *scene = *state;
    const octo_camera camera = stage_orthographic();
    const octo_object left = stage_quad(scene, NULL, 1, 1, VEC3(0, 0, 0));
    const octo_object right = stage_quad(scene, NULL, 1, 1, VEC3(1.3f, 0, 5));
    const octo_hit hit = pick_pixel(scene, camera, 460, 280, OPTIONS(.radius = 25));
    assert_hit(hit, left, 9.9);
    assert_near(hit.pixel_distance, 10, 1e-3);
    assert_vec3_near(hit.point, VEC3(0.5f, 0.2f, 0), 1e-5);
    assert_int_equal(pick_pixel(scene, camera, 470, 280, OPTIONS(.radius = 25)).object, right);
    assert_miss(pick_pixel(scene, camera, 460, 280, OPTIONS(.radius = 9)));
    assert_miss(pick_pixel(scene, camera, 460, 280, OPTIONS(.radius = 25, .faces = OCTO_FACES_BACK)));
    assert_int_equal(count_hits(scene, stage_ray(0.6f, 0), OPTIONS(.radius = 25)), 0);
    assert_int_equal(pick_at(scene, 0.6f, 0, OPTIONS(.radius = 25, .precision = OCTO_PRECISION_WORLD_BOX)).object,
                     left);

    const octo_object wall = stage_quad(scene, NULL, 9, 9, VEC3(0, 0, -5));
    assert_hit(pick_pixel(scene, camera, 451, 280, OPTIONS(.radius = 25)), wall, 14.9);
}

static void radius_reaches_the_edge_that_a_section_plane_cuts(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const octo_pick_options options = {
        .section_planes = &(octo_plane){.normal = {1, 0, 0}}, .section_plane_count = 1, .radius = 10};
    const octo_hit hit = pick_pixel(*state, stage_orthographic(), 403, 275, &options);
    assert_int_equal(hit.object, cube);
    assert_near(hit.pixel_distance, 3, 1e-3);
}

static void radius_reaches_the_cut_edge_of_a_box(void **state)
{
    const octo_object box = stage_shape(*state, OCTO_SHAPE_BOUNDS, -1, -1, -1, 1, 1, 1);
    const octo_pick_options options = {
        .section_planes = &(octo_plane){.normal = {1, 0, 0}}, .section_plane_count = 1, .radius = 10};
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 403, 275, &options).object, box);
}

static void radius_does_not_pick_what_a_mask_cuts_out(void **state)
{
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(&(octo_pixels){(const uint8_t[]){0, 255}, 2, 1, OCTO_PIXELS_ALPHA, 0},
                                     &(octo_alpha_mask_desc){.wrap_u = OCTO_WRAP_CLAMP}, &mask));
    const octo_object quad = stage_quad(*state, NULL, 2, 2, VEC3(0, 0, 0));
    assert_ok(octo_object_set_alpha_mask(*state, quad, mask));
    octo_alpha_mask_release(mask);
    assert_miss(pick_pixel(*state, stage_orthographic(), 295, 300, OPTIONS(.radius = 10)));
    assert_int_equal(pick_pixel(*state, stage_orthographic(), 505, 300, OPTIONS(.radius = 10)).object, quad);
}

/* Leaves whole shapes of one priority: either lines and points alone, or triangles. */
static void keep_plain(random_scene *world, bool lines_and_points)
{
    for (size_t i = 0; i < world->count; i++) {
        const octo_object object = world->objects[i];
        const octo_mesh *mesh = object_info(world->scene, object).mesh;
        const octo_shape shape = mesh ? mesh_info(mesh).shape : OCTO_SHAPE_TILE_MAP;
        if (shape == OCTO_SHAPE_TILE_MAP ||
            (shape == OCTO_SHAPE_LINES || shape == OCTO_SHAPE_POINTS) != lines_and_points) {
            assert_ok(octo_object_set_mesh(world->scene, object, NULL));
        }
        assert_ok(octo_object_set_priority(world->scene, object, 0));
        assert_ok(octo_object_set_alpha_mask(world->scene, object, NULL));
        assert_ok(octo_object_set_precision(world->scene, object, OCTO_PRECISION_BEST));
        assert_ok(octo_object_set_deformed(world->scene, object, false));
    }
}

static double pixels_to_nearest_edge(random_scene *world, const screen *view, const octo_pick_options *options,
                                     dvec pixel)
{
    static const octo_pick_options uncut;
    double nearest = INFINITY;
    for (size_t i = 0; i < world->count; i++) {
        oracle_object object;
        if (!oracle_read(world->scene, world->objects[i], options, &object)) {
            continue;
        }
        for (size_t primitive = 0; primitive < oracle_primitive_count(&object); primitive++) {
            polygon shape = {.count = 3};
            oracle_primitive(&object, primitive, shape.corners);
            polygon_section(&shape, &object, options);
            for (size_t side = 0; side < shape.count; side++) {
                const dvec next = shape.corners[(side + 1) % shape.count];
                nearest =
                    fmin(nearest, screen_approach(view, &object, &uncut, shape.corners[side], next, pixel).pixels);
            }
        }
    }
    return nearest;
}

static void compare_with_brute_force(uint64_t seed, bool lines_and_points)
{
    random_scene world;
    open_near_scene(seed, lines_and_points ? 150 : 40, &world);
    keep_plain(&world, lines_and_points);
    for (int step = 0; step < 30; step++) {
        const octo_camera camera = random_scene_camera(&world);
        const screen view = screen_of(&camera);
        float at[3];
        random_vector(&world.source, 100, 500, at);
        octo_pick_options options = random_scene_options(&world);
        options.precision = OCTO_PRECISION_BEST;
        options.faces = OCTO_FACES_BOTH;
        options.max_distance = 0;
        const float reach = random_between(&world.source, 1, 60);
        *(lines_and_points ? &options.tolerance : &options.radius) = reach;
        const octo_hit hit = pick_pixel(world.scene, camera, at[0], at[1], &options);
        const dvec pixel = {at[0], at[1], 0};
        const double nearest = pixels_to_nearest_edge(&world, &view, &options, pixel);
        if (hit.outcome == OCTO_MISS) {
            assert_true(nearest > reach - 0.02);
        } else {
            assert_near(dvec_distance(screen_pixel(&view, dvec_of(hit.point)), pixel), hit.pixel_distance, 0.02);
            assert_near(hit.pixel_distance, lines_and_points || hit.pixel_distance > 0 ? nearest : 0, 0.02);
            assert_true(hit.pixel_distance <= reach);
        }
    }
    random_scene_destroy(&world);
}

static void near_misses_equal_brute_force(uint64_t seed)
{
    compare_with_brute_force(seed, false);
}

static void picks_of_lines_and_points_equal_brute_force(uint64_t seed)
{
    compare_with_brute_force(seed, true);
}

static size_t count_hits_at(octo_scene *scene, float x, float y)
{
    const octo_camera camera = stage_orthographic();
    octo_hit hits[16];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, x, y, NULL, hits, COUNT_OF(hits), &count));
    return count;
}

static void all_hits_lists_points_and_lines_that_are_equally_far(void **state)
{
    stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 0, 0.02f, 0, 0, 0, 0.02f, 0, -0.02f, 0, 0, -0.02f, 0, 0);
    assert_int_equal(count_hits_at(*state, 400, 300), 5);
    stage_shape(*state, OCTO_SHAPE_LINES, 1.02f, 0, 0, 2, 0, 0, 0.98f, 0, 0, 0.5f, 0, 0, 1, -1, 0, 1, 1, 0);
    assert_int_equal(count_hits_at(*state, 500, 300), 3);
}

static void all_hits_lists_the_joint_of_a_polyline_once(void **state)
{
    stage_shape(*state, OCTO_SHAPE_LINES, -1, -1, 0, 0, 0, 0, 0, 0, 0, 1, -1, 0);
    assert_int_equal(count_hits_at(*state, 400, 298), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(all_hits_lists_points_and_lines_that_are_equally_far),
        stage_test(all_hits_lists_the_joint_of_a_polyline_once),
        stage_test(tolerance_is_in_pixels_at_any_depth),
        stage_test(default_tolerance_is_in_points_and_a_bare_ray_uses_milliradians),
        stage_test(line_nearer_in_pixels_wins_unless_a_surface_hides_it),
        stage_test(line_drawn_on_a_surface_can_be_picked_from_either_side_of_it),
        seeded_test(wireframe_on_a_solid_shows_only_its_front_edges, 30),
        stage_test(line_that_passes_the_eye_is_picked_only_where_it_is_drawn),
        stage_test(marker_at_its_own_origin_is_hit_when_flattened),
        stage_test(line_seen_end_on_is_hit_at_its_near_end),
        stage_test(filter_and_raycast_apply_to_points),
        stage_test(radius_takes_the_nearest_object_only_after_a_miss),
        stage_test(radius_reaches_the_edge_that_a_section_plane_cuts),
        stage_test(radius_reaches_the_cut_edge_of_a_box),
        stage_test(radius_does_not_pick_what_a_mask_cuts_out),
        seeded_test(near_misses_equal_brute_force, 6),
        seeded_test(picks_of_lines_and_points_equal_brute_force, 6),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
