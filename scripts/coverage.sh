#!/usr/bin/env bash
# coverage.sh BUILD_FOLDER: prints the line coverage of each folder of src/ and of behaviors/, from clang's profiles.
# Fails if either is under the minimum. The lines that no test reached are listed in BUILD_FOLDER/uncovered.txt.
set -euo pipefail
cd "$1"
minimum=95

llvm-profdata merge --sparse --output coverage.profdata profiles/*.profraw
llvm-cov export --format=lcov --instr-profile=coverage.profdata \
    src/liboctopick.so --object=src/{adapters/liboctopick-{sdl2,sdl3,glfw},gl/liboctopick-gl}.so >coverage.lcov

awk -v minimum="$minimum" '
    function count(part, is_covered) {
        lines[part]++
        covered[part] += is_covered
    }
    /^SF:/ {
        file = $0
        sub(/.*\/\.\.\/\.\.\//, "", file) # The compiler knew each file as builds/NAME/../../FILE.
        split(file, folders, "/")
    }
    /^DA:/ && (folders[1] == "src" || folders[1] == "behaviors") {
        split(substr($0, 4), record, ",")
        count(folders[1], record[2] > 0)
        if (folders[1] == "src") count("src/" folders[2], record[2] > 0)
        if (record[2] == 0) print file ":" record[1] >"uncovered.txt"
    }
    function reaches_minimum(part) {
        return lines[part] > 0 && 100 * covered[part] >= minimum * lines[part]
    }
    END {
        for (part in lines) {
            printf "coverage: %-16s %5.1f%% of %d lines\n", part, 100 * covered[part] / lines[part], lines[part] | "sort"
        }
        close("sort")
        if (!reaches_minimum("src") || !reaches_minimum("behaviors")) {
            print "coverage: src and behaviors must each reach " minimum "%"
            exit 1
        }
    }
' coverage.lcov
