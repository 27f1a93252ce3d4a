/* Down, up, click, double click, long press, the wheel, and the GUI. */
#include "rig.h"

#include <math.h>

static void suppress_click(octo_event *event, void *unused)
{
    (void)unused;
    octo_event_suppress_click(event);
}

static void click_at_time(rig *r, float x, double time)
{
    rig_feed(r, (octo_input){.type = OCTO_INPUT_DOWN, .x = x, .y = 300, .time = time - 0.45});
    rig_feed(r, (octo_input){.type = OCTO_INPUT_UP, .x = x, .y = 300, .time = time});
}

static void a_press_at_a_new_position_hovers_first_without_a_move(void **state)
{
    rig *r = *state;
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_true(octo_manager_is_pressed(r->manager, r->a));
    assert_false(octo_manager_is_pressed(r->manager, r->b));
    assert_int_equal(rig_mouse_info(r).pressed, r->a);
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "over A\nenter A\ndown A\nup A\nclick A\n");
    assert_false(octo_manager_is_pressed(r->manager, r->a));
}

static void each_input_of_a_frame_is_picked_at_its_own_position(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_click(&r->mouse, 600, 300));
    assert_ok(octo_driver_click(&r->mouse, 100, 100));
    assert_log(r, "click A\nclick B\nclick scene\n");
}

static void pressing_one_object_and_releasing_on_another_clicks_neither(void **state)
{
    rig *r = *state;
    stage_cube(r->scene, "C", 1, 0, 0);
    assert_ok(octo_driver_down(&r->mouse, 449, 300));
    assert_ok(octo_driver_up(&r->mouse, 451, 300));
    assert_log(r, "enter A\ndown A\nleave A\nenter C\nup A\n");
}

static void a_click_across_two_parts_goes_to_their_nearest_common_ancestor(void **state)
{
    rig *r = *state;
    const octo_object c = stage_cube(r->scene, "C", 1, 0, 0);
    rig_group(r, "Outer", rig_group(r, "G", rig_group(r, "Left", r->a, OCTO_NONE), c), OCTO_NONE);
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_down(&r->mouse, 449, 300));
    assert_ok(octo_driver_up(&r->mouse, 451, 300));
    assert_ok(octo_object_set_parent(r->scene, c, r->a));
    assert_ok(octo_driver_down(&r->mouse, 449, 300));
    assert_ok(octo_driver_up(&r->mouse, 451, 300));
    assert_ok(octo_driver_down(&r->mouse, 451, 260));
    assert_ok(octo_driver_up(&r->mouse, 449, 260));
    assert_log(r, "click G\nclick A\nclick A\n");
}

static void a_press_between_an_object_and_empty_space_clicks_nothing(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(UP) | TYPE(CLICK));
    assert_ok(octo_driver_down(&r->mouse, 449, 300));
    assert_ok(octo_driver_up(&r->mouse, 451, 300));
    assert_ok(octo_driver_down(&r->mouse, 451, 300));
    assert_ok(octo_driver_up(&r->mouse, 449, 300));
    assert_log(r, "up A\nup scene\n");
}

static void passing_the_threshold_once_is_final(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(UP) | TYPE(CLICK) | TYPE(LONG_PRESS));
    for (int lap = 0; lap < 2; lap++) {
        assert_ok(octo_driver_down(&r->mouse, 400, 300));
        assert_ok(octo_driver_move(&r->mouse, 440, 300));
        assert_ok(octo_driver_move(&r->mouse, 400, 300));
        assert_ok(octo_driver_wait(&r->mouse, 1));
        assert_ok(octo_driver_up(&r->mouse, 400, 300));
        assert_log(r, "up A\n");
        assert_status(octo_draggable_attach(r->manager, r->a, NULL), lap == 0 ? OCTO_OK : OCTO_ERROR_ALREADY_ATTACHED);
    }
}

static void the_threshold_is_five_points_for_a_mouse_and_ten_for_a_finger(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 403, 304));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 604, 304));
    assert_ok(octo_driver_drag(&r->finger, 400, 300, 410, 300));
    assert_ok(octo_driver_drag(&r->finger, 600, 300, 611, 300));
    assert_log(r, "click A\nclick A touch 1\n");
    assert_ok(octo_manager_set_threshold(r->manager, OCTO_POINTER_MOUSE, 0));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 400.5f, 300));
    assert_ok(octo_driver_click(&r->mouse, 600, 300));
    assert_log(r, "click B\n");
}

