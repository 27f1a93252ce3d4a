/* What edition 2 changes, beside what edition 1 keeps. */
#include "rig.h"

static void use_edition(rig *r, uint32_t edition, uint32_t logged)
{
    rig_replace_manager(r, &(octo_manager_desc){.edition = edition});
    rig_log_only(r, logged);
}

static void capture_object(octo_event *event, void *object)
{
    assert_ok(octo_event_capture(event, *(const octo_object *)object));
}

static void let_go(octo_event *event, void *unused)
{
    (void)unused;
    octo_event_release_capture(event);
}

static void an_unknown_edition_is_refused(void **state)
{
    rig *r = *state;
    octo_manager *manager = NULL;
    assert_status(octo_manager_create(r->scene, &(octo_manager_desc){.edition = 3}, &manager), OCTO_ERROR_OUT_OF_RANGE);
    assert_null(manager);
}

static void in_edition_1_only_listeners_that_name_a_new_type_hear_it(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 0; edition <= 2; edition++) {
        heard watched = {0};
        heard named = {0};
        use_edition(r, edition, CAPTURES);
        assert_ok(octo_manager_watch(r->manager, note, &watched));
        rig_on(r, r->a, CAPTURES, note, &named);
        assert_ok(octo_driver_tap(&r->finger, 400, 300));
        assert_string_equal(named.trail, "got_capture@A lost_capture@A ");
        assert_int_equal(watched.count, edition == 2 ? 9 : 7);
        assert_log(r, edition == 2 ? "got_capture A touch 1\nlost_capture A touch 1\n" : "");
    }
}

static void a_sibling_that_captures_is_told_when_it_ends(void **state)
{
    rig *r = *state;
    use_edition(r, 2, CAPTURES | TYPE(DOWN) | TYPE(UP) | TYPE(CLICK));
    rig_on(r, r->a, TYPE(DOWN), capture_object, &r->b);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "down A\ngot_capture B\nup A\nclick B\nlost_capture B\n");
}

static void a_capture_is_lost_once_whatever_ends_it(void **state)
{
    rig *r = *state;
    use_edition(r, 2, CAPTURES);
    heard down = {0};
    rig_on(r, r->a, TYPE(DOWN), note, &down);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_event_capture(&down.last, r->b));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_event_capture(&down.last, r->a));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    octo_event_release_capture(&down.last);
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "got_capture B\nlost_capture B\ngot_capture A\nlost_capture A\n");
    assert_ok(octo_event_capture(&down.last, r->b));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_object_set_visible(r->scene, r->b, false));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "got_capture B\nlost_capture B\n");
    assert_ok(octo_event_capture(&down.last, r->b));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_ok(octo_event_capture(&down.last, r->a));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_log(r, "got_capture B\nlost_capture (destroyed)\ngot_capture A\nlost_capture A\n");
}

static void the_click_goes_to_a_capturer_that_lets_go_on_the_up(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(CLICK));
        rig_on(r, r->a, TYPE(DOWN), capture_object, &r->b);
        rig_on(r, r->a, TYPE(UP), let_go, NULL);
        assert_ok(octo_driver_click(&r->mouse, 400, 300));
        assert_log(r, "click B\n");
    }
}

static void a_finger_that_lands_on_empty_space_hovers_nothing(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(ENTER));
        assert_ok(octo_driver_drag(&r->finger, 100, 300, 400, 300));
        assert_log(r, edition == 1 ? "enter A touch 1\n" : "");
    }
}

static void an_ancestors_drag_outlives_the_pressed_descendant(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(DRAG_END));
        assert_ok(octo_object_set_visible(r->scene, r->a, true));
        assert_ok(octo_draggable_attach(r->manager, group, NULL));
        assert_ok(octo_driver_down(&r->mouse, 400, 300));
        assert_ok(octo_driver_move(&r->mouse, 400, 250));
        assert_ok(octo_object_set_visible(r->scene, r->a, false));
        assert_ok(octo_driver_up(&r->mouse, 400, 200));
        assert_log(r, edition == 1 ? "drag_end G cancelled\n" : "drag_end G\n");
        assert_position(r, group, 0, edition == 1 ? 0 : 1, 0);
    }
}

static void an_ancestors_capture_outlives_the_pressed_descendant(void **state)
{
    rig *r = *state;
    use_edition(r, 2, TYPE(CANCEL) | TYPE(UP) | TYPE(CLICK));
    rig_on(r, rig_group(r, "G", r->a, OCTO_NONE), TYPE(DOWN), capture_current, NULL);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_object_destroy(r->scene, r->a));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_true(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "up (destroyed)\nclick G\n");
}

