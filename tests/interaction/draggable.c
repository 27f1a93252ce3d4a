/* The draggable behavior, in each of its modes. */
#include "rig.h"

#include <math.h>
#include <string.h>

/* What the behavior's callbacks were told. */
typedef struct report {
    int moves, ends, detaches;
    octo_drag last_move, last_end;
} report;

static void report_move(const octo_drag *drag, void *user)
{
    report *told = user;
    told->moves++;
    told->last_move = *drag;
}

static void report_end(const octo_drag *drag, void *user)
{
    report *told = user;
    told->ends++;
    told->last_end = *drag;
}

static void report_detach(void *user)
{
    ((report *)user)->detaches++;
}

/* The report outlives the test, since the teardown detaches the behavior. */
static const report *attach_reporting(rig *r, octo_object object, octo_draggable_desc desc)
{
    static report told;
    told = (report){0};
    desc.on_move = report_move;
    desc.on_end = report_end;
    desc.on_detach = report_detach;
    desc.user = &told;
    assert_ok(octo_draggable_attach(r->manager, object, &desc));
    return &told;
}

static void world_origin(const rig *r, octo_object object, float origin[3])
{
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(r->scene, object, matrix));
    for (size_t axis = 0; axis < 3; axis++) {
        origin[axis] = matrix[12 + axis];
    }
}

/* Lifts the object to y = 1, and refuses x > 1. With shift held it goes wrong. */
static bool lift_and_fence(octo_drag *drag, void *unused)
{
    (void)unused;
    drag->current.position[1] = drag->modifiers == OCTO_MODIFIER_SHIFT ? NAN : 1;
    return drag->offset[0] <= 1;
}

static bool destroy_when_adjusting(octo_drag *drag, void *unused)
{
    (void)unused;
    return octo_object_destroy(octo_manager_scene(drag->manager), drag->object) == OCTO_OK;
}

static void move_parent(const octo_drag *drag, void *unused)
{
    (void)unused;
    octo_scene *scene = octo_manager_scene(drag->manager);
    assert_ok(octo_object_set_position(scene, octo_object_parent(scene, drag->source), drag->offset));
}

static void refuse_drop(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_draggable_spring_back(event->manager, event->related));
}

static void seat_on_target(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_object_set_position(event->scene, event->related, VEC3(2, 0, 1)));
}

static void lock(octo_event *event, void *object)
{
    assert_ok(octo_draggable_detach(event->manager, *(const octo_object *)object));
}

static void abort_drag(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_manager_cancel_drag(event->manager, OCTO_NONE));
}

static void the_grabbed_point_stays_under_the_pointer(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 440, 270, 540, 270));
    assert_position(r, r->a, 1, 0, 0);
}

static void in_perspective_the_plane_passes_through_the_grabbed_point(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(0, 0, 10), VEC3(0, 0, 0));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 410, 300));
    assert_ok(octo_driver_move(&r->mouse, 440, 300));
    assert_position(r, r->a, 0.95f, 0, 0);
}

static void a_long_drag_does_not_creep(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(3, 4, 8), VEC3(0, 0, 0));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 403, 298));
    for (int step = 0; step < 2000; step++) {
        assert_ok(octo_driver_move(&r->mouse, 400 + 300 * sinf((float)step), 300 + 200 * cosf((float)step)));
        rig_forget(r);
    }
    assert_ok(octo_driver_up(&r->mouse, 403, 298));
    assert_vec3_near(rig_transform(r, r->a).position, VEC3(0, 0, 0), 1e-5);
}

static void the_plane_turns_with_the_camera(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(0, 0, 10.5f), VEC3(0, 0, 0));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 430, 300));
    assert_position(r, r->a, 1, 0, 0);
    rig_use_perspective(r, VEC3(11, 0, 0.5f), VEC3(0, 0, 0.5f));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_position(r, r->a, 1, 0, -1);
}

static void dragging_is_right_under_a_turned_scaled_and_mirrored_parent(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    assert_ok(octo_object_set_transform(r->scene, group,
                                        &(octo_transform){{0, 0, -1}, {0.3f, 0.2f, 0.5f, 0.8f}, {2, -0.7f, 1.3f}}));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 405, 295, 205, 195));
    float origin[3];
    world_origin(r, r->a, origin);
    assert_vec3_near(origin, VEC3(-2, 1, -1), 1e-4);
}

