/* Which objects take part, for a mesh and for a drawer alike. */
#include "agreement.h"
#include "wave.h"

static bool is_not(octo_object object, void *user)
{
    return object != *(const octo_object *)user;
}

/* `front` covers `back` at the window's centre. */
static void check_filters(const rig *on, octo_object front, octo_object back)
{
    octo_object group = OCTO_NONE;
    assert_ok(octo_object_create(on->scene, NULL, &group));
    assert_ok(octo_object_set_parent(on->scene, front, group));
    assert_ok(octo_object_set_layers(on->scene, front, 4));
    assert_picks(on, 400, 300, NULL, front);
    assert_picks(on, 400, 300, &(octo_pick_options){.layers = 6}, front);
    assert_picks(on, 400, 300, &(octo_pick_options){.layers = 3}, back);
    assert_picks(on, 400, 300, &(octo_pick_options){.exclude = group}, back);
    assert_picks(on, 400, 300, &(octo_pick_options){.root = group}, front);
    assert_picks(on, 400, 300, &(octo_pick_options){.root = back}, back);
    assert_picks(on, 400, 300, (&(octo_pick_options){.root = group, .root_only = true}), OCTO_NONE);
    assert_picks(on, 400, 300, (&(octo_pick_options){.object_filter = is_not, .filter_user = &front}), back);
    assert_picks(on, 400, 300, &(octo_pick_options){.faces = OCTO_FACES_BACK}, OCTO_NONE);
    assert_picks(on, 400, 300, &(octo_pick_options){.max_distance = 9}, OCTO_NONE);
    const octo_plane cut = {.point = {0, 0, -1}, .normal = {0, 0, 1}};
    assert_picks(on, 400, 300, (&(octo_pick_options){.section_planes = &cut, .section_plane_count = 1}), back);

    octo_alpha_mask *mask = right_half_mask();
    assert_ok(octo_object_set_alpha_mask(on->scene, front, mask));
    octo_alpha_mask_release(mask);
    assert_picks(on, 375, 300, NULL, back);
    assert_picks(on, 425, 300, NULL, front);

    assert_ok(octo_object_set_priority(on->scene, front, -1));
    assert_picks(on, 425, 300, NULL, back);
    assert_ok(octo_object_set_priority(on->scene, front, 0));

    assert_ok(octo_object_set_visible(on->scene, group, false));
    assert_picks(on, 425, 300, NULL, back);
    assert_picks(on, 425, 300, &(octo_pick_options){.include_hidden = true}, front);
    assert_ok(octo_object_set_pickable(on->scene, front, false));
    assert_picks(on, 425, 300, &(octo_pick_options){.include_hidden = true}, back);
}

static void every_filter_holds_for_a_mesh(void **state)
{
    const rig *on = *state;
    const octo_object back = stage_quad(on->scene, NULL, 2, 2, VEC3(0, 0, -2));
    check_filters(on, stage_quad(on->scene, NULL, 1, 1, VEC3(0, 0, 0)), back);
}

static void every_filter_holds_for_a_drawer(void **state)
{
    const rig *on = *state;
    wave front;
    add_wave(on, &front);
    check_filters(on, front.object, stage_quad(on->scene, NULL, 2, 2, VEC3(0, 0, -2)));
    free_wave(&front);
}

static void a_higher_priority_wins_and_equals_go_by_depth(void **state)
{
    const rig *on = *state;
    for (int i = 0; i < 9; i++) {
        const octo_object cube =
            stage_cube(on->scene, NULL, 0.23f * (float)i, 0.17f * (float)(i % 4), (float)(i * 5 % 9));
        assert_ok(octo_object_set_priority(on->scene, cube, i % 3 - 1));
    }
    assert_agrees_with_rays(on, NULL, 7);
}

