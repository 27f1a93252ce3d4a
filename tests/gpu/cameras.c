/* Near and far planes, grazing views and solid boxes, for positions and for rectangles. */
#include "agreement.h"
#include "wave.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

static octo_object add_line(const rig *on, const float ends[6])
{
    octo_mesh *mesh = NULL;
    assert_ok(
        octo_mesh_create(&(octo_mesh_desc){.positions = ends, .vertex_count = 2, .shape = OCTO_SHAPE_LINES}, &mesh));
    return stage_object(on->scene, NULL, mesh, VEC3(0, 0, 0));
}

/* Each sheet is a millimetre nearer than the last, and narrower. The last has a drawer. */
static void assert_sheets_resolve(const rig *on)
{
    octo_object sheets[4];
    wave drawn;
    add_wave(on, &drawn);
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        sheets[i] = i < 3 ? stage_quad(on->scene, NULL, 1, 1, VEC3(0, 0, 0)) : drawn.object;
        assert_ok(octo_object_set_scale(on->scene, sheets[i], VEC3(0.16f - 0.04f * (float)i, 0.1f, 1)));
        assert_ok(octo_object_set_position(on->scene, sheets[i], VEC3(0, 0, 0.001f * (float)i)));
    }
    octo_hit selected[COUNT_OF(sheets)];
    assert_int_equal(gpu_select(on, (octo_rect){0, 295, 500, 10}, selected, COUNT_OF(selected)), COUNT_OF(sheets));
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        const octo_hit hit = gpu_pick(on, 120 + 80 * (float)i, 310, NULL);
        assert_int_equal(hit.object, sheets[i]);
        assert_near(hit.point[2], 0.001 * (double)i, 1e-5);
        assert_int_equal(selected[COUNT_OF(sheets) - 1 - i].object, sheets[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        assert_ok(octo_object_destroy(on->scene, sheets[i]));
    }
    free_wave(&drawn);
}

static void surfaces_a_millimetre_apart_resolve_wherever_the_planes_are(void **state)
{
    rig *on = *state;
    const float eyes[] = {9e4f, -5, 0.5f};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        assert_ok(octo_camera_look_at(&on->camera, VEC3(0, 0, eyes[i]), VEC3(0, 0, eyes[i] - 1), VEC3(0, 1, 0)));
        assert_ok(
            octo_camera_orthographic(&on->camera, &(octo_view_volume){-0.1f, 0.1f, -0.075f, 0.075f, -1e5f, 1e5f}));
        assert_sheets_resolve(on);
    }
    assert_ok(octo_camera_perspective(&on->camera, 2 * atanf(0.15f), 1e-7f, 1e8f));
    assert_sheets_resolve(on);
}

static void an_oblique_near_plane_leaves_misses_where_nothing_shows(void **state)
{
    rig *on = *state;
    assert_ok(octo_camera_perspective(&on->camera, 1, 0.1f, 100));
    const float water[4] = {0, 1, 0, -1};
    for (size_t column = 0; column < 4; column++) {
        on->camera.projection[4 * column + 2] = 3.7f * water[column] - on->camera.projection[4 * column + 3];
    }
    const octo_object wall = stage_quad(on->scene, NULL, 30, 30, VEC3(0, 0, 0));
    assert_agrees_with_rays(on, NULL, 7);
    assert_picks(on, 400, 200, NULL, wall);
    assert_picks(on, 400, 300, NULL, OCTO_NONE);
    octo_hit hit;
    assert_int_equal(gpu_select(on, (octo_rect){390, 200, 20, 400}, &hit, 1), 1);
    assert_int_equal(gpu_select(on, (octo_rect){390, 260, 20, 300}, &hit, 1), 0);
    on->camera.projection[9] = -2; /* A lens shift leaves nothing at all in view. */
    assert_picks(on, 400, 200, NULL, OCTO_NONE);
    assert_int_equal(gpu_select(on, (octo_rect){390, 0, 20, 600}, &hit, 1), 0);
}

static void assert_band(const rig *on, octo_object line, bool is_visible)
{
    for (int row = 296; row < 304; row++) {
        assert_int_equal(gpu_pick(on, 400, (float)row, NULL).object == line, is_visible);
    }
    octo_hit hits[3];
    size_t found = 0;
    for (size_t i = gpu_select(on, (octo_rect){390, 290, 20, 20}, hits, COUNT_OF(hits)); i > 0; i--) {
        found += hits[i - 1].object == line;
    }
    assert_int_equal(found, is_visible);
}

