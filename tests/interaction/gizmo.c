/* On the orthographic stage a gizmo's unit is 100 pixels, and so one world unit. */
#include "rig.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265f

/* It must outlive the test, since the gizmo goes in the teardown. */
typedef struct reports {
    int starts, steps, ends, destroys;
    octo_gizmo_gesture last;
    octo_transform_change changes[4];
    octo_object replacement; /* the target to set in the next callback */
    jmp_buf *escape;         /* where on_end unwinds to */
} reports;

static void replace_target(const octo_gizmo_gesture *gesture, reports *log)
{
    if (log->replacement != OCTO_NONE && octo_object_exists(octo_manager_scene(gesture->manager), gesture->gizmo)) {
        assert_ok(octo_gizmo_set_targets(gesture->manager, gesture->gizmo, &log->replacement, 1));
    }
}

static void note_start(const octo_gizmo_gesture *gesture, void *user)
{
    ((reports *)user)->starts++;
    replace_target(gesture, user);
}

static void note_step(const octo_gizmo_gesture *gesture, void *user)
{
    reports *log = user;
    log->steps++;
    log->last = *gesture;
}

static void note_end(const octo_gizmo_gesture *gesture, void *user)
{
    reports *log = user;
    log->ends++;
    log->last = *gesture;
    replace_target(gesture, log);
    for (size_t i = 0; i < gesture->change_count; i++) {
        log->changes[i] = gesture->changes[i];
    }
    if (log->escape) {
        longjmp(*log->escape, 1);
    }
}

static void note_destroy(void *user)
{
    ((reports *)user)->destroys++;
}

static octo_object gizmo_on(rig *r, octo_object target, octo_gizmo_desc desc, reports *log)
{
    if (log) {
        desc.on_start = note_start;
        desc.on_change = note_step;
        desc.on_end = note_end;
        desc.on_destroy = note_destroy;
        desc.user = log;
    }
    octo_object gizmo = OCTO_NONE;
    assert_ok(octo_gizmo_create(r->manager, &desc, &gizmo));
    assert_ok(octo_gizmo_set_targets(r->manager, gizmo, &target, 1));
    return gizmo;
}

static const char *name_at(rig *r, float x, float y)
{
    assert_ok(octo_driver_move(&r->mouse, x, y));
    return octo_object_name(r->scene, rig_mouse_info(r).hovered);
}

typedef struct picture {
    octo_gizmo_vertex vertices[OCTO_MAX_GIZMO_VERTICES];
    size_t count;
} picture;

static const picture *draw(const rig *r, octo_object gizmo, const octo_camera *camera)
{
    static picture drawn;
    assert_ok(
        octo_gizmo_get_triangles(r->manager, gizmo, camera, drawn.vertices, COUNT_OF(drawn.vertices), &drawn.count));
    assert_true(drawn.count <= OCTO_MAX_GIZMO_VERTICES && drawn.count % 3 == 0);
    return &drawn;
}

static float rightmost(const picture *drawn)
{
    float x = -INFINITY;
    for (size_t i = 0; i < drawn->count; i++) {
        x = drawn->vertices[i].color[3] > 0 ? fmaxf(x, drawn->vertices[i].pixel[0]) : x;
    }
    return x;
}

static void handles_are_named_and_are_grabbed_through_the_scene(void **state)
{
    rig *r = *state;
    (void)stage_quad(r->scene, "Wall", 8, 6, VEC3(0, 0, 5));
    (void)gizmo_on(r, r->a, (octo_gizmo_desc){0}, NULL);
    assert_string_equal(name_at(r, 520, 300), "move x");
    assert_string_equal(name_at(r, 400, 180), "move y");
    assert_string_equal(name_at(r, 433, 267), "move xy");
    assert_string_equal(name_at(r, 400, 300), "move screen");
    assert_string_equal(name_at(r, 340, 360), "turn z");
    assert_string_equal(name_at(r, 400, 370), "turn x");
    assert_string_equal(name_at(r, 329, 371), "turn view");
    assert_string_equal(name_at(r, 460, 300), "scale x");
    assert_string_equal(name_at(r, 485, 215), "scale uniform");
    assert_string_equal(name_at(r, 360, 340), "Wall");
}

