#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

enum { STEPS = 150 };

/* Edits a scene in bursts of every size, and picks after each. */
static void play(const random_scene_desc *desc, octo_hit hits[STEPS])
{
    random_scene world;
    assert_ok(random_scene_create(desc, &world));
    for (int step = 0; step < STEPS; step++) {
        for (size_t edits = random_below(&world.source, step % 50 == 49 ? 300 : 4); edits > 0; edits--) {
            assert_ok(random_scene_edit(&world));
        }
        const octo_ray ray = random_scene_ray(&world);
        const octo_pick_options options = step % 2 ? random_scene_options(&world) : (octo_pick_options){0};
        hits[step] = desc->instruction_set == OCTO_INSTRUCTIONS_BEST
                         ? verified_pick(world.scene, world.objects, world.count, &ray, &options)
                         : pick_ray(world.scene, ray, &options);
    }
    random_scene_destroy(&world);
}

static void picks_equal_brute_force_under_random_edits_on_every_instruction_set_and_storage(uint64_t seed)
{
    static const size_t object_counts[] = {2, 20, 100, 400};
    random_scene_desc desc = {seed, object_counts[seed % 4], .has_lines_and_points = seed % 3 == 0};
    octo_hit expected[STEPS];
    play(&desc, expected);
    int hit_count = 0;
    for (int step = 0; step < STEPS; step++) {
        hit_count += expected[step].outcome == OCTO_HIT;
    }
    assert_true(hit_count > 0);

    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    for (size_t i = 3 * supported_instruction_sets(sets); i-- > 0;) {
        desc.instruction_set = sets[i / 3];
        desc.storage = (octo_storage)(i % 3);
        octo_hit hits[STEPS];
        play(&desc, hits);
        for (int step = 0; step < STEPS; step++) {
            assert_true(same_hit(&hits[step], &expected[step]));
        }
    }
}

static void raycast_over_the_candidates_of_the_broadphase_is_the_pick(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){.seed = seed, .object_count = 200}, &world));
    size_t total = 0;
    for (int step = 0; step < STEPS; step++) {
        assert_ok(random_scene_edit(&world));
        const octo_ray ray = random_scene_ray(&world);
        octo_object candidates[RANDOM_SCENE_MAX_OBJECTS];
        size_t count = 0;
        assert_ok(octo_scene_query_ray(world.scene, &ray, candidates, COUNT_OF(candidates), &count));
        total += count;
        verified_pick(world.scene, candidates, count, &ray, NULL);
    }
    assert_in_range(total, 1, STEPS * world.count / 10);
    random_scene_destroy(&world);
}

static float any_magnitude(rng *source, float lowest_power, float highest_power)
{
    const float magnitude = powf(10, random_between(source, lowest_power, highest_power));
    return random_chance(source, 0.5f) ? magnitude : -magnitude;
}

/* Needles, foils and specks, whose meshes may lie far from their own origins, as those from CAD programs do. */
static void distort_wildly(random_scene *world)
{
    rng *source = &world->source;
    float positions[36][3];
    const float offset = any_magnitude(source, -1, 5);
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        random_vector(source, offset - 1, offset + 1, positions[i]);
    }
    octo_mesh *off_centre = new_mesh(OCTO_SHAPE_TRIANGLES, positions[0], COUNT_OF(positions));
    assert_ok(octo_scene_replace_mesh(world->scene, world->meshes[0], off_centre));
    octo_mesh_release(off_centre);
    for (size_t i = 0; i < world->count; i++) {
        float scale[3];
        const float size = any_magnitude(source, -8, 8);
        for (int axis = 0; axis < 3; axis++) {
            scale[axis] = (i % 2 ? size : 1) * (random_chance(source, 0.4f) ? any_magnitude(source, -9, 3) : 1);
        }
        assert_ok(octo_object_set_effect_scale(world->scene, world->objects[i], scale));
    }
}

static bool is_only(octo_object object, void *user)
{
    return object == *(const octo_object *)user;
}

static void indexes_lose_nothing_at_extreme_scales_and_distances(uint64_t seed)
{
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    random_scene world;
    assert_ok(
        random_scene_create(&(random_scene_desc){seed, 30, .storage = (octo_storage)(seed / 3 % 3),
                                                 .instruction_set = sets[seed % supported_instruction_sets(sets)]},
                            &world));
    distort_wildly(&world);
    for (int step = 0; step < STEPS; step++) {
        octo_ray ray = random_scene_ray(&world);

        const double retreat = step % 2 ? fabsf(any_magnitude(&world.source, 0, step % 10 == 1 ? 17 : 8)) : 0;
        dvec_store(dvec_step(dvec_of(ray.origin), dvec_unit(dvec_of(ray.direction)), -retreat), ray.origin);
        /* Each object in turn, so that the large do not hide the small. */
        for (size_t i = 0; i < world.count; i++) {
            const octo_pick_options options = {.object_filter = is_only, .filter_user = &world.objects[i]};
            const octo_hit hit = pick_ray(world.scene, ray, &options);
            octo_hit linear;
            assert_ok(octo_raycast(world.scene, &ray, &world.objects[i], 1, NULL, &linear));
            assert_true(same_hit(&hit, &linear));
        }
    }
    random_scene_destroy(&world);
}

static void oracle_objects_to_wrong_answers(void **state)
{
    stage_cube(*state, NULL, 0, 0, 0);
    const octo_object front = stage_cube(*state, NULL, 0, 0, 2);
    const octo_ray ray = stage_ray(0.1f, 0.2f);
    const octo_hit right = pick_ray(*state, ray, NULL);
    assert_no_complaint(oracle_check_hit(*state, &ray, NULL, &right));
    octo_hit wrong[] = {
        right, right, right, right, right, octo_miss(), pick_ray(*state, ray, OPTIONS(.exclude = front))};
    wrong[0].distance += 1e-3f;
    wrong[1].triangle ^= 1;
    wrong[2].normal[2] = -1;
    wrong[3].uv[0] += 0.01f;
    wrong[4].local_point[0] += 0.01f;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_non_null(oracle_check_hit(*state, &ray, NULL, &wrong[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(picks_equal_brute_force_under_random_edits_on_every_instruction_set_and_storage, 16),
        seeded_test(raycast_over_the_candidates_of_the_broadphase_is_the_pick, 5),
        seeded_test(indexes_lose_nothing_at_extreme_scales_and_distances, 8),
        stage_test(oracle_objects_to_wrong_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
