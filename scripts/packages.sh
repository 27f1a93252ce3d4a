# The packages that each command needs, by their Debian names, and `need`, which installs the missing ones.
# shellcheck shell=bash disable=SC2034 # The lists are read by the scripts that source this one.

core_packages=(gcc libc6-dev meson ninja-build pkg-config libcglm-dev libstb-dev)
reader_packages=(g++ libassimp-dev libtinygltf-dev libjansson-dev libmeshoptimizer-dev libdraco-dev)
demo_packages=("${core_packages[@]}" "${reader_packages[@]}" libsdl2-dev libgl-dev libgl1-mesa-dri libegl-mesa0 fonts-dejavu-core)
model_packages=(assimp-testmodels glmark2-data)
test_packages=("${demo_packages[@]}" "${model_packages[@]}" libglfw3-dev libimgui-dev libcmocka-dev libgles2 xvfb xauth xdotool gltfpack git cmake clang)
bench_packages=("${core_packages[@]}" "${model_packages[@]}" "${reader_packages[@]}" libembree-dev)
lint_packages=("${test_packages[@]}" libembree-dev clang-format clang-tidy shellcheck)
docs_packages=(doxygen)
conda_packages=(sdl2=2.32.56 sdl3=3.4) # conda-forge's sdl2 is sdl2-compat.
single_packages=(gcc libc6-dev python3 pkg-config libcglm-dev libstb-dev)

say() {
    echo "run: $*" >&2
}

has_command() {
    command -v "$1" >/dev/null
}

has_module() {
    pkg-config --exists "$1" 2>/dev/null
}

has_header() {
    "${CC:-cc}" -E -x c - <<<"#include <$1>" &>/dev/null
}

# Looks for the thing itself where it can, so that a copy from anywhere counts, on any system.
has_package() {
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    g++) has_command "${CXX:-c++}" ;;
    meson | pkg-config | git | cmake | xauth | xdotool | clang | clang-format | clang-tidy | shellcheck | doxygen | ffmpeg | gltfpack)
        has_command "$1"
        ;;
    nodejs) has_command node ;;
    python3) has_command python3 ;;
    ninja-build) has_command ninja ;;
    llvm) has_command llvm-symbolizer ;;
    xvfb) has_command Xvfb ;;
    libc6-dev) has_header stdio.h ;;
    libcglm-dev) has_module cglm || has_header cglm/cglm.h ;;
    libstb-dev) has_module stb || has_header stb_image.h ;;
    libgl-dev) has_header GL/glcorearb.h ;;
    libsdl2-dev) has_module sdl2 ;;
    libglfw3-dev) has_module glfw3 ;;
    libimgui-dev) has_module imgui ;;
    libassimp-dev) has_module assimp ;;
    libtinygltf-dev) has_module tinygltf ;;
    libjansson-dev) has_module jansson ;;
    libdraco-dev) has_module draco ;;
    libmeshoptimizer-dev) has_header meshoptimizer.h ;;
    libcmocka-dev) has_module cmocka ;;
    libembree-dev) has_header embree4/rtcore.h || has_header embree3/rtcore.h ;;
    libclang-rt-dev) [[ -n $(find "$(clang -print-resource-dir)/lib/" -name 'libclang_rt.fuzzer*') ]] 2>/dev/null ;;
    assimp-testmodels) [[ -d /usr/share/assimp/models ]] ;;
    glmark2-data) [[ -d /usr/share/glmark2/models ]] ;;
    *) ! uses_apt || [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]] ;;
    esac
}

uses_apt() {
    [[ -f /etc/debian_version ]] && has_command apt-get
}

as_root() {
    if [[ $EUID -eq 0 ]]; then
        "$@"
    else
        sudo "$@"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 -o DPkg::Lock::Timeout=300 "$@" >&2
}

# need PACKAGE...
need() {
    local package missing=()
    for package in "$@"; do
        [[ " ${missing[*]-} " == *" $package "* ]] || has_package "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    if ! uses_apt; then
        say "install what Debian calls these packages, and try again: ${missing[*]}"
        exit 1
    elif [[ $EUID -ne 0 ]] && ! has_command sudo; then
        say "there is no sudo, so run this as root and try again: apt-get install ${missing[*]}"
        exit 1
    fi
    say "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may hold all that is needed.
    apt_get update || say "some package lists could not be updated"
    apt_get install -y --no-install-recommends --no-remove "${missing[@]}"
}

# need_from_conda_forge FOLDER PACKAGE...: for what Debian lacks. It installs into the folder, and nowhere else.
need_from_conda_forge() {
    local folder=$1 stamp=$1/installed-with
    shift
    [[ ! -f $stamp || $(<"$stamp") != "$*" ]] || return 0
    if ! has_command micromamba; then
        say "install micromamba, which fetches $* from conda-forge, and try again"
        exit 1
    fi
    say "installing $* in $folder"
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$stamp"
}
