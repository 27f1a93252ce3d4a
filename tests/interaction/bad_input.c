/* Bad arguments, the stated limits, and failed allocations. */
#include "rig.h"

#include <math.h>

static const octo_behavior_type inert = {0};

static void feed_for_ever(octo_event *event, void *status)
{
    *(octo_status *)status = octo_manager_feed(event->manager, &(octo_input){.x = 400, .y = 300}, NULL);
}

static void bad_input_is_refused_and_leaves_a_drag_intact(void **state)
{
    rig *r = *state;
    const struct {
        octo_input input;
        octo_status status;
    } cases[] = {
        {{.x = NAN}, OCTO_ERROR_NOT_FINITE},
        {{.type = OCTO_INPUT_UP, .y = INFINITY}, OCTO_ERROR_NOT_FINITE},
        {{.type = OCTO_INPUT_WHEEL, .wheel = {0, NAN}}, OCTO_ERROR_NOT_FINITE},
        {{.time = NAN}, OCTO_ERROR_NOT_FINITE},
        {{.pressure = NAN}, OCTO_ERROR_NOT_FINITE},
        {{.pressure = 1.5f}, OCTO_ERROR_OUT_OF_RANGE},
        {{.type = (octo_input_type)99}, OCTO_ERROR_UNKNOWN_ENUM},
        {{.kind = (octo_pointer_kind)-1}, OCTO_ERROR_UNKNOWN_ENUM},
        {{.type = OCTO_INPUT_DOWN, .button = (octo_button)5}, OCTO_ERROR_UNKNOWN_ENUM},
        {{.kind = OCTO_POINTER_RAY}, OCTO_ERROR_ZERO_DIRECTION},
        {{.kind = OCTO_POINTER_RAY, .ray = {{NAN}, .direction = {1}}}, OCTO_ERROR_NOT_FINITE},
    };
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 400, 200));
    rig_log_only(r, ALL_TYPES);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool handled = true;
        assert_status(octo_manager_feed(r->manager, &cases[i].input, &handled), cases[i].status);
        assert_false(handled);
    }
    assert_status(octo_manager_update(r->manager, NAN), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_manager_update(r->manager, -1), OCTO_ERROR_OUT_OF_RANGE);
    assert_ok(octo_driver_up(&r->mouse, 400, 200));
    assert_log(r, "up A\ndrag_end A\n");
    assert_position(r, r->a, 0, 1, 0);
}

static void fields_that_an_input_does_not_use_are_not_checked(void **state)
{
    rig *r = *state;
    rig_feed(r, (octo_input){.x = 400, .y = 300, .button = (octo_button)99, .wheel = {NAN}});
    rig_feed(r, (octo_input){.type = OCTO_INPUT_LEAVE, .x = NAN});
    rig_feed(r, (octo_input){.type = OCTO_INPUT_CANCEL, .kind = OCTO_POINTER_RAY});
    rig_feed(r, (octo_input){.kind = OCTO_POINTER_RAY, .x = NAN, .ray = stage_ray(2, 0)});
    assert_log(r, "enter A\nleave A\nenter B ray 0\n");
}

static void a_drag_to_the_end_of_the_floats_leaves_the_object_finite(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 3e38f, -3e38f));
    assert_ok(octo_driver_up(&r->mouse, 400, 200));
    assert_position(r, r->a, 0, 1, 0);
}

