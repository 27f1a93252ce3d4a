"""lint.py BUILD_FOLDER [PATH...]: checks every source file, or those under the given paths."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import circles
import layers

ROOT = Path(__file__).resolve().parents[1]
CODE_FOLDERS = ["include", "src", "behaviors", "demos", "tests"]


def find_files(folders, *suffixes):
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes)


def run(command):
    """Returns what a command printed if it failed, and else None."""
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    return None if result.returncode == 0 else result.stdout or f"{shlex.join(map(str, command))} failed"


def run_all(commands):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from filter(None, pool.map(run, commands))


def read_compile_commands(build):
    return json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))


def read_compile_flags(build):
    """Maps each source to its lists of flags: a kernel has one for each instruction set."""
    flags = {}
    for entry in read_compile_commands(build):
        words = shlex.split(entry["command"])
        options = words[next(place for place, word in enumerate(words) if word.startswith("-")) : words.index("-MD")]
        source = (build / entry["file"]).resolve()
        flags.setdefault(source, []).append([f"-working-directory={build}", *options])
    return flags


def outside_flags():
    """For a source that this build does not compile, such as the programs of tests/install."""
    found = subprocess.check_output(["pkg-config", "--cflags-only-I", "sdl2", "stb"], text=True).replace("-I", "-isystem")
    return ["-std=c11", "-Iinclude", "-Isrc", "-Itests", *shlex.split(found)]


def check_layers(files):
    for path in files:
        source = path.relative_to(ROOT)
        yield from layers.violations(ROOT, source)
        if layers.lacks_strict_math(ROOT, source):
            yield f"{source}: it must include {layers.STRICT_MATH}, directly or not"


def check_circles(sources, build):
    """Checks the whole folder of each of the libraries' sources."""
    folders = {path.parent for path in sources if path.relative_to(ROOT).parts[0] in ("src", "behaviors")}
    objects = {}
    for entry in read_compile_commands(build):
        source = (build / entry["file"]).resolve()
        if source.parent in folders:
            objects.setdefault(source.relative_to(ROOT), []).append(build / entry["output"])
    return circles.violations(objects)


def check_scripts():
    scripts = [ROOT / "run", ROOT / ".ci/run", *find_files([".ci", "scripts", "tests"], ".sh")]
    return run_all([["shellcheck", "--external-sources", "--source-path=SCRIPTDIR", *scripts]])


def check_format(files):
    return run_all(["clang-format", "--dry-run", "--Werror", path] for path in files)


def check_clang_warnings(sources, flags):
    """clang-tidy gives the warnings for a source's last list of flags, so this takes the others."""
    return run_all(
        ["clang", "-fsyntax-only", *options, "-Werror", path]
        for path in sources
        for options in flags.get(path, [])[:-1]
    )


def tidy_command(path, options):
    """The analyser's default budget would take a third of CI's time. Shallow mode also inlines only small functions."""
    budget = "max-nodes=75000" if path.relative_to(ROOT).parts[0] in ("src", "behaviors") else "mode=shallow"
    return ["clang-tidy", "--quiet", path, "--", *options, "-Xclang", "-analyzer-config", "-Xclang", budget]


def check_tidy(sources, flags):
    """Tidies each source once, a kernel with the last of its instruction sets. The longest start first."""
    return run_all(
        tidy_command(path, flags[path][-1] if path in flags else outside_flags())
        for path in sorted(sources, key=lambda path: -path.stat().st_size)
    )


def main(build, *paths):
    chosen = [Path(path).resolve() for path in paths] or [ROOT]
    files = [path for path in find_files(CODE_FOLDERS, ".c", ".cpp", ".h") if any(map(path.is_relative_to, chosen))]
    if not files:
        sys.exit(f"lint: there is no C file in {' '.join(paths)}")
    build = Path(build).resolve()
    flags = read_compile_flags(build)
    # C++ needs flags of its own, so it is only formatted unless this build compiles it.
    sources = [path for path in files if path.suffix == ".c" or path in flags]
    checks = {
        "layers": check_layers(files),
        "circles": check_circles(sources, build),
        "shellcheck": check_scripts(),
        "clang-format": check_format(files),
        "clang's warnings": check_clang_warnings(sources, flags),
        "clang-tidy": check_tidy(sources, flags),
    }
    clean = True
    for name, complaints in checks.items():
        print(f"lint: {name}", flush=True)
        for complaint in complaints:
            print(complaint, flush=True)
            clean = False
    print(f"lint: {len(files)} files are clean" if clean else "lint: failed")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
