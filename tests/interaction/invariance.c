/* Seeded runs that must agree, on scenes of triangles, lines and points. */
#include "rig.h"

#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SEEDS = 96, OBJECTS = 6, GESTURES = 4, MOVES = 4 };

typedef struct outcome {
    char events[8192];
    octo_transform ends[OBJECTS];
} outcome;

typedef struct world {
    rig *rig;
    octo_object root, objects[OBJECTS];
    octo_camera camera;
} world;

static octo_mesh *make_mesh(size_t number)
{
    static const float line[] = {-0.5f, 0, 0, 0.5f, 0, 0};
    static const float points[] = {0, 0, 0, 0.3f, 0.3f, 0};
    octo_mesh *mesh = NULL;
    if (number % 3 == 0) {
        assert_ok(octo_mesh_create_box(NULL, &mesh));
    } else {
        const bool is_line = number % 3 == 1;
        assert_ok(octo_mesh_create(&(octo_mesh_desc){.shape = is_line ? OCTO_SHAPE_LINES : OCTO_SHAPE_POINTS,
                                                     .positions = is_line ? line : points,
                                                     .vertex_count = 2},
                                   &mesh));
    }
    return mesh;
}

/* Turns the root about z and shifts it, and gives the camera the same pose in it as ever. */
static void place_world(world *w, float angle, const float shift[3])
{
    const float c = cosf(angle);
    const float s = sinf(angle);
    const float matrix[16] = {c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, shift[0], shift[1], shift[2], 1};
    assert_ok(octo_object_set_matrix(w->rig->scene, w->root, matrix));
    assert_ok(
        octo_camera_look_at(&w->camera, VEC3(shift[0] - 4 * s, shift[1] + 4 * c, shift[2] + 6), shift, VEC3(-s, c, 0)));
    assert_ok(octo_manager_set_camera(w->rig->manager, &w->camera));
}

static world build(rig *r, rng *random)
{
    world w = {r, rig_group(r, "Root", OCTO_NONE, OCTO_NONE),
               .camera = random_chance(random, 0.5f) ? stage_perspective() : stage_orthographic()};
    rig_replace_manager(r, &(octo_manager_desc){.edition = 1 + (uint32_t)random_below(random, 2)});
    assert_ok(octo_object_set_visible(r->scene, r->a, false));
    assert_ok(octo_object_set_visible(r->scene, r->b, false));
    const octo_object group = rig_group(r, "Group", stage_quad(r->scene, "Wall", 40, 40, VEC3(0, 0, -2)), OCTO_NONE);
    assert_ok(octo_object_set_parent(r->scene, group, w.root));
    for (size_t i = 0; i < OBJECTS; i++) {
        const char name[] = {(char)('K' + i), '\0'};
        w.objects[i] =
            stage_object(r->scene, name, make_mesh(i), VEC3((float)i * 1.3f - 3.2f, random_between(random, -1, 1), 0));
        assert_ok(octo_object_set_parent(r->scene, w.objects[i], group));
    }
    place_world(&w, 0, VEC3(0, 0, 0));
    return w;
}

static void finish(const world *w, outcome *result)
{
    rig *r = w->rig;
    assert_true(snprintf(result->events, sizeof result->events, "%s", octo_event_log_take(r->log)) <
                (int)sizeof result->events);
    for (size_t i = 0; i < OBJECTS; i++) {
        result->ends[i] = rig_transform(r, w->objects[i]);
    }
    assert_ok(octo_object_destroy(r->scene, w->root));
}

/* The direction of a drag is in world space, so the world is turned only while one is under way. */
static void maybe_move_world(world *w, rng *random, bool moves, bool may_turn)
{
    float shift[3];
    random_vector(random, -100, 100, shift);
    const float angle = random_between(random, -3, 3);
    if (moves) {
        place_world(w, may_turn ? angle : 0, shift);
    }
}

