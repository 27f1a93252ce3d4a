/* Two fingers on the scene. */
#include "rig.h"

#include <float.h>
#include <math.h>

typedef struct totals {
    double pan[2], scale, twist;
} totals;

static void add_up(octo_event *event, void *user)
{
    totals *sum = user;
    assert_true(isnormal(event->pinch.scale) && event->pinch.scale > 0 && isfinite(event->pinch.pan[0]));
    sum->pan[0] += event->pinch.pan[0];
    sum->pan[1] += event->pinch.pan[1];
    sum->scale *= event->pinch.scale;
    sum->twist += event->pinch.twist;
}

static octo_driver other_finger(const rig *r, uint64_t id)
{
    return (octo_driver){.manager = r->manager, .kind = OCTO_POINTER_TOUCH, .pointer = id};
}

static void use_edition_2(rig *r, bool overrides)
{
    rig_replace_manager(r, &(octo_manager_desc){.edition = 2, .pinch_overrides_drags = overrides});
    rig_log_only(r, TYPE(PINCH_START) | TYPE(PINCH_END) | TYPE(DRAG_START) | TYPE(DRAG_END));
}

static void the_changes_add_up_to_the_gesture(void **state)
{
    rig *r = *state;
    totals sum = {.scale = 1};
    rig_on(r, OCTO_NONE, PINCHES, add_up, &sum);
    r->finger.steps = 20;
    assert_ok(octo_driver_pinch(&r->finger, 380, 300, &(octo_pinch){.pan = {30, -40}, .scale = 2.5f, .twist = 7}));
    assert_near(sum.pan[0], 30, 1e-3);
    assert_near(sum.pan[1], -40, 1e-3);
    assert_near(sum.scale, 2.5, 1e-4);
    assert_near(sum.twist, 7, 1e-4);
    assert_false(r->finger.handled);
}

static void edition_1_logs_hear_no_pinch(void **state)
{
    rig *r = *state;
    rig_log_only(r, PINCHES);
    assert_ok(octo_driver_pinch(&r->finger, 100, 100, &(octo_pinch){.scale = 2}));
    assert_log(r, "");
}

static void two_fingers_that_stay_still_make_no_pinch(void **state)
{
    rig *r = *state;
    use_edition_2(r, false);
    assert_ok(octo_driver_pinch(&r->finger, 100, 100, &(octo_pinch){.scale = 1.1f}));
    assert_log(r, "");
}

static void a_pinch_ends_once_whatever_ends_it(void **state)
{
    rig *r = *state;
    use_edition_2(r, false);
    octo_driver second = other_finger(r, 2);
    for (int cause = 0; cause < 5; cause++) {
        assert_ok(octo_driver_down(&r->finger, 100, 100));
        assert_ok(octo_driver_down(&second, 600, 300));
        assert_ok(octo_driver_move(&second, 700, 300));
        assert_log(r, "pinch_start scene touch 1\n");
        if (cause < 2) {
            assert_ok(octo_driver_up(cause == 0 ? &r->finger : &second, 300, 100));
        } else if (cause < 4) {
            assert_ok(cause == 2 ? octo_driver_cancel(&second) : octo_manager_cancel_all(r->manager));
        } else {
            assert_ok(octo_object_destroy(r->scene, r->b));
            assert_ok(octo_driver_wait(&second, 0));
        }
        assert_log(r, cause < 2 ? "pinch_end scene touch 1\n" : "pinch_end scene cancelled touch 1\n");
        assert_ok(octo_manager_cancel_all(r->manager));
        assert_log(r, "");
    }
}

static void further_fingers_make_no_second_pinch_but_a_finger_may_return(void **state)
{
    rig *r = *state;
    use_edition_2(r, false);
    rig_on(r, OCTO_NONE, TYPE(PINCH), claim, NULL);
    octo_driver second = other_finger(r, 2);
    octo_driver others = other_finger(r, 3);
    assert_ok(octo_driver_down(&r->finger, 100, 100));
    assert_ok(octo_driver_down(&second, 200, 100));
    assert_ok(octo_driver_pinch(&others, 100, 500, &(octo_pinch){.scale = 2}));
    assert_log(r, "");
    assert_ok(octo_driver_up(&second, 300, 100));
    assert_ok(octo_driver_drag(&second, 200, 100, 300, 100));
    assert_log(
        r, "pinch_start scene touch 1\npinch_end scene touch 1\npinch_start scene touch 1\npinch_end scene touch 1\n");
}