static void a_null_manager_is_refused(void **state)
{
    rig *r = *state;
    octo_view view = {0};
    octo_pointer_info info;
    octo_event_log *log = NULL;
    float glow[3];
    const octo_status statuses[] = {
        octo_manager_feed(NULL, &(octo_input){0}, NULL),
        octo_manager_update(NULL, 0),
        octo_manager_on(NULL, r->a, OCTO_EVENT_UP, stop_bubbling, NULL),
        octo_manager_off(NULL, r->a, OCTO_EVENT_UP, stop_bubbling, NULL),
        octo_manager_watch(NULL, stop_bubbling, NULL),
        octo_manager_unwatch(NULL, stop_bubbling, NULL),
        octo_manager_cancel_all(NULL),
        octo_manager_cancel_drag(NULL, r->a),
        octo_manager_set_gui_has_pointer(NULL, true),
        octo_manager_set_threshold(NULL, OCTO_POINTER_PEN, 1),
        octo_manager_set_radius(NULL, OCTO_POINTER_PEN, 1),
        octo_manager_set_drag_source(NULL, r->a, 1),
        octo_manager_set_blocker(NULL, r->a, true),
        octo_manager_set_camera(NULL, &view.camera),
        octo_manager_set_view(NULL, 0, &view),
        octo_manager_get_view(NULL, 0, &view),
        octo_manager_remove_view(NULL, 0),
        octo_manager_set_picker(NULL, NULL, NULL),
        octo_manager_set_pick_options(NULL, NULL),
        octo_manager_pick_again(NULL),
        octo_manager_get_pointer(NULL, OCTO_POINTER_MOUSE, 0, &info),
        octo_behavior_attach(NULL, r->a, &inert, NULL),
        octo_hover_attach(NULL, r->a, NULL),
        octo_hover_detach(NULL, r->a),
        octo_hover_get_glow(NULL, r->a, glow),
        octo_draggable_attach(NULL, r->a, NULL),
        octo_draggable_spring_back(NULL, r->a),
        octo_event_log_create(NULL, NULL, &log),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_status(statuses[i], OCTO_ERROR_NULL_ARGUMENT);
    }
    assert_null(octo_manager_scene(NULL));
    assert_false(octo_manager_is_hovered(NULL, r->a));
    assert_true(octo_manager_is_idle(NULL));
}

static void other_null_arguments_are_refused(void **state)
{
    rig *r = *state;
    octo_manager *manager = NULL;
    octo_hit hit;
    octo_driver unset = {0};
    const octo_status statuses[] = {
        octo_manager_create(NULL, NULL, &manager),
        octo_manager_create(r->scene, NULL, NULL),
        octo_manager_feed(r->manager, NULL, NULL),
        octo_manager_on(r->manager, r->a, OCTO_EVENT_UP, NULL, NULL),
        octo_manager_set_camera(r->manager, NULL),
        octo_behavior_attach(r->manager, r->a, NULL, NULL),
        octo_default_picker(NULL, &hit, NULL),
        octo_event_capture(NULL, r->a),
        octo_event_pick_behind(&(octo_event){0}, r->a, &hit),
        octo_driver_move(&unset, 0, 0),
        octo_driver_wheel(NULL, 0, 0, 0, 0),
        octo_driver_leave(NULL),
        octo_driver_wait(&unset, 0),
        octo_driver_tap(NULL, 0, 0),
        octo_driver_drag(NULL, 0, 0, 0, 0),
        octo_driver_find(&r->mouse, r->a, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_status(statuses[i], OCTO_ERROR_NULL_ARGUMENT);
    }
    octo_event_stop(NULL);
    octo_event_claim(NULL);
    octo_event_suppress_click(NULL);
    octo_event_release_capture(NULL);
    assert_string_equal(octo_event_log_take(NULL), "");
}

static void dead_handles_are_refused(void **state)
{
    rig *r = *state;
    float glow[3];
    octo_hit hit;
    assert_ok(octo_object_destroy(r->scene, r->a));
    const octo_status statuses[] = {
        octo_manager_off(r->manager, r->a, OCTO_EVENT_UP, stop_bubbling, NULL),
        octo_manager_cancel_drag(r->manager, r->a),
        octo_manager_set_drag_source(r->manager, r->a, 1),
        octo_manager_set_blocker(r->manager, OCTO_NONE, true),
        octo_manager_set_pick_options(r->manager, &(octo_pick_options){.root = r->a}),
        octo_event_pick_behind(&(octo_event){.manager = r->manager}, r->a, &hit),
        octo_hover_attach(r->manager, r->a, NULL),
        octo_hover_get_glow(r->manager, r->a, glow),
        octo_draggable_attach(r->manager, r->b, &(octo_draggable_desc){.moves = r->a}),
        octo_driver_click_object(&r->mouse, r->a),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_status(statuses[i], OCTO_ERROR_DEAD_OBJECT);
    }
}

static void bad_settings_are_refused(void **state)
{
    rig *r = *state;
    octo_manager *manager = NULL;
    octo_pointer_info info;
    octo_view view = {0};
    octo_hit hit;
    assert_status(octo_manager_create(r->scene, &(octo_manager_desc){.double_click_seconds = NAN}, &manager),
                  OCTO_ERROR_NOT_FINITE);
    assert_status(octo_manager_create(r->scene, &(octo_manager_desc){.long_press_seconds = -1}, &manager),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_manager_on(r->manager, r->a, (octo_event_type)(OCTO_EVENT_PINCH_END + 1), stop_bubbling, NULL),
                  OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_manager_set_threshold(r->manager, (octo_pointer_kind)4, 1), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_manager_set_radius(r->manager, OCTO_POINTER_PEN, -1), OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_manager_set_drag_source(r->manager, r->a, 32), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_manager_get_pointer(r->manager, (octo_pointer_kind)4, 0, &info), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(
        octo_event_pick_behind(&(octo_event){.manager = r->manager, .kind = (octo_pointer_kind)4}, r->a, &hit),
        OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_manager_set_view(r->manager, OCTO_MAX_VIEWS, &view), OCTO_ERROR_UNKNOWN_VIEW);
    assert_status(octo_manager_get_view(r->manager, 1, &view), OCTO_ERROR_UNKNOWN_VIEW);
    assert_status(octo_manager_remove_view(r->manager, OCTO_NO_INDEX), OCTO_ERROR_UNKNOWN_VIEW);
    assert_status(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.exclude = r->a}),
                  OCTO_ERROR_CONFLICTING_FIELDS);
    assert_status(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.section_plane_count = 1}),
                  OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.tolerance = NAN}),
                  OCTO_ERROR_NOT_FINITE);
    assert_string_equal(octo_event_type_name((octo_event_type)(OCTO_EVENT_PINCH_END + 1)), "unknown");
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter A\n");
}

