#!/usr/bin/env bash
# wasm.sh ANSWERS_PROGRAM: the two files as WebAssembly, under Node.
reference=$(realpath "$1")
source "$(dirname "$0")/common.sh"
tests=$here/..
launcher=(node --no-warnings --experimental-wasi-unstable-preview1 "$here/wasm/launch.js")
# As docs/installing.md says.
link_flags=("-Wl,--stack-first,-z,stack-size=1048576")

wasm_cc() {
    clang --target=wasm32-wasi "$@"
}

it_picks_with_simd128_and_gives_the_same_bits() {
    write_two_files
    wasm_cc "${warnings[@]}" -c two/octopick.c -o wasm.o
    picks_and_answers_alike "$reference" wasm_cc wasm.o "${link_flags[@]}"
}

# passes SOURCE: builds one of the cmocka programs, and runs it.
passes() {
    local flags=(-std=c11 -I"$here/wasm" -I"$tests" -I"$tests/../include")
    if [[ ! -d support ]]; then
        mkdir support
        (cd support && wasm_cc "${flags[@]}" -c "$tests"/support/*.c)
    fi
    wasm_cc "${flags[@]}" "${link_flags[@]}" -o test.wasm "$1" support/*.o wasm.o
    "${launcher[@]}" test.wasm
}

# These seeds reach each size of scene, and each closed shape at two scales.
picks_agree_with_the_oracle_and_with_brute_force() {
    OCTO_TEST_SEEDS=${OCTO_TEST_SEEDS:-1-4} passes "$tests/core/brute_force.c"
}

no_ray_slips_out_of_a_closed_mesh() {
    OCTO_TEST_SEEDS=${OCTO_TEST_SEEDS:-1-10} passes "$tests/trust/watertight.c"
}

a_failed_assertion_fails_the_program() {
    cat >failing.c <<END
#include "support/check.h"
static void wrong(void **state) { assert_int_equal(1, 2); }
int main(void) { const struct CMUnitTest tests[] = {cmocka_unit_test(wrong)}; return cmocka_run_group_tests(tests, NULL, NULL); }
END
    if passes failing.c 2>complaint; then
        false
    fi
    grep 'failing.c:2: an assertion failed' complaint
}

run_cases \
    it_picks_with_simd128_and_gives_the_same_bits \
    picks_agree_with_the_oracle_and_with_brute_force \
    no_ray_slips_out_of_a_closed_mesh \
    a_failed_assertion_fails_the_program