static void hover_scale_neither_jumps_nor_creeps_a_drag(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 440, 270));
    for (int step = 1; step <= 10; step++) {
        assert_ok(octo_driver_wait(&r->mouse, 0.03f));
        assert_ok(octo_driver_move(&r->mouse, 440 - 10 * (float)step, 270));
        assert_position(r, r->a, -0.1f * (float)step, 0, 0);
    }
}

static void a_parent_that_grows_during_a_drag_does_not_carry_the_object_away(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, rig_group(r, "G", r->b, OCTO_NONE), NULL));
    assert_ok(octo_draggable_attach(r->manager, r->b, NULL));
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 200));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    float origin[3];
    world_origin(r, r->b, origin);
    assert_vec3_near(origin, VEC3(2, 1, 0), 1e-4);
}

static void an_object_reparented_during_a_drag_stays_under_the_pointer(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", OCTO_NONE, OCTO_NONE);
    assert_ok(octo_object_set_position(r->scene, group, VEC3(5, 0, 0)));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    assert_ok(octo_object_set_parent(r->scene, r->a, group));
    assert_ok(octo_driver_up(&r->mouse, 300, 200));
    assert_position(r, r->a, -6, 1, 0);
}

static void an_object_under_a_flattened_parent_holds_still(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_scale(r->scene, rig_group(r, "G", r->a, OCTO_NONE), VEC3(1, 1, 0)));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 200));
    assert_log(r, "enter G\nenter A\ndown A\ndrag_start A\nup A\ndrag_end A\nleave A\nleave G\n");
    assert_position(r, r->a, 0, 0, 0);
}

static void a_fat_finger_drags_without_a_jump(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_TOUCH, 20));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->finger, 460, 300, 460, 200));
    assert_position(r, r->a, 0, 1, 0);
}

static void a_ray_pointer_keeps_the_grabbed_distance(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_feed(r, (octo_input){OCTO_INPUT_DOWN, OCTO_POINTER_RAY, .ray = stage_ray(0, 0)});
    rig_feed(r, (octo_input){OCTO_INPUT_MOVE, OCTO_POINTER_RAY, .ray = {{0, 1, 10}, .direction = {7, 0, 0}}});
    assert_position(r, r->a, 9.5f, 1, 9.5f);
}

static void a_plane_drag_holds_still_near_and_past_the_horizon(void **state)
{
    rig *r = *state;
    const octo_object tile = stage_quad(r->scene, "Tile", 1, 1, VEC3(0, 0, 6));
    assert_ok(octo_object_set_rotation(r->scene, tile, (float[]){-1, 0, 0, 1}));
    assert_ok(octo_draggable_attach(r->manager, tile, &(octo_draggable_desc){.mode = OCTO_DRAG_PLANE}));
    octo_camera camera = {.viewport = {0, 0, 800, 600}};
    assert_ok(octo_camera_look_at(&camera, VEC3(0, 2, 10), VEC3(0, 2, 0), VEC3(0, 1, 0)));
    const float far_planes[] = {100, INFINITY};
    const float rows[] = {330, 301, 300, 270};
    for (size_t lens = 0; lens < COUNT_OF(far_planes); lens++) {
        assert_ok(octo_camera_perspective(&camera, 1.57079633f, 0.1f, far_planes[lens]));
        assert_ok(octo_manager_set_camera(r->manager, &camera));
        assert_ok(octo_driver_down(&r->mouse, 400, 450));
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            assert_ok(octo_driver_move(&r->mouse, 400, rows[i]));
            assert_position(r, tile, 0, 0, -10);
            assert_near(rig_transform(r, tile).position[1], 0, 0);
        }
        assert_ok(octo_driver_up(&r->mouse, 400, 450));
        assert_position(r, tile, 0, 0, 6);
    }
}

static void an_axis_drag_moves_along_the_axis_alone(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {3e-30f, 0, 3e-30f}}));
    assert_ok(octo_driver_drag(&r->mouse, 420, 280, 320, 100));
    assert_position(r, r->a, -1, 0, -1);
}

static void an_axis_that_points_at_the_camera_holds_still(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {0, 0, 1}}));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 500, 250));
    assert_position(r, r->a, 0, 0, 0);
}