static void fingers_that_meet_cross_or_fly_off_give_a_finite_scale(void **state)
{
    rig *r = *state;
    totals sum = {.scale = 1};
    rig_on(r, OCTO_NONE, PINCHES, add_up, &sum);
    octo_driver second = other_finger(r, 2);
    assert_ok(octo_driver_down(&r->finger, 200, 100));
    assert_ok(octo_driver_down(&second, 200, 100));
    static const float path[] = {250, 201, 200, 199, 150, 200, 300};
    for (size_t i = 0; i < COUNT_OF(path); i++) {
        assert_ok(octo_driver_move(&second, path[i], 100));
    }
    assert_near(sum.scale, 2, 1e-5);
    assert_ok(octo_driver_move(&second, FLT_MAX, FLT_MAX));
    assert_ok(octo_driver_move(&r->finger, -FLT_MAX, -FLT_MAX));
}

static void fingers_on_drag_sources_drag_them_and_do_not_pinch(void **state)
{
    rig *r = *state;
    use_edition_2(r, false);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_pinch(&r->finger, 400, 300, &(octo_pinch){.scale = 3}));
    assert_log(r, "drag_start A touch 1\ndrag_end A touch 1\n");
}

static void a_pinch_may_override_drags(void **state)
{
    rig *r = *state;
    use_edition_2(r, true);
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_draggable_attach(r->manager, r->b, NULL));
    assert_ok(octo_driver_pinch(&r->finger, 400, 300, &(octo_pinch){.scale = 2, .span = {200, 0}}));
    assert_log(r, "pinch_start scene touch 1\npinch_end scene touch 1\n");
    octo_driver second = other_finger(r, 2);
    assert_ok(octo_driver_down(&r->finger, 400, 300));
    assert_ok(octo_driver_move(&r->finger, 420, 300));
    assert_ok(octo_driver_drag(&second, 100, 100, 50, 100));
    assert_ok(octo_driver_up(&r->finger, 500, 300));
    assert_log(
        r, "drag_start A touch 1\ndrag_end A cancelled touch 1\npinch_start scene touch 1\npinch_end scene touch 1\n");
    assert_position(r, r->a, 0, 0, 0);
    assert_position(r, r->b, 2, 0, 0);
}

static void a_bad_pinch_or_orientation_is_refused(void **state)
{
    rig *r = *state;
    assert_status(octo_driver_pinch(NULL, 0, 0, &(octo_pinch){0}), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_driver_pinch(&r->finger, 0, 0, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_driver_pinch(&r->finger, 0, 0, &(octo_pinch){.twist = NAN}), OCTO_ERROR_NOT_FINITE);
    assert_status(octo_driver_pinch(&r->finger, 0, 0, &(octo_pinch){.scale = -1}), OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_driver_turn(&r->mouse, 0, 0, VEC3(0, 0, 0), 1), OCTO_ERROR_ZERO_DIRECTION);
    assert_status(octo_driver_turn(&r->mouse, 0, 0, VEC3(0, 0, 1), NAN), OCTO_ERROR_NOT_FINITE);
    const octo_input input = {.kind = OCTO_POINTER_RAY, .ray = stage_ray(0, 0), .orientation = {NAN}};
    assert_status(octo_manager_feed(r->manager, &input, NULL), OCTO_ERROR_NOT_FINITE);
    assert_log(r, "");
}

static void a_ray_that_only_rolls_drags_a_drag_source_and_clicks_anything_else(void **state)
{
    rig *r = *state;
    heard drags = {0};
    rig_log_only(r, TYPE(CLICK) | TYPE(DRAG_START));
    rig_on(r, r->a, TYPE(DRAG), note, &drags);
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_driver_turn(&r->mouse, 400, 300, VEC3(0, 0, 5), 1));
    assert_ok(octo_driver_turn(&r->mouse, 600, 300, VEC3(0, 0, 5), 1));
    assert_log(r, "drag_start A ray 0\nclick B ray 0\n");
    assert_near(drags.last.orientation[2], sinf(0.5f), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_changes_add_up_to_the_gesture),
        rig_test(edition_1_logs_hear_no_pinch),
        rig_test(two_fingers_that_stay_still_make_no_pinch),
        rig_test(a_pinch_ends_once_whatever_ends_it),
        rig_test(further_fingers_make_no_second_pinch_but_a_finger_may_return),
        rig_test(fingers_that_meet_cross_or_fly_off_give_a_finite_scale),
        rig_test(fingers_on_drag_sources_drag_them_and_do_not_pinch),
        rig_test(a_pinch_may_override_drags),
        rig_test(a_bad_pinch_or_orientation_is_refused),
        rig_test(a_ray_that_only_rolls_drags_a_drag_source_and_clicks_anything_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