/* The floor is the plane z = 0. Both it and the wall are meshes first, and then drawers. */
static void a_line_on_a_floor_keeps_its_band_and_one_behind_a_wall_has_none(void **state)
{
    rig *on = *state;
    const octo_object line = add_line(on, (const float[]){-3, 0, 0, 3, 0, 0});
    wave floor;
    wave wall;
    add_wave(on, &floor);
    add_wave(on, &wall);
    assert_ok(octo_object_set_scale(on->scene, floor.object, VEC3(40, 40, 1)));
    assert_ok(octo_object_set_position(on->scene, wall.object, VEC3(0, -0.3f, 0.3f)));
    assert_ok(octo_object_set_rotation(on->scene, wall.object, (const float[4]){1, 0, 0, 1}));
    assert_ok(octo_camera_perspective(&on->camera, 0.8f, 0.1f, 100));
    const float degrees[] = {45, 13, 5, 2};
    for (size_t turn = 0; turn < 2 * COUNT_OF(degrees); turn++) {
        const float angle = degrees[turn / 2] / 57.29578f;
        assert_ok(octo_camera_look_at(&on->camera, VEC3(0, -10 * cosf(angle), 10 * sinf(angle)), VEC3(0, 0, 0),
                                      VEC3(0, 0, 1)));
        const wave *const both[] = {&floor, &wall};
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            assert_ok(octo_object_set_deformed(on->scene, both[i]->object, turn % 2));
            assert_ok(octo_gl_picker_set_drawer(on->picker, both[i]->object, turn % 2 ? &both[i]->drawer : NULL));
        }
        assert_ok(octo_object_set_visible(on->scene, wall.object, false));
        assert_band(on, line, true);
        assert_ok(octo_object_set_visible(on->scene, wall.object, true));
        assert_band(on, line, false);
    }
    free_wave(&floor);
    free_wave(&wall);
}

static void a_rectangle_finds_a_line_on_a_floor_wherever_it_falls_between_pixels(void **state)
{
    rig *on = *state;
    add_line(on, (const float[]){-3, 0, 0, 3, 0, 0});
    stage_quad(on->scene, NULL, 40, 40, VEC3(0, 0, 0));
    assert_ok(octo_camera_perspective(&on->camera, 0.8f, 0.1f, 100));
    for (int step = 0; step < 10; step++) {
        assert_ok(octo_camera_look_at(&on->camera, VEC3(0, -10, 1), VEC3(0, 0, 0.0015f * (float)step), VEC3(0, 0, 1)));
        octo_hit hits[2];
        assert_int_equal(gpu_select(on, (octo_rect){390, 290, 20, 20}, hits, COUNT_OF(hits)), 2);
    }
}

static void a_line_just_outside_the_viewport_is_in_reach(void **state)
{
    const rig *on = *state;
    const octo_object line = add_line(on, (const float[]){4.02f, -1, 0, 4.02f, 1, 0});
    assert_picks(on, 799, 300, NULL, line);
    assert_picks(on, 790, 300, &(octo_pick_options){.radius = 12}, line);
    assert_picks(on, 790, 300, &(octo_pick_options){.radius = 11}, OCTO_NONE);
}

static void the_oldest_box_around_the_camera_hides_all_else(void **state)
{
    rig *on = *state;
    on->camera = stage_perspective();
    const octo_object crate = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object room = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object house = stage_cube(on->scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_scale(on->scene, room, VEC3(-200, 200, 200)));
    assert_ok(octo_object_set_scale(on->scene, house, VEC3(50, 50, 50)));
    assert_picks(on, 400, 300, NULL, crate);
    for (octo_precision precision = OCTO_PRECISION_BEST + 1; precision < OCTO_PRECISION_TRIANGLES; precision++) {
        assert_ok(octo_object_set_precision(on->scene, room, precision));
        assert_ok(octo_object_set_precision(on->scene, house, precision));
        assert_picks(on, 400, 300, NULL, room);
        assert_agrees_with_rays(on, NULL, 23);
        octo_hit hit;
        assert_int_equal(gpu_select(on, (octo_rect){350, 250, 100, 100}, &hit, 1), 1);
        assert_int_equal(hit.object, room);
    }
}

