/*
 * Random input from several pointers, with callbacks that change anything, must keep the rules that are always true.
 * Give a seed as the argument to run that one alone, or two for a range.
 */
#include "referee.h"

#include "support/counting_allocator.h"
#include "support/random.h"
#include "support/stage.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdlib.h>

enum { SLOTS = 10, STEPS = 500, TYPES = OCTO_EVENT_PINCH_END + 1 };

static const octo_pointer_kind kinds[REFEREE_POINTERS] = {OCTO_POINTER_MOUSE, OCTO_POINTER_TOUCH, OCTO_POINTER_TOUCH,
                                                          OCTO_POINTER_PEN,   OCTO_POINTER_RAY,   OCTO_POINTER_MOUSE};

typedef struct seed_range {
    uint64_t first, last;
} seed_range;

typedef struct world world;

typedef struct slot {
    world *home;
    referee judge;
} slot;

struct world {
    rng random;
    uint64_t seed;
    bool starves; /* allocations fail at random */
    bool unwinds; /* listeners leave by longjmp at random */
    bool may_unwind_now;
    jmp_buf landing;
    float mischief;
    allocation_counts memory;
    octo_scene *scene;
    octo_manager *manager;
    octo_mesh *cubes[2]; /* without parts and with them */
    slot slots[SLOTS];
    slot scene_slot;
    float positions[REFEREE_POINTERS][2];
    int listeners; /* added, and not reported gone */
    uint64_t *type_counts;
};

static void hear(octo_event *event, void *user);

/* Any refusal that a random call can earn is fine, as long as the rules hold afterwards. */
static void allow(const world *w, octo_status status)
{
    if (status == OCTO_ERROR_OUT_OF_MEMORY ? !w->starves : status == OCTO_ERROR_NOT_FINITE) {
        fail_msg("seed %" PRIu64 ": %s", w->seed, octo_status_message(status));
    }
}

static octo_object any_object(world *w)
{
    return w->slots[random_below(&w->random, SLOTS)].judge.object;
}

static octo_mesh *any_cube(world *w)
{
    return w->cubes[random_chance(&w->random, 0.7f)];
}

static uint32_t edition_of(const world *w)
{
    return (uint32_t)(w->seed / 2 % 2 + 1);
}

static void enlist(world *w, slot *place, octo_object object)
{
    *place = (slot){w, {.seed = w->seed, .object = object, .wheel_keeps_target = edition_of(w) == 2}};
    for (unsigned type = 0; type < TYPES; type++) {
        assert_ok(octo_manager_on(w->manager, object, (octo_event_type)type, hear, place));
        w->listeners++;
    }
}

static void select_something(const octo_drag *drag, void *user)
{
    world *w = user;
    const octo_object selection[] = {any_object(w), any_object(w)};
    allow(w, octo_drag_set_selection(drag, selection, random_below(&w->random, 3)));
}

static void attach_something(world *w, octo_object object)
{
    const octo_draggable_desc desc = {.mode = (octo_drag_mode)random_below(&w->random, 4),
                                      .direction = {1, 0, 1},
                                      .limits = &(octo_box){{-2, -2, -2}, {2, 2, 2}},
                                      .buttons = (uint32_t)random_below(&w->random, 8),
                                      .ignores_camera = random_chance(&w->random, 0.2f),
                                      .turns = random_chance(&w->random, 0.4f),
                                      .scales = random_chance(&w->random, 0.2f),
                                      .scale_limits = {0.5f, 2},
                                      .align_axis = {0, random_chance(&w->random, 0.5f)},
                                      .on_start = select_something,
                                      .user = w};
    allow(w, random_chance(&w->random, 0.6f) ? octo_draggable_attach(w->manager, object, &desc)
                                             : octo_hover_attach(w->manager, object, NULL));
}

