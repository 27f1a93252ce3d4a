/* The editor under a real X pointer and keyboard. */
#include "demos/screen.h"
#include "editor/editor.h"

#include <math.h>

typedef struct pixel {
    int x, y;
} pixel;

/* Spreads a pixel over two arguments. */
#define AT(x_, y_, z_) pixel_of(xyz(x_, y_, z_)).x, pixel_of(xyz(x_, y_, z_)).y

static pixel pixel_of(vec3s point)
{
    octo_camera camera = {.viewport = {0, 0, WINDOW_WIDTH, WINDOW_HEIGHT}};
    orbit_aim(&EDITOR_FIRST_VIEW, &camera);
    float place[2];
    assert_ok(octo_camera_world_to_screen(&camera, point.raw, place));
    return (pixel){(int)lroundf(place[0]), (int)lroundf(place[1])};
}

/* Waits for a state of the level, and checks the first selected prop's position and up vector. */
static void assert_level(const char *start, const float position[3], const float up[3])
{
    float numbers[6];
    read_numbers(await(start), numbers, 6);
    assert_vec3_near(&numbers[0], position, 0.08);
    assert_vec3_near(&numbers[3], up, 0.08);
}

static void props_are_selected_placed_copied_transformed_and_undone(void **state)
{
    (void)state;
    const float *upright = VEC3(0, 1, 0);
    screen_open(EDITOR, NULL);
    click_at(AT(0, 0.5f, 2));
    assert_level("level: 6 props, 1 selected: crate at ", VEC3(0, 0, 1.5f), upright);
    hold("shift", true);
    click_at(AT(5.8f, 0.5f, 2.4f));
    (void)await("level: 6 props, 2 selected");
    hold("shift", false);
    drag(AT(-4.4f, 1.2f, -2), AT(-2, 2.2f, -3.3f));
    (void)await("level: 6 props, 2 selected: pillar at ");
    click_at(AT(2, 0, 4));
    (void)await("level: 6 props, 0 selected");

    /* From the palette onto the ramp, whose slope is one in two. */
    drag(AT(-6.8f, 0.3f, -3.3f), AT(-0.3f, 0.6f, -2.9f));
    assert_level("level: 7 props, 1 selected: crate at ", VEC3(-0.3f, 0.6f, -2.9f), VEC3(0.447f, 0.894f, 0));
    strike("ctrl+z");
    assert_string_equal(await("level: "), "6 props, 0 selected");

    hold("alt", true);
    drag(AT(0, 0.5f, 2), AT(2, 0, 3));
    hold("alt", false);
    assert_level("level: 7 props, 1 selected: crate at ", VEC3(2, 0, 3), upright);
    drag(AT(2, 0, 3), AT(2, 2, 3));
    float moved[3];
    read_numbers(await("level: 7 props, 1 selected: crate at "), moved, 3);
    assert_true(moved[1] > 1);
    strike("ctrl+z");
    assert_level("level: 7 props, 1 selected: crate at ", VEC3(2, 0, 3), upright);

    /* Escape takes away a prop that has just left the palette, and adds nothing to the history. */
    press_at(AT(-6.8f, 0.3f, 3.3f));
    move_to(AT(-3, 0, 3.8f));
    (void)await("drag_enter yard");
    strike("Escape");
    release();
    assert_string_equal(await("level: "), "7 props, 0 selected");
    strike("ctrl+z");
    assert_string_equal(await("level: "), "6 props, 0 selected");
}

static void the_brush_selects_what_is_within_its_reach(void **state)
{
    (void)state;
    screen_open(EDITOR, NULL);
    strike("b");
    (void)await("brush: on");
    /* The crate's side is 0.8 away, and its origin is out of reach. */
    click_at(AT(1.3f, 0, 1.5f));
    assert_level("level: 6 props, 1 selected: crate at ", VEC3(0, 0, 1.5f), VEC3(0, 1, 0));
    click_at(AT(2.5f, 0, 3));
    (void)await("level: 6 props, 0 selected");
    drag(AT(0, 0, 2.8f), AT(-2.5f, 0, 3.2f));
    (void)await("level: 6 props, 2 selected: crate at 0 0 1.5");
    strike("b");
    (void)await("brush: off");
    click_at(AT(1.3f, 0, 1.2f));
    (void)await("level: 6 props, 0 selected");
}

int main(void)
{
    const struct CMUnitTest tests[] = {screen_test(props_are_selected_placed_copied_transformed_and_undone),
                                       screen_test(the_brush_selects_what_is_within_its_reach)};
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
