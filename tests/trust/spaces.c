/* A scene whose every moving group gets a space must answer, bit for bit, as a twin that never makes one. */
#include "scene/scene.h"
#include "support/counting_allocator.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"
#include "trust/invariants.h"

#include <stdlib.h>

enum { GROUPS = 5, ROOM = 8, STEPS = 120 };

typedef struct answers {
    octo_hit ray, at_rest, pixel, all[ROOM];
    octo_snap_point snaps[ROOM];
    octo_object selected[RANDOM_SCENE_MAX_OBJECTS];
    size_t counts[3];
    float matrix[16];
} answers;

typedef struct twin {
    random_scene world;
    octo_object groups[GROUPS];
    answers found;
} twin;

/* The groups nest at random. The last may hang from a chain so long that some of its objects cannot be members. */
static void open_twin(twin *t, uint64_t seed, size_t min_members, const octo_allocator *allocator)
{
    random_scene *world = &t->world;
    assert_ok(random_scene_create(&(random_scene_desc){seed, 80, .allocator = allocator, .has_lines_and_points = true},
                                  world));
    world->scene->spaces.min_members = min_members;
    for (size_t i = 0; i < GROUPS; i++) {
        octo_object parent =
            i > 0 && random_chance(&world->source, 0.6f) ? t->groups[random_below(&world->source, i)] : OCTO_NONE;
        for (int link = 0; i == GROUPS - 1 && seed % 4 == 0 && link < OCTO_MAX_MEMBER_DEPTH - 3; link++) {
            parent = new_object(world->scene, &(octo_object_desc){.parent = parent, .rotation = {0.1f, 0, 0.1f, 1}});
        }
        t->groups[i] = new_object(world->scene, &(octo_object_desc){.parent = parent});
    }
    for (size_t i = 0; i < world->count; i++) {
        if (octo_object_parent(world->scene, world->objects[i]) == OCTO_NONE && i % 5 != 0) {
            assert_ok(octo_object_set_parent(world->scene, world->objects[i], t->groups[i % GROUPS]));
        }
        const octo_billboard billboard = {(octo_facing)(i % 3), .points_per_unit = i % 2 ? 20 : 0};
        assert_ok(octo_object_set_billboard(world->scene, world->objects[i], i % 7 < seed % 3 * 2 ? &billboard : NULL));
    }
}

static void change_group(twin *t)
{
    octo_scene *scene = t->world.scene;
    rng *source = &t->world.source;
    const octo_object group = t->groups[random_below(source, GROUPS)];
    static const float scales[][3] = {{1, 1, 1}, {1, 1, 1},    {1.5f, 1.5f, 1.5f},   {-1, 2, 1},
                                      {1, 1, 0}, {1, 9, 0.2f}, {1e-4f, 1e-4f, 1e-4f}};
    float values[4];
    const size_t choice = random_below(source, 20);
    if (choice < 8) {
        random_vector(source, choice == 0 ? -3e5f : -3, choice == 0 ? 3e5f : 3, values);
        assert_ok(octo_object_set_position(scene, group, values));
    } else if (choice < 13) {
        random_rotation(source, values);
        assert_ok(octo_object_set_rotation(scene, group, values));
    } else if (choice < 15) {
        assert_ok(octo_object_set_scale(scene, group, scales[random_below(source, COUNT_OF(scales))]));
    } else if (choice < 18) {
        assert_ok(octo_object_set_effect_scale(scene, group, scales[random_below(source, COUNT_OF(scales))]));
    } else if (choice < 19) {
        assert_ok(octo_object_set_visible(scene, group, random_chance(source, 0.7f)));
    } else {
        const octo_object parent = t->groups[random_below(source, GROUPS)];
        assert_ok(
            octo_object_set_parent(scene, group, octo_object_is_within(scene, parent, group) ? OCTO_NONE : parent));
    }
}

static int by_handle(const void *a, const void *b)
{
    return (*(const octo_object *)a > *(const octo_object *)b) - (*(const octo_object *)a < *(const octo_object *)b);
}