/* The referees are no part of what is tested, so memory does not fail for them. */
static void refill(world *w, slot *place)
{
    if (octo_object_exists(w->scene, place->judge.object)) {
        return;
    }
    const allocation_counts plan = w->memory;
    w->memory.fail_at = w->memory.byte_limit = 0;
    const octo_object parent = random_chance(&w->random, 0.4f) ? any_object(w) : OCTO_NONE;
    octo_object_desc desc = {
        .mesh = any_cube(w), .parent = octo_object_exists(w->scene, parent) ? parent : OCTO_NONE, .is_pickable = true};
    random_vector(&w->random, -1.2f, 1.2f, desc.position);
    octo_object object = OCTO_NONE;
    assert_ok(octo_object_create(w->scene, &desc, &object));
    enlist(w, place, object);
    w->memory.byte_limit = plan.byte_limit;
    attach_something(w, object);
}

static void feed_something(world *w)
{
    static const octo_input_type types[] = {OCTO_INPUT_MOVE, OCTO_INPUT_MOVE, OCTO_INPUT_MOVE, OCTO_INPUT_DOWN,
                                            OCTO_INPUT_DOWN, OCTO_INPUT_UP,   OCTO_INPUT_UP,   OCTO_INPUT_UP};
    rng *random = &w->random;
    const size_t pointer = random_below(random, REFEREE_POINTERS);
    float *position = w->positions[pointer];
    if (position[0] == 0 || random_chance(random, 0.3f)) {
        position[0] = random_chance(random, 0.05f) ? -20 : random_between(random, 250, 550);
        position[1] = random_between(random, 150, 450);
    }
    const octo_input input = {
        .type = random_chance(random, 0.15f) ? (octo_input_type)random_below(random, OCTO_INPUT_CANCEL + 1)
                                             : types[random_below(random, COUNT_OF(types))],
        .kind = kinds[pointer],
        .pointer = pointer,
        .x = position[0],
        .y = position[1],
        .button = random_chance(random, 0.2f) ? (octo_button)random_below(random, REFEREE_BUTTONS) : OCTO_BUTTON_LEFT,
        .ray = stage_ray(position[0] / 100 - 4, 3 - position[1] / 100),
        .orientation = {position[0] - 400, 0, position[1] - 300, 100},
    };
    allow(w, octo_manager_feed(w->manager, &input, NULL));
}

static void change_scene(world *w, octo_object object)
{
    rng *random = &w->random;
    float position[3];
    random_vector(random, -1.2f, 1.2f, position);
    switch (random_below(random, 8)) {
    case 0:
        allow(w, octo_object_destroy(w->scene, object));
        break;
    case 1:
        allow(w, octo_object_set_visible(w->scene, object, random_chance(random, 0.7f)));
        break;
    case 2:
        allow(w, octo_object_set_pickable(w->scene, object, random_chance(random, 0.7f)));
        break;
    case 3:
        allow(w, octo_object_set_position(w->scene, object, position));
        break;
    case 4:
        allow(w, octo_object_set_mesh(w->scene, object, any_cube(w)));
        break;
    case 5:
        for (int i = 0; i < 4; i++) {
            const uint32_t part = (uint32_t)random_below(random, 12);
            allow(w, octo_object_set_part_visible(w->scene, object, part, random_chance(random, 0.5f)));
        }
        break;
    default:
        allow(w, octo_object_set_parent(w->scene, object, random_chance(random, 0.6f) ? any_object(w) : OCTO_NONE));
        break;
    }
}

