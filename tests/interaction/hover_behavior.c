/* The hover behavior, and hover on objects that it scales. */
#include "rig.h"

#include <math.h>

static float world_scale(const rig *r, octo_object object)
{
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(r->scene, object, matrix));
    return matrix[0];
}

/* Replaces A and B. Its right side covers pixels 490 to 510 at rest, and 535 to 565 when hovered. */
static octo_object add_hovering_ring(rig *r)
{
    assert_ok(octo_object_destroy(r->scene, r->a));
    assert_ok(octo_object_destroy(r->scene, r->b));
    const octo_object ring = rig_ring(r, "Ring");
    assert_ok(octo_hover_attach(r->manager, ring, NULL));
    return ring;
}

static void hover_eases_the_same_at_any_frame_rate_and_settles_exactly(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    const float frames[] = {0.1f, 1.0f / 30, 1.0f / 240};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        r->mouse.frame_seconds = frames[i];
        assert_ok(octo_driver_move(&r->mouse, 400, 300));
        assert_ok(octo_driver_wait(&r->mouse, 0.1f));
        assert_near(world_scale(r, r->a), 1.5 - 0.5 * exp(-1.5), 1e-5);
        assert_ok(octo_driver_wait(&r->mouse, 0.4f));
        assert_near(world_scale(r, r->a), 1.5, 0);
        assert_ok(octo_driver_move(&r->mouse, 100, 100));
        assert_ok(octo_driver_wait(&r->mouse, 0.5f));
        assert_near(world_scale(r, r->a), 1, 0);
    }
}

static void hover_multiplies_a_scale_that_the_user_changes_meanwhile(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.scale = 2}));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_object_set_scale(r->scene, r->a, VEC3(0.5f, 3, 1)));
    assert_near(world_scale(r, r->a), 1, 0);
    assert_ok(octo_driver_move(&r->mouse, 400, 10));
    assert_log(r, "enter A\n");
    assert_ok(octo_hover_detach(r->manager, r->a));
    assert_near(world_scale(r, r->a), 0.5, 0);
    assert_vec3_near(rig_transform(r, r->a).scale, VEC3(0.5f, 3, 1), 0);
}

static void hover_never_compounds(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    for (int lap = 0; lap < 50; lap++) {
        assert_ok(octo_driver_move(&r->mouse, 400, 300));
        assert_ok(octo_driver_down(&r->finger, 400, 300));
        assert_ok(octo_driver_wait(&r->mouse, 0.1f));
        assert_true(world_scale(r, r->a) <= 1.5f);
        assert_ok(octo_manager_cancel_all(r->manager));
        assert_ok(octo_driver_wait(&r->mouse, 0.01f));
    }
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_near(world_scale(r, r->a), 1, 0);
}

static void hover_works_when_attached_under_the_pointer(void **state)
{
    rig *r = *state;
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_down(&r->finger, 600, 300));
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    assert_ok(octo_hover_attach(r->manager, r->b, &(octo_hover_desc){.rate = 1}));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_near(world_scale(r, r->a), 1.5, 0);
    assert_near(octo_hover_amount(r->manager, r->b), 1 - exp(-1), 1e-5);
}

static void the_glow_eases_with_the_scale_and_reaches_descendants(void **state)
{
    rig *r = *state;
    float glow[3];
    const octo_object group = rig_group(r, "G", r->a, r->b);
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    assert_ok(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.glow = {1, 0, 0}, .glow_intensity = 3}));
    assert_ok(octo_hover_get_glow(r->manager, r->a, glow));
    assert_vec3_near(glow, VEC3(0, 0, 0), 0);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 0.1f));
    assert_ok(octo_hover_get_glow(r->manager, group, glow));
    assert_near(glow[2], 2 * (1 - exp(-1.5)), 1e-5);
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_hover_get_glow(r->manager, r->b, glow));
    assert_vec3_near(glow, VEC3(0.4f, 1, 2), 0);
    assert_ok(octo_hover_get_glow(r->manager, r->a, glow));
    assert_vec3_near(glow, VEC3(3, 1, 2), 0);
    assert_near(octo_hover_amount(r->manager, r->b), 0, 0);
}

static void hover_can_scale_without_glowing_and_glow_without_touching_the_scene(void **state)
{
    rig *r = *state;
    float glow[3];
    assert_ok(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.scale = 1}));
    assert_ok(octo_hover_attach(r->manager, r->b, &(octo_hover_desc){.no_glow = true}));
    const uint64_t revision = octo_scene_revision(r->scene);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_int_equal(octo_scene_revision(r->scene), revision);
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_hover_get_glow(r->manager, r->b, glow));
    assert_vec3_near(glow, VEC3(0, 0, 0), 0);
}