static void bad_behaviors_are_refused_and_change_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_pickable(r->scene, r->a, false));
    assert_status(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.scale = NAN}), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.rate = -1}), OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.mode = (octo_drag_mode)4}),
                  OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.buttons = 32}),
                  OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.direction = {0, INFINITY}}),
                  OCTO_ERROR_NOT_FINITE);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.grid = {-1}}),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.limits = &(octo_box){.min = {1}}}),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.limits = &(octo_box){.max = {NAN}}}),
                  OCTO_ERROR_NOT_FINITE);
    assert_status(octo_behavior_attach(r->manager, r->a, &(octo_behavior_type){.state_size = SIZE_MAX}, NULL),
                  OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_draggable_detach(r->manager, r->a), OCTO_ERROR_NOT_ATTACHED);
    assert_status(octo_draggable_spring_back(r->manager, r->a), OCTO_ERROR_NOT_ATTACHED);
    assert_false(octo_object_is_pickable(r->scene, r->a));
}

static void a_driver_refuses_a_bad_gesture_before_it_presses(void **state)
{
    rig *r = *state;
    assert_status(octo_driver_drag(&r->mouse, 400, 300, NAN, 0), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_driver_wait(&r->mouse, 1e9f), OCTO_ERROR_OUT_OF_RANGE);
    r->mouse.steps = OCTO_MAX_DRIVER_STEPS + 1;
    assert_status(octo_driver_drag(&r->mouse, 400, 300, 0, 0), OCTO_ERROR_OUT_OF_RANGE);
    r->mouse.view = 3;
    assert_status(octo_driver_click_object(&r->mouse, r->a), OCTO_ERROR_UNKNOWN_VIEW);
    assert_string_equal(r->mouse.error, octo_status_message(OCTO_ERROR_UNKNOWN_VIEW));
    r->mouse.kind = (octo_pointer_kind)4;
    assert_status(octo_driver_click_object(&r->mouse, r->a), OCTO_ERROR_UNKNOWN_ENUM);
    assert_log(r, "");
}