static void change_manager(world *w, octo_object object)
{
    rng *random = &w->random;
    octo_camera camera = random_chance(random, 0.8f) ? stage_orthographic() : stage_perspective();
    camera.viewport.width = random_chance(random, 0.95f) ? random_between(random, 750, 850) : 0;
    switch (random_below(random, 12)) {
    case 0:
        allow(w, octo_draggable_detach(w->manager, object));
        break;
    case 1:
        allow(w, octo_hover_detach(w->manager, object));
        break;
    case 2:
        allow(w, octo_draggable_spring_back(w->manager, object));
        break;
    case 3:
        allow(w, octo_manager_set_blocker(w->manager, object, random_chance(random, 0.2f)));
        break;
    case 4:
        allow(w, octo_manager_set_gui_has_pointer(w->manager, random_chance(random, 0.1f)));
        break;
    case 5:
        allow(w, octo_manager_set_camera(w->manager, &camera));
        break;
    case 6:
        allow(w, random_chance(random, 0.2f) ? octo_manager_cancel_all(w->manager)
                                             : octo_manager_cancel_drag(w->manager, object));
        break;
    case 7:
        allow(w, octo_manager_set_gui_has_pointer_kind(w->manager, kinds[random_below(random, REFEREE_POINTERS)],
                                                       random_chance(random, 0.2f)));
        break;
    case 8:
        allow(w, octo_manager_set_double_click_distance(w->manager, kinds[random_below(random, REFEREE_POINTERS)],
                                                        random_between(random, 0, 50)));
        break;
    case 9:
        allow(w, octo_draggable_set_mode(w->manager, object, (octo_drag_mode)random_below(random, 4), NULL));
        break;
    default:
        attach_something(w, object);
        break;
    }
}

static void make_mischief(world *w, const octo_event *event)
{
    const octo_object object = event && random_chance(&w->random, 0.5f) ? event->target : any_object(w);
    const size_t choice = random_below(&w->random, 13);
    if (choice < 5) {
        change_scene(w, object);
    } else if (choice < 8) {
        change_manager(w, object);
    } else if (choice == 8) {
        feed_something(w);
    } else if (choice == 9 && event) {
        allow(w, octo_event_capture(event, any_object(w)));
    } else if (choice == 10 && event) {
        octo_event_release_capture(event);
    } else if (choice == 11) {
        allow(w, octo_manager_start_drag(w->manager, any_object(w)));
    } else {
        refill(w, &w->slots[random_below(&w->random, SLOTS)]);
    }
}

static void hear(octo_event *event, void *user)
{
    slot *place = user;
    world *w = place->home;
    referee_hear(&place->judge, event);
    w->type_counts[event->type]++;
    while (random_chance(&w->random, w->mischief)) {
        make_mischief(w, event);
    }
    if (w->may_unwind_now && random_chance(&w->random, 0.02f)) {
        longjmp(w->landing, 1);
    }
}

static void count_removal(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)callback;
    (void)user;
    ((world *)context)->listeners--;
}

static void act(world *w)
{
    rng *random = &w->random;
    if (w->starves) {
        w->memory.fail_at = w->memory.requests + 1 + random_below(random, 8);
        w->memory.byte_limit = random_chance(random, 0.5f) ? 1 : 0;
    }
    const size_t choice = random_below(random, 20);
    if (choice < 15) {
        feed_something(w);
    } else if (choice < 18) {
        allow(w, octo_manager_update(w->manager, random_between(random, 0, 0.3f)));
    } else if (choice == 18) {
        make_mischief(w, NULL);
    } else {
        refill(w, &w->slots[random_below(random, SLOTS)]);
    }
}

static void step(world *w)
{
    w->may_unwind_now = w->unwinds;
    if (setjmp(w->landing) == 0) {
        act(w);
    } else {
        allow(w, octo_manager_recover(w->manager));
    }
    w->may_unwind_now = false;
    for (size_t i = 0; i < SLOTS; i++) {
        if (octo_object_exists(w->scene, w->slots[i].judge.object)) {
            referee_check_queries(&w->slots[i].judge, w->manager);
        }
    }
}

