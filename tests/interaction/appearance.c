/* The manager, the behaviors and the driver with billboards, pick margins, depth bias and section caps. */
#include "rig.h"

static void remove_cubes(const rig *r)
{
    assert_ok(octo_object_destroy(r->scene, r->a));
    assert_ok(octo_object_destroy(r->scene, r->b));
}

/* It faces the screen, and a unit of it is 40 points long. */
static octo_object make_label(const rig *r, octo_object object)
{
    const octo_billboard label = {.facing = OCTO_FACING_SCREEN, .points_per_unit = 40};
    assert_ok(octo_object_set_billboard(r->scene, object, &label));
    return object;
}

static octo_object add_label(const rig *r)
{
    remove_cubes(r);
    return make_label(r, stage_quad(r->scene, "Label", 1, 1, VEC3(0, 0, 0)));
}

static void rest_at(octo_driver *driver, float x, float y)
{
    assert_ok(octo_driver_move(driver, x, y));
    assert_ok(octo_driver_wait(driver, 1));
}

static void set_half_view(const rig *r, uint32_t number, const float eye[3])
{
    octo_view view = {.camera = stage_perspective()};
    view.camera.viewport = (octo_rect){400 * (float)number, 150, 400, 300};
    assert_ok(octo_camera_look_at(&view.camera, eye, VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_view(r->manager, number, &view));
}

static void a_billboard_is_hovered_and_clicked_in_two_views_at_once(void **state)
{
    rig *r = *state;
    const octo_object label = add_label(r);
    set_half_view(r, 0, VEC3(0, 0, 3));
    set_half_view(r, 1, VEC3(60, 0, 0));
    heard notes = {0};
    rig_on(r, label, TYPE(CLICK), note, &notes);
    assert_ok(octo_driver_move(&r->mouse, 221, 300));
    assert_ok(octo_driver_move(&r->mouse, 621, 300));
    assert_log(r, "");
    assert_ok(octo_driver_down(&r->finger, 618, 290));
    assert_ok(octo_driver_click(&r->mouse, 218, 290));
    assert_int_equal(notes.last.view, 0);
    assert_vec3_near(notes.last.hit.local_point, VEC3(0.45f, 0.25f, 0), 1e-4);
    assert_ok(octo_driver_up(&r->finger, 618, 290));
    assert_int_equal(notes.count, 2);
    assert_int_equal(notes.last.view, 1);
    assert_vec3_near(notes.last.hit.local_point, VEC3(0.45f, 0.25f, 0), 1e-4);
    assert_vec3_near(notes.last.hit.normal, VEC3(1, 0, 0), 1e-4);
}

static void hover_scales_a_billboard_of_constant_size(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, add_label(r), NULL));
    rest_at(&r->mouse, 419, 300);
    rest_at(&r->mouse, 429, 300);
    assert_log(r, "enter Label\n");
    rest_at(&r->mouse, 431, 300);
    rest_at(&r->mouse, 421, 300);
    assert_log(r, "leave Label\n");
}

static void a_billboard_that_grows_out_from_under_the_pointer_stays_hovered(void **state)
{
    rig *r = *state;
    remove_cubes(r);
    const octo_object ring = rig_ring(r, "Ring");
    assert_ok(octo_object_set_billboard(r->scene, ring, &(octo_billboard){.points_per_unit = 200}));
    assert_ok(octo_hover_attach(r->manager, rig_group(r, "G", ring, OCTO_NONE), NULL));
    rest_at(&r->mouse, 600, 300);
    assert_log(r, "enter G\nenter Ring\n");
}

/* At rest its right side covers pixels 490 to 510, and its margin reaches from 480 to 520. */
static octo_object add_ring_with_margin(rig *r)
{
    remove_cubes(r);
    const octo_object ring = rig_ring(r, "Ring");
    assert_ok(octo_object_set_pick_margin(r->scene, ring, 10));
    assert_ok(octo_hover_attach(r->manager, ring, NULL));
    return ring;
}

