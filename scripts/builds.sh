# Named Meson folders under builds/. Their output goes to stderr, which leaves stdout to the program that is run.
# shellcheck shell=bash

builds=${root:?}/builds
conda=$builds/conda-forge
test_options=(-Dtests=enabled -Ddemos=enabled -Dsdl2=enabled -Dglfw=enabled -Dgl=enabled -Dassimp=enabled)

# Shows a command's output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        echo "$output" >&2
        exit 1
    fi
}

# configure NAME OPTION...: starts the folder afresh unless it was made here, with these options.
configure() {
    local folder=$builds/$1 stamp=$builds/$1/configured-with
    shift
    if [[ ! -f $stamp || $(<"$stamp") != "$root $*" ]]; then
        say "configuring $folder"
        rm -rf "$folder"
        quietly meson setup "$@" "$folder" "$root"
        echo "$root $*" >"$stamp"
    fi
}

# Succeeds if SDL3 is on the system, or has been fetched. pkg-config is shown nothing else of what was fetched.
find_sdl3() {
    if ! has_module sdl3 && [[ -f $conda/installed-with ]]; then
        mkdir -p "$conda/only-sdl3"
        ln -sf ../lib/pkgconfig/sdl3.pc "$conda/only-sdl3"
        export PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$conda/only-sdl3
    fi
    has_module sdl3
}

need_sdl3() {
    find_sdl3 || need_from_conda_forge "$conda" "${conda_packages[@]:?}"
    find_sdl3
}

# The folder that the tests and lint share. Meson remembers what is missing for good, so the presence of Embree and SDL3
# is passed as options, and installing either starts the folder afresh.
configure_tests() {
    local embree=disabled sdl3=disabled
    if has_package libembree-dev; then
        embree=enabled
    fi
    if find_sdl3; then
        sdl3=enabled
    fi
    configure test "${test_options[@]}" -Dembree=$embree -Dsdl3=$sdl3
}

without_progress() {
    grep --line-buffered -Ev '^(\[[0-9]+/[0-9]+\] |ninja: (Entering|no work))' || true
}

# compile NAME [TARGET...]
compile() {
    local folder=$builds/$1
    shift
    quietly ninja -C "$folder" build.ninja
    if [[ -t 2 ]]; then
        ninja -C "$folder" "$@" >&2
    else
        say "building in $folder"
        ninja -C "$folder" "$@" | without_progress >&2
    fi
}

# test_and_count NAME [MESON_TEST_ARGUMENT...]: builds what those tests need, and ends with "N passed, N failed".
test_and_count() {
    local folder=$builds/$1 status=0
    shift
    rm -f "$folder"/meson-logs/testlog*.json # A setup or a wrapper adds its name to the log's.
    meson test -C "$folder" --print-errorlogs "$@" || status=$?
    python3 "$root/scripts/count_cases.py" "$folder"/meson-logs/testlog*.json && return "$status"
}