static void thresholds_and_radii_are_in_points(void **state)
{
    rig *r = *state;
    octo_camera camera = stage_orthographic();
    camera.pixels_per_point = 2;
    assert_ok(octo_manager_set_camera(r->manager, &camera));
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_TOUCH, 12));
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 410, 300));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 611, 300));
    assert_ok(octo_driver_click(&r->finger, 470, 300));
    assert_log(r, "click A\nclick A touch 1\n");
}

static void a_ray_pointer_clicks_within_an_angle_whether_it_turns_or_slides(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK));
    const octo_ray releases[] = {{{0, 0, 10}, .direction = {0.2f, 0, -10}},
                                 {{0, 0, 10}, .direction = {0.4f, 0, -10}},
                                 stage_ray(0.2f, 0),
                                 stage_ray(0.4f, 0)};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        rig_feed(r, (octo_input){OCTO_INPUT_DOWN, OCTO_POINTER_RAY, i, .ray = stage_ray(0, 0)});
        rig_feed(r, (octo_input){OCTO_INPUT_UP, OCTO_POINTER_RAY, i, .ray = releases[i]});
    }
    assert_log(r, "click A ray 0\nclick A ray 2\n");
}

static void every_button_has_its_own_press_and_click(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOWN) | TYPE(UP) | TYPE(CLICK));
    r->mouse.button = OCTO_BUTTON_MIDDLE;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    for (r->mouse.button = OCTO_BUTTON_RIGHT; r->mouse.button <= OCTO_BUTTON_FORWARD; r->mouse.button++) {
        assert_ok(octo_driver_click(&r->mouse, 600, 300));
    }
    r->mouse.button = OCTO_BUTTON_MIDDLE;
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "down A middle\ndown B right\nup B right\nclick B right\ndown B back\nup B back\nclick B back\ndown "
                  "B forward\nup B forward\nclick B forward\nup A middle\n");
}

static void an_up_with_no_down_is_ignored(void **state)
{
    rig *r = *state;
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_ok(octo_driver_up(&r->finger, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 100, 100));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "move scene\n");
}

static void a_second_down_first_cancels_the_old_press(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "enter A\ndown A\ncancel A\nleave A\nenter B\ndown B\nup B\nclick B\n");
}

static void an_up_reaches_the_ancestors_that_heard_the_down(void **state)
{
    rig *r = *state;
    heard notes = {0};
    const octo_object before = rig_group(r, "Before", r->a, OCTO_NONE);
    const octo_object after = rig_group(r, "After", OCTO_NONE, OCTO_NONE);
    rig_on(r, before, TYPE(DOWN) | TYPE(UP) | TYPE(CLICK), note, &notes);
    rig_on(r, after, TYPE(DOWN) | TYPE(UP) | TYPE(CLICK), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_object_set_parent(r->scene, r->a, after));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_string_equal(notes.trail, "down@Before up@Before click@After ");
}

static void a_double_click_follows_every_second_click(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK) | TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_double_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "click A\nclick A\ndouble_click A\nclick A\n");
    assert_ok(octo_driver_click(&r->mouse, 402, 300));
    assert_log(r, "click A\ndouble_click A\n");
}

static void a_double_click_needs_the_same_place_target_button_and_kind(void **state)
{
    rig *r = *state;
    stage_cube(r->scene, "C", 1, 0, 0);
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_click(&r->mouse, 440, 300));
    assert_ok(octo_driver_click(&r->mouse, 449, 300));
    assert_ok(octo_driver_click(&r->mouse, 451, 300));
    assert_ok(octo_driver_click(&r->finger, 451, 300));
    r->mouse.button = OCTO_BUTTON_RIGHT;
    assert_ok(octo_driver_click(&r->mouse, 451, 300));
    assert_log(r, "");
    r->finger.pointer = 2;
    assert_ok(octo_driver_click(&r->finger, 458, 300));
    assert_log(r, "double_click C touch 2\n");
}

static void a_double_click_is_timed_from_up_to_up(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    click_at_time(r, 400, 100);
    click_at_time(r, 400, 100.51);
    click_at_time(r, 400, 50);
    assert_log(r, "");
    click_at_time(r, 400, 50.5);
    assert_log(r, "double_click A\n");
}

static void inputs_with_no_time_go_by_the_updates(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0.6f));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "");
    assert_ok(octo_driver_wait(&r->mouse, 0.5f));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "double_click A\n");
}

static void a_long_press_fires_once_when_the_updates_add_up(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(LONG_PRESS) | TYPE(CLICK));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    for (int frame = 0; frame < 49; frame++) {
        assert_ok(octo_driver_wait(&r->mouse, 0.01f));
    }
    assert_ok(octo_driver_move(&r->mouse, 402, 300));
    assert_log(r, "");
    assert_false(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 0.01f));
    assert_log(r, "long_press A\n");
    assert_true(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_ok(octo_driver_up(&r->mouse, 402, 300));
    assert_log(r, "click A\n");
}