static void section_planes_cut_only_their_layers(void **state)
{
    rig *on = *state;
    const octo_plane planes[] = {{{0, 0, 0.2f}, {0.3f, 0.1f, 1}}, {{0, 0.3f, 0}, {0, 1e-20f, 0}}};
    assert_ok(octo_camera_look_at(&on->camera, VEC3(2, 3, 4), VEC3(0.7f, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_camera_perspective(&on->camera, 0.5f, 0.5f, 50));
    stage_cube(on->scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_layers(on->scene, stage_cube(on->scene, NULL, 1.4f, 0, 0), 2));
    octo_pick_options options = {.section_planes = planes, .section_plane_count = COUNT_OF(planes)};
    const size_t both_cut = assert_agrees_with_rays(on, &options, 7);
    options.section_layers = 1;
    assert_true(assert_agrees_with_rays(on, &options, 7) > both_cut);
}

static void a_radius_takes_the_nearest_pixel_that_shows_something(void **state)
{
    rig *on = *state;
    const octo_pick_options fat = {.radius = OCTO_GL_MAX_RADIUS};
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object b = stage_cube(on->scene, NULL, 2, 0, 0);
    const octo_hit hit = gpu_pick(on, 490, 300, &fat);
    assert_int_equal(hit.object, a);
    assert_near(hit.pixel_distance, 41, 0);
    assert_vec3_near(hit.point, VEC3(0.495f, -0.005f, 0.5f), 1e-4);
    assert_picks(on, 510, 300, &fat, b);
    assert_picks(on, 490, 300, &(octo_pick_options){.radius = 40.9f}, OCTO_NONE);
    assert_near(gpu_pick(on, 440, 300, &fat).pixel_distance, 0, 0);

    stage_cube(on->scene, "out of view", 4.52f, 2, 0);
    assert_picks(on, 795, 100, &fat, OCTO_NONE);
}

static void instances_share_a_draw_call_and_only_those_near_the_pixels_are_drawn(void **state)
{
    enum { COLUMNS = 80, COUNT = COLUMNS * 60 };
    const rig *on = *state;
    static float matrices[COUNT][16];
    for (size_t i = 0; i < COUNT; i++) {
        const size_t row = i / COLUMNS;
        matrices[i][0] = matrices[i][5] = matrices[i][10] = 0.08f;
        matrices[i][12] = 0.1f * (float)(i % COLUMNS) - 3.95f;
        matrices[i][13] = 2.95f - 0.1f * (float)row;
        matrices[i][15] = 1;
    }
    octo_object_desc desc = {.is_pickable = true, .is_static = true};
    assert_ok(octo_mesh_create_box(NULL, &desc.mesh));
    assert_ok(octo_object_create_instances(on->scene, &desc, matrices[0], COUNT, NULL));
    octo_mesh_release(desc.mesh);

    const octo_gl_batch_desc corners = {.camera = &on->camera, .pixels = (const float[]){15, 15, 495, 495}, .count = 2};
    octo_ticket ticket = 0;
    static octo_hit hits[COUNT];
    assert_ok(octo_gl_picker_submit(on->picker, &corners, &ticket));
    collect(on, ticket, hits, 2);
    assert_int_equal(hits[0].instance, COLUMNS + 1);
    assert_int_equal(hits[1].instance, 49 * COLUMNS + 49);
    assert_in_range(stats_of(on).objects_drawn, 2, 18);
    assert_int_equal(stats_of(on).draw_calls, 2);

    assert_int_equal(gpu_select(on, (octo_rect){0, 0, 500, 500}, hits, COUNT), 50 * 50);
    assert_int_equal(stats_of(on).draw_calls, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(every_filter_holds_for_a_mesh),
        rig_test(every_filter_holds_for_a_drawer),
        rig_test(a_higher_priority_wins_and_equals_go_by_depth),
        rig_test(section_planes_cut_only_their_layers),
        rig_test(a_radius_takes_the_nearest_pixel_that_shows_something),
        rig_test(instances_share_a_draw_call_and_only_those_near_the_pixels_are_drawn),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
