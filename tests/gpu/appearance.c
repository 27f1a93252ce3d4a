/* Billboards, drawn sizes, pick margins, depth bias and section caps, held to the picks of rays. */
#include "agreement.h"
#include "wave.h"

#include <octopick/id_buffer.h>

#include <math.h>

enum { CAMERA_COUNT = 3 };

/* Two perspective views, one at two pixels a point, and an orthographic one. */
static void use_camera(rig *on, int number)
{
    on->camera = number == 0 ? stage_orthographic() : stage_perspective();
    on->camera.pixels_per_point = number == 2 ? 2 : 1;
    const float eyes[CAMERA_COUNT][3] = {{3, 2, 10}, {1.5f, 1, 3.3f}, {-2.7f, 0.8f, 2.9f}};
    assert_ok(octo_camera_look_at(&on->camera, eyes[number], VEC3(0, 0, 0), VEC3(0, 1, 0)));
}

static octo_hit ray_pick(const rig *on, float x, float y, const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_pick_screen(on->scene, &on->camera, floorf(x) + 0.5f, floorf(y) + 0.5f, options, &hit));
    return hit;
}

static octo_hit shown_at(const rig *on, float x, float y, const octo_pick_options *options)
{
    const octo_gl_batch_desc desc = {.camera = &on->camera, .rectangle = &(octo_rect){x, y, 1, 1}, .options = options};
    octo_ticket ticket = 0;
    octo_hit hit = octo_miss();
    assert_ok(octo_gl_picker_submit(on->picker, &desc, &ticket));
    (void)collect(on, ticket, &hit, 1);
    return hit;
}

static bool is_same(const octo_hit *a, const octo_hit *b)
{
    return a->object == b->object && a->triangle == b->triangle && a->is_cap == b->is_cap &&
           a->is_back_face == b->is_back_face && a->precision == b->precision &&
           (a->object == OCTO_NONE || fabsf(a->distance - b->distance) < 1e-3f);
}

/* Rectangles of one pixel must show what a ray hits there, but for 1% that the rasteriser rounds at an edge. */
static void assert_rectangles_agree(const rig *on, octo_pick_options options, octo_object sought)
{
    size_t found = 0;
    size_t different = 0;
    options.tolerance = 1e-6f;
    for (int y = 183; y < 420; y += 17) {
        for (int x = 253; x < 550; x += 13) {
            const octo_hit ray = ray_pick(on, (float)x, (float)y, &options);
            const octo_hit shown = shown_at(on, (float)x, (float)y, &options);
            found += ray.object == sought && ray.is_cap == options.section_caps;
            different += !is_same(&ray, &shown);
        }
    }
    assert_true(found >= 5);
    assert_in_range(different, 0, found / 100);
}

static void assert_all_agree(rig *on, octo_pick_options options, octo_object sought)
{
    for (int camera = 0; camera < CAMERA_COUNT; camera++) {
        use_camera(on, camera);
        assert_true(assert_agrees_with_rays(on, &options, 7) > 100);
        assert_rectangles_agree(on, options, sought);
    }
}

static octo_object add_wall(const rig *on, float z)
{
    return stage_quad(on->scene, "Wall", 5, 4, VEC3(0, 0, z));
}

static octo_object add_thin(const rig *on, octo_shape shape, const float *positions, size_t count, float size)
{
    octo_mesh *mesh = NULL;
    assert_ok(
        octo_mesh_create(&(octo_mesh_desc){.positions = positions, .vertex_count = count, .shape = shape}, &mesh));
    const octo_object object = stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
    assert_ok(octo_object_set_drawn_size(on->scene, object, size));
    return object;
}

static void billboards_are_drawn_as_each_camera_sees_them(void **state)
{
    rig *on = *state;
    add_wall(on, -1);
    const octo_object label = stage_quad(on->scene, NULL, 0.02f, 0.01f, VEC3(-0.6f, 0.3f, 0));
    const octo_object tree = stage_quad(on->scene, NULL, 1, 2, VEC3(0.9f, 0, 0));
    const octo_object gizmo = stage_cube(on->scene, NULL, 0, -0.8f, 0.5f);
    assert_ok(octo_object_set_billboard(on->scene, label, &(octo_billboard){OCTO_FACING_SCREEN, 6000, {0}}));
    assert_ok(octo_object_set_billboard(on->scene, tree, &(octo_billboard){.facing = OCTO_FACING_UPRIGHT}));
    assert_ok(octo_object_set_billboard(on->scene, gizmo, &(octo_billboard){.points_per_unit = 35}));
    octo_alpha_mask *mask = right_half_mask();
    assert_ok(octo_object_set_alpha_mask(on->scene, tree, mask));
    octo_alpha_mask_release(mask);
    assert_all_agree(on, (octo_pick_options){0}, label);
    assert_all_agree(on, (octo_pick_options){.precision = OCTO_PRECISION_WORLD_BOX}, label);
}