static void reparented_targets_go_on_from_where_they_were_in_the_world(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "Group", OCTO_NONE, OCTO_NONE);
    assert_ok(octo_object_set_position(r->scene, group, VEC3(5, 1, 0)));
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){.pivot = OCTO_PIVOT_FIRST}, NULL);
    assert_ok(octo_gizmo_set_targets(r->manager, gizmo, (octo_object[]){r->a, r->b}, 2));
    assert_ok(octo_driver_down(&r->mouse, 520, 300));
    assert_ok(octo_driver_move(&r->mouse, 570, 300));
    assert_ok(octo_object_set_parent(r->scene, r->a, group));
    assert_ok(octo_driver_move(&r->mouse, 620, 300));
    assert_position(r, r->a, -4, -1, 0);
    assert_ok(octo_object_set_parent(r->scene, r->a, r->b));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-2, 0, 0)));
    assert_ok(octo_driver_move(&r->mouse, 670, 300));
    assert_position(r, r->a, -2, 0, 0);
    assert_position(r, r->b, 3.5f, 0, 0);
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_position(r, r->a, 0, 0, 0);
}

static void margin_is_in_points_and_twice_as_wide_for_a_finger(void **state)
{
    rig *r = *state;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE}, NULL);
    assert_string_equal(name_at(r, 460, 307), "move x");
    assert_near(rig_mouse_info(r).hit.pixel_distance, 5.5, 0.01);
    assert_string_equal(name_at(r, 460, 308), "");
    assert_ok(octo_driver_drag(&r->finger, 460, 313, 510, 313));
    assert_position(r, r->a, 0.5f, 0, 0);
    assert_ok(octo_gizmo_configure(r->manager, gizmo, &(octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE, .margin = 20}));
    assert_string_equal(name_at(r, 510, 321), "move x");
}

static void handle_responds_to_the_first_pixel_and_a_still_press_clicks(void **state)
{
    rig *r = *state;
    static reports log = {0};
    (void)gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE}, &log);
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_click(&r->mouse, 460, 303));
    assert_log(r, "click move x\n");
    assert_int_equal(log.starts, 0);
    assert_ok(octo_driver_down(&r->mouse, 460, 303));
    assert_true(r->mouse.handled);
    assert_ok(octo_driver_move(&r->mouse, 461, 303));
    assert_position(r, r->a, 0.01f, 0, 0);
}

static void driver_drags_a_named_handle_with_each_kind_of_pointer(void **state)
{
    rig *r = *state;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, NULL);
    octo_driver hand = {.manager = r->manager, .kind = OCTO_POINTER_RAY};
    assert_ok(octo_driver_drag_handle(&r->mouse, gizmo, OCTO_HANDLE_MOVE_X, -100, 30));
    assert_ok(octo_driver_drag_handle(&r->finger, gizmo, OCTO_HANDLE_MOVE_Y, 30, -50));
    assert_ok(octo_driver_drag_handle(&hand, gizmo, OCTO_HANDLE_MOVE_XY, 20, 20));
    assert_position(r, r->a, -0.8f, 0.3f, 0);
}