/* Every button comes up and every pointer leaves, with or without memory. After that nothing may be left open. */
static void finish(world *w)
{
    w->mischief = 0;
    for (size_t pointer = 0; pointer < REFEREE_POINTERS; pointer++) {
        octo_input input = {OCTO_INPUT_UP, kinds[pointer], pointer, 400, 300, .ray = stage_ray(0, 0)};
        for (input.button = 0; (int)input.button < REFEREE_BUTTONS; input.button++) {
            allow(w, octo_manager_feed(w->manager, &input, NULL));
        }
        input.type = OCTO_INPUT_LEAVE;
        assert_ok(octo_manager_feed(w->manager, &input, NULL));
    }
    referee_check_all_ended(&w->scene_slot.judge);
    for (size_t i = 0; i < SLOTS; i++) {
        if (octo_object_exists(w->scene, w->slots[i].judge.object)) {
            referee_check_all_ended(&w->slots[i].judge);
        }
    }
}

static void play(world *w)
{
    const octo_allocator allocator = counting_allocator(&w->memory);
    const octo_manager_desc desc = {.second_finger_voids_click = w->seed % 2 == 0,
                                    .on_listener_removed = count_removal,
                                    .context = w,
                                    .edition = edition_of(w),
                                    .pinch_overrides_drags = w->seed / 4 % 2 == 0};
    const octo_camera camera = stage_orthographic();
    assert_ok(octo_scene_create(&(octo_scene_desc){.allocator = &allocator}, &w->scene));
    assert_ok(octo_manager_create(w->scene, &desc, &w->manager));
    assert_ok(octo_manager_set_camera(w->manager, &camera));
    assert_ok(octo_manager_set_radius(w->manager, OCTO_POINTER_TOUCH, 8));
    assert_ok(octo_mesh_create_box(NULL, &w->cubes[0]));
    w->cubes[1] = stage_split_mesh(w->cubes[0], 1, OCTO_STORAGE_FAST);
    enlist(w, &w->scene_slot, OCTO_NONE);
    for (size_t i = 0; i < SLOTS; i++) {
        refill(w, &w->slots[i]);
    }
    for (int i = 0; i < STEPS; i++) {
        step(w);
    }
    finish(w);
    octo_manager_destroy(w->manager);
    octo_scene_destroy(w->scene);
    octo_mesh_release(w->cubes[0]);
    octo_mesh_release(w->cubes[1]);
    if (w->listeners != 0 || w->memory.live_bytes != 0) {
        fail_msg("seed %" PRIu64 ": %d listeners and %zu bytes are left", w->seed, w->listeners, w->memory.live_bytes);
    }
}

static void play_seeds(const seed_range *seeds, bool starves, bool unwinds)
{
    uint64_t type_counts[TYPES] = {0};
    for (uint64_t seed = seeds->first; seed <= seeds->last; seed++) {
        static const float mischiefs[] = {0.01f, 0.05f, 0.25f};
        world w = {{seed},
                   seed,
                   starves,
                   unwinds,
                   .mischief = mischiefs[seed % COUNT_OF(mischiefs)],
                   .type_counts = type_counts};
        /* Beforehand, so that the last one shown is the culprit even if a sanitizer ends the program. */
        print_message("%s%" PRIu64, seed == seeds->first ? "seeds " : " ", seed);
        play(&w);
    }
    print_message("\n");
    /* A run that met no event of some type would prove nothing about it. */
    for (size_t type = 0; type < TYPES; type++) {
        assert_true(type_counts[type] >= (seeds->last - seeds->first) / 10);
    }
}

static void meddling_callbacks_break_no_rule(void **state)
{
    play_seeds(*state, false, false);
}

static void failed_allocations_break_no_rule(void **state)
{
    play_seeds(*state, true, false);
}

static void listeners_that_unwind_break_no_rule(void **state)
{
    play_seeds(*state, false, true);
}

int main(int argc, char **argv)
{
    seed_range seeds = {1, 240};
    if (argc > 1) {
        seeds = (seed_range){strtoull(argv[1], NULL, 10), strtoull(argv[argc - 1], NULL, 10)};
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(meddling_callbacks_break_no_rule, &seeds),
        cmocka_unit_test_prestate(listeners_that_unwind_break_no_rule, &seeds),
        cmocka_unit_test_prestate(failed_allocations_break_no_rule, &seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
