/* Colliders and custom shapes, which the GPU does not draw, among objects that it does. */
#include "agreement.h"
#include "wave.h"

#include "support/oracle.h"
#include "support/test_shapes.h"

static octo_object add_solid(const rig *on, size_t kind, const float position[3])
{
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(kind, 1, NULL, &mesh));
    return stage_object(on->scene, NULL, mesh, position);
}

/* A row of them, tilted and stretched, with a bar through it. */
static void add_row(const rig *on, octo_object solids[SOLID_KINDS])
{
    for (size_t i = 0; i < SOLID_KINDS; i++) {
        solids[i] = add_solid(on, i, VEC3(1.7f * (float)i - 2.7f, 0, 0));
        assert_ok(octo_object_set_rotation(on->scene, solids[i], (const float[4]){0.35f, 0.2f, 0.1f, 1}));
        assert_ok(octo_object_set_scale(on->scene, solids[i], VEC3(i % 2 ? -1 : 1, 1.5f, 1)));
    }
    stage_quad(on->scene, NULL, 7.5f, 0.7f, VEC3(0, 0.21f, 0.4f));
}

static void positions_agree_with_rays_under_every_option(void **state)
{
    rig *on = *state;
    octo_object solids[SOLID_KINDS];
    add_row(on, solids);
    const octo_plane cut = {.point = {0, 0, 0.1f}, .normal = {0.1f, 1, 1}};
    for (int i = 0; i < 2; i++) {
        assert_agrees_with_rays(on, NULL, 7);
        assert_agrees_with_rays(on, &(octo_pick_options){.faces = OCTO_FACES_BACK}, 7);
        assert_agrees_with_rays(on, &(octo_pick_options){.section_planes = &cut, .section_plane_count = 1}, 7);
        assert_agrees_with_rays(on, &(octo_pick_options){.precision = OCTO_PRECISION_ORIENTED_BOX}, 7);
        on->camera = stage_perspective();
    }
}

static void a_near_miss_is_the_rays_own(void **state)
{
    const rig *on = *state;
    for (size_t i = 0; i < SOLID_KINDS; i++) {
        const octo_object solid = add_solid(on, i, VEC3(0, 0, 0));
        const octo_pick_options options = {.radius = 40};
        const float x = i == 0 ? 320.5f : 340.5f;
        octo_hit ray;
        assert_ok(octo_pick_screen(on->scene, &on->camera, x, 300.5f, &options, &ray));
        const octo_hit gpu = gpu_pick(on, x, 300.5f, &options);
        assert_true(gpu.object == solid && gpu.pixel_distance > 4 && same_hit(&gpu, &ray));
        assert_ok(octo_object_destroy(on->scene, solid));
    }
}

static void a_rectangle_lists_those_that_show_and_not_what_they_hide(void **state)
{
    const rig *on = *state;
    octo_object solids[SOLID_KINDS];
    add_row(on, solids);
    stage_quad(on->scene, NULL, 0.3f, 0.3f, VEC3(-2.7f, -0.4f, -3));
    add_solid(on, 0, VEC3(0, 2.2f, -3));
    stage_quad(on->scene, NULL, 1.6f, 1.6f, VEC3(0, 2.2f, -1));
    octo_hit hits[8];
    const size_t count = gpu_select(on, (octo_rect){0, 0, 800, 600}, hits, COUNT_OF(hits));
    assert_int_equal(count, SOLID_KINDS + 2);
    for (size_t i = 0; i < count; i++) {
        float pixel[2];
        octo_hit ray;
        assert_ok(octo_camera_world_to_screen(&on->camera, hits[i].point, pixel));
        assert_ok(octo_pick_screen(on->scene, &on->camera, pixel[0], pixel[1], NULL, &ray));
        assert_true(hits[i].object == ray.object && hits[i].is_back_face == ray.is_back_face);
        assert_vec3_near(hits[i].normal, ray.normal, 1e-4);
        assert_vec3_near(hits[i].local_point, ray.local_point, 1e-4);
    }
    assert_ok(octo_object_set_faces(on->scene, solids[0], OCTO_FACES_BACK));
    assert_int_equal(gpu_select(on, (octo_rect){125, 335, 10, 10}, hits, COUNT_OF(hits)), 1);
    assert_true(hits[0].object == solids[0] && hits[0].is_back_face && hits[0].normal[2] < 0);
}

static void a_drawer_and_a_solid_rank_by_priority_and_then_depth(void **state)
{
    const rig *on = *state;
    wave square;
    add_wave(on, &square);
    const octo_object ball = add_solid(on, 0, VEC3(0, 0, -0.6f));
    assert_picks(on, 400, 300, NULL, ball);
    assert_picks(on, 448, 300, NULL, square.object);
    assert_picks(on, 460, 300, NULL, ball);
    assert_ok(octo_object_set_priority(on->scene, ball, 1));
    assert_picks(on, 448, 300, NULL, ball);
    free_wave(&square);
}

static void a_solid_shows_where_a_drawer_hides_the_line_that_beat_it(void **state)
{
    const rig *on = *state;
    wave square;
    add_wave(on, &square);
    const octo_object ball = add_solid(on, 0, VEC3(0, 0, -3));
    octo_mesh *line = NULL;
    const float ends[] = {0.48f, -0.4f, -1, 0.48f, 0.4f, -1};
    assert_ok(octo_mesh_create(&(octo_mesh_desc){ends, 2, .shape = OCTO_SHAPE_LINES}, &line));
    stage_object(on->scene, NULL, line, VEC3(0, 0, 0));
    assert_picks(on, 451, 300, NULL, ball);
    free_wave(&square);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(positions_agree_with_rays_under_every_option),
        rig_test(a_near_miss_is_the_rays_own),
        rig_test(a_rectangle_lists_those_that_show_and_not_what_they_hide),
        rig_test(a_drawer_and_a_solid_rank_by_priority_and_then_depth),
        rig_test(a_solid_shows_where_a_drawer_hides_the_line_that_beat_it),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