static void a_pointer_past_the_limit_is_refused_and_the_others_carry_on(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(CLICK), note, &notes);
    for (r->finger.pointer = 0; r->finger.pointer < OCTO_MAX_POINTERS; r->finger.pointer++) {
        assert_ok(octo_driver_down(&r->finger, 400, 300));
    }
    assert_status(octo_driver_down(&r->mouse, 400, 300), OCTO_ERROR_TOO_MANY_POINTERS);
    for (r->finger.pointer = 0; r->finger.pointer < OCTO_MAX_POINTERS; r->finger.pointer++) {
        assert_ok(octo_driver_up(&r->finger, 400, 300));
    }
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_int_equal(notes.count, OCTO_MAX_POINTERS + 1);
}

static void a_listener_or_behavior_past_the_limit_is_refused(void **state)
{
    rig *r = *state;
    static const octo_behavior_type types[OCTO_MAX_BEHAVIORS];
    heard notes = {0};
    for (int i = 0; i < OCTO_MAX_LISTENERS; i++) {
        assert_ok(octo_manager_on(r->manager, r->a, OCTO_EVENT_CLICK, note, &notes));
    }
    assert_status(octo_manager_on(r->manager, r->a, OCTO_EVENT_UP, note, &notes), OCTO_ERROR_TOO_MANY_LISTENERS);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_ok(octo_behavior_attach(r->manager, r->a, &types[i], NULL));
    }
    assert_status(octo_hover_attach(r->manager, r->a, NULL), OCTO_ERROR_TOO_MANY_LISTENERS);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_int_equal(notes.count, OCTO_MAX_LISTENERS);
}

static void a_callback_that_feeds_for_ever_is_stopped(void **state)
{
    rig *r = *state;
    octo_status status = OCTO_OK;
    heard notes = {0};
    rig_on(r, r->a, TYPE(MOVE), feed_for_ever, &status);
    rig_on(r, r->a, TYPE(MOVE), note, &notes);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_status(status, OCTO_ERROR_INPUT_QUEUE_FULL);
    assert_int_equal(notes.count, OCTO_MAX_QUEUED_INPUTS + 1);
}

static void without_memory_nothing_is_added(void **state)
{
    rig *r = *state;
    octo_manager *manager = NULL;
    octo_event_log *log = NULL;
    assert_ok(octo_object_set_pickable(r->scene, r->a, false));
    assert_ok(octo_manager_set_blocker(r->manager, r->b, true));
    r->memory.byte_limit = r->memory.live_bytes;
    const uint64_t revision = octo_scene_revision(r->scene);
    assert_status(octo_manager_create(r->scene, NULL, &manager), OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_manager_on(r->manager, r->a, OCTO_EVENT_UP, stop_bubbling, NULL), OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_manager_set_view(r->manager, 1, &(octo_view){0}), OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_hover_attach(r->manager, r->a, NULL), OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_event_log_create(r->manager, NULL, &log), OCTO_ERROR_OUT_OF_MEMORY);
    assert_status(octo_driver_move(&r->mouse, 0, 0), OCTO_ERROR_OUT_OF_MEMORY);
    assert_false(octo_object_is_pickable(r->scene, r->a));
    assert_int_equal(octo_scene_revision(r->scene), revision);
    r->memory = (allocation_counts){.live_bytes = r->memory.live_bytes, .fail_at = 2};
    assert_status(octo_event_log_create(r->manager, NULL, &log), OCTO_ERROR_OUT_OF_MEMORY);
}