static void a_double_tap_may_land_thirty_points_away(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(DOUBLE_CLICK));
        assert_ok(octo_driver_tap(&r->finger, 360, 300));
        assert_ok(octo_driver_tap(&r->finger, 391, 300));
        assert_log(r, "");
        assert_ok(octo_driver_tap(&r->finger, 421, 300));
        assert_log(r, edition == 1 ? "" : "double_click A touch 1\n");
    }
}

static void the_double_click_distance_is_set_for_each_kind(void **state)
{
    rig *r = *state;
    use_edition(r, 2, TYPE(DOUBLE_CLICK));
    assert_status(octo_manager_set_double_click_distance(r->manager, OCTO_POINTER_PEN, -1), OCTO_ERROR_OUT_OF_RANGE);
    assert_ok(octo_manager_set_double_click_distance(r->manager, OCTO_POINTER_MOUSE, 40));
    for (int lap = 0; lap < 2; lap++) {
        assert_ok(octo_driver_click(&r->mouse, 360 + 40 * (float)lap, 300));
        assert_ok(octo_driver_tap(&r->finger, 360 + 40 * (float)lap, 300));
    }
    assert_log(r, "double_click A\n");
}

static void a_jogged_ray_clicks_what_it_pressed(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(CLICK));
        rig_feed(r, (octo_input){OCTO_INPUT_DOWN, OCTO_POINTER_RAY, .ray = stage_ray(0.45f, 0)});
        rig_feed(r, (octo_input){OCTO_INPUT_UP, OCTO_POINTER_RAY, .ray = stage_ray(0.55f, 0)});
        assert_log(r, edition == 1 ? "" : "click A ray 0\n");
    }
}

static void the_wheel_keeps_its_target_until_it_pauses_or_the_pointer_moves(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(WHEEL));
        const float cameras[] = {-2, 0, 2, 2, 0};
        const float pauses[] = {0, 0.2f, 0.2f, 0.3f, 0};
        for (size_t i = 0; i < COUNT_OF(cameras); i++) {
            rig_move_camera(r, cameras[i]);
            assert_ok(octo_driver_wait(&r->mouse, pauses[i]));
            assert_ok(octo_driver_wheel(&r->mouse, 400, 300, 0, 1));
        }
        assert_ok(octo_driver_move(&r->mouse, 406, 300));
        assert_ok(octo_driver_wheel(&r->mouse, 400, 300, 0, 1));
        assert_log(r, edition == 1 ? "wheel scene\nwheel A\nwheel B\nwheel B\nwheel A\nwheel A\n"
                                   : "wheel scene\nwheel scene\nwheel scene\nwheel B\nwheel B\nwheel A\n");
    }
}

static void in_edition_1_a_ray_that_swings_what_it_holds_does_not_click(void **state)
{
    rig *r = *state;
    for (uint32_t edition = 1; edition <= 2; edition++) {
        use_edition(r, edition, TYPE(CLICK));
        assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 0)));
        octo_input input = {OCTO_INPUT_DOWN, OCTO_POINTER_RAY,
                            .ray = {.origin = {0, 0, 3.5f}, .direction = {0, 0, -1}}};
        rig_feed(r, input);
        assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-3, 0, 0)));
        input.type = OCTO_INPUT_UP;
        input.ray.direction[0] = -1;
        rig_feed(r, input);
        assert_log(r, edition == 1 ? "" : "click A ray 0\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(an_unknown_edition_is_refused),
        rig_test(in_edition_1_only_listeners_that_name_a_new_type_hear_it),
        rig_test(a_sibling_that_captures_is_told_when_it_ends),
        rig_test(a_capture_is_lost_once_whatever_ends_it),
        rig_test(the_click_goes_to_a_capturer_that_lets_go_on_the_up),
        rig_test(a_finger_that_lands_on_empty_space_hovers_nothing),
        rig_test(an_ancestors_drag_outlives_the_pressed_descendant),
        rig_test(an_ancestors_capture_outlives_the_pressed_descendant),
        rig_test(a_double_tap_may_land_thirty_points_away),
        rig_test(the_double_click_distance_is_set_for_each_kind),
        rig_test(a_jogged_ray_clicks_what_it_pressed),
        rig_test(in_edition_1_a_ray_that_swings_what_it_holds_does_not_click),
        rig_test(the_wheel_keeps_its_target_until_it_pauses_or_the_pointer_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