static void a_margin_at_rest_keeps_its_hover_beside_a_nearer_surface(void **state)
{
    rig *r = *state;
    add_ring_with_margin(r);
    stage_quad(r->scene, "Step", 0.2f, 1, VEC3(0.77f, 0, 1));
    rest_at(&r->mouse, 484, 300);
    assert_log(r, "enter Ring\n");
}

static void a_margin_at_rest_keeps_its_hover_for_a_pointer_with_a_radius(void **state)
{
    rig *r = *state;
    add_ring_with_margin(r);
    stage_quad(r->scene, "Floor", 8, 8, VEC3(0, 0, -1));
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_MOUSE, 4));
    rest_at(&r->mouse, 484, 300);
    assert_log(r, "enter Ring\n");
}

static void a_margin_at_rest_loses_to_an_exact_hit_on_another_with_a_margin(void **state)
{
    rig *r = *state;
    add_ring_with_margin(r);
    assert_ok(octo_object_set_pick_margin(r->scene, stage_quad(r->scene, "Pin", 0.1f, 1, VEC3(0.8f, 0, -1)), 1));
    rest_at(&r->mouse, 495, 300);
    rest_at(&r->mouse, 484, 300);
    assert_log(r, "enter Ring\nleave Ring\nenter Pin\n");
}

static void a_margin_at_rest_that_is_hidden_keeps_no_hover(void **state)
{
    rig *r = *state;
    add_ring_with_margin(r);
    stage_quad(r->scene, "Wall", 0.4f, 4, VEC3(0.8f, 0, 1));
    rest_at(&r->mouse, 505, 300);
    rest_at(&r->mouse, 484, 300);
    assert_log(r, "enter Ring\nleave Ring\nenter Wall\n");
}

static void a_depth_bias_counts_at_rest(void **state)
{
    rig *r = *state;
    remove_cubes(r);
    const octo_object ring = rig_ring(r, "Ring");
    assert_ok(octo_object_set_depth_bias(r->scene, ring, 2));
    assert_ok(octo_hover_attach(r->manager, ring, NULL));
    stage_quad(r->scene, "Wall", 8, 8, VEC3(0, 0, 1));
    rest_at(&r->mouse, 500, 300);
    assert_log(r, "enter Ring\n");
}

