/* Each kind of shape, transform and camera, against rays. */
#include "agreement.h"
#include "support/random_scene.h"

#include "support/random_skin.h"

#include <math.h>

enum { STEP = 7 };

static void tilt(const rig *on, octo_object object)
{
    assert_ok(octo_object_set_rotation(on->scene, object, (const float[4]){0.35f, 0.2f, 0.1f, 1}));
}

/* Rings, in a row for each choice of faces: plain, mirrored, and stretched. */
static void add_rings(const rig *on)
{
    const float scales[][3] = {{1.5f, 1.5f, 1.5f}, {-1.5f, 1.5f, 1.5f}, {2, 0.7f, 1}};
    octo_mesh *ring = NULL;
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){.segments = 8, .tube_segments = 4}, &ring));
    for (octo_faces faces = OCTO_FACES_FRONT; faces <= OCTO_FACES_BOTH; faces++) {
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            const float position[3] = {2.2f * ((float)i - 1), 1.8f * ((float)faces - 2), 0};
            octo_mesh *mesh = octo_mesh_retain(ring);
            assert_ok(change_storage(&mesh, (octo_storage)((i + faces) % 3), NULL));
            const octo_object object = stage_object(on->scene, NULL, mesh, position);
            assert_ok(octo_object_set_scale(on->scene, object, scales[i]));
            assert_ok(octo_object_set_faces(on->scene, object, faces));
            tilt(on, object);
        }
    }
    octo_mesh_release(ring);
}

static void faces_hold_under_mirrored_and_uneven_scales(void **state)
{
    const rig *on = *state;
    add_rings(on);
    assert_agrees_with_rays(on, NULL, STEP);
    assert_agrees_with_rays(on, &(octo_pick_options){.faces = OCTO_FACES_BACK}, STEP);
}

static void every_depth_range_and_clip_direction_gives_the_same_picks(void **state)
{
    rig *on = *state;
    add_rings(on);
    on->camera.viewport = (octo_rect){-30.25f, 700, 400, 300};
    for (octo_depth_range range = OCTO_DEPTH_MINUS_ONE_TO_ONE; range <= OCTO_DEPTH_ONE_TO_ZERO; range++) {
        for (int flip = 0; flip < 2; flip++) {
            on->camera.depth_range = range;
            on->camera.clip_y_down = flip;
            /* The near plane cuts the rings, and so does the far plane where there is one. */
            const octo_view_volume volume = {-3, 4, -3, 2.5f, 9.6f, flip ? 10.3f : INFINITY};
            assert_ok(octo_camera_frustum(&on->camera, &volume));
            assert_agrees_with_rays(on, NULL, 5);
        }
    }
}

static void a_left_handed_or_mirrored_camera_sees_the_same_faces(void **state)
{
    rig *on = *state;
    add_rings(on);
    assert_ok(octo_camera_perspective(&on->camera, 0.6f, 1, 100));
    for (size_t i = 0; i < 4; i++) {
        on->camera.view[4 * i + 2] *= -1;
        on->camera.projection[8 + i] *= -1;
    }
    assert_agrees_with_rays(on, NULL, STEP);
    on->camera.projection[0] *= -1;
    assert_agrees_with_rays(on, NULL, STEP);
}

/* Each is clipped to a window of three pixels, a millionth of its own size. */
static void lone_pixels_on_a_vast_floor_are_as_exact_as_rays(void **state)
{
    rig *on = *state;
    const octo_object floor = stage_quad(on->scene, NULL, 2e4f, 2e4f, VEC3(0, -2, 0));
    assert_ok(octo_object_set_rotation(on->scene, floor, (const float[4]){-1, 0, 0, 1}));
    on->camera = stage_perspective();
    for (int row = 310; row < 600; row += 17) {
        const float pixel[2] = {(float)(row * 7 % 800) + 0.5f, (float)row + 0.5f};
        const octo_hit hit = gpu_pick(on, pixel[0], pixel[1], NULL);
        octo_hit expected;
        assert_ok(octo_pick_screen(on->scene, &on->camera, pixel[0], pixel[1], NULL, &expected));
        assert_int_equal(hit.object, floor);
        assert_vec3_near(hit.point, expected.point, 1e-3 * expected.distance);
    }
}

