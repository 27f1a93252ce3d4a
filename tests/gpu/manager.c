/* The picker as a manager's. */
#include "faults.h"
#include "wave.h"

typedef struct app {
    rig *on;
    wave wave; /* Drawn 3 units to the right of where it rests: at pixel 700. */
    octo_manager *manager;
    octo_event_log *log;
} app;

#define assert_log(running, expected) assert_string_equal(octo_event_log_take((running)->log), expected)

static int app_setup(void **state)
{
    static const octo_event_log_desc log = {.only = 1 << OCTO_EVENT_ENTER | 1 << OCTO_EVENT_LEAVE |
                                                    1 << OCTO_EVENT_CLICK | 1 << OCTO_EVENT_DROP};
    app *running = test_calloc(1, sizeof *running);
    rig_setup(state);
    running->on = *state;
    add_wave(running->on, &running->wave);
    running->wave.shift[0] = 3;
    assert_ok(octo_manager_create(running->on->scene, NULL, &running->manager));
    assert_ok(octo_manager_set_camera(running->manager, &running->on->camera));
    assert_ok(octo_event_log_create(running->manager, &log, &running->log));
    assert_ok(octo_gl_picker_set_manager(running->on->picker, running->manager));
    *state = running;
    return 0;
}

static int app_teardown(void **state)
{
    app *running = *state;
    octo_gl_picker_destroy(running->on->picker);
    running->on->picker = NULL;
    octo_event_log_destroy(running->log);
    octo_manager_destroy(running->manager);
    free_wave(&running->wave);
    *state = running->on;
    test_free(running);
    return rig_teardown(state);
}

#define app_test(function) cmocka_unit_test_setup_teardown(function, app_setup, app_teardown)

static void run_frames(const app *running, int count)
{
    for (int i = 0; i < count; i++) {
        assert_ok(octo_gl_picker_process(running->on->picker));
        assert_ok(octo_manager_update(running->manager, 0.016f));
    }
}

static void feed(const app *running, octo_pointer_kind kind, octo_input_type type, float x)
{
    assert_ok(octo_manager_feed(running->manager, &(octo_input){.type = type, .kind = kind, .x = x, .y = 300}, NULL));
}

static void move(const app *running, float x)
{
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_MOVE, x);
}

static void a_displaced_mesh_is_hovered_where_it_is_drawn_a_frame_late(void **state)
{
    app *running = *state;
    move(running, 400);
    run_frames(running, 3);
    assert_log(running, "");
    move(running, 700);
    run_frames(running, 2);
    assert_log(running, "enter Wave\n");

    running->wave.shift[0] = -2;
    run_frames(running, 2);
    assert_log(running, "leave Wave\n");
}

static void hover_never_waits_and_many_moves_draw_once(void **state)
{
    app *running = *state;
    faults()->is_slow = true;
    for (int x = 100; x <= 700; x += 50) {
        move(running, (float)x);
        run_frames(running, 1);
    }
    assert_int_equal(running->wave.draws, 1);
    assert_int_equal(stats_of(running->on).waits, 0);
    assert_log(running, "");
    faults()->is_slow = false;
    run_frames(running, 2);
    assert_log(running, "enter Wave\n");
}

static void a_tap_waits_for_its_own_answer_and_leaves_nothing_behind(void **state)
{
    app *running = *state;
    faults()->is_slow = true;
    move(running, 100);
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_DOWN, 700);
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_UP, 700);
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_LEAVE, 0);
    assert_log(running, "enter Wave\nclick Wave\nleave Wave\n");
    feed(running, OCTO_POINTER_TOUCH, OCTO_INPUT_DOWN, 700);
    feed(running, OCTO_POINTER_TOUCH, OCTO_INPUT_UP, 700);
    assert_log(running, "enter Wave touch 0\nclick Wave touch 0\nleave Wave touch 0\n");
    assert_true(stats_of(running->on).waits > 0);
    run_frames(running, 1);
    assert_int_equal(stats_of(running->on).batches, 0);

    move(running, 100);
    assert_log(running, "");
}

static void a_still_scene_without_drawers_costs_no_drawing(void **state)
{
    app *running = *state;
    assert_ok(octo_object_destroy(running->on->scene, running->wave.object));
    const octo_object a = stage_cube(running->on->scene, "A", 0, 0, 0);
    move(running, 100);
    move(running, 400);
    feed(running, OCTO_POINTER_PEN, OCTO_INPUT_MOVE, 410);
    run_frames(running, 4);
    assert_log(running, "enter A pen 0\nenter A\n");
    const uint64_t draw_calls = stats_of(running->on).draw_calls;
    run_frames(running, 5);
    assert_int_equal(stats_of(running->on).draw_calls, draw_calls);

    assert_ok(octo_object_set_position(running->on->scene, a, VEC3(2, 0, 0)));
    run_frames(running, 2);
    assert_false(octo_manager_is_hovered(running->manager, a));
}