static void points_and_lines_cover_their_drawn_size(void **state)
{
    rig *on = *state;
    add_wall(on, -2);
    stage_cube(on->scene, NULL, 0.9f, 0.5f, 0.9f);
    const float dots[] = {-0.5f, 0.4f, 0, -0.3f, 0.4f, -0.6f, 0.6f, 0.3f, -0.9f};
    const octo_object cloud = add_thin(on, OCTO_SHAPE_POINTS, dots, 3, 70);
    add_thin(on, OCTO_SHAPE_LINES, (const float[]){-1.5f, -0.8f, 0, 1.5f, -0.7f, -0.2f}, 2, 24);
    assert_all_agree(on, (octo_pick_options){0}, cloud);
}

static void a_wide_point_beyond_the_viewport_shows_in_it(void **state)
{
    const rig *on = *state;
    const octo_object dot = add_thin(on, OCTO_SHAPE_POINTS, VEC3(-4.2f, 0, 0), 1, 80);
    assert_int_equal(shown_at(on, 19, 300, NULL).object, dot);
    assert_int_equal(shown_at(on, 20, 300, NULL).object, OCTO_NONE);
    assert_picks(on, 19, 300, NULL, dot);
}

static void a_margin_beats_a_floor_unless_hidden_and_shows_in_no_rectangle(void **state)
{
    rig *on = *state;
    const octo_object wall = add_wall(on, -1);
    const octo_object pin = stage_quad(on->scene, NULL, 0.4f, 0.4f, VEC3(0, 0, 0));
    stage_cube(on->scene, NULL, -0.6f, 0, 1);
    assert_ok(octo_object_set_pick_margin(on->scene, pin, 30));
    assert_picks(on, 445, 300, NULL, pin);
    assert_int_equal(shown_at(on, 445, 300, NULL).object, wall);
    for (int camera = 0; camera < CAMERA_COUNT; camera++) {
        use_camera(on, camera);
        assert_true(assert_agrees_with_rays(on, NULL, 7) > 100);
    }
}

static void a_bias_ranks_and_the_distance_stays_true(void **state)
{
    rig *on = *state;
    add_wall(on, 0);
    stage_cube(on->scene, NULL, 0.7f, 0, 0.4f);
    const octo_object decal = stage_quad(on->scene, NULL, 2, 1.5f, VEC3(0, 0, -0.05f));
    const octo_object backdrop = stage_quad(on->scene, NULL, 1, 6, VEC3(-1.2f, 0, 0.1f));
    assert_ok(octo_object_set_depth_bias(on->scene, decal, 0.08f));
    assert_ok(octo_object_set_depth_bias(on->scene, backdrop, -0.5f));
    assert_all_agree(on, (octo_pick_options){0}, decal);
}

static void biases_that_reach_past_the_eye_keep_their_order(void **state)
{
    rig *on = *state;
    on->camera = stage_perspective();
    assert_ok(octo_object_set_depth_bias(on->scene, add_wall(on, 0), 50));
    const octo_object top = add_wall(on, -1);
    assert_ok(octo_object_set_depth_bias(on->scene, top, 60));
    assert_int_equal(shown_at(on, 410, 290, NULL).object, top);
}

static void caps_cover_their_pixels(void **state)
{
    rig *on = *state;
    add_wall(on, -2);
    const octo_object column = stage_cube(on->scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_scale(on->scene, column, VEC3(1.7f, 1.3f, 1)));
    assert_ok(octo_object_set_rotation(on->scene, column, (const float[]){0, 0, 0.2f, 1}));
    stage_quad(on->scene, "Inside", 0.5f, 0.5f, VEC3(0, 0, -0.2f));
    const octo_plane cut = {.point = {0, 0, 0.1f}, .normal = {0.1f, 0, 1}};
    octo_pick_options options = {.section_planes = &cut, .section_plane_count = 1, .section_caps = true};
    assert_all_agree(on, options, column);
    options.precision = OCTO_PRECISION_WORLD_BOX;
    assert_all_agree(on, options, column);
}