static void an_axis_drag_holds_still_at_and_past_the_vanishing_point(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(0, 2, 10), VEC3(0, 2, 0));
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {0, 0, 1}}));
    assert_ok(octo_driver_down(&r->mouse, 400, 300 + 600 / 9.5f));
    const float rows[] = {330, 301, 300, 200};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(octo_driver_move(&r->mouse, 400, rows[i]));
        assert_position(r, r->a, 0, 0, -10.5f);
    }
}

static void a_surface_drag_slides_over_other_objects_and_holds_still_off_them(void **state)
{
    rig *r = *state;
    const octo_object floor = stage_quad(r->scene, "Floor", 6, 4, VEC3(0, 0, -2));
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.mode = OCTO_DRAG_SURFACE, .lift = 0.5f}));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 300, 200));
    assert_position(r, r->a, -1, 1, -1.5f);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_position(r, r->a, 2, 0, 1);
    assert_ok(octo_driver_move(&r->mouse, 790, 10));
    assert_position(r, r->a, 2, 0, 1);
    assert_ok(octo_object_set_rotation(r->scene, floor, (float[]){0, 1, 0, 0}));
    assert_ok(octo_driver_move(&r->mouse, 300, 200));
    assert_position(r, r->a, -1, 1, -1.5f);
}

static void positions_snap_to_the_grid_and_stay_within_the_limits(void **state)
{
    rig *r = *state;
    octo_box limits = {{-2.25f, -INFINITY, -INFINITY}, {INFINITY, 1, INFINITY}};
    const report *told = attach_reporting(
        r, r->a, (octo_draggable_desc){.grid = {1, 0.5f, 0}, .grid_origin = {0.25f}, .limits = &limits});
    limits.max[1] = 0;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 340, 260));
    assert_ok(octo_driver_move(&r->mouse, 335, 255));
    assert_position(r, r->a, -0.75f, 0.5f, 0);
    assert_int_equal(told->moves, 1);
    assert_ok(octo_driver_move(&r->mouse, 0, 0));
    assert_position(r, r->a, -2.25f, 1, 0);
}

static void a_callback_may_adjust_or_veto_each_position(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.adjust = lift_and_fence}));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 450, 300));
    assert_position(r, r->a, 0.5f, 1, 0);
    assert_ok(octo_driver_move(&r->mouse, 520, 300));
    r->mouse.modifiers = OCTO_MODIFIER_SHIFT;
    assert_ok(octo_driver_move(&r->mouse, 300, 300));
    assert_position(r, r->a, 0.5f, 1, 0);
}

static void a_drag_can_be_reported_without_moving_anything(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){.report_only = true});
    const uint64_t revision = octo_scene_revision(r->scene);
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 300, 100));
    assert_vec3_near(told->last_end.current.position, VEC3(-1, 2, 0), 1e-5);
    assert_vec3_near(VEC3(told->last_move.x, told->last_move.y, (float)told->moves), VEC3(300, 100, 8), 0);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 300, 100));
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_vec3_near(told->last_move.offset, VEC3(0, 0, 0), 0);
    assert_int_equal(octo_scene_revision(r->scene), revision);
}

static void a_report_stays_right_when_its_callback_moves_the_parent(void **state)
{
    rig *r = *state;
    const octo_object gizmo = rig_group(r, "Gizmo", r->a, OCTO_NONE);
    assert_ok(
        octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.report_only = true, .on_move = move_parent}));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    for (int step = 1; step <= 5; step++) {
        assert_ok(octo_driver_move(&r->mouse, 400, 300 - 20 * (float)step));
        assert_ok(octo_driver_wait(&r->mouse, 0.05f));
        assert_position(r, gizmo, 0, 0.2f * (float)step, 0);
    }
}

static void a_handle_moves_its_gizmo(void **state)
{
    rig *r = *state;
    const octo_object gizmo = rig_group(r, "Gizmo", r->b, OCTO_NONE);
    const report *told = attach_reporting(r, r->b, (octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .moves = gizmo});
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 700, 100));
    assert_position(r, gizmo, 0, 2, 0);
    assert_position(r, r->b, 2, 0, 0);
    assert_int_equal(told->last_end.source, r->b);
    assert_int_equal(told->last_end.object, gizmo);
    assert_vec3_near(told->last_end.offset, VEC3(0, 2, 0), 1e-5);
}