static void a_cut_through_a_box_shows_though_none_of_its_faces_do(void **state)
{
    rig *on = *state;
    on->camera = stage_perspective();
    assert_ok(octo_object_set_scale(on->scene, stage_cube(on->scene, NULL, 0, 0, 0), VEC3(900, 900, 900)));
    stage_cube(on->scene, "cut away", -2, 0, 0);
    const octo_plane cut = {{5, 0, 0}, {-1, 0, 0}};
    const octo_pick_options options = {
        .precision = OCTO_PRECISION_ORIENTED_BOX, .section_planes = &cut, .section_plane_count = 1};
    assert_picks(on, 340, 300, &options, OCTO_NONE);
    assert_int_equal(stats_of(on).objects_drawn, 1);
    assert_agrees_with_rays(on, &options, 13);
}

static void a_flat_box_in_a_section_plane_is_kept_and_its_local_points_lie_in_its_bounds(void **state)
{
    rig *on = *state;
    assert_ok(octo_camera_look_at(&on->camera, VEC3(3, 2, 9), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    const octo_object sprite = stage_quad(on->scene, NULL, 1, 1, VEC3(0, 0, 0.3f));
    assert_ok(octo_object_set_scale(on->scene, sprite, VEC3(9, 9, 0)));
    const octo_plane cut = {{0, 0, 0.3f}, {0, 0, 1}};
    const octo_pick_options options = {
        .precision = OCTO_PRECISION_ORIENTED_BOX, .section_planes = &cut, .section_plane_count = 1};
    assert_agrees_with_rays(on, &options, 13);
    const octo_hit hit = gpu_pick(on, 500, 200, &options);
    assert_near(hit.local_point[2], 0, 0);

    wave drawn;
    add_wave(on, &drawn);
    assert_ok(octo_gl_picker_set_drawer(on->picker, sprite, &drawn.drawer));
    assert_ok(octo_object_destroy(on->scene, drawn.object));
    drawn.object = sprite;
    assert_vec3_near(gpu_pick(on, 500, 200, &options).local_point, hit.local_point, 1e-4);
    free_wave(&drawn);
}

static void valid_input_raises_no_floating_point_exception(void **state)
{
    rig *on = *state;
    wave flat;
    add_wave(on, &flat);
    assert_ok(octo_object_set_scale(on->scene, flat.object, VEC3(3, 3, 0)));
    assert_ok(octo_object_set_scale(on->scene, stage_cube(on->scene, NULL, 0, 0, 2), VEC3(0, 0, 0)));
    assert_ok(octo_object_set_deformed(on->scene, stage_cube(on->scene, NULL, 1, 0, 1), true));
    add_line(on, (const float[]){0, 0, 0, 0, 0, 20});
    const octo_camera cameras[] = {stage_orthographic(), stage_perspective()};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        on->camera = cameras[i];
        octo_hit hits[4];
        feclearexcept(FE_ALL_EXCEPT);
        assert_true(gpu_select(on, (octo_rect){FLT_MAX, 0, FLT_MAX, 1}, hits, COUNT_OF(hits)) == 0);
        assert_true(gpu_select(on, (octo_rect){390, 290, 80, 20}, hits, COUNT_OF(hits)) >= 2);
        assert_picks(on, 380, 280, &(octo_pick_options){.max_distance = FLT_MAX}, flat.object);
        assert_picks(on, 10, 10, (&(octo_pick_options){.max_distance = FLT_TRUE_MIN, .radius = 5}), OCTO_NONE);
        assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);
    }
    free_wave(&flat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(surfaces_a_millimetre_apart_resolve_wherever_the_planes_are),
        rig_test(an_oblique_near_plane_leaves_misses_where_nothing_shows),
        rig_test(a_line_on_a_floor_keeps_its_band_and_one_behind_a_wall_has_none),
        rig_test(a_rectangle_finds_a_line_on_a_floor_wherever_it_falls_between_pixels),
        rig_test(a_line_just_outside_the_viewport_is_in_reach),
        rig_test(the_oldest_box_around_the_camera_hides_all_else),
        rig_test(a_cut_through_a_box_shows_though_none_of_its_faces_do),
        rig_test(a_flat_box_in_a_section_plane_is_kept_and_its_local_points_lie_in_its_bounds),
        rig_test(valid_input_raises_no_floating_point_exception),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