static void ask(twin *t)
{
    random_scene *world = &t->world;
    answers *found = &t->found;
    const octo_object object = random_scene_object(world);
    assert_ok(octo_object_get_world_matrix(world->scene, object, found->matrix));
    const octo_ray ray = random_scene_ray(world);
    const octo_camera camera = random_scene_camera(world);
    const octo_object group = t->groups[random_below(&world->source, GROUPS)];
    octo_pick_options options =
        random_chance(&world->source, 0.5f) ? random_scene_options(world) : (octo_pick_options){0};
    options.root = random_chance(&world->source, 0.2f) ? group : options.root;
    options.exclude = random_chance(&world->source, 0.1f) ? group : options.exclude;
    const float x = random_between(&world->source, 200, 520);
    const float y = random_between(&world->source, 120, 410);
    found->ray = pick_ray(world->scene, ray, &options);
    found->at_rest = pick_ray(world->scene, ray, OPTIONS(.root = group, .at_rest = true, .radius = 10));
    found->pixel = pick_pixel(world->scene, camera, x, y, &options);
    assert_ok(octo_pick_all(world->scene, &ray, &options, found->all, ROOM, &found->counts[0]));
    const octo_snap_query snap = {&camera, .x = x, .y = y, .unoccluded_only = true, .radius = 25, .options = &options};
    assert_ok(octo_snap(world->scene, &snap, found->snaps, ROOM, &found->counts[1]));
    const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {x, y}, {x + 80, y + 60}, .options = &options};
    assert_ok(octo_select(world->scene, &region, found->selected, COUNT_OF(found->selected), &found->counts[2]));
    qsort(found->selected, found->counts[2], sizeof(octo_object), by_handle);
}

static void assert_same_answers(const answers *a, const answers *b)
{
    assert_memory_equal(a->matrix, b->matrix, sizeof a->matrix);
    assert_memory_equal(a->counts, b->counts, sizeof a->counts);
    assert_true(same_hit(&a->ray, &b->ray));
    assert_true(same_hit(&a->at_rest, &b->at_rest));
    assert_true(same_hit(&a->pixel, &b->pixel));
    for (size_t i = 0; i < a->counts[0]; i++) {
        assert_true(same_hit(&a->all[i], &b->all[i]));
    }
    for (size_t i = 0; i < a->counts[1]; i++) {
        assert_true(a->snaps[i].object == b->snaps[i].object && a->snaps[i].vertex == b->snaps[i].vertex);
    }
    assert_memory_equal(a->selected, b->selected, a->counts[2] * sizeof(octo_object));
}

static void spaces_change_no_answer(uint64_t seed)
{
    static twin twins[2];
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    open_twin(&twins[0], seed, 1 + seed % 3 * 4, &allocator);
    open_twin(&twins[1], seed, SIZE_MAX, NULL);
    size_t member_hits = 0;
    for (int step = 0; step < STEPS; step++) {
        for (twin *t = twins; t < twins + 2; t++) {
            for (int edit = 0; edit <= step % 3; edit++) {
                change_group(t);
                assert_ok(step % 2 ? random_scene_edit(&t->world) : OCTO_OK);
            }
        }
        /* A refresh that runs out of memory half way must lose nothing. */
        counts.fail_at = counts.requests + 1 + (size_t)step % 16;
        (void)(step % 2 ? octo_scene_refresh(twins[0].world.scene) : OCTO_OK);
        counts.fail_at = 0;
        require_sound_scene(twins[0].world.scene);
        ask(&twins[0]);
        ask(&twins[1]);
        assert_same_answers(&twins[0].found, &twins[1].found);
        const octo_scene *scene = twins[0].world.scene;
        require_sound_scene(scene);
        const octo_object_data *hit = octo_living_data(scene, twins[0].found.ray.object);
        member_hits += hit && octo_const_space_at(&scene->spaces, hit->space)->has_moved;
    }
    assert_true(member_hits > 0);
    random_scene_destroy(&twins[0].world);
    random_scene_destroy(&twins[1].world);
    assert_int_equal(counts.live_bytes, 0);
}

static void member_that_is_out_of_range_is_hit_once_its_group_brings_it_back(void **state)
{
    octo_scene *scene = *state;
    scene->spaces.min_members = 1;
    const octo_object group = new_object(scene, NULL);
    const octo_object far_off = stage_quad(scene, NULL, 1e12f, 1e12f, VEC3(1.5e18f, 0, 0));
    assert_ok(octo_object_set_parent(scene, far_off, group));
    assert_ok(octo_scene_refresh(scene));
    assert_ok(octo_object_set_position(scene, group, VEC3(0, 1, 0)));
    assert_miss(pick_at(scene, 7.5e17f, 0, NULL));
    assert_true(octo_data_at(scene, octo_slot_of(group))->has_space);
    assert_ok(octo_object_set_scale(scene, group, VEC3(0.5f, 0.5f, 0.5f)));
    assert_hit(pick_at(scene, 7.5e17f, 0, NULL), far_off, 10);
    require_sound_scene(scene);
}

