/* Seeded scripts for the interpreter that the fuzzer drives. */
#include "support/picks.h"
#include "support/random.h"
#include "trust/model/interpreter.h"

enum { SCRIPT_SIZE = 4000, SCRIPT_COUNT = 120 };

static void run_script(uint64_t seed, tally *totals)
{
    uint8_t bytes[SCRIPT_SIZE];
    rng source = {seed};
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_bits(&source);
    }
    interpret(bytes, sizeof bytes, totals);
}

static void any_sequence_of_calls_agrees_with_the_model(uint64_t seed)
{
    tally totals = {0};
    run_script(seed, &totals);
    assert_true(totals.steps > 100);
}

static void scripts_hit_objects_and_meet_each_kind_of_bad_input(void **state)
{
    (void)state;
    tally totals = {0};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        run_script(seed, &totals);
    }
    static const octo_status kinds[] = {
        OCTO_ERROR_NULL_ARGUMENT,  OCTO_ERROR_OUT_OF_MEMORY,    OCTO_ERROR_NOT_FINITE,   OCTO_ERROR_OUT_OF_RANGE,
        OCTO_ERROR_UNKNOWN_ENUM,   OCTO_ERROR_BAD_STRIDE,       OCTO_ERROR_DEAD_OBJECT,  OCTO_ERROR_PARENT_CYCLE,
        OCTO_ERROR_MESH_TOO_LARGE, OCTO_ERROR_TOO_MANY_OBJECTS, OCTO_ERROR_TOO_MANY_RAYS};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(totals.statuses >> kinds[i] & 1);
    }
    assert_true(totals.hits > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(any_sequence_of_calls_agrees_with_the_model, SCRIPT_COUNT),
        cmocka_unit_test(scripts_hit_objects_and_meet_each_kind_of_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