static void a_long_press_listener_may_suppress_the_click(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(LONG_PRESS), suppress_click, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0.5f));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nlong_press A\nup A\n");
}

static void the_times_can_be_set(void **state)
{
    rig *r = *state;
    rig_replace_manager(r, &(octo_manager_desc){.double_click_seconds = 2, .long_press_seconds = INFINITY});
    rig_log_only(r, TYPE(LONG_PRESS) | TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1.9f));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "double_click A\n");
}

static void a_press_on_a_plain_object_is_left_to_the_camera(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_false(r->mouse.handled);
    assert_ok(octo_driver_move(&r->mouse, 420, 300));
    assert_false(r->mouse.handled);
    assert_ok(octo_driver_up(&r->mouse, 420, 300));
    assert_false(r->mouse.handled);
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_false(r->finger.handled);
}

static void a_press_is_handled_from_down_to_up_on_a_drag_source_or_if_captured_or_claimed(void **state)
{
    rig *r = *state;
    const octo_object c = stage_cube(r->scene, "C", -2, 0, 0);
    assert_ok(octo_manager_set_drag_source(r->manager, rig_group(r, "G", c, OCTO_NONE), BUTTON(LEFT)));
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    rig_on(r, r->b, TYPE(DOWN), claim, NULL);
    for (int object = 1; object <= 3; object++) {
        assert_ok(octo_driver_down(&r->mouse, 200 * (float)object, 300));
        assert_true(r->mouse.handled);
        assert_ok(octo_driver_move(&r->mouse, 100, 100));
        assert_true(r->mouse.handled);
        assert_ok(octo_driver_up(&r->mouse, 100, 100));
        assert_true(r->mouse.handled);
        assert_ok(octo_driver_move(&r->mouse, 200, 300));
        assert_false(r->mouse.handled);
    }
}

static void the_camera_gets_the_up_of_a_button_whose_down_it_got(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    octo_driver orbit = {.manager = r->manager, .button = OCTO_BUTTON_RIGHT};
    assert_ok(octo_driver_down(&orbit, 400, 300));
    assert_false(orbit.handled);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_up(&orbit, 400, 300));
    assert_false(orbit.handled);
}

static void the_wheel_bubbles_and_is_handled_only_if_claimed(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, OCTO_NONE, TYPE(WHEEL), note, &notes);
    rig_on(r, r->b, TYPE(WHEEL), claim, NULL);
    assert_ok(octo_driver_wheel(&r->mouse, 400, 300, 0.5f, -2));
    assert_false(r->mouse.handled);
    assert_near(notes.last.wheel[0], 0.5, 0);
    assert_near(notes.last.wheel[1], -2, 0);
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_ok(octo_driver_wheel(&r->mouse, 600, 300, 0, 1));
    assert_true(r->mouse.handled);
    assert_ok(octo_driver_up(&r->mouse, 100, 100));
    assert_false(r->mouse.handled);
    assert_ok(octo_driver_wheel(&r->mouse, 100, 100, 0, 1));
    assert_log(r, "enter A\nwheel A\nleave A\nenter B\ndown B\nwheel B\nleave B\nup B\nwheel scene\n");
}

static void nothing_under_the_gui_is_hovered_or_clicked(void **state)
{
    rig *r = *state;
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_click(&r->mouse, 600, 300));
    assert_ok(octo_driver_click(&r->finger, 600, 300));
    assert_ok(octo_driver_wheel(&r->mouse, 600, 300, 0, 1));
    assert_ok(octo_driver_down(&r->mouse, 600, 300));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "");
}

static void hover_ends_while_the_gui_has_the_pointer(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter B\nleave B\n");
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter B\n");
}

static void a_press_under_way_finishes_under_the_gui(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nleave A\nup A\nclick A\n");
}

static void a_drag_that_ends_over_the_gui_gets_its_end_and_drops_on_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 480, 300));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "enter A\ndown A\ndrag_start A\nup A\ndrag_end A\nleave A\n");
    assert_position(r, r->a, 2, 0, 0);
}

static void a_claim_on_the_enter_that_a_down_causes_lasts_for_the_press(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(ENTER), claim, NULL);
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_up(&r->finger, 400, 300));
    assert_true(r->finger.handled);
}

static void make_target_unpickable(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_object_set_pickable(event->scene, event->target, false));
}

static void a_press_is_cancelled_if_the_enter_before_it_made_its_object_unpickable(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(ENTER), make_target_unpickable, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\n");
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "cancel A\nleave A\n");
}

