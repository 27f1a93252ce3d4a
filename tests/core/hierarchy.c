#include "support/picks.h"

/* a(b(c, d), e) and f: cubes 2 apart along x. */
enum { A, B, C, D, E, F, FAMILY };

static void raise_family(octo_scene *scene, octo_object family[FAMILY])
{
    static const int parents[FAMILY] = {-1, A, B, B, A, -1};
    for (int i = 0; i < FAMILY; i++) {
        const int parent = parents[i];
        family[i] = stage_cube(scene, (char[]){(char)('a' + i), 0}, (float)(2 * (i - (parent < 0 ? 0 : parent))), 0, 0);
        assert_ok(octo_object_set_parent(scene, family[i], parent < 0 ? OCTO_NONE : family[parent]));
    }
}

static void assert_walk(const octo_scene *scene, octo_object root, const char *expected)
{
    char names[FAMILY + 1] = {0};
    octo_object object = octo_object_next(scene, root, OCTO_NONE);
    for (int i = 0; i < FAMILY && object != OCTO_NONE; i++) {
        names[i] = octo_object_name(scene, object)[0];
        object = octo_object_next(scene, root, object);
    }
    assert_int_equal(object, OCTO_NONE);
    assert_string_equal(names, expected);
}

/* What a pick finds at each of the six places, with a dot for a miss. */
static void assert_row(octo_scene *scene, const octo_pick_options *options, const char *expected)
{
    char names[] = "......";
    for (int i = 0; i < FAMILY; i++) {
        const octo_hit hit = pick_at(scene, (float)(2 * i), 0, options);
        if (hit.outcome == OCTO_HIT) {
            names[i] = octo_object_name(scene, hit.object)[0];
        }
    }
    assert_string_equal(names, expected);
}

static void walk_gives_parents_first_and_children_in_the_order_they_joined(void **state)
{
    octo_scene *scene = *state;
    assert_walk(scene, OCTO_NONE, "");
    octo_object family[FAMILY];
    raise_family(scene, family);
    assert_walk(scene, OCTO_NONE, "abcdef");
    assert_walk(scene, family[B], "bcd");
    assert_walk(scene, family[C], "c");
    assert_int_equal(object_info(scene, family[A]).first_child, family[B]);
    assert_int_equal(object_info(scene, family[B]).next_sibling, family[E]);
    assert_int_equal(object_info(scene, family[E]).next_sibling, OCTO_NONE);

    assert_ok(octo_object_set_parent(scene, family[C], family[A]));
    assert_walk(scene, family[A], "abdec");
    assert_ok(octo_object_destroy(scene, family[E]));
    assert_walk(scene, family[A], "abdc");
    assert_walk(scene, family[E], "");
    assert_walk(NULL, OCTO_NONE, "");
    assert_int_equal(octo_object_next(scene, family[A], family[E]), OCTO_NONE);
}

static void destroying_an_object_destroys_its_descendants(void **state)
{
    octo_object family[FAMILY];
    raise_family(*state, family);
    assert_row(*state, NULL, "abcdef");
    assert_ok(octo_object_destroy(*state, family[B]));
    assert_row(*state, NULL, "a...ef");
    assert_false(octo_object_exists(*state, family[D]));
    assert_int_equal(scene_stats(*state).objects, 3);
}

static void reparented_object_keeps_its_local_transform(void **state)
{
    octo_scene *scene = *state;
    octo_object family[FAMILY];
    raise_family(scene, family);
    assert_row(scene, NULL, "abcdef");
    assert_ok(octo_object_set_parent(scene, family[B], family[E]));
    assert_row(scene, OPTIONS(.exclude = family[F]), "a...eb");
    assert_hit(pick_at(scene, 14, 0, NULL), family[D], 9.5);
    assert_int_equal(object_info(scene, family[D]).depth, 3);
    assert_true(octo_object_is_within(scene, family[D], family[E]));
    assert_false(octo_object_is_within(scene, family[E], family[D]));

    assert_ok(octo_object_set_parent(scene, family[B], OCTO_NONE));
    assert_row(scene, NULL, "abcdef");
    assert_int_equal(object_info(scene, family[D]).depth, 1);
    assert_false(octo_object_is_within(scene, family[D], family[A]));
}

static void cycle_or_dead_parent_is_refused(void **state)
{
    octo_object family[FAMILY];
    raise_family(*state, family);
    assert_ok(octo_object_destroy(*state, family[F]));
    assert_status(octo_object_set_parent(*state, family[A], family[A]), OCTO_ERROR_PARENT_CYCLE);
    assert_status(octo_object_set_parent(*state, family[A], family[D]), OCTO_ERROR_PARENT_CYCLE);
    assert_status(octo_object_set_parent(*state, family[B], family[F]), OCTO_ERROR_DEAD_OBJECT);
    assert_walk(*state, OCTO_NONE, "abcde");
}

