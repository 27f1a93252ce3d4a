/* hello PROGRAM: the SDL3 or GLFW demo under a real X pointer. */
#include "demos/screen.h"

#include <math.h>
#include <stdlib.h>

static const char *program;

/* The camera is 2 above the origin and 4 out, and the middle pixel's hit lies on the line between them. */
static void assert_middle_is_seen_from(double yaw)
{
    float point[3];
    click_at(CENTRE_X, CENTRE_Y);
    read_numbers(await("click Cube at "), point, 3);
    assert_near(atan2f(point[0], point[2]), yaw, 0.03);
    assert_near(point[1] / hypotf(point[0], point[2]), 0.5, 0.03);
}

static void cube_is_hovered_clicked_and_dragged_and_the_rest_turns_the_camera(void **state)
{
    (void)state;
    screen_open(program, NULL);
    screen_place("Octopick hello", 0, 0);
    move_to(CENTRE_X, CENTRE_Y);
    (void)await("enter Cube");
    assert_middle_is_seen_from(0.6);

    drag(CENTRE_X, CENTRE_Y, WINDOW_WIDTH + 40, CENTRE_Y);
    (void)await("drag_start Cube");
    (void)await("drag_end Cube");
    (void)await("leave Cube");
    move_to(WINDOW_WIDTH - 5, CENTRE_Y);
    (void)await("enter Cube");
    drag(WINDOW_WIDTH - 5, CENTRE_Y, CENTRE_X - 45, CENTRE_Y);
    (void)await("drag_end Cube");
    assert_middle_is_seen_from(0.6);

    drag(20, 20, 60, 20);
    (void)await("leave Cube");
    move_to(CENTRE_X, CENTRE_Y);
    (void)await("enter Cube");
    assert_middle_is_seen_from(0.2);
}

int main(int argc, char **argv)
{
    program = argc == 2 ? realpath(argv[1], (char[4096]){0}) : NULL;
    if (!program) {
        return 2;
    }
    const struct CMUnitTest tests[] = {screen_test(cube_is_hovered_clicked_and_dragged_and_the_rest_turns_the_camera)};
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
