/* Listeners, and all that they may do to the scene and the manager. */
#include "rig.h"

#include <stdlib.h>

typedef struct victim {
    rig *r;
    octo_event_type trigger;
    octo_object successor;
    heard after_death;
} victim;

static void watch_the_dead(octo_event *event, void *user)
{
    victim *plan = user;
    if (plan->successor != OCTO_NONE && (event->current == plan->r->a || event->current == plan->successor)) {
        note(event, &plan->after_death);
    }
}

static void replace_victim(octo_event *event, void *user)
{
    victim *plan = user;
    free(octo_object_user_data(event->scene, event->current));
    assert_ok(octo_object_destroy(event->scene, event->current));
    plan->successor = stage_cube(event->scene, "N", -2, 0, 0);
    rig_on(plan->r, plan->successor, ALL_TYPES, watch_the_dead, plan);
}

static void cause_every_event(rig *r)
{
    assert_ok(octo_driver_double_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_wheel(&r->mouse, 400, 300, 0, 1));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_move(&r->mouse, 420, 300));
    assert_ok(octo_driver_cancel(&r->mouse));
    assert_ok(octo_driver_drag(&r->mouse, 600, 300, 400, 300));
}

static void feed_a_click(octo_event *event, void *user)
{
    rig *r = user;
    bool handled = true;
    assert_ok(octo_manager_feed(event->manager, &(octo_input){.type = OCTO_INPUT_DOWN, .x = 600, .y = 300}, &handled));
    assert_false(handled);
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_status(octo_manager_update(event->manager, 0), OCTO_ERROR_IN_CALLBACK);
    assert_log(r, "enter A\ndown A\nup A\n");
}

static void add_listeners(octo_event *event, void *notes)
{
    assert_ok(octo_manager_off(event->manager, event->current, event->type, add_listeners, notes));
    assert_ok(octo_manager_on(event->manager, event->current, event->type, note, notes));
    assert_ok(octo_manager_on(event->manager, OCTO_NONE, event->type, note, notes));
}

static void remove_note(octo_event *event, void *notes)
{
    assert_ok(octo_manager_off(event->manager, event->current, event->type, note, notes));
}

static void destroy_everything(octo_event *event, void *user)
{
    rig *r = user;
    octo_manager_destroy(event->manager);
    octo_scene_destroy(event->scene);
    assert_true(octo_object_exists(event->scene, r->a));
    r->manager = NULL;
    r->scene = NULL;
}

static void count_removal(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)callback;
    (void)context;
    ++*(int *)user;
}

static void ignore(octo_event *event, void *unused)
{
    (void)event;
    (void)unused;
}

static void die_unannounced(octo_event *event, void *removals)
{
    assert_ok(octo_object_destroy(event->scene, event->current));
    assert_int_equal(*(int *)removals, 0);
}

static void listen_while_closing(octo_object object, octo_callback callback, void *user, void *context)
{
    const rig *r = context;
    *(octo_status *)user = octo_manager_on(r->manager, object, OCTO_EVENT_UP, callback, user);
}

static void an_object_may_destroy_itself_from_any_callback(void **state)
{
    rig *r = *state;
    for (unsigned type = 0; type <= OCTO_EVENT_DROP; type++) {
        victim plan = {.r = r, .trigger = (octo_event_type)type};
        rig_replace_manager(r, NULL);
        assert_ok(octo_object_set_user_data(r->scene, r->a, malloc(16)));
        assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
        assert_ok(octo_manager_set_drag_source(r->manager, r->b, BUTTON(LEFT)));
        assert_ok(octo_manager_on(r->manager, r->a, plan.trigger, replace_victim, &plan));
        rig_on(r, r->a, ALL_TYPES, watch_the_dead, &plan);
        cause_every_event(r);
        assert_string_equal(plan.after_death.trail, "");
        assert_false(octo_manager_is_hovered(r->manager, plan.successor));
        assert_status(octo_manager_on(r->manager, r->a, OCTO_EVENT_UP, ignore, NULL), OCTO_ERROR_DEAD_OBJECT);
        assert_ok(octo_object_destroy(r->scene, plan.successor));
        r->a = stage_cube(r->scene, "A", 0, 0, 0);
    }
}

static void survivors_hear_the_cancel_of_a_press_on_a_destroyed_object(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    heard notes = {0};
    heard cancel = {0};
    rig_on(r, r->a, TYPE(DOWN), destroy_object, &r->a);
    rig_on(r, group, ALL_TYPES & ~CROSSINGS, note, &notes);
    rig_on(r, OCTO_NONE, ALL_TYPES & ~CROSSINGS, note, &notes);
    rig_on(r, group, TYPE(CANCEL), note, &cancel);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_string_equal(notes.trail, "enter@G down@G down@scene cancel@G cancel@scene leave@G ");
    assert_int_equal(cancel.last.target, r->a);
}

