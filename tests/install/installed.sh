#!/usr/bin/env bash
# From the release tarball to programs built with pkg-config and CMake. Each case builds on those before it.
source "$(dirname "$0")/common.sh"
version=$1
prefix=$scratch/prefix
strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror)
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}

reinstall_with() {
    rm -rf "$prefix"
    meson configure build "$@"
    meson install -C build
}

build_with_pkg_config() {
    local name library
    mkdir "$1"
    for name in core "${parts[@]}"; do
        library=octopick-$name
        # xargs reads the backslashes that pkg-config puts before spaces.
        pkg-config --cflags --libs "${library%-core}" | xargs cc -std=c11 -o "$1/uses-$name" "consumer/$name.c"
    done
}

build_with_cmake() {
    configure_consumers "$1" -DCMAKE_PREFIX_PATH="$2"
    cmake --build "$1"
}

needed_by() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(lib[^.]*\).*/\1/p' | sort | xargs
}

release_tarball_builds_and_installs() {
    make_repository
    meson setup release repository -Dtests=disabled -Ddemos=disabled
    meson dist -C release --no-tests --formats gztar
    tar -xf "release/meson-dist/octopick-$version.tar.gz"
    meson setup build "octopick-$version" --prefix="$prefix" --libdir=lib -Doptimization=0 -Ddebug=false \
        -Dtests=disabled -Ddemos=disabled -Dsdl2=enabled -Dgl=enabled
    meson install -C build
}

each_header_compiles_alone_as_c_and_as_cpp() {
    local header
    for header in "$prefix"/include/octopick/*.h; do
        echo "#include <octopick/${header##*/}>" >"alone-${header##*/}.c"
    done
    pkg-config --cflags octopick-sdl2 | xargs cc -std=c11 "${strict[@]}" -fsyntax-only alone-*.c
    pkg-config --cflags octopick-sdl2 | xargs c++ -std=c++11 "${strict[@]}" -fsyntax-only -x c++ alone-*.c
}

users_need_neither_cglm_nor_stb() {
    if grep -rE '#include.*(cglm|stb_)' "$prefix/include"; then
        false
    fi
    PKG_CONFIG_LIBDIR=/nonexistent pkg-config --static --cflags --libs octopick octopick-gl
}

headers_and_pkg_config_agree_on_the_version() {
    [[ $(pkg-config --modversion octopick) == "$version" ]]
    cc -E -P -I"$prefix/include" -include octopick/api.h - <<<'OCTO_VERSION_MAJOR OCTO_VERSION_MINOR OCTO_VERSION_PATCH' |
        grep -x "${version//./ }"
}

core_needs_only_libc_and_libm() {
    [[ $(needed_by "$prefix/lib/liboctopick.so") == "libc libm" ]]
}

pkg_config_links_the_shared_libraries() {
    build_with_pkg_config shared
    [[ $(needed_by shared/uses-core) == *liboctopick* ]]
    LD_LIBRARY_PATH=$prefix/lib run_consumers_in shared
}

a_cpp_program_links() {
    pkg-config --cflags --libs octopick | xargs c++ -std=c++11 "${strict[@]}" -o cpp consumer/core.cpp
    LD_LIBRARY_PATH=$prefix/lib ./cpp
}

the_manuals_cpp_example_runs() {
    local standard
    python3 -B "$here/../examples/examples.py" extract "$here/../../docs/installing.md" manual.cpp cpp
    for standard in c++11 c++20; do
        pkg-config --cflags --libs octopick | xargs c++ -std=$standard "${strict[@]}" -o manual manual.cpp
        [[ $(LD_LIBRARY_PATH=$prefix/lib ./manual) == 'click Cube' ]]
    done
}

cmake_keeps_to_a_version_range() {
    mkdir ranges
    cat >ranges/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.19)
project(ranges C)
foreach(wanted 0.5 0.5...$version 0.5...<99 $version...99 0.5...0.9 0.5...<$version 98...99 99)
  find_package(octopick \${wanted} QUIET)
  message(NOTICE "\${octopick_FOUND}")
endforeach()
END
    cmake -G Ninja -S ranges -B ranges/build -DCMAKE_PREFIX_PATH="$prefix" 2>found
    [[ $(xargs <found) == '1 1 1 1 0 0 0 0' ]]
}

cmake_links_the_shared_libraries_from_a_moved_tree() {
    mv "$prefix" moved
    build_with_cmake cmake-shared "$scratch/moved"
    run_consumers_in cmake-shared
}

pkg_config_links_the_static_libraries() {
    reinstall_with -Ddefault_library=static
    build_with_pkg_config static
    [[ $(needed_by static/uses-core) != *liboctopick* ]]
    run_consumers_in static
}

cmake_links_the_static_libraries() {
    build_with_cmake cmake-static "$prefix"
    run_consumers_in cmake-static
}

core_installs_with_every_feature_off() {
    reinstall_with -D{sdl2,sdl3,glfw,gl,assimp,embree}=disabled -Ddefault_library=both
    [[ -z $(find "$prefix" -name '*sdl*' -o -name '*-gl*' -o -name 'gl*.h') ]]
    pkg-config --static --cflags --libs octopick | xargs cc -std=c11 -static -o standalone consumer/core.c
    ./standalone
}

cmake_names_a_component_that_is_not_installed() {
    if configure_consumers cmake-missing -DCMAKE_PREFIX_PATH="$prefix" 2>refusal; then
        false
    fi
    grep 'installed without' refusal
}

run_cases \
    release_tarball_builds_and_installs \
    each_header_compiles_alone_as_c_and_as_cpp \
    users_need_neither_cglm_nor_stb \
    headers_and_pkg_config_agree_on_the_version \
    core_needs_only_libc_and_libm \
    pkg_config_links_the_shared_libraries \
    a_cpp_program_links \
    the_manuals_cpp_example_runs \
    cmake_keeps_to_a_version_range \
    cmake_links_the_shared_libraries_from_a_moved_tree \
    pkg_config_links_the_static_libraries \
    cmake_links_the_static_libraries \
    core_installs_with_every_feature_off \
    cmake_names_a_component_that_is_not_installed
