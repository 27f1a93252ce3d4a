# Named Meson folders under builds/. Their output goes to stderr, which leaves stdout to the program that is run.
# shellcheck shell=bash

builds=${root:?}/builds
# shellcheck disable=SC2034 # Read by the scripts that source this one.
test_options=(-Dtests=enabled -Ddemos=enabled -Dsdl2=enabled -Dgl=enabled -Dassimp=enabled)

# configure NAME OPTION...: does nothing if the folder was last configured in the same way.
configure() {
    local folder=$builds/$1 stamp=$builds/$1/run-options output
    shift
    local options=("$@")
    if [[ ! -f $stamp || $(head -n 1 "$stamp") != "$root" ]]; then
        rm -rf "$folder" # A folder that is half made, or was made before the checkout moved, is of no use.
    elif [[ $(tail -n 1 "$stamp") == "$*" ]]; then
        return
    else
        options+=(--reconfigure)
    fi
    say "configuring $folder"
    if ! output=$(meson setup "${options[@]}" "$folder" "$root" 2>&1); then
        echo "$output" >&2
        exit 1
    fi
    printf '%s\n' "$root" "$*" >"$stamp"
}

without_progress() {
    grep --line-buffered -Ev '^(\[[0-9]+/[0-9]+\] |ninja: (Entering|no work))' || true
}

# compile NAME [TARGET...]
compile() {
    local folder=$builds/$1
    shift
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
    local log=$folder/meson-logs/testlog.json
    shift
    rm -f "$log"
    meson test -C "$folder" --print-errorlogs "$@" || status=$?
    python3 "$root/scripts/count_cases.py" "$log" && return "$status"
}
