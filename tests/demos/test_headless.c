/* The demos with no display: their tours, their command lines, and the inspector's --pick. */
#include "demos/gltf_writer.h"
#include "demos/process.h"
#include "model/samples.h"

#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL "--size", "480x270"

static int without_display(void **state)
{
    return unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") || unsetenv("SDL_VIDEODRIVER") || scratch_setup(state);
}

/* A blank or unlit frame has few shades. */
static void assert_is_a_picture(const char *path)
{
    int width = 0;
    int height = 0;
    uint8_t *grey = stbi_load(path, &width, &height, NULL, 1);
    assert_non_null(grey);
    bool is_seen[256] = {false};
    int shades = 0;
    for (int i = 0; i < width * height; i++) {
        shades += !is_seen[grey[i]];
        is_seen[grey[i]] = true;
    }
    stbi_image_free(grey);
    assert_int_equal(width, 480);
    assert_int_equal(height, 270);
    assert_in_range(shades, 128, 256);
}

static const char *play_tour(const char *const *arguments, const char *picture)
{
    (void)remove(picture);
    const char *output = process_run(arguments, 0);
    assert_null(strstr(output, "warning"));
    assert_is_a_picture(picture);
    return output;
}

static const char *after(const char *text, const char *part)
{
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

static void assert_one_line_of_error(const char *const *arguments, const char *part)
{
    const char *output = process_run(arguments, 1);
    assert_contains(output, part);
    assert_string_equal(strchr(output, '\n'), "\n");
}

static void hello_tour_enters_clicks_and_leaves(void **state)
{
    (void)state;
    const char *output = play_tour(ARGUMENTS(HELLO, SMALL), "hello.png");
    assert_contains(after(output, "enter Cube\nclick Cube at "), "\nleave Cube\nenter Cube\nsaved hello.png\n");
}

static void recording_saves_every_frame_of_the_tour(void **state)
{
    (void)state;
    const char *output = process_run(ARGUMENTS(HELLO, "--size=64x64", "--record=."), 0);
    assert_contains(after(after(output, "saved ./0000.png\n"), "click Cube"), "saved ./0038.png\n");
}

static void playground_tour_plays_among_twenty_thousand_objects(void **state)
{
    (void)state;
    const char *output = play_tour(ARGUMENTS(PLAYGROUND, SMALL, "--screenshot=view.png"), "view.png");
    assert_in_range(strtol(output, NULL, 10), 20000, 100000);
    output = after(after(output, "click Drum\n"), "drag_start Drum\n");
    assert_contains(after(output, "moved Drum from "), "octree shown\n");
}

static void playground_tour_drags_a_part_of_a_model(void **state)
{
    (void)state;
    scratch_write_nested_cubes("cubes.obj", 1000.0);
    const char *output = play_tour(ARGUMENTS(PLAYGROUND, SMALL, "cubes.obj"), "playground.png");
    assert_contains(after(output, "click Outer\n"), "moved Outer from ");
}

static void board_tour_plays_moves_and_has_one_refused(void **state)
{
    (void)state;
    const char *output = play_tour(ARGUMENTS(BOARD, SMALL), "board.png");
    output = after(after(output, "\nclick "), "drop d4 with white\n");
    output = after(after(output, "played c3-d4\n"), "refused: back to f6\n");
    output = after(output, "piece at 1.5 0 -1.5\n");
    assert_contains(after(output, "played f6-e5\n"), "played d4xf6\n");
}

/* Rounding decides a few pixels whose centres lie within 1/64 of a pixel of an edge, and no others. */
static void assert_picks_match_pixels(const char *counts)
{
    float drawn_edges_wrong[3];
    read_numbers(counts, drawn_edges_wrong, 3);
    assert_true(drawn_edges_wrong[0] > 10000);
    assert_true(drawn_edges_wrong[1] < 0.002f * drawn_edges_wrong[0]);
    assert_near(drawn_edges_wrong[2], 0, 0);
}

static void crowd_picks_what_it_draws_and_hover_follows_the_dance(void **state)
{
    (void)state;
    const char *output = play_tour(ARGUMENTS(CROWD, SMALL), "crowd.png");
    output = after(after(output, "enter Subi's label\n"), "part_enter Subi part 0\n");
    assert_picks_match_pixels(after(output, "checked limbs: "));
    output = after(output, "checked labels: ");
    assert_picks_match_pixels(output);
    assert_null(strstr(output, "\nmove "));
    output = after(after(output, "part_enter Subi part 2\n"), "part_leave Subi part 2\n");
    assert_contains(after(output, "part_enter Subi part 2\n"), "paused\n");
}

static void editor_tour_places_moves_and_undoes(void **state)
{
    (void)state;
    const char *output = play_tour(ARGUMENTS(EDITOR, SMALL), "editor.png");
    output = after(after(after(output, "drop ramp with crate\n"), "brush: on\n"), "level: 7 props, 2 selected");
    output = after(output, "level: 7 props, 1 selected: crate at 0 0 1.5,");
    assert_contains(after(output, "down move x\n"), "down turn y\n");
}

static void inspector_tour_selects_measures_moves_and_undoes(void **state)
{
    (void)state;
    const char *engine = SAMPLE_ENGINE;
    const char *output = play_tour(ARGUMENTS(INSPECTOR, SMALL, engine), "inspector.png");
    output = after(output, "opened \"2CylinderEngine.glb\": parts 115, primitives 121496\n");
    output = after(after(after(output, "\nmeasured "), "\nclick "), "\nselected \"");
    assert_contains(after(output, "\nmoved by 0 "), "undid a move of 1 part\n");
}

static void unreadable_model_is_one_line_with_the_file_and_the_cause(void **state)
{
    (void)state;
    scratch_write("notes.fbx", "These are no shapes.");
    const char *missing = "error: absent.glb: No such file or directory\n";
    assert_one_line_of_error(ARGUMENTS(PLAYGROUND, "absent.glb"), missing);
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, "--pick", "1,1", "absent.glb"), missing);
    assert_one_line_of_error(ARGUMENTS(PLAYGROUND, "notes.fbx"), "error: notes.fbx: FBX");
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, SMALL, "notes.fbx"), "error: notes.fbx: FBX");
}