static void a_flattened_object_is_hit_and_a_collapsed_one_is_not(void **state)
{
    const rig *on = *state;
    const octo_object flat = stage_cube(on->scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_scale(on->scene, flat, VEC3(1, 1, 0)));
    assert_ok(octo_object_set_scale(on->scene, stage_cube(on->scene, NULL, 0, 0, 5), VEC3(0, 0, 0)));
    const octo_hit hit = gpu_pick(on, 400, 300, NULL);
    assert_int_equal(hit.object, flat);
    assert_vec3_near(hit.point, VEC3(0.005f, -0.005f, 0), 1e-4);
    assert_near(fabsf(hit.normal[2]), 1, 1e-6);
}

static void what_has_no_triangles_to_trust_is_a_box(void **state)
{
    const rig *on = *state;
    const octo_mesh_desc desc = {.positions = (const float[]){0, 0, 0, 1.5f, 1, 0.5f},
                                 .vertex_count = 2,
                                 .shape = OCTO_SHAPE_BOUNDS,
                                 .asset_id = 77};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    tilt(on, stage_object(on->scene, "bounds", mesh, VEC3(-3, 1, 0)));
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 0.8f, .segments = 6, .rings = 4}, &mesh));
    const octo_object deformed = stage_object(on->scene, "deformed", octo_mesh_retain(mesh), VEC3(2, 1, 0));
    const octo_object coarse = stage_object(on->scene, "coarse", mesh, VEC3(0, -1.4f, 0));
    assert_ok(octo_object_set_deformed(on->scene, deformed, true));
    assert_ok(octo_object_set_precision(on->scene, coarse, OCTO_PRECISION_WORLD_BOX));
    tilt(on, deformed);
    tilt(on, coarse);
    for (octo_precision precision = OCTO_PRECISION_BEST; precision <= OCTO_PRECISION_TRIANGLES; precision++) {
        assert_agrees_with_rays(on, &(octo_pick_options){.precision = precision}, STEP);
    }
}

static void only_the_querys_precision_makes_a_hit_unavailable(void **state)
{
    const rig *on = *state;
    const octo_object cube = stage_cube(on->scene, "deformed", 0, 0, 0);
    assert_ok(octo_object_set_deformed(on->scene, cube, true));
    assert_ok(octo_object_set_precision(on->scene, cube, OCTO_PRECISION_TRIANGLES));
    assert_int_equal(gpu_pick(on, 410, 290, NULL).outcome, OCTO_HIT);
    assert_int_equal(gpu_pick(on, 410, 290, &(octo_pick_options){.precision = OCTO_PRECISION_TRIANGLES}).outcome,
                     OCTO_UNAVAILABLE);
    assert_agrees_with_rays(on, NULL, STEP);
}

static void a_height_field_gives_its_triangles_and_grid(void **state)
{
    const rig *on = *state;
    rng source = {1};
    float heights[13 * 9];
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heights[i] = random_between(&source, 0, 0.4f);
    }
    const octo_height_field_desc desc = {.heights = heights, .columns = 13, .rows = 9, .spacing = {0.5f, 0.7f}};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_height_field(&desc, &mesh));
    tilt(on, stage_object(on->scene, NULL, mesh, VEC3(-3.5f, 1, 0)));
    assert_agrees_with_rays(on, NULL, STEP);
}

