/* Drags that code starts. */
#include "rig.h"

static int setup(void **state)
{
    const int status = rig_setup(state);
    rig *r = *state;
    rig_log_only(r,
                 TYPE(DOWN) | TYPE(UP) | TYPE(CANCEL) | TYPE(CLICK) | TYPE(DRAG_START) | TYPE(DRAG_END) | TYPE(DROP));
    assert_ok(octo_manager_set_drag_source(r->manager, r->b, BUTTON(LEFT)));
    return status;
}

#define start_test(function) cmocka_unit_test_setup_teardown(function, setup, rig_teardown)

static void start_dragging(octo_event *event, void *object)
{
    assert_ok(octo_manager_start_drag(event->manager, *(const octo_object *)object));
}

static void a_press_on_one_object_drags_another_even_if_the_first_goes(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), start_dragging, &r->b);
    rig_on(r, r->a, TYPE(DOWN), hide_object, &r->a);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_true(octo_manager_is_dragged(r->manager, r->b));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_true(r->mouse.handled);
    assert_log(r, "down A\ndrag_start B\nup A\ndrag_end B\n");
}

static void a_press_that_the_gui_had_becomes_a_drag(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_down(&r->finger, 10, 10));
    assert_ok(octo_driver_move(&r->finger, 30, 10));
    heard starts = {0};
    rig_on(r, r->b, TYPE(DRAG_START), note, &starts);
    assert_ok(octo_manager_start_drag(r->manager, r->b));
    assert_true(starts.last.is_from_code && starts.last.x == 30);
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, false));
    assert_ok(octo_driver_up(&r->finger, 400, 300));
    assert_log(r, "down B touch 1\ndrag_start B touch 1\nup B touch 1\ndrop A with B touch 1\ndrag_end B touch 1\n");
}

static void a_press_that_has_ended_on_the_gui_starts_nothing(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_gui_has_pointer(r->manager, true));
    assert_ok(octo_driver_click(&r->mouse, 10, 10));
    assert_status(octo_manager_start_drag(r->manager, r->b), OCTO_ERROR_NOT_PRESSED);
    assert_ok(octo_driver_down(&r->mouse, 10, 10));
    assert_ok(octo_manager_cancel_all(r->manager));
    assert_status(octo_manager_start_drag(r->manager, r->b), OCTO_ERROR_NOT_PRESSED);
    assert_log(r, "");
}

static void a_drag_is_handed_over_from_where_it_began_even_in_a_flick(void **state)
{
    rig *r = *state;
    heard starts = {0};
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    rig_on(r, r->a, TYPE(DRAG_START), start_dragging, &r->b);
    rig_on(r, r->b, TYPE(DRAG_START), note, &starts);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_up(&r->mouse, 100, 100));
    assert_log(r, "down A\ndrag_start A\ndrag_end A cancelled\ndrag_start B\nup A\ndrag_end B\n");
    assert_true(starts.last.x == 400 && starts.last.related == r->a && starts.last.hit.object == r->a);
}

static void expect_refusal(octo_event *event, void *object)
{
    assert_status(octo_manager_start_drag(event->manager, *(const octo_object *)object), OCTO_ERROR_IN_CALLBACK);
}

static void each_refusal_names_its_cause(void **state)
{
    rig *r = *state;
    assert_status(octo_manager_start_drag(NULL, r->b), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_manager_start_drag(r->manager, OCTO_NONE), OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_manager_start_drag(r->manager, r->b), OCTO_ERROR_NOT_PRESSED);
    assert_ok(octo_driver_down(&r->mouse, 100, 100));
    assert_status(octo_manager_start_drag(r->manager, r->a), OCTO_ERROR_NOT_ATTACHED);
    rig_on(r, r->b, TYPE(DRAG_START), expect_refusal, &r->a);
    assert_ok(octo_manager_start_drag(r->manager, r->b));
    assert_ok(octo_manager_start_drag(r->manager, r->b));
    assert_log(r, "down scene\ndrag_start B\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        start_test(a_press_on_one_object_drags_another_even_if_the_first_goes),
        start_test(a_press_that_the_gui_had_becomes_a_drag),
        start_test(a_press_that_has_ended_on_the_gui_starts_nothing),
        start_test(a_drag_is_handed_over_from_where_it_began_even_in_a_flick),
        start_test(each_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
