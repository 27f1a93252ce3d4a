# What the installation tests do with the GLFW adapter, and with SDL3's where `./run test` has found SDL3.
# shellcheck shell=bash

adapters=(glfw)
sdl3_config=
if pkg-config --exists sdl3; then
    adapters+=(sdl3)
    sdl3_config=$(pkg-config --variable=libdir sdl3)/cmake/SDL3
fi

# configure_adapters FOLDER CMAKE_OPTION...
configure_adapters() {
    local IFS=';'
    cmake -G Ninja -S consumer/adapters -B "$@" -DADAPTERS="${adapters[*]}" -DSDL3_DIR="$sdl3_config"
}

# link_and_run_adapters PREFIX
link_and_run_adapters() {
    local name folder
    folder=$(mktemp -d adapters.XXXXXX)
    configure_adapters "$folder" -DCMAKE_PREFIX_PATH="$1"
    cmake --build "$folder"
    for name in "${adapters[@]}"; do
        "$folder/uses-$name"
        pkg-config --cflags --libs "octopick-$name" | xargs cc -std=c11 -o "$folder/$name" "consumer/adapters/$name.c"
        LD_LIBRARY_PATH=$1/lib "$folder/$name"
    done
}