static void the_empty_cells_of_a_tile_map_are_holes(void **state)
{
    const rig *on = *state;
    rng source = {2};
    uint32_t tiles[2 * 7 * 5];
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        tiles[i] = random_chance(&source, 0.4f);
    }
    const octo_tile_map_desc desc = {.tiles = tiles, .columns = 7, .rows = 5, .layers = 2, .tile_size = {0.9f, 0.8f}};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_tile_map(&desc, &mesh));
    const octo_object map = stage_object(on->scene, NULL, mesh, VEC3(-3, -2.5f, 0));
    tilt(on, map);
    const size_t unmasked = assert_agrees_with_rays(on, NULL, STEP);
    octo_alpha_mask *mask = right_half_mask();
    assert_ok(octo_object_set_alpha_mask(on->scene, map, mask));
    octo_alpha_mask_release(mask);
    assert_true(assert_agrees_with_rays(on, NULL, STEP) <= unmasked);
}

/* Blocks of 50 texels, in a mask too large for one row of its texture. */
static octo_alpha_mask *blotchy_mask(const octo_alpha_mask_desc *desc)
{
    enum { WIDTH = 301, HEIGHT = 250 };
    static uint8_t bytes[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof bytes; i++) {
        rng block = {i % WIDTH / 50 * 10 + i / WIDTH / 50};
        bytes[i] = random_chance(&block, 0.5f) ? 255 : 0;
    }
    const octo_pixels pixels = {.bytes = bytes, .width = WIDTH, .height = HEIGHT, .format = OCTO_PIXELS_ALPHA};
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(&pixels, desc, &mask));
    return mask;
}

static void alpha_masks_cut_the_same_holes_with_every_wrap(void **state)
{
    const rig *on = *state;
    octo_mesh_desc desc = {.positions = (const float[]){-3, -2.5f, 1, 3.5f, -2, 2, 0, 2.8f, 3},
                           .vertex_count = 3,
                           .uvs = (const float[]){-1.3f, -0.9f, 2.2f, -0.6f, 0.4f, 2.1f}};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    const octo_object leaf = stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
    desc.uvs = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    const octo_object without_uvs = stage_object(on->scene, NULL, mesh, VEC3(2, 0, -5));
    for (octo_wrap wrap = OCTO_WRAP_REPEAT; wrap <= OCTO_WRAP_MIRROR; wrap++) {
        octo_alpha_mask *mask = blotchy_mask(
            &(octo_alpha_mask_desc){.wrap_u = wrap, .wrap_v = (wrap + 1) % 3, .flip_v = wrap == OCTO_WRAP_CLAMP});
        assert_ok(octo_object_set_alpha_mask(on->scene, leaf, mask));
        assert_ok(octo_object_set_alpha_mask(on->scene, without_uvs, mask));
        octo_alpha_mask_release(mask);
        assert_agrees_with_rays(on, NULL, STEP);
    }
}

static octo_object add_thin(const rig *on, octo_shape shape, const float *positions, size_t count)
{
    octo_mesh *mesh = NULL;
    assert_ok(
        octo_mesh_create(&(octo_mesh_desc){.positions = positions, .vertex_count = count, .shape = shape}, &mesh));
    return stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
}

static void a_point_is_hit_within_a_circle_of_pixels_at_any_depth(void **state)
{
    rig *on = *state;
    on->camera = stage_perspective();
    const float depths[] = {9, -80};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        const octo_object dot = add_thin(on, OCTO_SHAPE_POINTS, (const float[]){50, 0, 0, 0, 0, depths[i]}, 2);
        const octo_hit hit = gpu_pick(on, 404, 300, NULL);
        assert_int_equal(hit.object, dot);
        assert_int_equal(hit.triangle, 1);
        assert_vec3_near(hit.point, VEC3(0, 0, depths[i]), 1e-5);
        assert_near(hit.pixel_distance, hypot(4.5, 0.5), 1e-3);
        assert_picks(on, 405, 300, NULL, OCTO_NONE);
        assert_picks(on, 404, 304, NULL, OCTO_NONE);
        assert_picks(on, 419, 300, &(octo_pick_options){.tolerance = 20}, dot);
        on->camera.pixels_per_point = 2;
        assert_picks(on, 409, 300, NULL, dot);
        on->camera.pixels_per_point = 0;
        assert_ok(octo_object_destroy(on->scene, dot));
    }
}

