/* The inspector under a real X pointer and keyboard. */
#include "demos/drop.h"
#include "demos/gltf_writer.h"
#include "demos/screen.h"
#include "inspector/document.h"
#include "model/samples.h"

typedef struct pixel {
    int x, y;
} pixel;

/* Where the nested cubes' first view shows a point. */
static pixel pixel_of(float x, float y, float z)
{
    octo_camera camera = {.viewport = {0, 0, WINDOW_WIDTH, WINDOW_HEIGHT}};
    const orbit view = document_first_view(&(document){.bounds = {{-1, -1, -1}, {1, 1, 1}}}, &camera.viewport);
    orbit_aim(&view, &camera);
    float place[2];
    assert_ok(octo_camera_world_to_screen(&camera, VEC3(x, y, z), place));
    return (pixel){(int)lroundf(place[0]), (int)lroundf(place[1])};
}

static void open_cubes(void)
{
    scratch_write_nested_cubes("cubes.obj", 1.0);
    screen_open(INSPECTOR, "cubes.obj");
}

static void assert_click_selects(int x, int y, const char *selection)
{
    click_at(x, y);
    assert_string_equal(await("selected "), selection);
}

static void assert_drag_selects(int from_x, int from_y, int to_x, int to_y, const char *selection)
{
    drag(from_x, from_y, to_x, to_y);
    assert_string_equal(await("selected "), selection);
}

static void assert_key_says(const char *key, const char *line)
{
    strike(key);
    assert_string_equal(await(line), "");
}

static const char *hover_afresh(int x, int y)
{
    move_to(-10, -10);
    move_to(x, y);
    return await("hover ");
}

static void clicks_step_through_parts_and_hidden_or_cut_parts_let_them_by(void **state)
{
    (void)state;
    open_cubes();
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Inner\"");
    hold("shift", true);
    assert_click_selects(CENTRE_X, CENTRE_Y, "2 parts");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Inner\"");
    hold("shift", false);
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    assert_key_says("h", "hid 1 part");
    assert_click_selects(CENTRE_X + 10, CENTRE_Y, "\"Inner\"");
    assert_key_says("u", "showed 1 part");
    assert_click_selects(WINDOW_WIDTH - 10, 10, "0 parts");

    assert_key_says("c", "section at x = 0");
    const pixel cut = pixel_of(0.0f, -0.6f, 0.6f);
    assert_contains(hover_afresh(cut.x, cut.y), "\"Outer\" cap at ");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\""); /* The two cuts coincide here. */
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Inner\"");
    strike("Up");
    assert_string_equal(await("section at x = "), "0.04");
    const pixel grip = pixel_of(0.44f, 1.0f, 0.0f);
    const pixel pushed = pixel_of(-0.1f, 1.0f, 0.0f);
    drag(grip.x, grip.y, pushed.x, pushed.y);
    assert_near(strtod(await("section at x = "), NULL), -0.5, 0.04);
}

static void marquee_and_lasso_select_by_shape(void **state)
{
    (void)state;
    open_cubes();
    click_at(60, 43); /* The toolbar's second button. */
    (void)await("marquee tool");
    assert_drag_selects(CENTRE_X - 60, CENTRE_Y - 60, CENTRE_X + 60, CENTRE_Y + 60, "2 parts");
    hold("ctrl", true);
    assert_drag_selects(CENTRE_X - 60, CENTRE_Y - 60, CENTRE_X + 60, CENTRE_Y + 60, "\"Inner\"");
    hold("ctrl", false);
    assert_key_says("i", "visible only on");
    assert_drag_selects(CENTRE_X - 60, CENTRE_Y - 60, CENTRE_X + 60, CENTRE_Y + 60, "\"Outer\"");
    assert_key_says("i", "visible only off");

    /* The triangle's bounds hold the inner cube, but the triangle does not. */
    assert_key_says("l", "lasso tool");
    press_at(CENTRE_X - 60, CENTRE_Y - 150);
    move_to(CENTRE_X + 200, CENTRE_Y - 150);
    move_to(CENTRE_X + 200, CENTRE_Y + 110);
    release();
    assert_string_equal(await("selected "), "\"Outer\"");
}

