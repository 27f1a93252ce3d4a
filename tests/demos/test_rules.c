/* The board demo's rules. */
#include "board/rules.h"
#include "support/check.h"

#define AT(name) rules_square_called(name)

static void men_step_diagonally_forward_in_turn(void **state)
{
    (void)state;
    game play = rules_start();
    assert_false(rules_allow(&play, AT("f6"), AT("e5")));
    assert_false(rules_allow(&play, AT("c3"), AT("c4")));
    assert_false(rules_allow(&play, AT("c3"), AT("e5")));
    assert_false(rules_allow(&play, AT("b2"), AT("c3")));
    assert_false(rules_allow(&play, AT("c3"), NO_SQUARE));
    assert_true(rules_allow(&play, AT("c3"), AT("d4")));
    assert_int_equal(rules_play(&play, AT("c3"), AT("d4")), NO_SQUARE);
    assert_true(rules_allow(&play, AT("f6"), AT("e5")));
}

static void jumper_keeps_the_turn_while_it_can_jump_and_is_crowned_at_the_end(void **state)
{
    (void)state;
    game play = {.turn = LIGHT, .jumper = NO_SQUARE};
    play.owner[AT("b4")] = play.owner[AT("h2")] = LIGHT;
    play.owner[AT("c5")] = play.owner[AT("e7")] = DARK;
    assert_int_equal(rules_play(&play, AT("b4"), AT("d6")), AT("c5"));
    assert_false(rules_allow(&play, AT("h2"), AT("g3")));
    assert_int_equal(rules_winner(&play), NOBODY);
    assert_int_equal(rules_play(&play, AT("d6"), AT("f8")), AT("e7"));
    assert_int_equal(rules_winner(&play), LIGHT);
    play.turn = LIGHT;
    assert_true(rules_allow(&play, AT("f8"), AT("g7")));
    assert_false(rules_allow(&play, AT("h2"), AT("g1")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(men_step_diagonally_forward_in_turn),
        cmocka_unit_test(jumper_keeps_the_turn_while_it_can_jump_and_is_crowned_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
