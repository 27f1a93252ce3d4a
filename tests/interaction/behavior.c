/* The interface that behaviors are written against. */
#include "rig.h"

typedef struct tally {
    int events, updates, destroys;
    bool stays_awake;
    bool wakes_itself;
    bool detaches_itself;
} tally;

/* Its state is the address of a tally. */
static const octo_behavior_type counter;

static tally *tally_of(const octo_behavior *behavior)
{
    return *(tally **)behavior->state;
}

static void detach_if_asked(const octo_behavior *behavior)
{
    if (tally_of(behavior)->detaches_itself) {
        assert_ok(octo_behavior_detach(behavior->manager, behavior->object, &counter));
        assert_int_equal(tally_of(behavior)->destroys, 0);
    }
}

static void count_event(const octo_behavior *behavior, const octo_event *event)
{
    assert_int_equal(event->current, behavior->object);
    tally_of(behavior)->events++;
    detach_if_asked(behavior);
}

static bool count_update(const octo_behavior *behavior, float seconds)
{
    (void)seconds;
    tally *counts = tally_of(behavior);
    counts->updates++;
    if (counts->wakes_itself) {
        assert_ok(octo_behavior_wake(behavior->manager, behavior->object, &counter));
    }
    detach_if_asked(behavior);
    return counts->stays_awake;
}

static void count_destroy(const octo_behavior *behavior)
{
    tally_of(behavior)->destroys++;
}

static const octo_behavior_type counter = {sizeof(tally *), count_event, count_update, .on_destroy = count_destroy};
static const octo_behavior_type inert = {.state_size = 40};

static void attach_counter(rig *r, octo_object object, tally *counts, bool is_awake)
{
    assert_ok(octo_behavior_attach(r->manager, object, &counter,
                                   &(octo_behavior_desc){.state = &counts, .is_awake = is_awake}));
}

static void a_behavior_hears_what_reaches_its_object_and_displaces_no_listener(void **state)
{
    rig *r = *state;
    tally counts = {0};
    heard notes = {0};
    const octo_object group = rig_group(r, "G", r->a, OCTO_NONE);
    rig_on(r, group, ALL_TYPES, note, &notes);
    attach_counter(r, group, &counts, false);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_behavior_detach(r->manager, group, &counter));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_int_equal(counts.events, 5);
    assert_string_equal(notes.trail, "over@G enter@G down@G up@G click@G move@G ");
}

static void a_behavior_is_updated_only_while_it_is_awake(void **state)
{
    rig *r = *state;
    tally counts = {.stays_awake = true};
    attach_counter(r, r->a, &counts, false);
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_int_equal(counts.updates, 0);
    assert_ok(octo_behavior_wake(r->manager, r->a, &counter));
    assert_ok(octo_behavior_wake(r->manager, r->a, &counter));
    assert_false(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_int_equal(counts.updates, 60);
    counts.stays_awake = false;
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_int_equal(counts.updates, 61);
    assert_true(octo_manager_is_idle(r->manager));
    assert_ok(octo_behavior_detach(r->manager, r->a, &counter));
}

static void a_behavior_that_wakes_itself_runs_once_an_update(void **state)
{
    rig *r = *state;
    tally counts = {.wakes_itself = true};
    attach_counter(r, r->a, &counts, true);
    assert_ok(octo_driver_wait(&r->mouse, 0.5f));
    assert_int_equal(counts.updates, 30);
    assert_ok(octo_behavior_detach(r->manager, r->a, &counter));
    assert_ok(octo_driver_wait(&r->mouse, 0.5f));
    assert_int_equal(counts.updates, 30);
}

static void a_behavior_is_destroyed_once_however_it_ends(void **state)
{
    rig *r = *state;
    tally counts[3] = {0};
    const octo_object c = stage_cube(r->scene, "C", -2, 0, 0);
    attach_counter(r, r->a, &counts[0], true);
    attach_counter(r, r->b, &counts[1], true);
    attach_counter(r, c, &counts[2], false);
    assert_ok(octo_behavior_detach(r->manager, r->a, &counter));
    assert_ok(octo_object_destroy(r->scene, r->b));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_int_equal(counts[2].destroys, 0);
    rig_replace_manager(r, NULL);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(counts[i].destroys, 1);
        assert_int_equal(counts[i].updates, 0);
    }
}