static void handle_that_points_at_one_camera_is_gone_from_that_view_alone(void **state)
{
    rig *r = *state;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){.handles = 1 << OCTO_HANDLE_MOVE_Z}, NULL);
    octo_view side = {stage_orthographic(), .window = 1};
    assert_ok(octo_camera_look_at(&side.camera, VEC3(-10, 0, 0), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_view(r->manager, 1, &side));
    octo_camera front = stage_orthographic();
    assert_int_equal(draw(r, gizmo, &front)->count, 0);
    assert_string_equal(name_at(r, 400, 300), "A");
    assert_ok(
        octo_driver_drag_handle(&(octo_driver){.manager = r->manager, .view = 1}, gizmo, OCTO_HANDLE_MOVE_Z, 50, 0));
    assert_position(r, r->a, 0, 0, 0.5f);

    assert_ok(octo_camera_look_at(&front, VEC3(1.6f, 0, 10.5f), VEC3(0, 0, 0.5f), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_camera(r->manager, &front));
    const picture *faint = draw(r, gizmo, &front);
    assert_true(faint->count > 0 && faint->vertices[0].color[3] > 0 && faint->vertices[0].color[3] < 0.5f);
    assert_string_equal(name_at(r, 388, 300), "A");
}

static void size_on_screen_is_the_same_at_any_distance_depth_range_and_density(void **state)
{
    rig *r = *state;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE, .size = 80}, NULL);
    for (unsigned i = 0; i < 24; i++) {
        const float distance = powf(10, (float)i - 12);
        octo_camera camera = {.viewport = {100, 50, 800, 600},
                              .depth_range = (octo_depth_range)(i % 3),
                              .clip_y_down = i % 4 > 1,
                              .pixels_per_point = i % 8 > 3 ? 2 : 1};
        assert_ok(octo_camera_look_at(&camera, VEC3(0, 0, distance), VEC3(0, 0, 0), VEC3(0, 1, 0)));
        const octo_view_volume box = {-4 * distance, 4 * distance, -3 * distance, 3 * distance, 0, 2 * distance};
        assert_ok(i % 2 ? octo_camera_perspective(&camera, 1, distance / 10, INFINITY)
                        : octo_camera_orthographic(&camera, &box));
        const picture *drawn = draw(r, gizmo, &camera);
        assert_near(rightmost(drawn), 500 + 80 * camera.pixels_per_point, 0.01);
        for (size_t k = 0; k < drawn->count; k++) {
            float pixel[2];
            assert_ok(octo_camera_world_to_screen(&camera, drawn->vertices[k].position, pixel));
            assert_near(pixel[0], drawn->vertices[k].pixel[0], 0.01);
            assert_near(pixel[1], drawn->vertices[k].pixel[1], 0.01);
        }
        assert_ok(octo_manager_set_camera(r->manager, &camera));
        assert_string_equal(name_at(r, 500, 350 - 79 * camera.pixels_per_point), "move y");
    }
}

static void hovered_and_held_handles_are_highlighted(void **state)
{
    rig *r = *state;
    const octo_gizmo_desc desc = {.handles = 1 << OCTO_HANDLE_MOVE_X,
                                  .colors = {[0] = {1, 0, 0, 1}, [4] = {0, 1, 0, 1}, [5] = {0, 0, 1, 1}}};
    const octo_object gizmo = gizmo_on(r, r->a, desc, NULL);
    const octo_camera camera = stage_orthographic();
    assert_vec3_near(draw(r, gizmo, &camera)->vertices[0].color, VEC3(1, 0, 0), 0);
    assert_ok(octo_driver_move(&r->mouse, 460, 300));
    assert_vec3_near(draw(r, gizmo, &camera)->vertices[0].color, VEC3(0, 1, 0), 0);
    assert_ok(octo_driver_down(&r->mouse, 460, 300));
    assert_vec3_near(draw(r, gizmo, &camera)->vertices[0].color, VEC3(0, 0, 1), 0);
    assert_ok(octo_driver_move(&r->mouse, 460, 500));
    assert_vec3_near(draw(r, gizmo, &camera)->vertices[0].color, VEC3(0, 0, 1), 0);

    octo_gizmo_vertex few[5] = {0};
    size_t count = 0;
    assert_ok(octo_gizmo_get_triangles(r->manager, gizmo, &camera, few, COUNT_OF(few), &count));
    assert_int_equal(count, draw(r, gizmo, &camera)->count);
    assert_true(few[2].color[2] == 1 && few[3].color[2] == 0);
}

