#!/usr/bin/env bash
# Octopick as a Meson subproject, fetched from a git URL into a project that is built for debugging.
source "$(dirname "$0")/common.sh"

programs_build_and_run() {
    make_repository
    mkdir consumer/subprojects
    cat >consumer/subprojects/octopick.wrap <<END
[wrap-git]
url = file://$scratch/repository
revision = head

[provide]
dependency_names = octopick, octopick-sdl2, octopick-gl
END
    meson setup build consumer -Doptimization=0 -Ddebug=false --force-fallback-for=octopick
    meson compile -C build
    run_consumers_in build
}

library_is_optimised_though_its_parent_is_not() {
    grep '"command".* -c [^"]*subprojects/octopick/' build/compile_commands.json >commands
    [[ -z $(sed '/ -O2 /d' commands) ]]
}

no_demo_or_test_is_built() {
    [[ -d build/subprojects/octopick/src ]]
    [[ ! -e build/subprojects/octopick/demos && ! -e build/subprojects/octopick/tests ]]
}

run_cases \
    programs_build_and_run \
    library_is_optimised_though_its_parent_is_not \
    no_demo_or_test_is_built
