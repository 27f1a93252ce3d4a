/* The synthetic driver and the event log. */
#include "rig.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void a_drag_moves_in_the_steps_asked_for(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOWN) | TYPE(MOVE) | TYPE(UP));
    r->mouse.steps = 3;
    assert_ok(octo_driver_drag(&r->mouse, 300, 300, 600, 300));
    assert_log(r, "down scene\nmove A\nmove scene\nmove B\nup scene\n");
}

static void a_tap_uses_a_finger_whatever_the_driver_is(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    rig_log_only(r, TYPE(CLICK));
    r->mouse.button = OCTO_BUTTON_RIGHT;
    assert_ok(octo_driver_tap(&r->mouse, 400, 300));
    assert_true(r->mouse.handled);
    assert_log(r, "click A touch 0\n");
}

static void a_ray_pointer_is_aimed_through_pixels(void **state)
{
    rig *r = *state;
    octo_driver wand = {.manager = r->manager, .kind = OCTO_POINTER_RAY, .pointer = 3};
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DROP) | TYPE(CLICK));
    assert_ok(octo_driver_click_object(&wand, r->b));
    assert_ok(octo_driver_drag_onto(&wand, r->a, r->b));
    assert_log(r, "click B ray 3\ndrop B with A ray 3\n");
    wand.view = 1;
    assert_status(octo_driver_move(&wand, 0, 0), OCTO_ERROR_UNKNOWN_VIEW);
    assert_ok(octo_manager_set_view(r->manager, 1, &(octo_view){0}));
    assert_status(octo_driver_move(&wand, 0, 0), OCTO_ERROR_NO_RAY);
}

static void an_object_is_clicked_where_only_a_sliver_of_it_shows(void **state)
{
    rig *r = *state;
    stage_quad(r->scene, "Wall", 2, 2, VEC3(-0.52f, 0, 2));
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_click_object(&r->mouse, r->a));
    assert_log(r, "click A\n");
    assert_string_equal(r->mouse.error, "");
}

static void a_ring_a_group_of_specks_and_a_floor_behind_the_eye_are_all_found(void **state)
{
    rig *r = *state;
    rig_use_perspective(r, VEC3(0, 1, 10), VEC3(0, 0, 0));
    const octo_object ring = rig_ring(r, "Ring");
    const octo_object floor = stage_cube(r->scene, "Floor", 0, -3, 100);
    assert_ok(octo_object_set_scale(r->scene, floor, VEC3(500, 1, 500)));
    assert_ok(octo_object_set_scale(r->scene, r->b, VEC3(1e-3f, 1e-3f, 1e-3f)));
    const octo_object specks = rig_group(r, "Specks", stage_cube(r->scene, "Far", 0, 0, 900), r->b);
    rig_log_only(r, TYPE(CLICK));
    assert_ok(octo_driver_click_object(&r->mouse, ring));
    assert_ok(octo_driver_click_object(&r->mouse, specks));
    assert_ok(octo_driver_click_object(&r->mouse, floor));
    assert_log(r, "click Ring\nclick B\nclick Floor\n");
}

static void a_covered_object_is_refused_and_its_cover_named(void **state)
{
    rig *r = *state;
    const octo_object wall = stage_quad(r->scene, "Wall", 2, 2, VEC3(0, 0, 2));
    assert_ok(octo_manager_set_blocker(r->manager, wall, true));
    assert_status(octo_driver_click_object(&r->mouse, r->a), OCTO_ERROR_OBJECT_COVERED);
    assert_int_equal(r->mouse.cover, wall);
    assert_string_equal(r->mouse.error, "A is covered by Wall");
    assert_status(octo_driver_drag_onto(&r->mouse, r->b, r->a), OCTO_ERROR_OBJECT_COVERED);
    assert_log(r, "");
}

static void an_object_that_no_pixel_can_hit_is_refused(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(9, 0, 0)));
    assert_ok(octo_object_set_visible(r->scene, r->b, false));
    assert_status(octo_driver_hover_object(&r->mouse, rig_group(r, "Empty", OCTO_NONE, OCTO_NONE)),
                  OCTO_ERROR_OBJECT_OFF_SCREEN);
    assert_status(octo_driver_hover_object(&r->mouse, r->b), OCTO_ERROR_OBJECT_OFF_SCREEN);
    assert_status(octo_driver_hover_object(&r->mouse, r->a), OCTO_ERROR_OBJECT_OFF_SCREEN);
    assert_string_equal(r->mouse.error, "no pixel of the view can hit A");
    assert_int_equal(r->mouse.cover, OCTO_NONE);
}