static void turn_passes_a_full_circle_on_a_ring_that_faces_the_camera_or_is_edge_on(void **state)
{
    rig *r = *state;
    static reports log = {0};
    (void)gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_TURN}, &log);
    assert_ok(octo_driver_down(&r->mouse, 460, 240));
    for (int eighth = 2; eighth <= 19; eighth++) {
        const float angle = PI / 4 * (float)eighth;
        assert_ok(octo_driver_move(&r->mouse, 400 + 200 * cosf(angle), 300 - 200 * sinf(angle)));
    }
    assert_int_equal(log.last.handle, OCTO_HANDLE_TURN_Z);
    assert_near(log.last.angle, 4.5 * PI, 1e-4);
    assert_ok(octo_driver_cancel(&r->mouse));

    assert_ok(octo_driver_drag(&r->mouse, 430, 300, 430 + 85 * 2.5f * PI, 340));
    assert_int_equal(log.last.handle, OCTO_HANDLE_TURN_Y);
    assert_near(log.last.angle, 2.5 * PI, 1e-4);
    float matrix[16];
    assert_ok(octo_object_get_matrix(r->scene, r->a, matrix));
    assert_vec3_near(&matrix[8], VEC3(1, 0, 0), 1e-4);
    assert_vec3_near(rig_transform(r, r->a).scale, VEC3(1, 1, 1), 0);
}

static void each_operation_snaps_while_its_modifier_is_held(void **state)
{
    rig *r = *state;
    static reports log = {0};
    const octo_gizmo_desc desc = {
        .move_step = 0.5f, .turn_step = PI / 2, .scale_step = 0.25f, .snap_modifiers = OCTO_MODIFIER_CONTROL};
    (void)gizmo_on(r, r->a, desc, &log);
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 410, 300));
    assert_position(r, r->a, 0.1f, 0, 0);
    r->mouse.modifiers = OCTO_MODIFIER_CONTROL;
    assert_ok(octo_driver_drag(&r->mouse, 410, 300, 470, 210));
    assert_position(r, r->a, 0.6f, 1, 0);
    assert_ok(octo_driver_drag(&r->mouse, 520, 200, 552, 200));
    assert_vec3_near(rig_transform(r, r->a).scale, VEC3(1.5f, 1, 1), 0);
    assert_ok(octo_driver_drag(&r->mouse, 545, 115, 100, 500));
    assert_vec3_near(rig_transform(r, r->a).scale, VEC3(0.375f, 0.25f, 0.25f), 0);
    assert_ok(octo_driver_drag(&r->mouse, 400, 260, 500, 270));
    assert_true(log.last.angle == PI / 2);
}

static void local_axes_are_the_first_targets_and_world_axes_may_shear_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_rotation(r->scene, r->a, (const float[]){0, 0, sinf(PI / 8), cosf(PI / 8)}));
    const octo_transform start = rig_transform(r, r->a);
    const octo_object gizmo =
        gizmo_on(r, r->a, (octo_gizmo_desc){.handles = 1 << OCTO_HANDLE_SCALE_X, .is_local = true}, NULL);
    assert_ok(octo_driver_drag(&r->mouse, 450, 250, 500, 200));
    const octo_transform scaled = rig_transform(r, r->a);
    assert_near(scaled.scale[0], 2, 1e-5);
    assert_true(scaled.scale[1] == 1 && scaled.scale[2] == 1);
    assert_memory_equal(scaled.rotation, start.rotation, sizeof start.rotation);

    assert_ok(octo_object_set_transform(r->scene, r->a, &start));
    assert_ok(octo_gizmo_configure(r->manager, gizmo, &(octo_gizmo_desc){.handles = 1 << OCTO_HANDLE_SCALE_X}));
    assert_ok(octo_driver_drag(&r->mouse, 450, 300, 500, 300));
    float matrix[16];
    assert_ok(octo_object_get_matrix(r->scene, r->a, matrix));
    assert_vec3_near(&matrix[0], VEC3(sqrtf(2), sqrtf(0.5f), 0), 1e-5);
    assert_vec3_near(&matrix[4], VEC3(-sqrtf(2), sqrtf(0.5f), 0), 1e-5);
}