static void a_handle_whose_object_is_gone_moves_nothing(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){.moves = r->b});
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 100));
    assert_int_equal(told->moves + told->ends, 0);
}

static void a_draggable_parent_stays_while_its_draggable_child_is_dragged(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, r->b);
    assert_ok(octo_draggable_attach(r->manager, group, NULL));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 200));
    assert_position(r, group, 0, 0, 0);
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 600, 400));
    assert_position(r, group, 0, -1, 0);
    assert_position(r, r->a, 0, 1, 0);
}

static void the_end_gives_the_start_and_final_transforms_for_undo(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    rig_on(r, r->b, TYPE(DROP), seat_on_target, NULL);
    assert_ok(octo_object_set_transform(r->scene, r->a, &(octo_transform){{-2, 0, 0}, {0, 0, 0.6f, 0.8f}, {1, 2, 1}}));
    const octo_transform before = rig_transform(r, r->a);
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, r->b));
    const octo_transform after = rig_transform(r, r->a);
    assert_false(told->last_end.cancelled);
    assert_memory_equal(&told->last_end.start, &before, sizeof before);
    assert_memory_equal(&told->last_end.current, &after, sizeof after);
    assert_vec3_near(told->last_end.offset, VEC3(4, 0, 1), 0);
}

static void a_cancel_restores_the_exact_transform_even_with_shear_or_after_a_turn(void **state)
{
    rig *r = *state;
    const float sheared[16] = {1, 0, 0, 0, 0.3f, 1, 0, 0, 0, 0, 1, 0, 0.1f, 0.2f, 0.3f, 1};
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    for (int lap = 0; lap < 2; lap++) {
        float before[16];
        float after[16];
        assert_ok(octo_object_get_matrix(r->scene, r->a, before));
        assert_ok(octo_driver_down(&r->mouse, 400, 300));
        assert_ok(octo_driver_move(&r->mouse, 533, 127));
        assert_ok(octo_object_set_rotation(r->scene, r->a, (float[]){0, 1, 0, 2}));
        assert_ok(octo_driver_cancel(&r->mouse));
        assert_ok(octo_object_get_matrix(r->scene, r->a, after));
        assert_memory_equal(before, after, sizeof before);
        assert_ok(octo_object_set_matrix(r->scene, r->a, sheared));
    }
}

static void detaching_during_a_drag_cancels_it(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 100));
    rig_forget(r);
    assert_ok(octo_draggable_detach(r->manager, r->a));
    assert_position(r, r->a, 0, 0, 0);
    assert_true(told->last_end.cancelled);
    assert_int_equal(told->detaches, 1);
    assert_ok(octo_driver_up(&r->mouse, 400, 50));
    assert_log(r, "cancel A\ndrag_end A cancelled\nleave A\n");
    assert_int_equal(told->ends, 1);
}

/* Drags A onto B, and checks that the event and the behavior agree on how that ended. */
static void assert_drop_outcome(rig *r, bool cancelled, float x)
{
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    rig_log_only(r, TYPE(DRAG_END));
    assert_ok(octo_driver_drag(&r->finger, 400, 300, 600, 300));
    assert_int_equal(strstr(octo_event_log_take(r->log), "cancelled") != NULL, cancelled);
    assert_int_equal(told->last_end.cancelled, cancelled);
    assert_int_equal(told->ends, 1);
    assert_near(told->last_end.current.position[0], x, 1e-4);
}

static void detaching_in_a_drop_listener_locks_the_object_where_it_fell(void **state)
{
    rig *r = *state;
    rig_on(r, r->b, TYPE(DROP), lock, &r->a);
    assert_drop_outcome(r, false, 2);
    assert_position(r, r->a, 2, 0, 0);
}

static void an_object_destroyed_by_its_drop_listener_was_dropped(void **state)
{
    rig *r = *state;
    rig_on(r, r->b, TYPE(DROP), destroy_object, &r->a);
    assert_drop_outcome(r, false, 2);
}

static void detaching_before_the_drop_or_after_aborting_it_restores_the_object(void **state)
{
    rig *r = *state;
    rig_on(r, r->b, TYPE(DROP), abort_drag, NULL);
    rig_on(r, r->b, TYPE(DROP), lock, &r->a);
    assert_drop_outcome(r, true, 0);
    rig_on(r, r->a, TYPE(UP), lock, &r->a);
    assert_drop_outcome(r, true, 0);
    assert_position(r, r->a, 0, 0, 0);
}