static void a_drop_finds_the_displaced_mesh_behind_what_is_dragged(void **state)
{
    app *running = *state;
    assert_ok(octo_draggable_attach(running->manager, stage_cube(running->on->scene, "A", -2, 0, 3), NULL));
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_DOWN, 200);
    move(running, 500);
    run_frames(running, 2);
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_UP, 700);
    run_frames(running, 3);
    assert_log(running, "enter A\ndrop Wave with A\n");
}

static void what_a_shrinking_ring_passes_over_stays_hovered(void **state)
{
    app *running = *state;
    octo_scene *scene = running->on->scene;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){.radius = 1, .tube_radius = 0.1f}, &mesh));
    const octo_object ring = stage_object(scene, "Ring", mesh, VEC3(0, 0, 2));
    assert_ok(octo_object_set_rotation(scene, ring, (const float[4]){1, 0, 0, 1}));
    assert_ok(octo_hover_attach(running->manager, ring, NULL));
    stage_quad(scene, "Wall", 5, 5, VEC3(0, 0, -2));
    move(running, 500);
    run_frames(running, 40);
    move(running, 520);
    run_frames(running, 40);
    assert_log(running, "enter Ring\nleave Ring\nenter Wall\n");
}

static void the_hover_effect_lets_go_where_the_mesh_only_rests(void **state)
{
    app *running = *state;
    assert_ok(octo_hover_attach(running->manager, running->wave.object, &(octo_hover_desc){.scale = 1.05f}));
    move(running, 700);
    run_frames(running, 10);
    move(running, 400);
    run_frames(running, 3);
    assert_log(running, "enter Wave\nleave Wave\n");
}

static void a_distorted_display_is_picked_through_its_mapping(void **state)
{
    app *running = *state;
    const octo_distortion distortion = {.camera = running->on->camera, .width = 400, .height = 300, .strength = 0.5f};
    const octo_display display = {.distortion = &distortion, .area = {1000, 150, 400, 300}};
    float shown[2];
    assert_ok(octo_manager_set_view(running->manager, 0, &(octo_view){.display = &display}));
    assert_ok(octo_distortion_distort(&distortion, 700, 300, shown));
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_DOWN, 1000 + shown[0]);
    assert_log(running, "enter Wave\n");
    feed(running, OCTO_POINTER_MOUSE, OCTO_INPUT_UP, 1399);
    assert_log(running, "leave Wave\n");
}

static void a_ray_pointer_and_a_manager_that_was_given_back_use_rays(void **state)
{
    app *running = *state;
    assert_ok(
        octo_manager_feed(running->manager, &(octo_input){.kind = OCTO_POINTER_RAY, .ray = stage_ray(0, 0)}, NULL));
    assert_log(running, "enter Wave ray 0\n");
    move(running, 700);
    assert_ok(octo_gl_picker_set_manager(running->on->picker, NULL));
    assert_int_equal(stats_of(running->on).batches, 0);
    move(running, 400);
    assert_log(running, "enter Wave\n");
}

static void another_scenes_manager_and_a_lack_of_memory_are_reported(void **state)
{
    app *running = *state;
    octo_scene *scene = NULL;
    octo_manager *stranger = NULL;
    assert_ok(octo_scene_create(NULL, &scene));
    assert_ok(octo_manager_create(scene, NULL, &stranger));
    assert_status(octo_gl_picker_set_manager(running->on->picker, stranger), OCTO_ERROR_CONFLICTING_FIELDS);
    octo_manager_destroy(stranger);
    octo_scene_destroy(scene);

    running->on->counts.fail_at = running->on->counts.requests + 1;
    assert_status(octo_manager_feed(running->manager, &(octo_input){.x = 700, .y = 300}, NULL),
                  OCTO_ERROR_OUT_OF_MEMORY);
    move(running, 700);
    run_frames(running, 2);
    assert_log(running, "enter Wave\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(a_displaced_mesh_is_hovered_where_it_is_drawn_a_frame_late),
        app_test(hover_never_waits_and_many_moves_draw_once),
        app_test(a_tap_waits_for_its_own_answer_and_leaves_nothing_behind),
        app_test(a_still_scene_without_drawers_costs_no_drawing),
        app_test(a_drop_finds_the_displaced_mesh_behind_what_is_dragged),
        app_test(what_a_shrinking_ring_passes_over_stays_hovered),
        app_test(the_hover_effect_lets_go_where_the_mesh_only_rests),
        app_test(a_distorted_display_is_picked_through_its_mapping),
        app_test(a_ray_pointer_and_a_manager_that_was_given_back_use_rays),
        app_test(another_scenes_manager_and_a_lack_of_memory_are_reported),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