static void handle_inside_the_model_moves_along_its_axis_and_undo_restores(void **state)
{
    (void)state;
    open_cubes();
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Inner\"");
    const pixel grip = pixel_of(0.0f, 0.6f, 0.0f);
    const pixel raised = pixel_of(0.0f, 1.1f, 0.0f);
    drag(grip.x, grip.y, raised.x, raised.y);
    float offset[3];
    read_numbers(await("moved by "), offset, 3);
    assert_vec3_near(offset, VEC3(0.0f, 0.5f, 0.0f), 0.04);
    assert_true(offset[0] == 0.0f && offset[2] == 0.0f);

    /* Only while it is raised does the inner cube miss a small marquee at the centre. */
    assert_key_says("b", "marquee tool");
    assert_key_says("ctrl+z", "undid a move of 1 part");
    assert_key_says("ctrl+z", "nothing to undo");
    assert_drag_selects(CENTRE_X - 14, CENTRE_Y + 22, CENTRE_X - 4, CENTRE_Y + 12, "2 parts");
    assert_key_says("ctrl+y", "redid a move of 1 part");
    assert_click_selects(WINDOW_WIDTH - 10, 10, "0 parts");
    assert_drag_selects(CENTRE_X - 14, CENTRE_Y + 22, CENTRE_X - 4, CENTRE_Y + 12, "\"Outer\"");
}

static void rings_turn_and_the_corner_scales_in_steps_while_snapping_is_on(void **state)
{
    (void)state;
    open_cubes();
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    assert_key_says("v", "snapping on");
    assert_key_says("e", "turn handles");
    drag(CENTRE_X + 100, CENTRE_Y, CENTRE_X + 5, CENTRE_Y - 120);
    assert_string_equal(await("turned by "), "90.0 degrees");
    assert_key_says("r", "scale handles");
    drag(CENTRE_X + 71, CENTRE_Y - 71, CENTRE_X + 34, CENTRE_Y - 34);
    assert_string_equal(await("scaled by "), "0.5");
    assert_key_says("ctrl+z", "undid a move of 1 part");
    assert_key_says("ctrl+z", "undid a move of 1 part");
    assert_key_says("ctrl+z", "nothing to undo");
}

static void moves_snap_to_vertices(void **state)
{
    (void)state;
    open_cubes();
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Inner\"");
    assert_key_says("v", "snapping on");
    const pixel top = pixel_of(1.0f, 1.0f, 1.0f);
    press_at(CENTRE_X, CENTRE_Y);
    move_to(top.x + 4, top.y + 3);
    assert_key_says("Escape", "move cancelled");
    release();
    drag(CENTRE_X, CENTRE_Y, top.x + 4, top.y + 3);
    assert_string_equal(await("moved by "), "1 1 1");
    assert_key_says("ctrl+z", "undid a move of 1 part");
}

/* Clicks a few pixels beside each of two points. */
static const char *measure(pixel from, pixel to)
{
    click_at(from.x + 4, from.y + 3);
    click_at(to.x + 3, to.y - 4);
    return await("measured ");
}

static void measures_snap_to_corners_midpoints_edges_and_cuts(void **state)
{
    (void)state;
    open_cubes();
    assert_key_says("v", "snapping on");
    assert_key_says("m", "measure tool");
    assert_string_equal(measure(pixel_of(1, 1, 1), pixel_of(1, -1, -1)), "2.8284: x 0, y -2, z -2");
    assert_string_equal(measure(pixel_of(1, 1, 1), pixel_of(1, 0, -1)), "2.2361: x 0, y -1, z -2");
    assert_contains(measure(pixel_of(1, 1, 1), pixel_of(-0.5f, -1, 1)), ", y -2, z 0");

    assert_key_says("c", "section at x = 0");
    assert_string_equal(measure(pixel_of(0, -1, 1), pixel_of(0, 0, -1)), "2.2361: x 0, y 1, z -2");
    assert_string_equal(measure(pixel_of(0, -1, 1), pixel_of(0, 0.25f, -0.25f)), "1.7678: x 0, y 1.25, z -1.25");
}

static void dropped_file_replaces_the_model_and_an_unreadable_one_leaves_it(void **state)
{
    (void)state;
    scratch_write("notes.fbx", "These are no shapes.");
    scratch_write("a sheet.obj", "o Sheet\nv -900 -900 0\nv 900 -900 0\nv 0 900 0\nf 1 2 3\n");
    open_cubes();
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
    drag(CENTRE_X, CENTRE_Y, CENTRE_X + 30, CENTRE_Y);
    (void)await("moved by ");
    assert_key_says("3", "picking by gpu");

    drop_file("notes.fbx");
    assert_contains(await("error: "), "/notes.fbx: FBX");
    assert_key_says("ctrl+a", "selected 2 parts");

    drop_file("a%20sheet.obj");
    assert_string_equal(await("opened "), "\"a sheet.obj\": parts 1, primitives 1");
    assert_key_says("ctrl+z", "nothing to undo");
    assert_contains(hover_afresh(CENTRE_X, CENTRE_Y), "\"Sheet\" triangle 0 ");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Sheet\"");
}