static void mistakes_on_the_command_line_are_named(void **state)
{
    (void)state;
    assert_one_line_of_error(ARGUMENTS(HELLO, "--colour"), "\"--colour\" is not an option");
    assert_one_line_of_error(ARGUMENTS(BOARD, "extra"), "\"extra\" is one argument too many");
    assert_one_line_of_error(ARGUMENTS(PLAYGROUND, "--size", "9x9"), "\"9x9\" does not fit --size");
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, "--pick"), "--pick needs X,Y");
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, "--pick", "1,nan"), "\"1,nan\" does not fit --pick");
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, "--pick", "1,1"), "needs a model file");
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, SMALL), "name a model file");
}

static void help_lists_options_and_keys(void **state)
{
    (void)state;
    assert_contains(after(process_run(ARGUMENTS(INSPECTOR, "--help"), 0), "--pick X,Y"), "undo a move");
}

/* The camera looks at the cubes' centre from a yaw of 0.6 and a pitch of 0.42, so its axis meets the face z = 1. */
static void assert_centre_is_picked(const char *method, double unit, const char *primitive)
{
    scratch_write_nested_cubes("cubes.obj", unit);
    const char *output = process_run(
        ARGUMENTS(INSPECTOR, "cubes.obj", "--size", "801x601", "--by", method, "--pick", "400.5,300.5", "--pick=2,2"),
        0);
    float point[3];
    read_numbers(after(after(after(output, "400.5,300.5: \"Outer\" "), primitive), " at "), point, 3);
    assert_near(point[0] / unit, tan(0.6), 1e-3);
    assert_near(point[1] / unit, tan(0.42) / cos(0.6), 1e-3);
    assert_near(point[2] / unit, 1.0, 1e-3);
    assert_contains(output, "\n2,2: nothing\n");
}

static void pick_prints_the_hit_by_each_method(void **state)
{
    (void)state;
    assert_centre_is_picked("triangles", 1.0, "triangle 2");
    assert_centre_is_picked("gpu", 1.0, "triangle 2");
    assert_centre_is_picked("boxes", 1.0, "box");
}

static void models_in_millimetres_and_kilometres_are_framed_alike(void **state)
{
    (void)state;
    assert_centre_is_picked("triangles", 1e6, "triangle 2");
    assert_centre_is_picked("triangles", 1e-6, "triangle 2");
}

static void z_up_format_stands_upright_and_keeps_its_coordinates(void **state)
{
    (void)state;
    scratch_write("spire.stl", "solid Spire\nfacet normal 0 -1 0\nouter loop\nvertex -1 0 0\nvertex 1 0 0\n"
                               "vertex 0 0 10\nendloop\nendfacet\nendsolid\n");
    float point[3];
    read_numbers(after(process_run(ARGUMENTS(INSPECTOR, "spire.stl", "--pick", "640,200"), 0), " at "), point, 3);
    assert_near(point[2], 7.6, 0.4);
    assert_contains(process_run(ARGUMENTS(INSPECTOR, "spire.stl", "--up", "y", "--pick", "640,200"), 0), "nothing");
}

