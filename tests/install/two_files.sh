#!/usr/bin/env bash
# two_files.sh ANSWERS_PROGRAM: the output of `./run single`, with gcc and clang, and from C++.
reference=$(realpath "$1")
source "$(dirname "$0")/common.sh"

the_folder_holds_two_files_with_both_licences() {
    write_two_files
    [[ $(cd two && echo *) == 'octopick.c octopick.h' ]]
    grep 'Copyright (c) 2015 Recep Aslantas' two/octopick.c
    grep 'Copyright (c) 2017 Sean Barrett' two/octopick.c
}

gcc_picks_with_no_flag_but_O2_and_gives_the_same_bits() {
    gcc -O2 "${warnings[@]}" -MD -c two/octopick.c -o gcc.o
    picks_and_answers_alike "$reference" gcc gcc.o
}

neither_cglm_nor_stb_is_read_or_exported() {
    [[ -s gcc.d && $(<gcc.d) != *cglm* && $(<gcc.d) != *stb_* ]]
    nm --defined-only --extern-only --format=just-symbols gcc.o >symbols
    [[ -z $(sed '/^octo_/d' symbols) ]]
}

an_app_keeps_its_own_cglm_and_stb_image() {
    pkg-config --cflags cglm stb | xargs gcc -Itwo -o own_copies consumer/own_copies.c gcc.o -lm
    ./own_copies
}

a_cpp_program_links() {
    c++ -std=c++11 "${warnings[@]}" -Itwo -o cpp consumer/core.cpp gcc.o
    ./cpp
}

a_cpp_compiler_refuses_octopick_c_in_one_message() {
    if c++ -c two/octopick.c 2>complaint; then
        false
    fi
    [[ $(grep -c 'error:' complaint) -eq 1 ]]
}

# A program holds one version of SDL. This takes SDL3 if it is there.
clang_builds_them_with_adapters_and_the_gpu_pass() {
    local flags name sdl=sdl2
    [[ ${parts[*]} != *sdl3* ]] || sdl=sdl3
    read -ra flags <<<"-DOCTO_WITH_${sdl^^} -DOCTO_WITH_GLFW -DOCTO_WITH_GL $(pkg-config --cflags --libs $sdl glfw3)"
    clang "${warnings[@]}" -Qunused-arguments "${flags[@]}" -c two/octopick.c -o clang.o
    picks_and_answers_alike "$reference" clang clang.o "${flags[@]}"
    for name in $sdl glfw gl; do
        clang -Itwo -o "$name" "consumer/$name.c" clang.o "${flags[@]}" -lm
        "./$name"
    done
}

each_part_compiles_without_the_others() {
    local name
    for name in "${parts[@]}"; do
        pkg-config --cflags "${name/%glfw/glfw3}" |
            xargs gcc -std=c11 "${warnings[@]}" -DOCTO_WITH_"${name^^}" -fsyntax-only two/octopick.c
    done
}

run_cases \
    the_folder_holds_two_files_with_both_licences \
    gcc_picks_with_no_flag_but_O2_and_gives_the_same_bits \
    neither_cglm_nor_stb_is_read_or_exported \
    an_app_keeps_its_own_cglm_and_stb_image \
    a_cpp_program_links \
    a_cpp_compiler_refuses_octopick_c_in_one_message \
    clang_builds_them_with_adapters_and_the_gpu_pass \
    each_part_compiles_without_the_others