static void feed_at(rig *r, octo_input_type type, double time)
{
    rig_feed(r, (octo_input){type, .x = 400, .y = 300, .time = time});
}

static void a_tap_that_wakes_the_app_is_no_long_press_and_can_be_doubled(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(LONG_PRESS) | TYPE(DOUBLE_CLICK));
    feed_at(r, OCTO_INPUT_DOWN, 10);
    assert_ok(octo_manager_update(r->manager, 3));
    feed_at(r, OCTO_INPUT_UP, 10.06);
    feed_at(r, OCTO_INPUT_DOWN, 10.2);
    feed_at(r, OCTO_INPUT_UP, 10.3);
    assert_log(r, "double_click A\n");
}

static void clicks_with_and_without_a_time_are_compared_by_the_updates(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOUBLE_CLICK));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    feed_at(r, OCTO_INPUT_DOWN, 1000);
    feed_at(r, OCTO_INPUT_UP, 1000.1);
    assert_log(r, "double_click A\n");
}

static void the_gui_can_have_one_kind_of_pointer(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_manager_set_gui_has_pointer_kind(r->manager, OCTO_POINTER_MOUSE, true));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_tap(&r->finger, 400, 300));
    assert_log(r, "click A touch 1\n");
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_tap(&r->finger, 400, 300));
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "click A\n");
    assert_status(octo_manager_set_gui_has_pointer_kind(r->manager, (octo_pointer_kind)4, true),
                  OCTO_ERROR_UNKNOWN_ENUM);
}

static void inputs_that_repeat_a_time_do_not_hold_a_long_press_back(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(LONG_PRESS));
    feed_at(r, OCTO_INPUT_DOWN, 10);
    for (int frame = 0; frame < 6; frame++) {
        feed_at(r, OCTO_INPUT_MOVE, 10);
        assert_ok(octo_manager_update(r->manager, 0.1f));
    }
    assert_log(r, "long_press A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_press_at_a_new_position_hovers_first_without_a_move),
        rig_test(each_input_of_a_frame_is_picked_at_its_own_position),
        rig_test(pressing_one_object_and_releasing_on_another_clicks_neither),
        rig_test(a_click_across_two_parts_goes_to_their_nearest_common_ancestor),
        rig_test(a_press_between_an_object_and_empty_space_clicks_nothing),
        rig_test(passing_the_threshold_once_is_final),
        rig_test(the_threshold_is_five_points_for_a_mouse_and_ten_for_a_finger),
        rig_test(thresholds_and_radii_are_in_points),
        rig_test(a_ray_pointer_clicks_within_an_angle_whether_it_turns_or_slides),
        rig_test(every_button_has_its_own_press_and_click),
        rig_test(an_up_with_no_down_is_ignored),
        rig_test(a_second_down_first_cancels_the_old_press),
        rig_test(an_up_reaches_the_ancestors_that_heard_the_down),
        rig_test(a_double_click_follows_every_second_click),
        rig_test(a_double_click_needs_the_same_place_target_button_and_kind),
        rig_test(a_double_click_is_timed_from_up_to_up),
        rig_test(inputs_with_no_time_go_by_the_updates),
        rig_test(a_long_press_fires_once_when_the_updates_add_up),
        rig_test(a_long_press_listener_may_suppress_the_click),
        rig_test(the_times_can_be_set),
        rig_test(a_press_on_a_plain_object_is_left_to_the_camera),
        rig_test(a_press_is_handled_from_down_to_up_on_a_drag_source_or_if_captured_or_claimed),
        rig_test(the_camera_gets_the_up_of_a_button_whose_down_it_got),
        rig_test(the_wheel_bubbles_and_is_handled_only_if_claimed),
        rig_test(nothing_under_the_gui_is_hovered_or_clicked),
        rig_test(hover_ends_while_the_gui_has_the_pointer),
        rig_test(a_press_under_way_finishes_under_the_gui),
        rig_test(a_drag_that_ends_over_the_gui_gets_its_end_and_drops_on_nothing),
        rig_test(a_claim_on_the_enter_that_a_down_causes_lasts_for_the_press),
        rig_test(a_press_is_cancelled_if_the_enter_before_it_made_its_object_unpickable),
        rig_test(a_tap_that_wakes_the_app_is_no_long_press_and_can_be_doubled),
        rig_test(inputs_that_repeat_a_time_do_not_hold_a_long_press_back),
        rig_test(clicks_with_and_without_a_time_are_compared_by_the_updates),
        rig_test(the_gui_can_have_one_kind_of_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