static void gizmo_follows_its_targets_under_a_still_pointer(void **state)
{
    rig *r = *state;
    const octo_object parent = rig_group(r, "Parent", r->a, OCTO_NONE);
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE}, NULL);
    assert_string_equal(name_at(r, 400, 500), "");
    assert_ok(octo_object_set_position(r->scene, parent, VEC3(0, -2, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_string_equal(octo_object_name(r->scene, rig_mouse_info(r).hovered), "move screen");
    assert_true(octo_manager_is_idle(r->manager));
    assert_ok(octo_object_set_visible(r->scene, gizmo, false));
    assert_string_equal(name_at(r, 400, 500), "A");
    assert_ok(octo_object_set_visible(r->scene, gizmo, true));
    assert_ok(octo_object_destroy(r->scene, parent));
    assert_string_equal(name_at(r, 400, 500), "");
}

static void pivot_is_the_mean_the_bounds_the_first_or_a_point_that_the_first_carries(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_scale(r->scene, r->b, VEC3(3, 1, 1)));
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, NULL);
    assert_ok(octo_gizmo_set_targets(r->manager, gizmo, (const octo_object[]){r->b, r->a, r->b}, 3));
    const float pixels[] = {[OCTO_PIVOT_MEAN] = 500, [OCTO_PIVOT_BOUNDS] = 550, [OCTO_PIVOT_FIRST] = 600};
    for (unsigned pivot = 0; pivot < COUNT_OF(pixels); pivot++) {
        assert_ok(octo_gizmo_configure(r->manager, gizmo, &(octo_gizmo_desc){.pivot = (octo_pivot)pivot}));
        assert_string_equal(name_at(r, pixels[pivot], 300), "move screen");
    }
    assert_ok(octo_gizmo_set_pivot(r->manager, gizmo, VEC3(-1, 1, 0)));
    assert_ok(octo_driver_drag(&r->mouse, 300, 200, 300, 150));
    assert_position(r, r->b, 2, 0.5f, 0);
    assert_string_equal(name_at(r, 300, 150), "move screen");
    assert_ok(octo_gizmo_set_pivot(r->manager, gizmo, NULL));
    assert_string_equal(name_at(r, 600, 250), "move screen");
}

static void handles_are_in_no_pick_marquee_snap_bounds_or_drop(void **state)
{
    rig *r = *state;
    (void)gizmo_on(r, r->b, (octo_gizmo_desc){0}, NULL);
    const octo_camera camera = stage_orthographic();
    octo_hit hit;
    assert_ok(octo_pick_screen(r->scene, &camera, 600, 300, NULL, &hit));
    assert_true(hit.object == r->b);
    size_t count = 0;
    assert_ok(octo_select(r->scene, &(octo_region){.camera = &camera}, NULL, 0, &count));
    assert_int_equal(count, 2);
    octo_snap_point point;
    assert_ok(octo_snap(r->scene, &(octo_snap_query){.camera = &camera, .x = 734, .y = 300, .radius = 30}, &point, 1,
                        &count));
    assert_int_equal(count, 0);
    octo_box bounds;
    assert_ok(octo_object_get_world_bounds(r->scene, OCTO_NONE, &bounds));
    assert_vec3_near(bounds.max, VEC3(2.5f, 0.5f, 0.5f), 1e-5);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DROP));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 600, 300));
    assert_log(r, "drop B with A\n");
}

static void ray_pointer_needs_no_view(void **state)
{
    rig *r = *state;
    (void)gizmo_on(r, r->a, (octo_gizmo_desc){.handles = OCTO_GIZMO_MOVE}, NULL);
    assert_ok(octo_manager_remove_view(r->manager, 0));
    octo_input input = {OCTO_INPUT_DOWN, OCTO_POINTER_RAY, .ray = {.origin = {0, 0, 10}, .direction = {0.9f, 0, -10}}};
    rig_feed(r, input);
    input.type = OCTO_INPUT_MOVE;
    input.ray.direction[0] = -2.1f;
    rig_feed(r, input);
    assert_position(r, r->a, -3, 0, 0);
}

