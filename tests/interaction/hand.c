/* A ray pointer with a touch radius. */
#include "interaction/rig.h"

#include <math.h>

/* Level with the cubes' middles, and pointing past them along -z. */
static octo_driver hand_of(const rig *r)
{
    return (octo_driver){r->manager, OCTO_POINTER_RAY, .touch_radius = 0.2f, .hand_distance = 9.9f};
}

static octo_object hovered(const rig *r)
{
    octo_pointer_info info;
    assert_ok(octo_manager_get_pointer(r->manager, OCTO_POINTER_RAY, 0, &info));
    return info.hovered;
}

/* The hand points straight up, with no beam. */
static void feed_hand(rig *r, octo_input_type type, float x, float y, float z)
{
    rig_feed(r, (octo_input){type, OCTO_POINTER_RAY, .ray = {{x, y, z}, {0, 1, 0}, .max_distance = 1e-6f},
                             .touch_radius = 0.2f});
}

static void a_hand_hovers_and_clicks_what_it_touches(void **state)
{
    rig *r = *state;
    octo_driver hand = hand_of(r);
    heard clicks = {0};
    rig_on(r, r->a, TYPE(CLICK), note, &clicks);
    rig_log_only(r, TYPE(ENTER) | TYPE(LEAVE) | TYPE(CLICK));
    assert_ok(octo_driver_move(&hand, 475, 300));
    assert_log(r, "");
    assert_ok(octo_driver_click(&hand, 465, 300));
    assert_log(r, "enter A ray 0\nclick A ray 0\n");
    assert_true(clicks.last.is_touching);
    assert_vec3_near(clicks.last.hit.point, VEC3(0.5f, 0, 0), 1e-4);
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-0.1f, 0, 0)));
    assert_ok(octo_driver_wait(&hand, 0));
    assert_log(r, "leave A ray 0\n");
    hand.touch_radius = 0;
    assert_ok(octo_driver_move(&hand, 445, 300));
    assert_log(r, "");
}

static void touch_comes_before_the_beam(void **state)
{
    rig *r = *state;
    const octo_object wall = stage_quad(r->scene, "wall", 9, 9, VEC3(0, 0, -3));
    assert_ok(octo_object_set_priority(r->scene, wall, 1));
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_RAY, 5));
    heard moves = {0};
    rig_on(r, OCTO_NONE, TYPE(MOVE), note, &moves);
    octo_driver hand = hand_of(r);
    assert_ok(octo_driver_move(&hand, 500, 300));
    assert_true(moves.last.target == wall && !moves.last.is_touching);
    assert_ok(octo_driver_move(&hand, 540, 300));
    assert_true(moves.last.target == r->b && moves.last.is_touching);

    /* It stays on what has shrunk away from it, although the beam finds something of a higher priority. */
    assert_ok(octo_object_set_effect_scale(r->scene, r->b, VEC3(0.5f, 0.5f, 0.5f)));
    assert_ok(octo_driver_wait(&hand, 0));
    assert_int_equal(hovered(r), r->b);
}

static void priority_and_bias_rank_what_is_in_reach(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_position(r->scene, r->b, VEC3(1.25f, 0, 0)));
    feed_hand(r, OCTO_INPUT_MOVE, 0.6f, 0, 0);
    assert_int_equal(hovered(r), r->a);
    assert_ok(octo_object_set_depth_bias(r->scene, r->b, 0.1f));
    feed_hand(r, OCTO_INPUT_MOVE, 0.6f, 0, 0);
    assert_int_equal(hovered(r), r->b);
    assert_ok(octo_object_set_priority(r->scene, r->b, -1));
    feed_hand(r, OCTO_INPUT_MOVE, 0.68f, 0, 0);
    assert_int_equal(hovered(r), r->a);
    feed_hand(r, OCTO_INPUT_MOVE, 0.72f, 0, 0);
    assert_int_equal(hovered(r), r->b);
}

static void a_hand_inside_a_solid_holds_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.faces = OCTO_FACES_FRONT}));
    for (int step = 0; step < 5; step++) {
        feed_hand(r, OCTO_INPUT_MOVE, 0.6f - 0.15f * (float)step, 0, 0);
        assert_int_equal(hovered(r), r->a);
    }
}

static void a_tremor_clicks_and_a_push_drags(void **state)
{
    rig *r = *state;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    rig_log_only(r, TYPE(CLICK) | TYPE(DRAG_START));
    feed_hand(r, OCTO_INPUT_DOWN, 0.501f, 0, 0);
    feed_hand(r, OCTO_INPUT_UP, 0.551f, 0, 0);
    assert_log(r, "click A ray 0\n");
    feed_hand(r, OCTO_INPUT_DOWN, 0.6f, 0, 0);
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 5)));
    feed_hand(r, OCTO_INPUT_MOVE, 0.6f, 0, 5);
    assert_log(r, "");
    feed_hand(r, OCTO_INPUT_MOVE, 0.6f, 0.07f, 5);
    assert_log(r, "drag_start A ray 0\n");
}