static void detaching_after_refusing_a_drop_restores_the_object_at_once(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    rig_on(r, r->b, TYPE(DROP), refuse_drop, NULL);
    rig_on(r, r->b, TYPE(DROP), lock, &r->a);
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, r->b));
    assert_true(told->last_end.cancelled);
    assert_position(r, r->a, 0, 0, 0);
}

static void a_callback_may_destroy_the_dragged_object(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){.adjust = destroy_when_adjusting});
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 100));
    assert_true(told->last_end.cancelled);
    const int counts[] = {told->moves, told->ends, told->detaches};
    assert_memory_equal(counts, ((int[]){0, 1, 1}), sizeof counts);
}

static void a_refused_drop_springs_back_and_settles_exactly(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    assert_status(octo_draggable_spring_back(r->manager, r->a), OCTO_ERROR_NOT_DRAGGED);
    rig_on(r, r->b, TYPE(DROP), refuse_drop, NULL);
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, r->b));
    assert_true(told->last_end.cancelled);
    assert_vec3_near(told->last_end.current.position, VEC3(0, 0, 0), 0);
    assert_position(r, r->a, 2, 0, 0);
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_position(r, r->a, 2 * expf(-1.5f), 0, 0);
    assert_near(told->last_move.offset[0], 2 * exp(-1.5), 1e-4);
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_vec3_near(rig_transform(r, r->a).position, VEC3(0, 0, 0), 0);
    assert_true(octo_manager_is_idle(r->manager));
}

static void an_object_caught_on_its_way_back_keeps_its_home(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 100));
    assert_ok(octo_draggable_spring_back(r->manager, r->a));
    assert_ok(octo_driver_wait(&r->mouse, logf(2) / 15));
    assert_ok(octo_driver_down(&r->mouse, 400, 200));
    assert_ok(octo_driver_move(&r->mouse, 300, 200));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_position(r, r->a, -1, 1, 0);
    assert_ok(octo_driver_up(&r->mouse, 300, 200));
    assert_ok(octo_draggable_spring_back(r->manager, r->a));
    assert_ok(octo_draggable_detach(r->manager, r->a));
    assert_position(r, r->a, 0, 0, 0);
}

static void a_drag_leaves_the_coordinates_that_it_does_not_change_bit_for_bit(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    assert_ok(octo_object_set_transform(r->scene, group,
                                        &(octo_transform){{0, 0.3f, -7.7f}, {0, 0, 0, 1}, {1.1f, 1.3f, 0.7f}}));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0.01f, 0.003f)));
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {1, 0, 0}}));
    assert_ok(octo_driver_drag(&r->mouse, 400, 270, 510, 100));
    assert_position(r, r->a, 1, 0.01f, 0.003f);
    assert_near(rig_transform(r, r->a).position[1], 0.01f, 0);
    assert_near(rig_transform(r, r->a).position[2], 0.003f, 0);
}

static void an_axis_drag_never_turns_back_beside_the_vanishing_point(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(0, 2, 10), VEC3(0, 0, 0));
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {0, 0, 1}}));
    for (octo_pointer_kind kind = OCTO_POINTER_PEN; kind <= OCTO_POINTER_RAY; kind++) {
        octo_driver hand = {r->manager, .kind = kind};
        float farthest = 0;
        assert_ok(octo_driver_down(&hand, 400, 300));
        for (int row = 299; row > 50; row--) {
            assert_ok(octo_driver_move(&hand, 440, (float)row));
            assert_true(rig_transform(r, r->a).position[2] <= farthest);
            farthest = rig_transform(r, r->a).position[2];
        }
        assert_true(farthest < -40);
        assert_ok(octo_driver_cancel(&hand));
    }
}

static void carry_along(const octo_drag *drag, void *follower)
{
    const float *offset = drag->offset;
    assert_ok(octo_object_set_position(octo_manager_scene(drag->manager), *(const octo_object *)follower,
                                       VEC3(offset[0] + 0.3f, offset[1], offset[2] + 1)));
}