static void a_cap_is_completed_from_either_side_and_needs_a_plane(void **state)
{
    const rig *on = *state;
    octo_object_info cube;
    assert_ok(octo_object_get_info(on->scene, stage_cube(on->scene, NULL, 0, 0, 0), &cube));
    const octo_plane cut = {.normal = {0, 0, -1}};
    const octo_pick_options options = {
        .faces = OCTO_FACES_BACK, .section_planes = &cut, .section_plane_count = 1, .section_caps = true};
    octo_hit hit = shown_at(on, 420, 290, &options);
    assert_true(hit.is_cap && hit.is_back_face);
    assert_vec3_near(hit.local_point, VEC3(0.205f, 0.095f, 0), 1e-5);
    assert_vec3_near(hit.normal, VEC3(0, 0, -1), 0);
    const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    assert_status(octo_complete_hit(cube.mesh, identity, &on->camera, 420, 290, NULL, 0, &hit),
                  OCTO_ERROR_CONFLICTING_FIELDS);
}

static void a_cap_in_a_rectangle_names_its_part(void **state)
{
    const rig *on = *state;
    /* Two tetrahedra, side by side. */
    const float positions[] = {-2, 0, -1, 0, 0, -1, -2, 2, -1, -2, 0, 1, 1, 0, -1, 3, 0, -1, 1, 2, -1, 1, 0, 1};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 4, 6, 5, 4, 5, 7, 4, 7, 6, 5, 6, 7};
    const octo_mesh_desc desc = {.positions = positions,
                                 .vertex_count = 8,
                                 .indices = indices,
                                 .index_count = COUNT_OF(indices),
                                 .part_starts = (const uint32_t[]){0, 4},
                                 .part_count = 2};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
    const octo_plane cut = {.normal = {0, 0, 1}};
    const octo_pick_options options = {.section_planes = &cut, .section_plane_count = 1, .section_caps = true};
    for (uint32_t part = 0; part < 2; part++) {
        const octo_hit hit = shown_at(on, 220 + 300 * (float)part, 270, &options);
        assert_true(hit.is_cap);
        assert_int_equal(hit.part, part);
        assert_int_equal(hit.triangle, OCTO_NO_INDEX);
    }
}