static void an_object_is_dragged_onto_a_target_that_its_own_group_covers(void **state)
{
    rig *r = *state;
    const octo_object target = stage_quad(r->scene, "Slot", 0.5f, 0.5f, VEC3(2, 0, -2));
    assert_ok(octo_draggable_attach(r->manager, rig_group(r, "G", r->a, r->b), NULL));
    rig_log_only(r, TYPE(DROP));
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, target));
    assert_log(r, "drop Slot with G\n");
}

static void an_object_is_dragged_onto_a_target_right_behind_it(void **state)
{
    rig *r = *state;
    const octo_object table = stage_quad(r->scene, "Table", 6, 4, VEC3(0, 0, -2));
    octo_driver wand = {.manager = r->manager, .kind = OCTO_POINTER_RAY};
    assert_ok(octo_draggable_attach(r->manager, r->a, NULL));
    rig_log_only(r, TYPE(DROP) | TYPE(CLICK));
    assert_ok(octo_driver_drag_onto(&r->mouse, r->a, table));
    assert_ok(octo_driver_drag_onto(&r->finger, r->a, table));
    assert_ok(octo_driver_drag_onto(&wand, r->a, table));
    assert_log(r, "drop Table with A\ndrop Table with A touch 1\ndrop Table with A ray 0\n");
    assert_position(r, r->a, 0, 0, 0);
}

static void the_log_keeps_one_line_an_event_whatever_the_names(void **state)
{
    rig *r = *state;
    char name[400];
    memset(name, 'x', sizeof name - 1);
    name[sizeof name - 1] = '\0';
    rig_log_only(r, TYPE(ENTER));
    assert_ok(octo_object_set_name(r->scene, r->a, "two\nlines\x1b%s"));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter two?lines?%s\n");
    assert_ok(octo_object_set_name(r->scene, r->b, name));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_int_equal(strlen(octo_event_log_take(r->log)), strlen("enter \n") + 255);
    assert_ok(octo_object_set_name(r->scene, r->a, NULL));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    (void)snprintf(name, sizeof name, "enter #%" PRIu64 "\n", r->a);
    assert_string_equal(octo_event_log_take(r->log), name);
}

static void logs_record_the_types_that_each_asks_for(void **state)
{
    rig *r = *state;
    octo_event_log *all = NULL;
    octo_event_log *some = NULL;
    assert_ok(octo_event_log_create(r->manager, NULL, &all));
    assert_ok(octo_event_log_create(r->manager, &(octo_event_log_desc){.except = CROSSINGS}, &some));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_string_equal(octo_event_log_take(some), "enter A\nmove A\n");
    octo_event_log_destroy(some);
    rig_replace_manager(r, NULL);
    assert_string_equal(octo_event_log_take(all), "over A\nenter A\nmove A\n");
    octo_event_log_destroy(all);
}

static void a_log_says_when_it_ran_out_of_memory(void **state)
{
    rig *r = *state;
    rig_log_only(r, TYPE(DOWN));
    assert_ok(octo_driver_click(&r->finger, 100, 100));
    rig_log_only(r, TYPE(DOWN));
    r->memory.fail_at = r->memory.requests + 1;
    assert_ok(octo_driver_click(&r->finger, 100, 100));
    assert_log(r, "(out of memory)\n");
    assert_ok(octo_driver_click(&r->finger, 100, 100));
    assert_log(r, "down scene touch 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_drag_moves_in_the_steps_asked_for),
        rig_test(a_tap_uses_a_finger_whatever_the_driver_is),
        rig_test(a_ray_pointer_is_aimed_through_pixels),
        rig_test(an_object_is_clicked_where_only_a_sliver_of_it_shows),
        rig_test(a_ring_a_group_of_specks_and_a_floor_behind_the_eye_are_all_found),
        rig_test(a_covered_object_is_refused_and_its_cover_named),
        rig_test(an_object_that_no_pixel_can_hit_is_refused),
        rig_test(an_object_is_dragged_onto_a_target_that_its_own_group_covers),
        rig_test(an_object_is_dragged_onto_a_target_right_behind_it),
        rig_test(the_log_keeps_one_line_an_event_whatever_the_names),
        rig_test(logs_record_the_types_that_each_asks_for),
        rig_test(a_log_says_when_it_ran_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
