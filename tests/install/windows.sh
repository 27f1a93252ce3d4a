#!/usr/bin/env bash
# windows.sh ANSWERS_PROGRAM DLL_FOLDER: under Wine, the two files as MinGW builds them, and the DLL that Meson built.
reference=$(realpath "$1")
dlls=$(realpath "$2")
source "$(dirname "$0")/common.sh"
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
launcher=(/usr/lib/wine/wine64)
program_suffix=.exe
trap '/usr/lib/wine/wineserver --wait; rm -rf "$scratch"' EXIT

the_two_files_pick_and_give_the_same_bits() {
    write_two_files
    x86_64-w64-mingw32-gcc "${warnings[@]}" -c two/octopick.c -o mingw.o
    picks_and_answers_alike "$reference" x86_64-w64-mingw32-gcc mingw.o
}

# The stack is aligned to only 16 bytes, so whether such a move crashes is a matter of luck.
no_aligned_move_of_32_bytes_is_left() {
    x86_64-w64-mingw32-objdump --disassemble mingw.o | grep 'vmov.*%ymm' >moves
    [[ -z $(sed -En '/vmov(aps|apd|dqa)/p' moves) ]]
}

a_program_picks_with_the_dll() {
    cp "$dlls"/*.dll .
    x86_64-w64-mingw32-gcc -I"$here/../../include" -o shared.exe "$here/consumer/core.c" -L"$dlls" -loctopick
    "${launcher[@]}" shared.exe
}

run_cases \
    the_two_files_pick_and_give_the_same_bits \
    no_aligned_move_of_32_bytes_is_left \
    a_program_picks_with_the_dll
