#!/usr/bin/env bash
# cmake.sh ANSWERS_PROGRAM: Octopick inside a CMake project that is built for debugging, with -ffast-math and warnings.
reference=$(realpath "$1")
source "$(dirname "$0")/common.sh"

# Prints the commands that compile Octopick's sources in a build folder, without their quotes.
octopick_commands() {
    ninja -C "$1" -t commands | tr -d "'\"" | grep -E -e ' -c .*/(src|behaviors)/.*\.c$'
}

fetch_content_builds_quietly_where_the_system_lacks_cglm_and_stb() {
    make_repository_with_local_wraps
    # The commands are checked below. Optimising would take most of this test's time, so a last -O0 undoes it.
    printf '#!/bin/sh\nexec "$@" -O0\n' >unoptimised
    chmod +x unoptimised
    configure_consumers fetched -DREPOSITORY="file://$scratch/repository" -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_C_COMPILER_LAUNCHER="$scratch/unoptimised" \
        -DCMAKE_C_FLAGS='-ffast-math -funsafe-math-optimizations -Wall -Wpadded' -DCMAKE_C_FLAGS_DEBUG=-O0 \
        -DCMAKE_IGNORE_PATH="$(header_folder cglm cglm/version.h);$(header_folder stb stb_image.h)" 2>complaints
    cmake --build fetched --target octopick "${parts[@]/#/octopick-}" >output 2>>complaints
    cat complaints
    [[ ! -s complaints && $(<output) != *warning* ]]
    ninja -C fetched -t deps >headers
    grep -m1 'octopick_cglm-src/include/cglm/quat.h' headers
    grep -m1 'octopick_stb-src/stb_image.h' headers
}

programs_run_and_give_the_same_bits() {
    cmake --build fetched
    run_consumers_in fetched
    gives_the_answers_of "$reference" fetched/uses-answers
}

library_is_optimised_though_its_parent_is_not() {
    octopick_commands fetched >commands
    [[ -z $(sed '/ -ffast-math .* -O0 .* -O2 .* -fno-fast-math .* -ffp-contract=off /d' commands) ]]
    ninja -C fetched -t commands uses-core | grep -e '-c .*consumer/core\.c' | grep -Ev -e '-O2|-fno-fast-math'
}

# One build is enough, so this compares what would be compiled with what has been.
add_subdirectory_compiles_the_same_files_with_the_systems_headers() {
    configure_consumers added -DFOLDER="$scratch/repository"
    [[ -s commands && ! -e added/_deps ]]
    diff <(sed 's,.* -c .*/octopick-src/,,' commands | sort) <(octopick_commands added | sed 's,.* -c .*/repository/,,' | sort)
    ninja -C added octopick/CMakeFiles/octopick.dir/src/{geometry/affine,shape/image}.c.o
}

run_cases \
    fetch_content_builds_quietly_where_the_system_lacks_cglm_and_stb \
    programs_run_and_give_the_same_bits \
    library_is_optimised_though_its_parent_is_not \
    add_subdirectory_compiles_the_same_files_with_the_systems_headers