static void cancelling_and_destroying_need_no_memory(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_log_only(r, TYPE(WHEEL));
    assert_ok(octo_hover_attach(r->manager, r->b, NULL));
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    rig_on(r, OCTO_NONE, ALL_TYPES, note, &notes);
    r->memory.byte_limit = 1;
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_ok(octo_manager_cancel_all(r->manager));
    assert_string_equal(notes.trail, "cancel@scene drag_leave@scene drag_end@scene lost_capture@scene out@scene ");
    assert_position(r, r->a, 0, 0, 0);
}

static void a_drag_of_the_driver_that_fails_on_the_way_is_cancelled(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(WHEEL));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    r->memory.byte_limit = 1;
    assert_status(octo_driver_drag(&r->mouse, 400, 300, 600, 300), OCTO_ERROR_OUT_OF_MEMORY);
    assert_false(octo_manager_is_pressed(r->manager, r->a));
}

static void release_without_memory(octo_event *event, void *user)
{
    (void)event;
    rig *r = user;
    r->memory.fail_at = r->memory.requests + 1;
    assert_status(octo_driver_up(&r->mouse, 400, 300), OCTO_ERROR_OUT_OF_MEMORY);
}

static void an_up_that_cannot_be_queued_leaves_no_press_stuck(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), release_without_memory, r);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\ncancel A\nleave A\n");
}

static void a_bad_view_is_refused_but_a_minimised_one_is_not(void **state)
{
    rig *r = *state;
    octo_camera camera = stage_orthographic();
    camera.pixels_per_point = INFINITY;
    assert_status(octo_manager_set_camera(r->manager, &camera), OCTO_ERROR_NOT_FINITE);
    octo_distortion distortion = {stage_orthographic(), 800, 600, .strength = -1};
    const octo_view distorted = {.display = &(octo_display){&distortion, {0, 0, 800, 600}}};
    assert_status(octo_manager_set_view(r->manager, 0, &distorted), OCTO_ERROR_OUT_OF_RANGE);
    distortion = (octo_distortion){camera, 800, 600, .strength = 1};
    assert_status(octo_manager_set_view(r->manager, 0, &distorted), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_manager_set_camera(
                      r->manager, &(octo_camera){.viewport = camera.viewport, .depth_range = (octo_depth_range)3}),
                  OCTO_ERROR_UNKNOWN_ENUM);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_manager_set_camera(r->manager, &(octo_camera){.pixels_per_point = NAN}));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nleave A\n");
}

static void a_radius_too_large_for_a_float_of_pixels_reaches_everything(void **state)
{
    rig *r = *state;
    octo_camera camera = stage_orthographic();
    camera.pixels_per_point = 4;
    assert_ok(octo_manager_set_camera(r->manager, &camera));
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_MOUSE, 3e38f));
    assert_ok(octo_driver_move(&r->mouse, 0, 0));
    assert_log(r, "enter A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(bad_input_is_refused_and_leaves_a_drag_intact),
        rig_test(fields_that_an_input_does_not_use_are_not_checked),
        rig_test(a_drag_to_the_end_of_the_floats_leaves_the_object_finite),
        rig_test(a_null_manager_is_refused),
        rig_test(other_null_arguments_are_refused),
        rig_test(dead_handles_are_refused),
        rig_test(bad_settings_are_refused),
        rig_test(bad_behaviors_are_refused_and_change_nothing),
        rig_test(a_driver_refuses_a_bad_gesture_before_it_presses),
        rig_test(a_pointer_past_the_limit_is_refused_and_the_others_carry_on),
        rig_test(a_listener_or_behavior_past_the_limit_is_refused),
        rig_test(a_callback_that_feeds_for_ever_is_stopped),
        rig_test(without_memory_nothing_is_added),
        rig_test(cancelling_and_destroying_need_no_memory),
        rig_test(a_drag_of_the_driver_that_fails_on_the_way_is_cancelled),
        rig_test(an_up_that_cannot_be_queued_leaves_no_press_stuck),
        rig_test(a_bad_view_is_refused_but_a_minimised_one_is_not),
        rig_test(a_radius_too_large_for_a_float_of_pixels_reaches_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
