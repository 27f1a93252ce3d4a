#!/usr/bin/env bash
# symbols.sh BUILD_FOLDER [--update]: compares what the libraries export with packaging/*.symbols and with the headers.
# --update adds new symbols to the lists. It removes none, since a released symbol stays for ever.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1
status=0

complain() {
    echo "symbols: $*" >&2
    status=1
}

# Leaves out the markers that the linker adds by itself.
defined_in() {
    nm --defined-only --extern-only --format=just-symbols "$@" | grep -Evx '__bss_start|_edata|_end' | sort -u
}

for library in src/liboctopick src/adapters/liboctopick-{sdl2,sdl3,glfw} src/gl/liboctopick-gl; do
    list=$root/packaging/${library##*/lib}.symbols
    if [[ $library == *sdl3 && ! -e $build/$library.so ]]; then
        echo "symbols: octopick-sdl3 is not built, so its exports are not checked" >&2
        continue
    fi
    exported=$(defined_in --dynamic "$build/$library.so")
    if [[ ${2-} == --update ]]; then
        sort -u -o "$list" "$list" - <<<"$exported"
    fi
    diff "$list" - <<<"$exported" || complain "${library##*/} has lost (<) or gained (>) these against $list"
done

grep -hoP '^OCTO_API [^(]*\b\Kocto_\w+(?=\()' "$root"/include/octopick/*.h | sort |
    diff - <(sort "$root"/packaging/*.symbols) || complain "these are only declared (<) or only exported (>)"

# A static library hides nothing, so even its private names must keep out of the user's way.
if defined_in "$build/src/liboctopick-internal.a" | grep -v '^octo_'; then
    complain "these are neither static nor named octo_*"
fi

[[ $status -eq 0 ]] && echo "symbols: all $(cat "$root"/packaging/*.symbols | wc -l) are as listed"