static void targets_set_at_the_start_move_and_those_set_later_wait(void **state)
{
    rig *r = *state;
    static reports log;
    log.replacement = r->b;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, &log);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 250));
    assert_ok(octo_gizmo_set_targets(r->manager, gizmo, &r->a, 1));
    assert_ok(octo_driver_up(&r->mouse, 400, 200));
    assert_position(r, r->a, 0, 0, 0);
    assert_position(r, r->b, 2, 1, 0);
    assert_true(log.last.change_count == 1 && log.changes[0].object == r->b);
}

static bool keep_left_of_one(octo_gizmo_gesture *gesture, void *user)
{
    (void)user;
    gesture->offset[0] = fminf(gesture->offset[0], 1);
    gesture->angle = gesture->y > 450 ? NAN : 0;
    return gesture->y > 150;
}

static void adjust_changes_or_vetoes_a_step_and_a_nan_is_a_veto(void **state)
{
    rig *r = *state;
    (void)gizmo_on(r, r->a, (octo_gizmo_desc){.adjust = keep_left_of_one}, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 700, 200));
    assert_ok(octo_driver_move(&r->mouse, 400, 100));
    assert_ok(octo_driver_move(&r->mouse, 400, 500));
    assert_position(r, r->a, 1, 1, 0);
}

static void destroying_the_gizmo_or_its_manager_cancels_the_gesture(void **state)
{
    rig *r = *state;
    for (int round = 0; round < 2; round++) {
        reports log = {0};
        const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, &log);
        assert_ok(octo_driver_down(&r->mouse, 400, 300));
        assert_ok(octo_driver_move(&r->mouse, 450, 300));
        if (round == 0) {
            assert_ok(octo_object_destroy(r->scene, gizmo));
        } else {
            rig_replace_manager(r, NULL);
        }
        assert_true(log.ends == 1 && log.last.cancelled && log.destroys == 1);
        assert_false(octo_object_exists(r->scene, gizmo));
        assert_position(r, r->a, 0, 0, 0);
    }
}

static void end_that_unwinds_leaks_nothing(void **state)
{
    rig *r = *state;
    static jmp_buf escape;
    static reports log;
    log = (reports){.escape = &escape};
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, &log);
    for (volatile int round = 0; round < 2; round++) {
        assert_ok(octo_driver_down(&r->mouse, round == 0 ? 400 : 600, 300));
        assert_ok(octo_driver_move(&r->mouse, 300, 200));
        log.replacement = r->b;
        if (setjmp(escape) == 0) {
            (void)(round == 0 ? octo_driver_up(&r->mouse, 300, 200) : octo_object_destroy(r->scene, gizmo));
            fail();
        }
        assert_ok(octo_manager_recover(r->manager));
    }
    assert_true(log.ends == 2 && log.destroys == 1);
    assert_position(r, r->a, -1, 1, 0);
    assert_position(r, r->b, 2, 0, 0);
}