static void drag_something(world *w, rng *random, octo_driver *hand, bool moves_world)
{
    const octo_object object = w->objects[random_below(random, OBJECTS)];
    const float step = random_chance(random, 0.3f) ? 0.25f : 0;
    const octo_draggable_desc desc = {
        .mode = (octo_drag_mode)random_below(random, 4),
        .direction = {0.3f, 1, 0.2f},
        .lift = 0.3f, /* A point that lay on a line would tie with it, and rounding would choose. */
        .grid = {step, step, step},
        .limits = &(octo_box){{-4, -2, -3}, {4, 2, 2}},
        .moves = random_chance(random, 0.2f) ? w->objects[random_below(random, OBJECTS)] : OCTO_NONE,
    };
    assert_ok(octo_draggable_attach(hand->manager, object, &desc));
    float pixel[2];
    assert_ok(octo_camera_world_to_screen(&w->camera, rig_transform(w->rig, object).position, pixel));
    maybe_move_world(w, random, moves_world, false);
    assert_ok(octo_driver_down(hand, pixel[0], pixel[1]));
    for (int move = 0; move <= MOVES; move++) {
        maybe_move_world(w, random, moves_world, octo_manager_is_dragged(hand->manager, object));
        if (move > 0) {
            pixel[0] += random_between(random, -30, 30);
            pixel[1] += random_between(random, -30, 30);
        }
        if (hand->kind == OCTO_POINTER_RAY || random_chance(random, 0.5f)) {
            assert_ok(octo_driver_move(hand, pixel[0], pixel[1]));
        }
        assert_ok(octo_manager_update(hand->manager, 0.01f));
    }
    assert_ok(octo_driver_up(hand, pixel[0], pixel[1]));
    assert_ok(octo_driver_leave(hand));
    if (random_chance(random, 0.3f) && octo_draggable_spring_back(hand->manager, object) == OCTO_OK) {
        maybe_move_world(w, random, moves_world, true);
        assert_ok(octo_driver_wait(hand, 1));
    }
    assert_ok(octo_draggable_detach(hand->manager, object));
    place_world(w, 0, VEC3(0, 0, 0));
}

static void play_drags(rig *r, uint64_t seed, bool moves_world, outcome *result)
{
    rng random = {seed};
    world w = build(r, &random);
    octo_driver hand = {r->manager, .kind = (octo_pointer_kind)(seed % 4)};
    for (int gesture = 0; gesture < GESTURES; gesture++) {
        drag_something(&w, &random, &hand, moves_world);
    }
    finish(&w, result);
}

static void moving_the_world_with_the_camera_changes_no_event_and_no_drag(void **state)
{
    int drops = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome still;
        outcome moved;
        play_drags(*state, seed, false, &still);
        play_drags(*state, seed, true, &moved);
        assert_string_equal(moved.events, still.events);
        for (size_t i = 0; i < OBJECTS; i++) {
            assert_vec3_near(moved.ends[i].position, still.ends[i].position, 2e-3);
        }
        drops += strstr(still.events, "drop") != NULL;
    }
    assert_true(drops > SEEDS / 2);
}

/* Inputs without a time can only come between frames, so for them each pause ends a frame. */
static void pass_time(rig *r, float frame, bool is_timed, double until, double *updated)
{
    while (*updated + frame < until) {
        assert_ok(octo_manager_update(r->manager, frame));
        *updated += frame;
    }
    if (!is_timed) {
        assert_ok(octo_manager_update(r->manager, (float)(until - *updated)));
        *updated = until;
    }
}

static void play_taps(rig *r, uint64_t seed, float frame, outcome *result)
{
    static const double pauses[] = {0.06, 0.13, 0.21, 0.48, 0.52, 3};
    rng random = {seed};
    const world w = build(r, &random);
    const bool is_timed = seed % 3 != 0;
    octo_input input = {.kind = (octo_pointer_kind)random_below(&random, 3)};
    double now = 100;
    double updated = now;
    rig_log_only(r, TYPE(CLICK) | TYPE(DOUBLE_CLICK) | TYPE(LONG_PRESS));
    for (int i = 0; i < 40; i++) {
        if (i % 8 == 0) {
            float pixel[2];
            assert_ok(octo_driver_find(&r->mouse, w.objects[random_below(&random, OBJECTS)], pixel));
            input.x = pixel[0];
            input.y = pixel[1];
        }
        now += pauses[random_below(&random, COUNT_OF(pauses))];
        pass_time(r, frame, is_timed, now, &updated);
        input.type = i % 2 == 0 ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
        input.time = is_timed ? now : 0;
        rig_feed(r, input);
    }
    finish(&w, result);
}

static void the_length_of_frames_changes_no_click_double_click_or_long_press(void **state)
{
    const float frames[] = {0.1f, 0.45f, 1, 10};
    int full_runs = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome fine;
        play_taps(*state, seed, 0.01f, &fine);
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            outcome coarse;
            play_taps(*state, seed, frames[i], &coarse);
            assert_string_equal(coarse.events, fine.events);
        }
        full_runs += strstr(fine.events, "double_click") && strstr(fine.events, "long_press");
    }
    assert_true(full_runs > SEEDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(moving_the_world_with_the_camera_changes_no_event_and_no_drag),
        rig_test(the_length_of_frames_changes_no_click_double_click_or_long_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
