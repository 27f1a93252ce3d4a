#!/usr/bin/env bash
# imgui.sh LIBRARY: builds and runs the Dear ImGui recipe of docs/integration.md.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
library=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -B "$root/tests/examples/examples.py" extract "$root/docs/integration.md" "$scratch/recipe.cpp" cpp
pkg-config --cflags --libs imgui | xargs c++ -std=c++11 -Wall -Werror -I"$root/include" -I"$scratch" -o "$scratch/imgui" \
    "$root/tests/adapters/imgui.cpp" "$library" -Wl,-rpath,"${library%/*}"
"$scratch/imgui"