static void hidden_object_hides_its_descendants(void **state)
{
    octo_scene *scene = *state;
    octo_object family[FAMILY];
    raise_family(scene, family);
    assert_ok(octo_object_set_visible(scene, family[B], false));
    assert_ok(octo_object_set_visible(scene, family[D], false));
    assert_false(octo_object_is_visible(scene, family[C]) || object_info(scene, family[C]).is_hidden);
    assert_row(scene, NULL, "a...ef");
    assert_row(scene, OPTIONS(.include_hidden = true), "abcdef");
    assert_ok(octo_object_set_parent(scene, family[C], OCTO_NONE));
    assert_row(scene, NULL, "ac..ef");
    assert_ok(octo_object_set_visible(scene, family[B], true));
    assert_row(scene, NULL, "ab..ef");
}

static void pickable_flag_is_not_inherited_but_one_call_sets_a_hierarchy(void **state)
{
    octo_object family[FAMILY];
    raise_family(*state, family);
    assert_ok(octo_object_set_pickable(*state, family[B], false));
    assert_row(*state, NULL, "a.cdef");
    assert_ok(octo_object_set_hierarchy_pickable(*state, family[A], false));
    assert_row(*state, OPTIONS(.include_hidden = true), ".....f");
    assert_ok(octo_object_set_hierarchy_pickable(*state, family[B], true));
    assert_row(*state, NULL, ".bcd.f");
}

static void holds_are_counted_and_reach_later_descendants(void **state)
{
    octo_scene *scene = *state;
    octo_object family[FAMILY];
    raise_family(scene, family);
    assert_ok(octo_object_set_hierarchy_pickable(scene, family[A], false));
    assert_ok(octo_object_hold_pickable(scene, family[B]));
    assert_ok(octo_object_hold_pickable(scene, family[B]));
    assert_ok(octo_object_release_pickable(scene, family[B]));
    assert_row(scene, NULL, ".bcd.f");
    assert_false(object_info(scene, family[C]).is_pickable);
    const octo_object later = new_object(scene, &(octo_object_desc){.parent = family[D]});
    assert_true(octo_object_is_pickable(scene, later));

    assert_status(octo_object_release_pickable(scene, family[C]), OCTO_ERROR_WRONG_ORDER);
    assert_ok(octo_object_set_parent(scene, family[D], family[A]));
    assert_false(octo_object_is_pickable(scene, later));
    assert_ok(octo_object_release_pickable(scene, family[B]));
    assert_row(scene, NULL, ".....f");
    assert_status(octo_object_release_pickable(scene, family[B]), OCTO_ERROR_WRONG_ORDER);
}

static void query_can_keep_to_a_subtree_or_leave_one_out(void **state)
{
    octo_object family[FAMILY];
    raise_family(*state, family);
    assert_row(*state, OPTIONS(.root = family[B]), ".bcd..");
    assert_row(*state, OPTIONS(.root = family[B], .root_only = true), ".b....");
    assert_row(*state, OPTIONS(.exclude = family[B]), "a...ef");
    assert_row(*state, OPTIONS(.root = family[A], .exclude = family[B]), "a...e.");
    assert_row(*state, OPTIONS(.root = family[C], .exclude = family[A]), "......");
}

static void deepest_hierarchy_is_picked_and_one_deeper_is_refused(void **state)
{
    octo_scene *scene = *state;
    const octo_object root = new_object(scene, NULL);
    octo_object tip = root;
    for (int depth = 1; depth < OCTO_MAX_DEPTH; depth++) {
        tip = new_object(scene, &(octo_object_desc){.parent = tip, .position = {1, 0, 0}});
    }
    const octo_object cube = stage_cube(scene, NULL, 1, 0, 0);
    const octo_object child = new_object(scene, &(octo_object_desc){.parent = cube});
    assert_status(octo_object_set_parent(scene, cube, tip), OCTO_ERROR_HIERARCHY_TOO_DEEP);
    assert_ok(octo_object_destroy(scene, child));
    assert_ok(octo_object_set_parent(scene, cube, tip));
    assert_status(octo_object_create(scene, &(octo_object_desc){.parent = cube}, NULL), OCTO_ERROR_HIERARCHY_TOO_DEEP);

    assert_hit(pick_at(scene, OCTO_MAX_DEPTH, 0, NULL), cube, 9.5);
    assert_ok(octo_object_set_position(scene, root, VEC3(0, 0, 1)));
    assert_hit(pick_at(scene, OCTO_MAX_DEPTH, 0, OPTIONS(.root = root)), cube, 8.5);
    assert_ok(octo_object_destroy(scene, root));
    assert_int_equal(scene_stats(scene).objects, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(walk_gives_parents_first_and_children_in_the_order_they_joined),
        stage_test(destroying_an_object_destroys_its_descendants),
        stage_test(reparented_object_keeps_its_local_transform),
        stage_test(cycle_or_dead_parent_is_refused),
        stage_test(hidden_object_hides_its_descendants),
        stage_test(pickable_flag_is_not_inherited_but_one_call_sets_a_hierarchy),
        stage_test(holds_are_counted_and_reach_later_descendants),
        stage_test(query_can_keep_to_a_subtree_or_leave_one_out),
        stage_test(deepest_hierarchy_is_picked_and_one_deeper_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