static void a_settled_hover_sleeps_and_a_static_object_is_animated_without_a_rebuild(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_static(r->scene, r->a, true));
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    assert_ok(octo_scene_update_static_octree(r->scene));
    octo_scene_stats before;
    octo_scene_stats after;
    assert_ok(octo_scene_get_stats(r->scene, &before));
    for (int lap = 0; lap < 20; lap++) {
        assert_ok(octo_driver_move(&r->mouse, lap % 2 == 0 ? 400 : 100, 300));
        assert_ok(octo_driver_wait(&r->mouse, 0.5f));
        assert_true(octo_manager_is_idle(r->manager));
    }
    assert_ok(octo_scene_get_stats(r->scene, &after));
    assert_int_equal(after.static_builds, before.static_builds);
}

static void a_ring_stays_hovered_at_its_resting_and_its_current_size(void **state)
{
    rig *r = *state;
    const octo_object ring = add_hovering_ring(r);
    stage_quad(r->scene, "Floor", 8, 6, VEC3(0, 0, -2));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_ok(octo_driver_move(&r->mouse, 550, 300));
    assert_ok(octo_driver_click(&r->mouse, 501, 300));
    assert_log(r, "enter Ring\ndown Ring\nup Ring\nclick Ring\n");
    assert_near(octo_hover_amount(r->manager, ring), 1, 0);
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "leave Ring\nenter Floor\n");
}

static void a_ring_that_shrinks_through_a_still_pointer_does_not_flicker(void **state)
{
    rig *r = *state;
    const octo_object ring = add_hovering_ring(r);
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_move(&r->mouse, 522, 300));
    assert_ok(octo_driver_wait(&r->mouse, 5));
    assert_log(r, "enter Ring\nleave Ring\n");
    assert_near(octo_hover_amount(r->manager, ring), 0, 0);
    assert_true(octo_manager_is_idle(r->manager));
}

static void an_object_that_returns_while_it_shrinks_is_entered_at_once(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 2, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0.02f));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(0, 0, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0.01f));
    assert_log(r, "enter A\nleave A\nenter A\n");
}

static void a_group_does_not_grow_out_from_under_the_pointer_nor_does_a_part_with_its_own_hover(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->b, OCTO_NONE);
    assert_ok(octo_object_set_scale(r->scene, r->b, VEC3(0.2f, 0.2f, 0.2f)));
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    assert_ok(octo_hover_attach(r->manager, r->b, NULL));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_log(r, "enter G\nenter B\n");
    assert_near(world_scale(r, r->b), 0.2 * 1.5 * 1.5, 1e-6);
}

static void a_ring_inside_a_hovered_group_stays_hovered_over_its_sibling(void **state)
{
    rig *r = *state;
    const octo_object ring = add_hovering_ring(r);
    const octo_object group = rig_group(r, "G", ring, stage_quad(r->scene, "Plate", 5, 5, VEC3(0, 0, -1)));
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_move(&r->mouse, 550, 300));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_log(r, "enter G\nenter Plate\nleave Plate\nenter Ring\n");
}

static void what_is_in_front_or_of_higher_priority_beats_the_resting_shape(void **state)
{
    rig *r = *state;
    add_hovering_ring(r);
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    const octo_object other = stage_quad(r->scene, "Other", 4, 4, VEC3(0, 0, 1));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_ok(octo_object_set_position(r->scene, other, VEC3(0, 0, -1)));
    assert_ok(octo_driver_move(&r->mouse, 550, 300));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_log(r, "enter Ring\nleave Ring\nenter Other\nleave Other\nenter Ring\n");
    assert_ok(octo_object_set_priority(r->scene, other, 1));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "leave Ring\nenter Other\n");
}

static void an_exact_hit_on_the_resting_shape_beats_a_near_miss_in_front(void **state)
{
    rig *r = *state;
    add_hovering_ring(r);
    assert_ok(octo_manager_set_radius(r->manager, OCTO_POINTER_MOUSE, 10));
    stage_quad(r->scene, "Near", 0.1f, 0.1f, VEC3(0.9f, 0, 1));
    assert_ok(octo_driver_move(&r->mouse, 500, 300));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_log(r, "enter Ring\n");
}