/* Its origin must move on screen as the pointer does, to within half a pixel, from the first step on. */
static void assert_follows_pointer(rig *r, octo_object object, const float eye[3], float grab_x)
{
    octo_camera camera = stage_perspective();
    assert_ok(octo_camera_look_at(&camera, eye, VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_camera(r->manager, &camera));
    assert_ok(octo_draggable_attach(r->manager, object, NULL));
    assert_ok(octo_driver_down(&r->mouse, grab_x, 300));
    for (int step = 10; step <= 100; step += 30) {
        float pixel[2];
        assert_ok(octo_driver_move(&r->mouse, grab_x + (float)step, 300 - (float)step));
        assert_ok(octo_camera_world_to_screen(&camera, rig_transform(r, object).position, pixel));
        assert_near(pixel[0], 400 + step, 0.5);
        assert_near(pixel[1], 300 - step, 0.5);
    }
}

static void a_billboard_is_dragged_without_a_jump(void **state)
{
    rig *r = *state;
    assert_follows_pointer(r, add_label(r), VEC3(30, 20, 5), 418);
}

static void an_object_grabbed_by_its_margin_is_dragged_without_a_jump(void **state)
{
    rig *r = *state;
    remove_cubes(r);
    const octo_object pin = stage_quad(r->scene, "Pin", 0.1f, 0.1f, VEC3(0, 0, 0));
    stage_quad(r->scene, "Map", 20, 20, VEC3(0, 0, -5));
    assert_ok(octo_object_set_pick_margin(r->scene, pin, 20));
    assert_follows_pointer(r, pin, VEC3(0, 0, 10), 418);
}

static void feed_ray(rig *r, octo_input_type type, float x)
{
    const octo_ray ray = {.origin = {x, 0.3f, 10}, .direction = {0, 0, -1}};
    rig_feed(r, (octo_input){.type = type, .kind = OCTO_POINTER_RAY, .ray = ray});
}

static void a_ray_that_moves_with_a_billboard_still_clicks_it(void **state)
{
    rig *r = *state;
    const octo_object label = add_label(r);
    assert_ok(octo_object_set_billboard(r->scene, label, &(octo_billboard){.points_per_unit = 1000}));
    heard notes = {0};
    rig_on(r, label, TYPE(CLICK), note, &notes);
    feed_ray(r, OCTO_INPUT_DOWN, 4);
    assert_ok(octo_object_set_position(r->scene, label, VEC3(50, 0, 0)));
    feed_ray(r, OCTO_INPUT_MOVE, 54);
    feed_ray(r, OCTO_INPUT_UP, 54);
    assert_int_equal(notes.count, 1);
}

static void the_driver_finds_a_billboard_where_it_is_drawn(void **state)
{
    rig *r = *state;
    const octo_object label = add_label(r);
    rig_use_perspective(r, VEC3(60, 0, 0), VEC3(0, 0, 0));
    stage_cube(r->scene, "Cover", 45, 0, 0);
    heard notes = {0};
    rig_on(r, label, TYPE(CLICK), note, &notes);
    assert_ok(octo_driver_click_object(&r->mouse, label));
    assert_int_equal(notes.count, 1);
}

static void a_billboards_world_bounds_and_local_space_ignore_the_camera(void **state)
{
    rig *r = *state;
    make_label(r, r->b);
    octo_box bounds;
    float local[3];
    assert_ok(octo_object_get_world_bounds(r->scene, r->b, &bounds));
    assert_vec3_near(bounds.min, VEC3(1.5f, -0.5f, -0.5f), 1e-5);
    assert_vec3_near(bounds.max, VEC3(2.5f, 0.5f, 0.5f), 1e-5);
    assert_ok(octo_object_world_to_local(r->scene, r->b, VEC3(3, 1, 0), local));
    assert_vec3_near(local, VEC3(1, 1, 0), 1e-6);
}

static void the_managers_options_turn_section_caps_on_under_a_still_pointer(void **state)
{
    rig *r = *state;
    const octo_plane cut = {.point = {0, 0, 0.25f}, .normal = {0, 0, 1}};
    octo_pick_options options = {.faces = OCTO_FACES_FRONT, .section_planes = &cut, .section_plane_count = 1};
    assert_ok(octo_manager_set_pick_options(r->manager, &options));
    rest_at(&r->mouse, 410, 300);
    assert_log(r, "");
    options.section_caps = true;
    assert_ok(octo_manager_set_pick_options(r->manager, &options));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\n");
    heard notes = {0};
    rig_on(r, r->a, TYPE(CLICK), note, &notes);
    assert_ok(octo_driver_click(&r->mouse, 410, 300));
    assert_true(notes.last.hit.is_cap);
    assert_vec3_near(notes.last.hit.point, VEC3(0.1f, 0, 0.25f), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_billboard_is_hovered_and_clicked_in_two_views_at_once),
        rig_test(hover_scales_a_billboard_of_constant_size),
        rig_test(a_billboard_that_grows_out_from_under_the_pointer_stays_hovered),
        rig_test(a_margin_at_rest_keeps_its_hover_beside_a_nearer_surface),
        rig_test(a_margin_at_rest_keeps_its_hover_for_a_pointer_with_a_radius),
        rig_test(a_margin_at_rest_loses_to_an_exact_hit_on_another_with_a_margin),
        rig_test(a_margin_at_rest_that_is_hidden_keeps_no_hover),
        rig_test(a_depth_bias_counts_at_rest),
        rig_test(a_billboard_is_dragged_without_a_jump),
        rig_test(an_object_grabbed_by_its_margin_is_dragged_without_a_jump),
        rig_test(a_ray_that_moves_with_a_billboard_still_clicks_it),
        rig_test(the_driver_finds_a_billboard_where_it_is_drawn),
        rig_test(a_billboards_world_bounds_and_local_space_ignore_the_camera),
        rig_test(the_managers_options_turn_section_caps_on_under_a_still_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
