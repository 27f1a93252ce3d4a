#!/usr/bin/env bash
# What src/base/strict_math.h does for a build by hand, and that traps.c catches what it should.
source "$(dirname "$0")/../install/common.sh"
hosts=$here/../hosts

build_probe() {
    "$@" -march=native -I"$here/../../src" -o probe "$hosts/probe.c" 2>refusal
}

# is_right_or_refused COMPILER FLAG
is_right_or_refused() {
    if build_probe "$1" -O2 "$2"; then
        ./probe
    else
        grep -e "Octopick cannot be built .*$2" refusal
    fi
}

default_flags_give_strict_arithmetic() {
    local compiler
    for compiler in gcc clang; do
        build_probe "$compiler" -O2
        ./probe
    done
}

unsafe_flags_are_undone_or_refused_by_name() {
    local compiler flag
    for compiler in gcc clang; do
        for flag in -ffast-math -Ofast -funsafe-math-optimizations -ffinite-math-only -ffp-contract=fast; do
            is_right_or_refused "$compiler" "$flag"
        done
    done
    is_right_or_refused gcc -mfpmath=387
}

# The stand-in for the library divides by zero, and returns the status that it is given.
a_trap_fails_a_test_only_in_a_library_call_that_succeeds() {
    cc -D_GNU_SOURCE -shared -fPIC -o traps.so "$hosts/traps.c" -ldl
    cc -shared -fPIC -o liboctopick.so -x c - <<<'int divide(int status) { volatile float x = 0; x = 1 / x; return status; }'
    cc -o caller -x c - -L. -loctopick <<END
int divide(int status);
int main(int count, char **words) { volatile float x = 0; x = 1 / x; divide(words[1][0] - '0'); return 0; }
END
    LD_LIBRARY_PATH=. LD_PRELOAD=./traps.so ./caller 1
    if LD_LIBRARY_PATH=. LD_PRELOAD=./traps.so ./caller 0 2>complaint; then
        false
    fi
    grep 'raised a floating-point exception' complaint
}

run_cases \
    default_flags_give_strict_arithmetic \
    unsafe_flags_are_undone_or_refused_by_name \
    a_trap_fails_a_test_only_in_a_library_call_that_succeeds
