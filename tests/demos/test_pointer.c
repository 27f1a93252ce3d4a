/* The playground and the board under a real X pointer. */
#include "demos/screen.h"

#include <math.h>

/* The camera looks at the ball from 28 away, and sees 0.33 radians up and down. The ball's radius is 1.3 to 1.5. */
static double across_ball(int pixels)
{
    return pixels * 2.0 * (28.0 - 1.4) * tan(0.33) / WINDOW_HEIGHT;
}

static void ball_is_hovered_clicked_and_dragged_out_of_the_window(void **state)
{
    (void)state;
    screen_open(PLAYGROUND, NULL);
    move_to(CENTRE_X, CENTRE_Y);
    (void)await("enter Ball");
    click_at(CENTRE_X, CENTRE_Y);
    (void)await("down Ball");
    (void)await("up Ball");
    (void)await("click Ball");

    const int pixels = WINDOW_WIDTH / 2 + 40;
    drag(CENTRE_X, CENTRE_Y, CENTRE_X + pixels, CENTRE_Y);
    (void)await("drag_start Ball");
    (void)await("drag_end Ball");
    float from_and_to[6];
    read_numbers(await("moved Ball from "), from_and_to, 6);
    (void)await("leave Ball");
    /* Had the camera turned with the drag, the ball would have moved in z too. */
    assert_near(from_and_to[3] - from_and_to[0], across_ball(pixels), 0.01 * across_ball(pixels));
    assert_near(from_and_to[4], from_and_to[1], 0.002);
    assert_near(from_and_to[5], from_and_to[2], 0.002);
}

/* Pixels of squares' centres in the board's first view. */
#define C3 245, 221
#define C4 250, 188
#define D4 297, 188

static void piece_snaps_to_a_legal_square(void **state)
{
    (void)state;
    screen_open(BOARD, NULL);
    drag(C3, D4 + 6);
    assert_string_equal(await("drop "), "d4 with white");
    assert_string_equal(await("played "), "c3-d4");
    move_to(0, 0);
    move_to(D4);
    assert_string_equal(await("piece at "), "-0.5 0 0.5");
}

static void piece_is_refused_by_an_illegal_square_and_escape_puts_it_back(void **state)
{
    (void)state;
    screen_open(BOARD, NULL);
    press_at(C3);
    move_to(D4);
    (void)await("drag_enter d4");
    strike("Escape");
    assert_string_equal(await("drag_end "), "white cancelled");
    release();
    drag(C3, C4);
    assert_string_equal(await("refused: "), "back to c3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        screen_test(ball_is_hovered_clicked_and_dragged_out_of_the_window),
        screen_test(piece_snaps_to_a_legal_square),
        screen_test(piece_is_refused_by_an_illegal_square_and_escape_puts_it_back),
    };
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