static void moving_a_machine_looks_at_no_space_but_its_own_and_its_arms(void **state)
{
    octo_scene *scene = *state;
    scene->spaces.min_members = 1;
    octo_object joints[2][3]; /* Two machines, each with an arm and a hand. */
    octo_object tools[2];
    for (size_t machine = 0; machine < 2; machine++) {
        for (size_t i = 0; i < 3; i++) {
            joints[machine][i] =
                new_object(scene, &(octo_object_desc){.parent = i > 0 ? joints[machine][i - 1] : OCTO_NONE});
        }
        tools[machine] = stage_cube(scene, NULL, 0, 9 * (float)machine, 0);
        assert_ok(octo_object_set_parent(scene, tools[machine], joints[machine][2]));
        for (size_t i = 3; i-- > 0;) {
            assert_ok(octo_scene_refresh(scene));
            assert_ok(octo_object_set_position(scene, joints[machine][i], VEC3(1, 0, 0)));
        }
    }
    assert_ok(octo_scene_refresh(scene));
    const uint64_t updates = scene_stats(scene).index_updates;
    /* A search through all the spaces would take this one for part of the first machine, and update the tool. */
    octo_space *decoy = octo_space_of_group(&scene->spaces, octo_slot_of(joints[1][2]));
    decoy->group = octo_slot_of(tools[0]);
    assert_ok(octo_object_set_position(scene, joints[0][0], VEC3(5, 0, 0)));
    assert_ok(octo_scene_refresh(scene));
    decoy->group = octo_slot_of(joints[1][2]);
    assert_int_equal(scene_stats(scene).index_updates - updates, 3);
    assert_hit(pick_at(scene, 7, 0, NULL), tools[0], 9.5);
    require_sound_scene(scene);
}

static void parenting_a_chain_leaf_first_never_walks_down_it(void **state)
{
    octo_scene *scene = *state;
    octo_object chain[100];
    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        chain[i] = new_object(scene, NULL);
    }
    assert_ok(octo_scene_refresh(scene));
    octo_object_data *leaf = octo_data_at(scene, octo_slot_of(chain[0]));
    size_t visits = 0;
    for (size_t i = 1; i < COUNT_OF(chain); i++) {
        leaf->is_edited = false; /* Whatever marks the leaf sets this again. */
        assert_ok(octo_object_set_parent(scene, chain[i - 1], chain[i]));
        visits += leaf->is_edited;
    }
    assert_in_range(visits, 1, 2);
    assert_int_equal(object_info(scene, chain[0]).depth, COUNT_OF(chain) - 1);
}

static void hanging_a_small_group_from_a_long_chain_never_climbs_it(void **state)
{
    octo_scene *scene = *state;
    const octo_object group = new_object(scene, NULL);
    new_object(scene, &(octo_object_desc){.parent = group});
    octo_object chain[10];
    for (size_t i = 0; i < COUNT_OF(chain); i++) {
        chain[i] = new_object(scene, &(octo_object_desc){.parent = i > 0 ? chain[i - 1] : OCTO_NONE});
    }
    assert_ok(octo_scene_refresh(scene));
    assert_status(octo_object_set_parent(scene, chain[0], chain[9]), OCTO_ERROR_PARENT_CYCLE);
    /* A search for a cycle would follow this false link near the top, and find one. */
    octo_object_data *second = octo_data_at(scene, octo_slot_of(chain[1]));
    second->parent = octo_slot_of(group);
    assert_ok(octo_object_set_parent(scene, group, chain[9]));
    second->parent = octo_slot_of(chain[0]);
    assert_int_equal(object_info(scene, group).depth, COUNT_OF(chain));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(spaces_change_no_answer, 24),
        stage_test(moving_a_machine_looks_at_no_space_but_its_own_and_its_arms),
        stage_test(parenting_a_chain_leaf_first_never_walks_down_it),
        stage_test(hanging_a_small_group_from_a_long_chain_never_climbs_it),
        stage_test(member_that_is_out_of_range_is_hit_once_its_group_brings_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