static void a_drag_of_a_destroyed_object_ends_as_cancelled(void **state)
{
    rig *r = *state;
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    rig_forget(r);
    assert_ok(octo_object_destroy(r->scene, r->a));
    assert_false(octo_manager_is_dragged(r->manager, r->a));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_driver_up(&r->mouse, 600, 300));
    assert_log(r, "cancel (destroyed)\ndrag_leave B with (destroyed)\ndrag_end (destroyed) cancelled\nenter B\n");
}

static void a_press_on_what_dies_on_enter_or_on_up_never_clicks_empty_space(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(ENTER), destroy_object, &r->a);
    rig_on(r, r->b, TYPE(UP), destroy_object, &r->b);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_click(&r->mouse, 600, 300));
    assert_log(r, "enter A\nenter B\ndown B\nup B\n");
}

static void input_fed_from_a_callback_waits_its_turn(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(UP), feed_a_click, r);
    rig_on(r, r->b, TYPE(DOWN), claim, NULL);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_false(r->mouse.handled);
    assert_log(r, "click A\nleave A\nenter B\ndown B\nup B\nclick B\n");
}

static void listeners_are_called_in_the_order_added(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(DOWN), note, &notes);
    rig_on(r, r->a, TYPE(DOWN), note, &notes);
    rig_on(r, r->a, TYPE(DOWN), destroy_object, &r->a);
    rig_on(r, r->a, TYPE(DOWN), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_int_equal(notes.count, 2);
}

static void a_listener_added_during_an_event_first_hears_the_next_one(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(MOVE), add_listeners, &notes);
    rig_on(r, r->a, TYPE(MOVE), ignore, NULL);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_string_equal(notes.trail, "");
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_string_equal(notes.trail, "move@A move@scene ");
}

static void a_listener_removed_during_an_event_does_not_hear_it(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, TYPE(MOVE), remove_note, &notes);
    rig_on(r, r->a, TYPE(MOVE), note, &notes);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_int_equal(notes.count, 0);
    assert_status(octo_manager_off(r->manager, r->a, OCTO_EVENT_MOVE, note, &notes), OCTO_ERROR_UNKNOWN_LISTENER);
    assert_status(octo_manager_off(r->manager, r->b, OCTO_EVENT_MOVE, note, &notes), OCTO_ERROR_UNKNOWN_LISTENER);
}

static void a_watcher_hears_each_event_once_until_it_is_removed(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_group(r, "G", r->a, OCTO_NONE);
    assert_ok(octo_manager_watch(r->manager, note, &notes));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_manager_unwatch(r->manager, note, &notes));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_string_equal(notes.trail, "over@scene enter@scene enter@scene move@scene ");
    assert_status(octo_manager_unwatch(r->manager, note, &notes), OCTO_ERROR_UNKNOWN_LISTENER);
}

static void destroying_the_manager_and_scene_from_a_callback_waits_for_dispatch_to_end(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    rig_on(r, r->a, TYPE(UP), destroy_everything, r);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_up(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nup A\nclick A\n");
}

static void a_manager_destroyed_during_a_gesture_of_the_driver_lasts_until_its_end(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(DOWN), destroy_everything, r);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nup A\nclick A\n");
}

static void a_scene_lasts_as_long_as_its_manager(void **state)
{
    rig *r = *state;
    octo_scene_destroy(r->scene);
    r->scene = NULL;
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_log(r, "enter A\ndown A\nup A\nclick A\n");
}

static void a_hook_says_once_that_each_listener_is_gone(void **state)
{
    rig *r = *state;
    int removals[4] = {0};
    rig_replace_manager(r, &(octo_manager_desc){.on_listener_removed = count_removal});
    rig_on(r, r->a, TYPE(UP) | TYPE(DOWN), ignore, &removals[0]);
    rig_on(r, r->b, TYPE(UP), ignore, &removals[1]);
    rig_on(r, OCTO_NONE, TYPE(UP), ignore, &removals[2]);
    assert_ok(octo_manager_watch(r->manager, ignore, &removals[3]));
    assert_ok(octo_manager_off(r->manager, r->a, OCTO_EVENT_UP, ignore, &removals[0]));
    assert_int_equal(removals[0], 1);
    assert_ok(octo_object_destroy(r->scene, rig_group(r, "G", r->a, OCTO_NONE)));
    assert_int_equal(removals[0], 2);
    rig_replace_manager(r, NULL);
    const int expected[] = {2, 1, 1, 1};
    assert_memory_equal(removals, expected, sizeof expected);
}