static void empty_window_takes_keys_and_opens_a_dropped_file(void **state)
{
    (void)state;
    scratch_write_nested_cubes("cubes.obj", 1.0);
    screen_open(INSPECTOR, NULL);
    assert_click_selects(CENTRE_X, CENTRE_Y, "0 parts");
    assert_key_says("f", "framed the model");
    assert_key_says("c", "section at x = 0");
    drop_file("cubes.obj");
    assert_string_equal(await("opened "), "\"cubes.obj\": parts 2, primitives 24");
    assert_click_selects(CENTRE_X, CENTRE_Y, "\"Outer\"");
}

/* The square is away from its place for the whole of its animation. */
static void animation_plays_on_opening_and_hover_follows_it(void **state)
{
    (void)state;
    gltf_begin();
    GLTF_FLOATS("SCALAR", 2, 0, 100);
    GLTF_FLOATS("VEC3", 2, 0, 0, 0.5f, 0, 0, 0.5f);
    screen_open(INSPECTOR, gltf_write("'nodes':[{'mesh':0}]," GLTF_SQUARE(
                               "", "") ",'animations':[{'name':'Lean',"
                                       "'samplers':[{'input':3,'output':4}],"
                                       "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    strike("space");
    assert_contains(await("paused animation 1 of 1 "), "\"Lean\" at ");
    float numbers[4];
    read_numbers(strstr(hover_afresh(CENTRE_X, CENTRE_Y), "triangle"), numbers, 4);
    assert_near(numbers[3], 0.5, 1e-4);
    assert_key_says("n", "rest pose");
    read_numbers(strstr(hover_afresh(CENTRE_X, CENTRE_Y), "triangle"), numbers, 4);
    assert_near(numbers[3], 0, 1e-4);
    assert_key_says("z", "z is up");
}

/* The window and --pick must name the same part, whichever way the window picks. */
static void assert_hover_agrees_with_pick(const char *path)
{
    const char *picked = process_run(ARGUMENTS(INSPECTOR, "--size", WINDOW_SIZE, "--pick", "330,210", path), 0);
    const char *name = strchr(picked, '"');
    assert_non_null(name);
    char expected[256];
    (void)snprintf(expected, sizeof expected, "%.*s", (int)(strchr(name + 1, '"') + 1 - name), name);
    screen_open(INSPECTOR, path);
    const char *hovered = hover_afresh(330, 210);
    assert_contains(hovered, expected);
    assert_contains(hovered, " triangle ");
    move_to(-10, -10);
    assert_key_says("3", "picking by gpu");
    assert_contains(hover_afresh(330, 210), expected);
    assert_click_selects(330, 210, expected);
    assert_key_says("Escape", "selected 0 parts");
    assert_key_says("o", "orthographic on");
    move_to(-10, -10);
    assert_key_says("1", "picking by boxes");
    assert_contains(hover_afresh(330, 210), " box at ");
    assert_key_says("F1", "help on");
    assert_key_says("F12", "saved inspector.png");
}

static void engine_is_picked_by_each_method(void **state)
{
    (void)state;
    assert_hover_agrees_with_pick(SAMPLE_ENGINE);
}

static void house_is_picked_by_each_method(void **state)
{
    (void)state;
    assert_hover_agrees_with_pick(SAMPLE_HOUSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        screen_test(clicks_step_through_parts_and_hidden_or_cut_parts_let_them_by),
        screen_test(marquee_and_lasso_select_by_shape),
        screen_test(handle_inside_the_model_moves_along_its_axis_and_undo_restores),
        screen_test(rings_turn_and_the_corner_scales_in_steps_while_snapping_is_on),
        screen_test(moves_snap_to_vertices),
        screen_test(measures_snap_to_corners_midpoints_edges_and_cuts),
        screen_test(dropped_file_replaces_the_model_and_an_unreadable_one_leaves_it),
        screen_test(empty_window_takes_keys_and_opens_a_dropped_file),
        screen_test(animation_plays_on_opening_and_hover_follows_it),
        screen_test(engine_is_picked_by_each_method),
        screen_test(house_is_picked_by_each_method),
    };
    return cmocka_run_group_tests(tests, screen_setup, screen_teardown);
}