static void an_object_that_hover_shrinks_stays_hovered(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, &(octo_hover_desc){.scale = 0.5f}));
    assert_ok(octo_driver_move(&r->mouse, 445, 300));
    assert_ok(octo_driver_wait(&r->mouse, 2));
    assert_log(r, "enter A\n");
    assert_near(world_scale(r, r->a), 0.5, 0);
}

static void the_resting_shape_stays_within_the_root_of_the_pick_options(void **state)
{
    rig *r = *state;
    const octo_object group = rig_group(r, "G", r->a, r->b);
    assert_ok(octo_hover_attach(r->manager, group, NULL));
    assert_ok(octo_manager_set_pick_options(r->manager, &(octo_pick_options){.root = r->a}));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    assert_log(r, "enter G\nenter A\nleave A\nleave G\n");
}

static octo_status see_on_the_left(const octo_pick_request *request, octo_hit *hit, void *object)
{
    if (request->x < 200) {
        hit->outcome = OCTO_HIT;
        hit->object = *(const octo_object *)object;
    }
    return OCTO_OK;
}

static void a_deformed_object_is_not_kept_hovered_where_a_replaced_picker_does_not_see_it(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_deformed(r->scene, r->a, true));
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    assert_ok(octo_manager_set_picker(r->manager, see_on_the_left, &r->a));
    assert_ok(octo_driver_move(&r->mouse, 100, 300));
    assert_ok(octo_driver_wait(&r->mouse, 1));
    assert_ok(octo_driver_move(&r->mouse, 400, 300));
    assert_log(r, "enter A\nleave A\n");
}

static void an_object_that_stops_shrinking_under_a_still_pointer_is_entered(void **state)
{
    rig *r = *state;
    assert_ok(octo_object_set_effect_scale(r->scene, r->a, VEC3(2, 2, 2)));
    assert_ok(octo_driver_move(&r->mouse, 495, 300));
    assert_ok(octo_object_set_effect_scale(r->scene, r->a, VEC3(1.8f, 1.8f, 1.8f)));
    assert_ok(octo_driver_move(&r->mouse, 200, 300));
    assert_ok(octo_object_set_effect_scale(r->scene, r->a, VEC3(1.6f, 1.6f, 1.6f)));
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-1.3f, 0, 0)));
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\nleave A\n");
    assert_ok(octo_driver_wait(&r->mouse, 0));
    assert_log(r, "enter A\n");
}

static void hover_that_wakes_the_app_eases_from_the_input_on(void **state)
{
    rig *r = *state;
    assert_ok(octo_hover_attach(r->manager, r->a, NULL));
    rig_feed(r, (octo_input){.x = 400, .y = 300, .time = 10});
    assert_ok(octo_manager_update(r->manager, 3));
    assert_near(octo_hover_amount(r->manager, r->a), 0, 0);
    assert_ok(octo_manager_update(r->manager, 0.1f));
    assert_near(octo_hover_amount(r->manager, r->a), 1 - exp(-1.5), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(hover_eases_the_same_at_any_frame_rate_and_settles_exactly),
        rig_test(hover_multiplies_a_scale_that_the_user_changes_meanwhile),
        rig_test(hover_never_compounds),
        rig_test(hover_works_when_attached_under_the_pointer),
        rig_test(the_glow_eases_with_the_scale_and_reaches_descendants),
        rig_test(hover_can_scale_without_glowing_and_glow_without_touching_the_scene),
        rig_test(a_settled_hover_sleeps_and_a_static_object_is_animated_without_a_rebuild),
        rig_test(a_ring_stays_hovered_at_its_resting_and_its_current_size),
        rig_test(a_ring_that_shrinks_through_a_still_pointer_does_not_flicker),
        rig_test(an_object_that_returns_while_it_shrinks_is_entered_at_once),
        rig_test(a_group_does_not_grow_out_from_under_the_pointer_nor_does_a_part_with_its_own_hover),
        rig_test(a_ring_inside_a_hovered_group_stays_hovered_over_its_sibling),
        rig_test(what_is_in_front_or_of_higher_priority_beats_the_resting_shape),
        rig_test(an_exact_hit_on_the_resting_shape_beats_a_near_miss_in_front),
        rig_test(an_object_that_hover_shrinks_stays_hovered),
        rig_test(the_resting_shape_stays_within_the_root_of_the_pick_options),
        rig_test(a_deformed_object_is_not_kept_hovered_where_a_replaced_picker_does_not_see_it),
        rig_test(an_object_that_stops_shrinking_under_a_still_pointer_is_entered),
        rig_test(hover_that_wakes_the_app_eases_from_the_input_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