/* The members of a large group do not store where it has moved to. */
static void a_hand_or_a_beam_that_rides_with_a_group_of_any_size_clicks(void **state)
{
    rig *r = *state;
    const octo_object vehicle = rig_group(r, "vehicle", r->a, OCTO_NONE);
    rig_log_only(r, TYPE(CLICK));
    for (int trip = 0; trip < 4; trip++) {
        for (int i = 0; i < 200 * trip; i++) {
            assert_ok(octo_object_create(r->scene, &(octo_object_desc){.parent = vehicle}, NULL));
        }
        const float y = 10.0f * (float)trip;
        feed_hand(r, OCTO_INPUT_DOWN, 0.6f, y, 0);
        assert_ok(octo_object_set_position(r->scene, vehicle, VEC3(0, y + 5, 0)));
        feed_hand(r, OCTO_INPUT_UP, 0.6f, y + 5, 0);
        rig_feed(r, (octo_input){OCTO_INPUT_DOWN, OCTO_POINTER_RAY, 1, .ray = stage_ray(0, y + 5)});
        assert_ok(octo_object_set_position(r->scene, vehicle, VEC3(0, y + 10, 0)));
        rig_feed(r, (octo_input){OCTO_INPUT_UP, OCTO_POINTER_RAY, 1, .ray = stage_ray(0, y + 10)});
        assert_log(r, "click A ray 0\nclick A ray 1\n");
    }
}

static void a_held_object_follows_the_hand_within_its_constraint(void **state)
{
    rig *r = *state;
    static const float expected[][3] = {
        [OCTO_DRAG_CAMERA_PLANE] = {-1, 2, 3}, [OCTO_DRAG_PLANE] = {-1, 0, 3}, [OCTO_DRAG_AXIS] = {0, 2, 0}};
    for (octo_drag_mode mode = OCTO_DRAG_CAMERA_PLANE; mode <= OCTO_DRAG_AXIS; mode++) {
        assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 0)));
        assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.mode = mode}));
        feed_hand(r, OCTO_INPUT_DOWN, 0.6f, 0, 0);
        feed_hand(r, OCTO_INPUT_MOVE, -0.4f, 2, 3);
        assert_vec3_near(rig_transform(r, r->a).position, expected[mode], 1e-5);
        assert_ok(octo_draggable_set_mode(r->manager, r->a, OCTO_DRAG_AXIS, VEC3(1, 0, 0)));
        feed_hand(r, OCTO_INPUT_UP, 0.6f, 4, 4);
        assert_position(r, r->a, expected[mode][0] + 1, expected[mode][1], expected[mode][2]);
        assert_ok(octo_draggable_detach(r->manager, r->a));
    }
}

static void a_held_object_turns_about_the_hand(void **state)
{
    rig *r = *state;
    octo_driver hand = hand_of(r);
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){.turns = true}));
    assert_ok(octo_driver_turn(&hand, 460, 300, VEC3(0, 0, 1), acosf(0)));
    assert_position(r, r->a, 0.6f, -0.6f, 0);
}

static void a_hand_drops_and_places_on_what_it_touches(void **state)
{
    rig *r = *state;
    octo_driver hand = hand_of(r);
    assert_ok(octo_draggable_attach(r->manager, r->a, &(octo_draggable_desc){OCTO_DRAG_SURFACE, .lift = 0.5f}));
    rig_log_only(r, TYPE(DROP));
    heard drops = {0};
    rig_on(r, r->b, TYPE(DROP), note, &drops);
    assert_ok(octo_driver_drag(&hand, 460, 300, 600, 240));
    assert_true(drops.count == 1 && drops.last.related == r->a && drops.last.is_touching);
    assert_position(r, r->a, 2, 1, 0);
}

static void a_bad_radius_is_refused(void **state)
{
    rig *r = *state;
    octo_input input = {.kind = OCTO_POINTER_RAY, .ray.direction = {0, 0, 1}, .touch_radius = -1};
    assert_status(octo_manager_feed(r->manager, &input, NULL), OCTO_ERROR_OUT_OF_RANGE);
    input.touch_radius = NAN;
    assert_status(octo_manager_feed(r->manager, &input, NULL), OCTO_ERROR_NOT_FINITE);
    octo_driver hand = hand_of(r);
    hand.hand_distance = 1e30f;
    assert_status(octo_driver_move(&hand, 1, 1), OCTO_ERROR_OUT_OF_RANGE);
    assert_log(r, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_hand_hovers_and_clicks_what_it_touches),
        rig_test(touch_comes_before_the_beam),
        rig_test(priority_and_bias_rank_what_is_in_reach),
        rig_test(a_hand_inside_a_solid_holds_it),
        rig_test(a_tremor_clicks_and_a_push_drags),
        rig_test(a_hand_or_a_beam_that_rides_with_a_group_of_any_size_clicks),
        rig_test(a_held_object_follows_the_hand_within_its_constraint),
        rig_test(a_held_object_turns_about_the_hand),
        rig_test(a_hand_drops_and_places_on_what_it_touches),
        rig_test(a_bad_radius_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
