#!/usr/bin/env bash
# subproject.sh ANSWERS_PROGRAM: Octopick as a Meson subproject, fetched from a git URL, as are cglm and stb.
reference=$(realpath "$1")
source "$(dirname "$0")/common.sh"

library_is_optimised_though_its_parent_is_not() {
    make_repository_with_local_wraps
    mkdir consumer/subprojects
    cat >consumer/subprojects/octopick.wrap <<END
[wrap-git]
url = file://$scratch/repository
revision = head

[provide]
dependency_names = octopick, octopick-sdl2, octopick-sdl3, octopick-glfw, octopick-gl
END
    meson setup build consumer -Doptimization=0 -Ddebug=false --force-fallback-for=octopick,cglm,stb
    grep '"command".* -c [^"]*subprojects/octopick/' build/compile_commands.json >commands
    [[ -z $(sed '/ -O2 /d' commands) ]]
}

# This leaves optimisation to the compiler's default, which builds fastest. CI's fast_math runs an optimised subproject.
programs_build_and_give_the_same_bits() {
    meson configure build -Doptimization=plain
    meson compile -C build
    run_consumers_in build
    gives_the_answers_of "$reference" build/uses-answers
}

the_wraps_gave_cglm_and_stb() {
    ninja -C build -t deps >headers
    grep -m1 'subprojects/cglm/include/cglm/quat.h' headers
    grep -m1 'subprojects/stb/stb_image.h' headers
}

no_demo_or_test_is_built() {
    [[ -d build/subprojects/octopick/src ]]
    [[ ! -e build/subprojects/octopick/demos && ! -e build/subprojects/octopick/tests ]]
}

run_cases \
    library_is_optimised_though_its_parent_is_not \
    programs_build_and_give_the_same_bits \
    the_wraps_gave_cglm_and_stb \
    no_demo_or_test_is_built