static void what_a_drag_moves_is_no_surface_or_drop_target_for_it(void **state)
{
    rig *r = *state;
    const octo_object floor = stage_quad(r->scene, "Floor", 8, 6, VEC3(0, 0, -2));
    assert_ok(octo_object_set_position(r->scene, r->b, VEC3(0.3f, 0, 1)));
    assert_ok(octo_draggable_attach(
        r->manager, r->a, &(octo_draggable_desc){.mode = OCTO_DRAG_SURFACE, .on_move = carry_along, .user = &r->b}));
    assert_ok(octo_driver_down(&r->mouse, 360, 300));
    for (int step = 0; step < 5; step++) {
        assert_ok(octo_driver_move(&r->mouse, 420 + 10 * (float)step, 300));
        assert_position(r, r->a, 0.2f + 0.1f * (float)step, 0, -2);
        assert_int_equal(rig_mouse_info(r).drop_target, floor);
    }
    assert_ok(octo_driver_up(&r->mouse, 460, 300));
    const octo_object other = stage_cube(r->scene, "C", -2, 0, 0);
    assert_ok(octo_manager_set_drag_source(r->manager, other, BUTTON(LEFT)));
    assert_ok(octo_driver_down(&r->mouse, 200, 300));
    assert_ok(octo_driver_move(&r->mouse, 490, 300));
    assert_int_equal(rig_mouse_info(r).drop_target, r->b);
}

static void what_a_handle_moves_is_no_drop_target_even_before_it_moves(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.moves = r->b, .grid = {2, 100, 100}, .report_only = true}));
    rig_log_only(r, TYPE(DRAG_ENTER) | TYPE(DROP) | TYPE(DRAG_END));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 600, 300));
    assert_log(r, "drag_end A\n");
}

static void attaching_again_does_not_revive_a_cancelled_drag(void **state)
{
    rig *r = *state;
    const report *told = attach_reporting(r, r->a, (octo_draggable_desc){0});
    rig_log_only(r, TYPE(CANCEL) | TYPE(DROP) | TYPE(DRAG_END));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_draggable_detach(r->manager, r->a));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_true(told->last_end.cancelled);
    assert_log(r, "cancel A\ndrag_end A cancelled\n");
}

static void drags_do_not_depend_on_the_planes_of_an_orthographic_camera(void **state)
{
    rig *r = *state;
    (void)stage_quad(r->scene, "Floor", 1, 1, VEC3(0, 0, -0.01f));
    assert_ok(octo_object_set_scale(r->scene, r->a, VEC3(0.004f, 0.004f, 0.004f)));
    octo_camera camera = {.viewport = {0, 0, 800, 600}};
    assert_ok(octo_camera_look_at(&camera, VEC3(3, 4, 5), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    const float depths[] = {10, 1e5f};
    for (unsigned run = 0; run < 8; run++) {
        octo_transform ends[2];
        octo_driver hand = {r->manager, .kind = run < 4 ? OCTO_POINTER_MOUSE : OCTO_POINTER_RAY};
        assert_ok(octo_manager_set_threshold(r->manager, hand.kind, 0));
        assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.mode = (octo_drag_mode)(run % 4)}));
        for (size_t i = 0; i < COUNT_OF(depths); i++) {
            assert_ok(octo_camera_orthographic(
                &camera, &(octo_view_volume){-0.1f, 0.1f, -0.075f, 0.075f, -depths[i], depths[i]}));
            assert_ok(octo_manager_set_camera(r->manager, &camera));
            assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 0)));
            float pixel[2];
            assert_ok(octo_driver_find(&hand, r->a, pixel));
            assert_ok(octo_driver_drag(&hand, pixel[0], pixel[1], 437, 251));
            ends[i] = rig_transform(r, r->a);
        }
        assert_true(fabsf(ends[0].position[0]) + fabsf(ends[0].position[1]) + fabsf(ends[0].position[2]) > 0.005f);
        assert_vec3_near(ends[1].position, ends[0].position, 2e-5);
        assert_ok(octo_draggable_detach(r->manager, r->a));
    }
}

static void a_drag_goes_on_over_pixels_that_show_nothing(void **state)
{
    rig *r = *state;
    octo_camera camera = stage_perspective();
    camera.projection[2] = -4; /* The near plane leans, so that the right of the view is empty. */
    octo_ray ray;
    assert_ok(octo_camera_ray(&camera, 700, 300, &ray));
    assert_true(ray.min_distance >= ray.max_distance);
    assert_ok(octo_manager_set_camera(r->manager, &camera));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 700, 300));
    assert_position(r, r->a, 9.5f, 0, 0);
}