static void a_line_is_hit_within_a_band_even_if_it_passes_the_eye(void **state)
{
    rig *on = *state;
    on->camera = stage_perspective();
    const float ends[] = {0, -1, 30, 0, -1, 0, 1, 0, 5, 1, 0, 30, -1, 0, 20, -1, 0, 30};
    const octo_object lines = add_thin(on, OCTO_SHAPE_LINES, ends, 6);
    const octo_hit hit = gpu_pick(on, 403, 399, NULL);
    assert_int_equal(hit.object, lines);
    assert_vec3_near(hit.point, VEC3(0, -1, 10 - 300 / 99.5f), 0.01);
    assert_near(hit.barycentric[1], (30 - hit.point[2]) / 30, 1e-5);
    assert_near(hit.pixel_distance, 3.5, 0.05);
    assert_picks(on, 405, 399, NULL, OCTO_NONE);
    assert_int_equal(gpu_pick(on, 700, 302, NULL).triangle, 1);
    assert_picks(on, 380, 300, NULL, OCTO_NONE);
    assert_picks(on, 420, 300, NULL, OCTO_NONE);

    const octo_object wall = stage_quad(on->scene, NULL, 9, 9, VEC3(0, 0, 8));
    assert_picks(on, 403, 399, NULL, wall);
}

static void a_rectangle_takes_a_line_that_crosses_it_and_not_one_nearby(void **state)
{
    const rig *on = *state;
    add_thin(on, OCTO_SHAPE_LINES, (const float[]){0, -1, 0, 0, 1, 0}, 2);
    octo_hit hit;
    assert_int_equal(gpu_select(on, (octo_rect){395, 290, 10, 10}, &hit, 1), 1);
    assert_int_equal(gpu_select(on, (octo_rect){402, 290, 10, 10}, &hit, 1), 0);
}

static octo_object add_skinned_ring(const rig *on, rng *source)
{
    octo_mesh *mesh = NULL;
    assert_ok(new_skinned_torus(source, NULL, &mesh));
    const octo_object ring = stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
    tilt(on, ring);
    return ring;
}

static void a_skinned_mesh_is_picked_in_each_pose_and_old_poses_are_not_kept(void **state)
{
    const rig *on = *state;
    rng source = {3};
    const octo_object ring = add_skinned_ring(on, &source);
    size_t bytes[4];
    for (size_t frame = 0; frame < COUNT_OF(bytes); frame++) {
        assert_ok(pose_at_random(&source, on->scene, ring, 0.9f));
        assert_true(assert_agrees_with_rays(on, NULL, STEP) > 200);
        bytes[frame] = stats_of(on).cached_bytes;
    }
    assert_int_equal(bytes[3], bytes[1]);
}

static void a_late_answer_describes_the_pose_that_was_drawn(void **state)
{
    const rig *on = *state;
    rng source = {3};
    const octo_object ring = add_skinned_ring(on, &source);
    assert_ok(pose_at_random(&source, on->scene, ring, 0.1f));
    const octo_hit drawn = gpu_pick(on, 500, 290, NULL);
    assert_int_equal(drawn.object, ring);
    const octo_ticket ticket = submit_pixel(on, 500, 290, NULL);
    assert_ok(pose_at_random(&source, on->scene, ring, 1));
    octo_hit late;
    assert_int_equal(collect(on, ticket, &late, 1), 1);
    assert_vec3_near(late.point, drawn.point, 0);
    assert_vec3_near(late.normal, drawn.normal, 0);
}

