# What the installation tests share: a scratch folder, a copy of the tree, and cases reported as TAP.
# shellcheck shell=bash

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d -t 'octopick install.XXXXXX') # The space is part of the test.
trap 'rm -rf "$scratch"' EXIT
cp -R "$here/consumer" "$scratch/consumer"
cd "$scratch" || exit 1

# Commits the working tree, as it stands, to a new repository at $scratch/repository.
make_repository() {
    local git=(git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false)
    git init --quiet repository
    "${git[@]}" --work-tree="$here/../.." add --all
    "${git[@]}" commit --quiet --no-verify --message 'The tree under test'
    "${git[@]}" reset --quiet --hard
}

# Runs each named function as a case, which fails at its first failing command. Only a failure shows its output.
run_cases() {
    local name number=0 status
    echo "1..$#"
    for name in "$@"; do
        number=$((number + 1))
        (
            set -euxo pipefail
            "$name"
        ) &>case.log
        status=$?
        if [[ $status -eq 0 ]]; then
            echo "ok $number $name"
        else
            echo "not ok $number $name"
            sed 's/^/# /' case.log
        fi
    done
}

run_consumers_in() {
    "$1/core"
    "$1/sdl2"
    "$1/gl"
}