static void bad_input_and_no_memory_give_statuses_and_change_nothing(void **state)
{
    rig *r = *state;
    const octo_object gizmo = gizmo_on(r, r->a, (octo_gizmo_desc){0}, NULL);
    const struct {
        octo_gizmo_desc desc;
        octo_status status;
    } rows[] = {
        {{.handles = 1 << 15}, OCTO_ERROR_UNKNOWN_ENUM},
        {{.pivot = (octo_pivot)3}, OCTO_ERROR_UNKNOWN_ENUM},
        {{.size = NAN}, OCTO_ERROR_NOT_FINITE},
        {{.size = 0.5f}, OCTO_ERROR_OUT_OF_RANGE},
        {{.margin = 1e5f}, OCTO_ERROR_OUT_OF_RANGE},
        {{.turn_step = -1}, OCTO_ERROR_OUT_OF_RANGE},
        {{.move_step = INFINITY}, OCTO_ERROR_NOT_FINITE},
        {{.colors[2][3] = 2}, OCTO_ERROR_OUT_OF_RANGE},
        {{.ray_view = OCTO_MAX_VIEWS}, OCTO_ERROR_UNKNOWN_VIEW},
    };
    octo_object made = OCTO_NONE;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_status(octo_gizmo_create(r->manager, &rows[i].desc, &made), rows[i].status);
        assert_status(octo_gizmo_configure(r->manager, gizmo, &rows[i].desc), rows[i].status);
    }
    size_t count = 0;
    assert_status(octo_gizmo_create(NULL, NULL, &made), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gizmo_configure(r->manager, r->a, NULL), OCTO_ERROR_NOT_ATTACHED);
    assert_status(octo_gizmo_configure(r->manager, OCTO_NONE, NULL), OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_gizmo_set_targets(r->manager, gizmo, NULL, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gizmo_set_targets(r->manager, gizmo, (octo_object[]){r->b, made}, 2), OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_gizmo_set_pivot(r->manager, gizmo, VEC3(0, NAN, 0)), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_gizmo_get_triangles(r->manager, gizmo, NULL, NULL, 0, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_driver_drag_handle(&r->mouse, gizmo, (octo_handle)15, 1, 1), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_driver_drag_handle(NULL, gizmo, OCTO_HANDLE_MOVE_X, 1, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_undo_changes(r->scene, &(octo_transform_change){.object = r->a}, 1), OCTO_ERROR_NOT_AFFINE);
    assert_status(octo_redo_changes(r->scene, NULL, 1), OCTO_ERROR_NULL_ARGUMENT);
    r->memory.fail_at = r->memory.requests + 1;
    assert_status(octo_gizmo_set_targets(r->manager, gizmo, &r->b, 1), OCTO_ERROR_OUT_OF_MEMORY);
    assert_ok(octo_driver_drag(&r->mouse, 520, 300, 570, 300));
    assert_position(r, r->a, 0.5f, 0, 0);
    assert_int_equal(draw(r, gizmo, &(octo_camera){0})->count, 0);
    assert_ok(octo_gizmo_set_targets(r->manager, gizmo, NULL, 0));
    assert_status(octo_gizmo_set_pivot(r->manager, gizmo, VEC3(0, 0, 0)), OCTO_ERROR_WRONG_ORDER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(handles_are_named_and_are_grabbed_through_the_scene),
        rig_test(reparented_targets_go_on_from_where_they_were_in_the_world),
        rig_test(margin_is_in_points_and_twice_as_wide_for_a_finger),
        rig_test(handle_responds_to_the_first_pixel_and_a_still_press_clicks),
        rig_test(driver_drags_a_named_handle_with_each_kind_of_pointer),
        rig_test(handle_that_points_at_one_camera_is_gone_from_that_view_alone),
        rig_test(size_on_screen_is_the_same_at_any_distance_depth_range_and_density),
        rig_test(hovered_and_held_handles_are_highlighted),
        rig_test(turn_passes_a_full_circle_on_a_ring_that_faces_the_camera_or_is_edge_on),
        rig_test(each_operation_snaps_while_its_modifier_is_held),
        rig_test(local_axes_are_the_first_targets_and_world_axes_may_shear_it),
        rig_test(gizmo_follows_its_targets_under_a_still_pointer),
        rig_test(pivot_is_the_mean_the_bounds_the_first_or_a_point_that_the_first_carries),
        rig_test(handles_are_in_no_pick_marquee_snap_bounds_or_drop),
        rig_test(ray_pointer_needs_no_view),
        rig_test(targets_set_at_the_start_move_and_those_set_later_wait),
        rig_test(adjust_changes_or_vetoes_a_step_and_a_nan_is_a_veto),
        rig_test(destroying_the_gizmo_or_its_manager_cancels_the_gesture),
        rig_test(end_that_unwinds_leaks_nothing),
        rig_test(bad_input_and_no_memory_give_statuses_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
