#include "model/model.h"
#include "model/samples.h"
#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random.h"

enum { RAYS = 240 };

static octo_ray ray_into(rng *source, const octo_box *bounds)
{
    octo_ray ray = {0};
    float target[3];
    for (int axis = 0; axis < 3; axis++) {
        target[axis] = random_between(source, bounds->min[axis], bounds->max[axis]);
    }
    random_direction(source, ray.direction);
    const double size = dvec_distance(dvec_of(bounds->min), dvec_of(bounds->max));
    dvec_store(dvec_step(dvec_of(target), dvec_of(ray.direction), -size * random_between(source, 0, 1)), ray.origin);
    return ray;
}

/* Half way through, the parts start to move. */
static void play(uint64_t seed, octo_instruction_set set, octo_hit hits[RAYS])
{
    rng source = {seed};
    octo_scene *scene = new_scene(&(octo_scene_desc){.instruction_set = set, .has_repeatable_handles = true});
    model engine;
    assert_no_complaint(model_load(scene, SAMPLE_ENGINE, &(model_options){.is_static = true}, &engine) ? NULL
                                                                                                       : engine.error);
    octo_box bounds;
    assert_ok(octo_object_get_world_bounds(scene, engine.root, &bounds));
    for (int i = 0; i < RAYS; i++) {
        if (i >= RAYS / 2) {
            float position[3];
            random_vector(&source, -50, 50, position);
            assert_ok(
                octo_object_set_position(scene, engine.parts[random_below(&source, engine.part_count)], position));
        }
        const octo_ray ray = ray_into(&source, &bounds);
        hits[i] = set == OCTO_INSTRUCTIONS_BEST ? verified_pick(scene, engine.parts, engine.part_count, &ray, NULL)
                                                : pick_ray(scene, ray, NULL);
    }
    model_free(&engine);
    octo_scene_destroy(scene);
}

static void picks_on_a_real_model_equal_brute_force_on_every_instruction_set(uint64_t seed)
{
    octo_hit expected[RAYS];
    play(seed, OCTO_INSTRUCTIONS_BEST, expected);
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    for (size_t set = supported_instruction_sets(sets); set-- > 0;) {
        octo_hit hits[RAYS];
        play(seed, sets[set], hits);
        int hit_count = 0;
        for (int i = 0; i < RAYS; i++) {
            assert_true(same_hit(&hits[i], &expected[i]));
            hit_count += hits[i].outcome == OCTO_HIT;
        }
        assert_in_range(hit_count, RAYS / 4, RAYS - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(picks_on_a_real_model_equal_brute_force_on_every_instruction_set, 1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