static void the_reach_bounds_every_margin_and_drawn_radius(void **state)
{
    const rig *on = *state;
    const octo_object cube = stage_cube(on->scene, NULL, 0, 0, 0);
    float reach = -1;
    assert_ok(octo_scene_get_pick_reach(on->scene, &reach));
    assert_near(reach, 0, 0);
    assert_ok(octo_object_set_pick_margin(on->scene, cube, 7));
    assert_ok(octo_scene_get_pick_reach(on->scene, &reach));
    assert_near(reach, 7, 0);
    add_thin(on, OCTO_SHAPE_POINTS, VEC3(0, 0, 0), 1, 30);
    assert_ok(octo_scene_get_pick_reach(on->scene, &reach));
    assert_near(reach, 15, 0);
    assert_status(octo_scene_get_pick_reach(on->scene, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_scene_get_pick_reach(NULL, &reach), OCTO_ERROR_NULL_ARGUMENT);
}

/* It is drawn where its mesh is, so rays can check it: over pixels 350 to 450. */
static void add_still_wave(const rig *on, wave *made)
{
    add_wave(on, made);
    assert_ok(octo_object_set_deformed(on->scene, made->object, false));
}

static void assert_both_pick(const rig *on, float x, const octo_pick_options *options, octo_object expected)
{
    const octo_hit gpu = gpu_pick(on, x, 300, options);
    const octo_hit ray = ray_pick(on, x, 300, options);
    assert_int_equal(ray.object, expected);
    assert_int_equal(gpu.object, expected);
    assert_int_equal(gpu.is_cap, ray.is_cap);
    assert_near(gpu.distance, ray.distance, 1e-3);
    assert_near(gpu.pixel_distance, ray.pixel_distance, 0.51);
}

static void a_drawer_turns_as_a_billboard_and_ranks_by_its_bias(void **state)
{
    rig *on = *state;
    wave label;
    add_still_wave(on, &label);
    assert_ok(octo_object_set_billboard(on->scene, label.object, &(octo_billboard){OCTO_FACING_SCREEN, 200, {0}}));
    const octo_object wall = add_wall(on, 1);
    use_camera(on, 1);
    assert_both_pick(on, 490, NULL, wall);
    assert_ok(octo_object_set_depth_bias(on->scene, label.object, 2));
    assert_both_pick(on, 490, NULL, label.object);
    assert_both_pick(on, 510, NULL, wall);
    assert_ok(octo_object_set_depth_bias(on->scene, wall, 2));
    assert_both_pick(on, 490, NULL, wall);
    free_wave(&label);
}

static void a_drawers_margin_follows_the_rule_of_a_meshs(void **state)
{
    const rig *on = *state;
    wave pin;
    add_still_wave(on, &pin);
    assert_ok(octo_object_set_pick_margin(on->scene, pin.object, 20));
    assert_both_pick(on, 465, NULL, pin.object);
    const octo_object wall = add_wall(on, -1);
    assert_both_pick(on, 440, NULL, pin.object);
    assert_both_pick(on, 465, NULL, pin.object);
    assert_both_pick(on, 475, NULL, wall);
    assert_ok(octo_object_set_pick_margin(on->scene, wall, 1));
    assert_both_pick(on, 465, NULL, wall);
    assert_ok(octo_object_set_pick_margin(on->scene, wall, 0));

    const octo_object column = stage_cube(on->scene, NULL, 0.6f, 0, 1);
    const octo_plane cut = {.point = {0, 0, 1}, .normal = {0, 0, 1}};
    const octo_pick_options options = {
        .faces = OCTO_FACES_FRONT, .section_planes = &cut, .section_plane_count = 1, .section_caps = true};
    assert_both_pick(on, 465, &options, column);
    assert_both_pick(on, 440, &options, column);
    assert_both_pick(on, 380, &options, pin.object);
    free_wave(&pin);
}

static void margins_and_wide_points_rank_against_a_drawer(void **state)
{
    const rig *on = *state;
    wave floor;
    add_still_wave(on, &floor);
    const octo_object pin = stage_quad(on->scene, NULL, 0.1f, 0.1f, VEC3(0.6f, 0, -3));
    assert_ok(octo_object_set_pick_margin(on->scene, pin, 20));
    assert_both_pick(on, 440, NULL, pin);
    assert_ok(octo_object_set_position(on->scene, pin, VEC3(0.2f, 0, -3)));
    assert_both_pick(on, 440, NULL, floor.object);

    const octo_object dot = add_thin(on, OCTO_SHAPE_POINTS, VEC3(-0.6f, 0, 0.01f), 1, 60);
    assert_both_pick(on, 365, NULL, dot);
    assert_ok(octo_object_set_position(on->scene, dot, VEC3(0, 0, -0.02f)));
    assert_both_pick(on, 365, NULL, floor.object);
    assert_both_pick(on, 320, NULL, dot);
    free_wave(&floor);
}

static void a_manager_hears_of_caps_and_margins_from_the_gpu(void **state)
{
    const rig *on = *state;
    const octo_object column = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object label = stage_quad(on->scene, NULL, 1, 1, VEC3(2, 0, -1));
    assert_ok(octo_object_set_billboard(on->scene, label, &(octo_billboard){OCTO_FACING_SCREEN, 20, {0}}));
    assert_ok(octo_object_set_pick_margin(on->scene, label, 15));
    const octo_plane cut = {.normal = {0, 0, 1}};
    const octo_pick_options options = {.section_planes = &cut, .section_plane_count = 1, .section_caps = true};
    octo_manager *manager = NULL;
    assert_ok(octo_manager_create(on->scene, NULL, &manager));
    assert_ok(octo_manager_set_camera(manager, &on->camera));
    assert_ok(octo_manager_set_pick_options(manager, &options));
    assert_ok(octo_gl_picker_set_manager(on->picker, manager));
    const octo_object expected[] = {column, label, OCTO_NONE};
    const float places[] = {410, 620, 630};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        octo_pointer_info pointer;
        assert_ok(octo_driver_click(&(octo_driver){.manager = manager}, places[i], 300));
        assert_ok(octo_manager_get_pointer(manager, OCTO_POINTER_MOUSE, 0, &pointer));
        assert_int_equal(pointer.hit.object, expected[i]);
        assert_int_equal(pointer.hit.is_cap, expected[i] == column);
    }
    assert_ok(octo_gl_picker_set_manager(on->picker, NULL));
    octo_manager_destroy(manager);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(billboards_are_drawn_as_each_camera_sees_them),
        rig_test(points_and_lines_cover_their_drawn_size),
        rig_test(a_wide_point_beyond_the_viewport_shows_in_it),
        rig_test(a_margin_beats_a_floor_unless_hidden_and_shows_in_no_rectangle),
        rig_test(a_bias_ranks_and_the_distance_stays_true),
        rig_test(biases_that_reach_past_the_eye_keep_their_order),
        rig_test(caps_cover_their_pixels),
        rig_test(a_cap_is_completed_from_either_side_and_needs_a_plane),
        rig_test(a_cap_in_a_rectangle_names_its_part),
        rig_test(the_reach_bounds_every_margin_and_drawn_radius),
        rig_test(a_drawer_turns_as_a_billboard_and_ranks_by_its_bias),
        rig_test(a_drawers_margin_follows_the_rule_of_a_meshs),
        rig_test(margins_and_wide_points_rank_against_a_drawer),
        rig_test(a_manager_hears_of_caps_and_margins_from_the_gpu),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