static void far_model_is_framed_and_reported_in_its_own_coordinates(void **state)
{
    (void)state;
    scratch_write("far.obj", "v 300000 4000000 0.25\nv 300002.5 4000000 0.25\nv 300002.5 4000001.1 0.25\n"
                             "v 300000 4000001.1 0.25\nf 1 2 3 4\n");
    assert_contains(process_run(ARGUMENTS(INSPECTOR, "far.obj", "--pick", "640,360"), 0),
                    " at 300001.25 4000000.55 0.25,");
}

/* The first view looks along this line. The near point is a pixel off it, and still covers the far one. */
static void near_point_of_a_cloud_hides_the_one_behind(void **state)
{
    (void)state;
    const double back[3] = {sin(0.6) * cos(0.42), sin(0.42), cos(0.6) * cos(0.42)};
    char text[256];
    (void)snprintf(text, sizeof text, "v 0 0 0\nv %f %f %f\nv -1 -1 -1\nv 1 1 1\np 1\np 2\np 3\np 4\n", back[0],
                   back[1] + 0.005, back[2]);
    scratch_write("cloud.obj", text);
    assert_contains(process_run(ARGUMENTS(INSPECTOR, "cloud.obj", "--pick", "640,360"), 0), "point 1 ");
}

static void animated_model_is_picked_as_posed_by_each_method(void **state)
{
    (void)state;
    gltf_begin();
    GLTF_FLOATS("VEC3", 4, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS("SCALAR", 2, 0, 1);
    const char *path = gltf_write("'nodes':[{'mesh':0}]," GLTF_SQUARE(
        "", ",'targets':[{'POSITION':3}]") ",'animations':[{'samplers':[{'input':4,'output':4}],"
                                           "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    static const char *const methods[] = {"triangles", "gpu"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const char *output =
            process_run(ARGUMENTS(INSPECTOR, path, "--time", "0.5", "--by", methods[i], "--pick", "640,360"), 0);
        float point[3];
        read_numbers(after(output, " at "), point, 3);
        assert_near(point[2], 0.5, 1e-3);
    }
    assert_one_line_of_error(ARGUMENTS(INSPECTOR, path, "--animation", "2", "--pick", "1,1"),
                             "no animation 2; it has 1");
}

static void large_file_prints_its_progress(void **state)
{
    (void)state;
    scratch_write_nested_cubes("large.obj", 1.0);
    FILE *file = fopen("large.obj", "a");
    assert_non_null(file);
    for (int i = 0; i < 9000; i++) {
        (void)fprintf(file, "# %01000d\n", i);
    }
    assert_int_equal(fclose(file), 0);
    const char *output = process_run(ARGUMENTS(INSPECTOR, "large.obj", "--pick", "640,360"), 0);
    assert_contains(after(after(output, "Reading...\n"), "Indexing...\n"), "\"Outer\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hello_tour_enters_clicks_and_leaves),
        cmocka_unit_test(recording_saves_every_frame_of_the_tour),
        cmocka_unit_test(playground_tour_plays_among_twenty_thousand_objects),
        cmocka_unit_test(playground_tour_drags_a_part_of_a_model),
        cmocka_unit_test(board_tour_plays_moves_and_has_one_refused),
        cmocka_unit_test(crowd_picks_what_it_draws_and_hover_follows_the_dance),
        cmocka_unit_test(editor_tour_places_moves_and_undoes),
        cmocka_unit_test(inspector_tour_selects_measures_moves_and_undoes),
        cmocka_unit_test(unreadable_model_is_one_line_with_the_file_and_the_cause),
        cmocka_unit_test(mistakes_on_the_command_line_are_named),
        cmocka_unit_test(help_lists_options_and_keys),
        cmocka_unit_test(pick_prints_the_hit_by_each_method),
        cmocka_unit_test(models_in_millimetres_and_kilometres_are_framed_alike),
        cmocka_unit_test(z_up_format_stands_upright_and_keeps_its_coordinates),
        cmocka_unit_test(far_model_is_framed_and_reported_in_its_own_coordinates),
        cmocka_unit_test(near_point_of_a_cloud_hides_the_one_behind),
        cmocka_unit_test(animated_model_is_picked_as_posed_by_each_method),
        cmocka_unit_test(large_file_prints_its_progress),
    };
    return cmocka_run_group_tests(tests, without_display, scratch_teardown);
}