static void a_behavior_may_detach_itself_from_either_hook(void **state)
{
    rig *r = *state;
    tally in_event = {.detaches_itself = true};
    tally in_update = {.detaches_itself = true, .stays_awake = true};
    attach_counter(r, r->a, &in_event, false);
    attach_counter(r, r->b, &in_update, true);
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_int_equal(in_event.events, 1);
    assert_int_equal(in_event.destroys, 1);
    assert_int_equal(in_update.updates, 1);
    assert_int_equal(in_update.destroys, 1);
}

static void state_starts_zeroed_and_aligned_and_hooks_are_optional(void **state)
{
    rig *r = *state;
    assert_ok(octo_behavior_attach(r->manager, r->a, &inert, NULL));
    const void *bytes = octo_behavior_state(r->manager, r->a, &inert);
    assert_memory_equal(bytes, (char[40]){0}, 40);
    assert_int_equal((uintptr_t)bytes % 16, 0);
    assert_null(octo_behavior_state(r->manager, r->b, &inert));
    assert_ok(octo_behavior_wake(r->manager, r->a, &inert));
    assert_ok(octo_driver_click(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ptr_equal(octo_behavior_state(r->manager, r->a, &inert), bytes);
}

static void behaviors_hold_a_hierarchy_pickable_until_the_last_is_detached(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", OCTO_NONE, OCTO_NONE);
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    assert_ok(octo_draggable_attach(r->manager, group, NULL));
    assert_ok(octo_object_set_pickable(r->scene, r->a, false));
    assert_ok(octo_object_set_parent(r->scene, r->a, group));
    assert_ok(octo_hover_detach(r->manager, group));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter G\nenter A\n");
    assert_ok(octo_draggable_detach(r->manager, group));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "leave A\nleave G\n");
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    rig_replace_manager(r, NULL);
    assert_false(octo_object_is_pickable(r->scene, r->a));
}

static void detaching_a_behavior_leaves_other_reasons_to_be_a_drag_source(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_behavior_attach(r->manager, r->a, &inert, &(octo_behavior_desc){.drag_buttons = BUTTON(RIGHT)}));
    assert_ok(
        octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.buttons = BUTTON(LEFT) | BUTTON(MIDDLE)}));
    assert_ok(octo_draggable_detach(r->manager, r->a));
    rig_log_only(r, TYPE(DRAG_START));
    for (r->mouse.button = OCTO_BUTTON_LEFT; r->mouse.button <= OCTO_BUTTON_RIGHT; r->mouse.button++) {
        assert_ok(octo_driver_drag(&r->mouse, 400, 300, 420, 300));
    }
    assert_log(r, "drag_start A\ndrag_start A right\n");
}

static void a_crowd_of_behaviors_leaves_the_manager_idle(void **state)
{
    rig *r = *state;
    tally idle = {0};
    const octo_object crowd = rig_group(r, "Crowd", OCTO_NONE, OCTO_NONE);
    for (int i = 0; i < 1000; i++) {
        octo_object member = OCTO_NONE;
        assert_ok(octo_object_create(r->scene, &(octo_object_desc){.parent = crowd}, &member));
        assert_ok(octo_hover_attach(r->manager, member, NULL));
        assert_ok(octo_draggable_attach(r->manager, member, NULL));
        attach_counter(r, member, &idle, false);
    }
    assert_true(octo_manager_is_idle(r->manager));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_object_destroy(r->scene, crowd));
    assert_int_equal(idle.updates, 0);
    assert_int_equal(idle.destroys, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_behavior_hears_what_reaches_its_object_and_displaces_no_listener),
        rig_test(a_behavior_is_updated_only_while_it_is_awake),
        rig_test(a_behavior_that_wakes_itself_runs_once_an_update),
        rig_test(a_behavior_is_destroyed_once_however_it_ends),
        rig_test(a_behavior_may_detach_itself_from_either_hook),
        rig_test(state_starts_zeroed_and_aligned_and_hooks_are_optional),
        rig_test(behaviors_hold_a_hierarchy_pickable_until_the_last_is_detached),
        rig_test(detaching_a_behavior_leaves_other_reasons_to_be_a_drag_source),
        rig_test(a_crowd_of_behaviors_leaves_the_manager_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