static void the_hook_waits_for_a_running_listener_to_return(void **state)
{
    rig *r = *state;
    int removals = 0;
    rig_replace_manager(r, &(octo_manager_desc){.on_listener_removed = count_removal});
    rig_on(r, r->a, TYPE(DOWN), die_unannounced, &removals);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_int_equal(removals, 1);
}

static void a_manager_that_is_being_destroyed_takes_no_listeners(void **state)
{
    rig *r = *state;
    octo_status status = OCTO_OK;
    rig_replace_manager(r, &(octo_manager_desc){.on_listener_removed = listen_while_closing, .context = r});
    rig_on(r, r->a, TYPE(DOWN), ignore, &status);
    rig_replace_manager(r, NULL);
    assert_status(status, OCTO_ERROR_IN_CALLBACK);
}

static void two_managers_on_one_scene_keep_to_themselves(void **state)
{
    rig *r = *state;
    octo_manager *other = NULL;
    heard notes = {0};
    assert_ok(octo_manager_create(r->scene, NULL, &other));
    assert_ptr_equal(octo_manager_scene(other), r->scene);
    assert_ok(octo_manager_on(other, r->a, OCTO_EVENT_DOWN, note, &notes));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_false(octo_manager_is_pressed(other, r->a));
    assert_ok(octo_object_destroy(r->scene, r->a));
    octo_manager_destroy(other);
    assert_int_equal(notes.count, 0);
}

static void cancel_on_removal(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)callback;
    (void)user;
    assert_ok(octo_manager_cancel_all(((const rig *)context)->manager));
}

static void a_dead_parent_hears_nothing_that_the_hook_of_its_child_sets_off(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_replace_manager(r, &(octo_manager_desc){.on_listener_removed = cancel_on_removal, .context = r});
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    rig_on(r, r->a, TYPE(DOWN), ignore, NULL);
    rig_on(r, group, TYPE(CANCEL), note, &notes);
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    rig_forget(r);
    assert_ok(octo_object_destroy(r->scene, group));
    assert_log(r, "cancel (destroyed)\n");
    assert_int_equal(notes.count, 0);
}

static void an_object_in_a_reused_slot_inherits_nothing(void **state)
{
    rig *r = *state;
    heard notes = {0};
    rig_on(r, r->a, ALL_TYPES, note, &notes);
    assert_ok(octo_manager_set_blocker(r->manager, r->a, true));
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_object_destroy(r->scene, r->a));
    rig_on(r, stage_cube(r->scene, "N", 0, 0, 0), TYPE(DOWN), ignore, NULL);
    assert_ok(octo_driver_drag(&r->mouse, 400, 300, 420, 300));
    assert_log(r, "enter N\ndown N\nup N\n");
    assert_int_equal(notes.count, 0);
}

static void no_move_is_sent_to_what_its_enter_destroyed(void **state)
{
    rig *r = *state;
    rig_on(r, r->a, TYPE(ENTER), destroy_object, &r->a);
    rig_log_only(r, ALL_TYPES);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "over A\nenter A\nout (destroyed)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(an_object_may_destroy_itself_from_any_callback),
        rig_test(survivors_hear_the_cancel_of_a_press_on_a_destroyed_object),
        rig_test(a_drag_of_a_destroyed_object_ends_as_cancelled),
        rig_test(a_press_on_what_dies_on_enter_or_on_up_never_clicks_empty_space),
        rig_test(input_fed_from_a_callback_waits_its_turn),
        rig_test(listeners_are_called_in_the_order_added),
        rig_test(a_listener_added_during_an_event_first_hears_the_next_one),
        rig_test(a_listener_removed_during_an_event_does_not_hear_it),
        rig_test(a_watcher_hears_each_event_once_until_it_is_removed),
        rig_test(destroying_the_manager_and_scene_from_a_callback_waits_for_dispatch_to_end),
        rig_test(a_manager_destroyed_during_a_gesture_of_the_driver_lasts_until_its_end),
        rig_test(a_scene_lasts_as_long_as_its_manager),
        rig_test(a_hook_says_once_that_each_listener_is_gone),
        rig_test(the_hook_waits_for_a_running_listener_to_return),
        rig_test(a_manager_that_is_being_destroyed_takes_no_listeners),
        rig_test(two_managers_on_one_scene_keep_to_themselves),
        rig_test(a_dead_parent_hears_nothing_that_the_hook_of_its_child_sets_off),
        rig_test(an_object_in_a_reused_slot_inherits_nothing),
        rig_test(no_move_is_sent_to_what_its_enter_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