static void objects_that_share_a_mesh_hide_their_own_parts(void **state)
{
    const rig *on = *state;
    octo_mesh *whole = NULL;
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 0.9f, .segments = 10, .rings = 9}, &whole));
    octo_mesh *split = stage_split_mesh(whole, 3, OCTO_STORAGE_FAST);
    octo_mesh_info info;
    assert_ok(octo_mesh_get_info(split, &info));
    /* None, every second, two in three, and all. */
    for (uint32_t i = 0; i < 4; i++) {
        const octo_object ball = stage_object(on->scene, NULL, octo_mesh_retain(split), VEC3(2 * (float)i - 3, 0, 0));
        tilt(on, ball);
        for (uint32_t part = 0; part < info.part_count; part++) {
            assert_ok(octo_object_set_part_visible(on->scene, ball, part, i < 3 && part % (i + 1) == 0));
        }
    }
    assert_true(assert_agrees_with_rays(on, NULL, STEP) > 500);
    assert_agrees_with_rays(on, &(octo_pick_options){.precision = OCTO_PRECISION_ORIENTED_BOX}, STEP);
    assert_int_not_equal(gpu_pick(on, 100, 300, NULL).part, OCTO_NO_INDEX);
    octo_hit hits[4];
    assert_int_equal(gpu_select(on, (octo_rect){0, 280, 800, 40}, hits, 4), 3);
    octo_mesh_release(split);
    octo_mesh_release(whole);
}

static void a_hidden_segment_is_in_no_rectangle_and_under_no_pixel(void **state)
{
    const rig *on = *state;
    const float ends[] = {-1, -1, 0, -1, 1, 0, 0, -1, 0, 0, 1, 0, 1, -1, 0, 1, 1, 0};
    octo_mesh *whole = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){ends, 6, .shape = OCTO_SHAPE_LINES}, &whole));
    const octo_object lines =
        stage_object(on->scene, NULL, stage_split_mesh(whole, 1, OCTO_STORAGE_FAST), VEC3(0, 0, 0));
    octo_mesh_release(whole);
    assert_ok(octo_object_set_part_visible(on->scene, lines, 1, false));
    octo_hit hit;
    assert_int_equal(gpu_select(on, (octo_rect){395, 290, 10, 10}, &hit, 1), 0);
    assert_picks(on, 400, 300, NULL, OCTO_NONE);
    assert_int_equal(gpu_select(on, (octo_rect){495, 290, 10, 10}, &hit, 1), 1);
    assert_int_equal(hit.part, 2);
    assert_int_equal(gpu_pick(on, 300, 300, NULL).part, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(faces_hold_under_mirrored_and_uneven_scales),
        rig_test(every_depth_range_and_clip_direction_gives_the_same_picks),
        rig_test(a_left_handed_or_mirrored_camera_sees_the_same_faces),
        rig_test(lone_pixels_on_a_vast_floor_are_as_exact_as_rays),
        rig_test(a_flattened_object_is_hit_and_a_collapsed_one_is_not),
        rig_test(what_has_no_triangles_to_trust_is_a_box),
        rig_test(only_the_querys_precision_makes_a_hit_unavailable),
        rig_test(a_height_field_gives_its_triangles_and_grid),
        rig_test(a_skinned_mesh_is_picked_in_each_pose_and_old_poses_are_not_kept),
        rig_test(a_late_answer_describes_the_pose_that_was_drawn),
        rig_test(the_empty_cells_of_a_tile_map_are_holes),
        rig_test(alpha_masks_cut_the_same_holes_with_every_wrap),
        rig_test(a_point_is_hit_within_a_circle_of_pixels_at_any_depth),
        rig_test(a_line_is_hit_within_a_band_even_if_it_passes_the_eye),
        rig_test(a_rectangle_takes_a_line_that_crosses_it_and_not_one_nearby),
        rig_test(objects_that_share_a_mesh_hide_their_own_parts),
        rig_test(a_hidden_segment_is_in_no_rectangle_and_under_no_pixel),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
