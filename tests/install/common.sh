# What the installation tests share: a scratch folder, a copy of the tree, and cases reported as TAP.
# shellcheck shell=bash disable=SC2034 # The scripts that source this one read its variables.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d -t 'octopick install.XXXXXX') # The space is part of the test.
trap 'rm -rf "$scratch"' EXIT
cp -R "$here/consumer" "$scratch/consumer"
cd "$scratch" || exit 1

warnings=(-Wall -Wextra -Wpedantic -Werror)
# Each of these libraries has a program in consumer/. SDL3 is optional, and `./run test` says when it is left out.
parts=(sdl2 glfw gl)
if pkg-config --exists sdl3; then
    parts+=(sdl3)
    SDL3_DIR=$(pkg-config --variable=libdir sdl3)/cmake/SDL3
    export SDL3_DIR
fi
# A script for another platform sets these two.
launcher=()
program_suffix=

# make_repository [NAME FOLDER]: commits a folder, by default the working tree as it stands, to $scratch/NAME.
make_repository() {
    local name=${1:-repository}
    git init --quiet "$name"
    git -C "$name" --work-tree="${2:-$here/../..}" add --all
    commit_in "$name"
    git -C "$name" reset --quiet --hard
}

commit_in() {
    git -C "$1" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
        commit --quiet --no-verify --message 'The tree under test'
}

# header_folder PACKAGE HEADER
header_folder() {
    pkg-config --cflags "$1" | xargs cc -E -include "$2" -x c /dev/null | sed -n "s,^# 1 \"\(.*\)/$2\".*,\1,p" | sed 1q
}

# The same, tagged `tested`, but its wraps name local repositories that hold the system's cglm and stb_image.
make_repository_with_local_wraps() {
    local name
    mkdir -p upstream/cglm/include upstream/stb
    cp -R "$(header_folder cglm cglm/version.h)/cglm" upstream/cglm/include
    cp "$(header_folder stb stb_image.h)/stb_image.h" upstream/stb
    make_repository
    for name in cglm stb; do
        make_repository "$name" "$scratch/upstream/$name"
        sed -i "s,^url = .*,url = file://$scratch/$name," "repository/subprojects/$name.wrap"
    done
    # cglm is pinned by a tag, and stb by a commit.
    git -C cglm tag "$(sed -n 's/^revision = //p' repository/subprojects/cglm.wrap)"
    sed -i "s/^revision = .*/revision = $(git -C stb rev-parse HEAD)/" repository/subprojects/stb.wrap
    git -C repository add --all
    commit_in repository
    git -C repository tag tested
}

# Writes two/octopick.h and two/octopick.c, and makes the consumers include that header.
write_two_files() {
    "$here/../../run" single two
    sed -i 's,<octopick/.*>,"octopick.h",' consumer/*.c*
}

# gives_the_answers_of REFERENCE PROGRAM: both are builds of consumer/answers.c.
gives_the_answers_of() {
    local expected actual
    expected=$("$1")
    actual=$("${launcher[@]}" "$2")
    [[ -n $expected && $actual == "$expected" ]]
}

# picks_and_answers_alike REFERENCE COMPILER OBJECT [FLAG...]: for an object made from the two files.
picks_and_answers_alike() {
    local name
    for name in core answers; do
        "$2" -Itwo -o "$name$program_suffix" "consumer/$name.c" "${@:3}" -lm
    done
    "${launcher[@]}" "./core$program_suffix"
    gives_the_answers_of "$1" "./answers$program_suffix"
}

# Runs each named function as a case, which fails at its first failing command. Only a failure shows its output.
run_cases() {
    local name number=0 status failures=0
    echo "1..$#"
    for name in "$@"; do
        number=$((number + 1))
        (
            exec {BASH_XTRACEFD}>&2 # So that a case which captures errors does not capture the trace.
            set -euxo pipefail
            "$name"
        ) &>case.log
        status=$?
        if [[ $status -eq 0 ]]; then
            echo "ok $number $name"
        else
            echo "not ok $number $name"
            sed 's/^/# /' case.log
            failures=$((failures + 1))
        fi
    done
    [[ $failures -eq 0 ]]
}

# configure_consumers FOLDER CMAKE_OPTION...
configure_consumers() {
    cmake -G Ninja -S consumer -B "$@" -DPARTS="${parts[*]}"
}

run_consumers_in() {
    local name
    for name in core "${parts[@]}"; do
        "$1/uses-$name"
    done
}