static void a_draggable_has_a_threshold_of_its_own(void **state)
{
    rig *r = *state;
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.threshold = -1}),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.threshold = NAN}),
                  OCTO_ERROR_NOT_FINITE);
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.threshold = OCTO_NO_THRESHOLD}));
    assert_ok(octo_draggable_attach(r->manager, r->b, &(octo_draggable_desc){.threshold = 30}));
    rig_log_only(r, TYPE(CLICK) | TYPE(DRAG_START));
    octo_driver ray = {.manager = r->manager, .kind = OCTO_POINTER_RAY};
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400, 300));
    assert_ok(octo_driver_drag(&ray, 410, 310, 410, 310));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 629, 300));
    assert_log(r, "click A\nclick A ray 0\nclick B\n");
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 401, 300));
    assert_ok(octo_driver_drag(&ray, 400, 300, 401, 300));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 631, 300));
    assert_position(r, r->a, 0.02f, 0, 0);
    assert_position(r, r->b, 2.31f, 0, 0);
}

static void shift_roots(rig *r, octo_object floor, float by, float *total)
{
    const octo_object roots[] = {r->a, floor};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        octo_transform transform = rig_transform(r, roots[i]);
        transform.position[0] += by;
        assert_ok(octo_object_set_transform(r->scene, roots[i], &transform));
    }
    *total += by;
    rig_use_perspective(r, VEC3(*total, 5, 8), VEC3(*total, 0, 0));
}

static void a_root_that_is_shifted_with_the_camera_takes_its_drag_along(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_destroy(r->scene, r->b));
    const octo_object floor = stage_quad(r->scene, "Floor", 40, 40, VEC3(0, 0, -2));
    for (unsigned run = 0; run < 8; run++) {
        octo_driver hand = {r->manager, .kind = run < 4 ? OCTO_POINTER_MOUSE : OCTO_POINTER_RAY};
        const report *told =
            attach_reporting(r, r->a, (octo_draggable_desc){.mode = (octo_drag_mode)(run % 4), .direction = {1, 2, 0}});
        octo_transform ends[2];
        for (int shifts = 0; shifts < 2; shifts++) {
            float total = 0;
            shift_roots(r, floor, 0, &total);
            assert_ok(octo_driver_down(&hand, 400, 300));
            for (int step = 1; step <= 3; step++) {
                shift_roots(r, floor, 256 * (float)shifts, &total);
                assert_ok(octo_manager_update(r->manager, 0.01f));
                assert_ok(octo_driver_move(&hand, 400 + 30 * (float)step, 280));
            }
            ends[shifts] = rig_transform(r, r->a);
            ends[shifts].position[0] -= total;
            assert_ok(octo_driver_cancel(&hand));
            assert_position(r, r->a, total, 0, 0);
            assert_near(told->last_end.start.position[0], total, 1e-4);
            shift_roots(r, floor, -total, &total);
        }
        assert_true(ends[0].position[0] > 0.1f);
        assert_vec3_near(ends[1].position, ends[0].position, 2e-3);
        assert_ok(octo_draggable_detach(r->manager, r->a));
    }
}

static void the_axis_stays_in_world_space_on_a_turntable_while_the_camera_moves(void **state)
{
    rig *r = *state;
    const octo_object table = rig_group(r, "Table", r->a, OCTO_NONE);
    assert_ok(octo_draggable_attach(r->manager, r->a,
                                    &(octo_draggable_desc){.mode = OCTO_DRAG_AXIS, .direction = {1, 0, 0}}));
    const octo_pointer_kind kinds[] = {OCTO_POINTER_MOUSE, OCTO_POINTER_RAY};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        octo_driver hand = {r->manager, .kind = kinds[i]};
        rig_move_camera(r, 0);
        assert_ok(octo_object_set_rotation(r->scene, table, (const float[4]){0, 0, 0, 1}));
        assert_ok(octo_driver_down(&hand, 400, 300));
        assert_ok(octo_driver_move(&hand, 500, 300));
        assert_ok(octo_object_set_rotation(r->scene, table, (const float[4]){0, 0, 1, 1}));
        rig_move_camera(r, 0.01f);
        assert_ok(octo_driver_move(&hand, 599, 300));
        float origin[3];
        world_origin(r, r->a, origin);
        assert_vec3_near(origin, VEC3(2, 0, 0), 1e-4);
        assert_ok(octo_driver_cancel(&hand));
    }
}

