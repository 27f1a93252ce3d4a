/* Part enter and part leave. */
#include "rig.h"

enum { PARTS = TYPE(PART_ENTER) | TYPE(PART_LEAVE), HOVERS = PARTS | CROSSINGS | TYPE(ENTER) | TYPE(LEAVE) };

/* Triangles across pixels 350 to 400 and 400 to 450 of row 300, and a third behind them both. */
static octo_mesh *new_pieces(size_t part_count)
{
    static const float corners[][3] = {{-0.5f, 0, 0}, {0, -1, 0},   {0, 1, 0},   {0.5f, 0, 0}, {0, 1, 0},
                                       {0, -1, 0},    {-1, -1, -1}, {1, -1, -1}, {0, 1, -1}};
    octo_mesh *mesh = NULL;
    const octo_mesh_desc desc = {corners[0], 9, .part_starts = (const uint32_t[]){0, 1, 2}, .part_count = part_count};
    assert_ok(octo_mesh_create(&desc, &mesh));
    return mesh;
}

static void give_pieces(rig *r, size_t part_count)
{
    octo_mesh *mesh = new_pieces(part_count);
    assert_ok(octo_object_set_mesh(r->scene, r->a, mesh));
    octo_mesh_release(mesh);
}

static void move_to(rig *r, float x)
{
    rig_feed(r, (octo_input){.type = OCTO_INPUT_MOVE, .x = x, .y = 300});
}

static void update(rig *r)
{
    assert_ok(octo_manager_update(r->manager, 0));
}

static rig *on_first_part(void **state, uint32_t logged)
{
    rig *r = *state;
    rig_replace_manager(r, &(octo_manager_desc){.edition = 2});
    give_pieces(r, 3);
    move_to(r, 380);
    rig_log_only(r, logged);
    return r;
}

static void parts_are_crossed_inside_their_objects_enter_and_leave(void **state)
{
    rig *r = on_first_part(state, HOVERS);
    move_to(r, 390);
    assert_log(r, "");
    move_to(r, 420);
    assert_log(r, "part_leave A part 0\npart_enter A part 1\n");
    move_to(r, 600);
    assert_log(r, "part_leave A part 1\nout A\nleave A\nover B\nenter B\n");
    move_to(r, 380);
    assert_log(r, "out B\nleave B\nover A\nenter A\npart_enter A part 0\n");
}

static void parts_follow_the_scene_under_a_still_pointer(void **state)
{
    rig *r = on_first_part(state, HOVERS);
    assert_ok(octo_object_set_part_visible(r->scene, r->a, 0, false));
    assert_false(octo_manager_is_idle(r->manager));
    update(r);
    assert_log(r, "part_leave A part 0\npart_enter A part 2\n");
    assert_ok(octo_object_set_position(r->scene, r->a, VEC3(-0.4f, 0, 0)));
    update(r);
    assert_log(r, "part_leave A part 2\npart_enter A part 1\n");
    give_pieces(r, 3);
    update(r);
    assert_log(r, "");
    give_pieces(r, 0);
    update(r);
    assert_log(r, "part_leave A part 1\n");
}

static void each_ancestor_hears_both_halves(void **state)
{
    rig *r = on_first_part(state, PARTS);
    heard record = {0};
    rig_on(r, rig_group(r, "G", r->a, OCTO_NONE), PARTS, note, &record);
    update(r);
    assert_string_equal(record.trail, "part_enter@G ");
    assert_ok(octo_object_destroy(r->scene, r->a));
    update(r);
    assert_string_equal(record.trail, "part_enter@G part_leave@G ");
    assert_int_equal(record.last.target, r->a);
    assert_int_equal(record.last.hit.part, 0);
}

static void a_captured_pointer_is_only_on_the_parts_that_are_under_it(void **state)
{
    rig *r = on_first_part(state, HOVERS);
    rig_on(r, r->a, TYPE(DOWN), capture_current, NULL);
    rig_feed(r, (octo_input){.type = OCTO_INPUT_DOWN, .x = 380, .y = 300});
    move_to(r, 600);
    assert_log(r, "part_leave A part 0\n");
    move_to(r, 420);
    assert_log(r, "part_enter A part 1\n");
    assert_ok(octo_manager_cancel_all(r->manager));
    assert_log(r, "part_leave A part 1\nout A\nleave A\n");
}

static void in_edition_1_only_a_listener_that_names_them_hears_parts(void **state)
{
    rig *r = *state;
    rig_replace_manager(r, &(octo_manager_desc){.edition = 1});
    rig_log_only(r, HOVERS);
    give_pieces(r, 3);
    heard record = {0};
    rig_on(r, r->a, PARTS, note, &record);
    move_to(r, 380);
    move_to(r, 420);
    assert_log(r, "over A\nenter A\n");
    assert_string_equal(record.trail, "part_enter@A part_leave@A part_enter@A ");
}

static octo_status pick_with_zeroed_hit(const octo_pick_request *request, octo_hit *hit, void *object)
{
    (void)request;
    *hit = (octo_hit){.outcome = OCTO_HIT, .object = *(const octo_object *)object};
    return OCTO_OK;
}

static void a_picker_that_leaves_the_part_zero_enters_none_on_a_plain_mesh(void **state)
{
    rig *r = on_first_part(state, PARTS);
    assert_ok(octo_manager_set_picker(r->manager, pick_with_zeroed_hit, &r->b));
    update(r);
    assert_log(r, "part_leave A part 0\n");
    assert_int_equal(rig_mouse_info(r).hit.part, OCTO_NO_INDEX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(parts_are_crossed_inside_their_objects_enter_and_leave),
        rig_test(parts_follow_the_scene_under_a_still_pointer),
        rig_test(each_ancestor_hears_both_halves),
        rig_test(a_captured_pointer_is_only_on_the_parts_that_are_under_it),
        rig_test(in_edition_1_only_a_listener_that_names_them_hears_parts),
        rig_test(a_picker_that_leaves_the_part_zero_enters_none_on_a_plain_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