static void a_drag_ends_with_the_behavior_that_moves_it_and_outlives_any_other(void **state)
{
    static const octo_behavior_type bystander = {0};
    rig *r = *state;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_behavior_attach(r->manager, r->a, &bystander, &(octo_behavior_desc){.drag_buttons = BUTTON(LEFT)}));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DRAG_END));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 420, 300));
    assert_ok(octo_behavior_detach(r->manager, r->a, &bystander));
    assert_ok(octo_driver_move(&r->mouse, 440, 300));
    assert_log(r, "");
    assert_ok(octo_draggable_detach(r->manager, r->a));
    assert_ok(octo_driver_up(&r->mouse, 440, 300));
    assert_log(r, "drag_end A cancelled\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_grabbed_point_stays_under_the_pointer),
        rig_test(in_perspective_the_plane_passes_through_the_grabbed_point),
        rig_test(a_draggable_has_a_threshold_of_its_own),
        rig_test(a_long_drag_does_not_creep),
        rig_test(the_plane_turns_with_the_camera),
        rig_test(dragging_is_right_under_a_turned_scaled_and_mirrored_parent),
        rig_test(hover_scale_neither_jumps_nor_creeps_a_drag),
        rig_test(a_parent_that_grows_during_a_drag_does_not_carry_the_object_away),
        rig_test(an_object_reparented_during_a_drag_stays_under_the_pointer),
        rig_test(an_object_under_a_flattened_parent_holds_still),
        rig_test(a_fat_finger_drags_without_a_jump),
        rig_test(a_ray_pointer_keeps_the_grabbed_distance),
        rig_test(a_plane_drag_holds_still_near_and_past_the_horizon),
        rig_test(an_axis_drag_moves_along_the_axis_alone),
        rig_test(an_axis_that_points_at_the_camera_holds_still),
        rig_test(an_axis_drag_holds_still_at_and_past_the_vanishing_point),
        rig_test(a_surface_drag_slides_over_other_objects_and_holds_still_off_them),
        rig_test(positions_snap_to_the_grid_and_stay_within_the_limits),
        rig_test(a_callback_may_adjust_or_veto_each_position),
        rig_test(a_drag_can_be_reported_without_moving_anything),
        rig_test(a_report_stays_right_when_its_callback_moves_the_parent),
        rig_test(a_handle_moves_its_gizmo),
        rig_test(a_handle_whose_object_is_gone_moves_nothing),
        rig_test(a_draggable_parent_stays_while_its_draggable_child_is_dragged),
        rig_test(the_end_gives_the_start_and_final_transforms_for_undo),
        rig_test(a_cancel_restores_the_exact_transform_even_with_shear_or_after_a_turn),
        rig_test(detaching_during_a_drag_cancels_it),
        rig_test(detaching_in_a_drop_listener_locks_the_object_where_it_fell),
        rig_test(an_object_destroyed_by_its_drop_listener_was_dropped),
        rig_test(detaching_before_the_drop_or_after_aborting_it_restores_the_object),
        rig_test(detaching_after_refusing_a_drop_restores_the_object_at_once),
        rig_test(a_callback_may_destroy_the_dragged_object),
        rig_test(a_refused_drop_springs_back_and_settles_exactly),
        rig_test(an_object_caught_on_its_way_back_keeps_its_home),
        rig_test(a_drag_leaves_the_coordinates_that_it_does_not_change_bit_for_bit),
        rig_test(an_axis_drag_never_turns_back_beside_the_vanishing_point),
        rig_test(what_a_drag_moves_is_no_surface_or_drop_target_for_it),
        rig_test(what_a_handle_moves_is_no_drop_target_even_before_it_moves),
        rig_test(attaching_again_does_not_revive_a_cancelled_drag),
        rig_test(drags_do_not_depend_on_the_planes_of_an_orthographic_camera),
        rig_test(a_drag_goes_on_over_pixels_that_show_nothing),
        rig_test(a_root_that_is_shifted_with_the_camera_takes_its_drag_along),
        rig_test(the_axis_stays_in_world_space_on_a_turntable_while_the_camera_moves),
        rig_test(a_drag_ends_with_the_behavior_that_moves_it_and_outlives_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
