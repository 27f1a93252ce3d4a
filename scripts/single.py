"""single.py FOLDER: writes the libraries as two files, octopick.h and octopick.c.

The sources are joined in the order of sources.txt, each after the headers that it is the first to need. Three things
make that compile. A name that is private to a file gets the file's path as a suffix. Whatever uses the lanes of
base/lanes.h is repeated for each instruction set, with the set as a suffix. And cglm and stb_image are copied in.
"""

import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import groupby
from pathlib import Path

import layers
from declarations import rename, split

ROOT = Path(__file__).resolve().parents[1]
PUBLIC_HEADER = Path("include/octopick/octopick.h")
LANES = Path("src/base/lanes.h")
SDL_VERSION = Path("src/adapters/sdl/version.h")
# What comes before and after each instruction set's kernels, in place of the flags that src/meson.build gives them.
INSTRUCTION_SETS = {
    "portable": ("#define always_inline\n", "#undef always_inline\n"),
    "sse2": ("", ""),
    "avx2": ('OCTO_BEGIN_TARGET("avx2")\n', "OCTO_END_TARGET\n"),
    "neon": ("", ""),
    "simd128": ('OCTO_BEGIN_TARGET("simd128")\n', "OCTO_END_TARGET\n"),
}
# These sections of sources.txt need only libc. Any other is compiled if the user defines OCTO_WITH_ and its name.
ALWAYS = ["base", "geometry", "core", "kernels"]

INCLUDE = re.compile(r'^#\s*include\s*[<"]([^>"]+)[>"].*\n', re.MULTILINE)
FEATURE_MACRO = re.compile(r"^#define _\w+_SOURCE\b.*\n", re.MULTILINE)


def read_sections():
    sections = {}
    for line in map(str.strip, read("sources.txt").splitlines()):
        if line.startswith("["):
            names = line[1:-1].split()
        elif line and not line.startswith("#"):
            for name in names:
                sections.setdefault(name, []).append(Path(line))
    return sections


@cache
def read(path):
    if path == LANES:
        return '#include "base/lanes_portable.h"\n'
    text = (ROOT / path).read_text(encoding="utf-8")
    # It includes one of two public headers. Each version's own files say which.
    return re.sub(r"#include <octopick/.*\n", "", text) if path == SDL_VERSION else text


@cache
def resolve(source, name):
    return layers.resolve(ROOT, source, name)


@cache
def headers_of(path):
    """The project's headers that a file reaches, each after those that it includes."""
    direct = filter(None, (resolve(path, name) for name in INCLUDE.findall(read(path))))
    return in_order(direct)


def in_order(files):
    return list(dict.fromkeys(path for file in files for path in (*headers_of(file), file)))


def is_public(path):
    return path.parts[0] == "include"


@cache
def declarations_of(path):
    """Without the project's includes, and without feature macros, which must precede every system header."""
    text = INCLUDE.sub(lambda line: "" if resolve(path, line[1]) else line[0], read(path))
    return split(FEATURE_MACRO.sub("", text))


@cache
def names_of(path):
    return {name for declaration in declarations_of(path) for name in declaration.names}


def suffix_of(path):
    return "__" + "_".join(path.with_suffix("").parts[-2:])


def new_header_names(headers):
    """Maps each header to new names for what another one defines as well."""
    own = {
        header: {name for each in declarations_of(header) if not each.is_forward_typedef for name in each.names}
        for header in headers
    }
    counts = Counter(name for names in own.values() for name in names)
    return {
        header: {name: name + suffix_of(header) for name in names if counts[name] > 1 and not is_public(header)}
        for header, names in own.items()
    }


def preprocess(package, *arguments):
    """Yields the file and the text of each stretch of the C preprocessor's output."""
    found = subprocess.run(["pkg-config", "--cflags", package], capture_output=True, text=True, check=False)
    flags = shlex.split(f"{os.environ.get('CPPFLAGS', '')} {found.stdout}")
    command = [*shlex.split(os.environ.get("CC", "cc")), "-std=c11", "-E", *flags, *arguments]
    parts = re.split(r'^# \d+ "(.*)".*\n', subprocess.check_output(command, text=True), flags=re.MULTILINE)
    return zip(map(Path, parts[1::2]), parts[2::2])


def stb_image():
    stretches = preprocess("stb", "-include", "stb_image.h", "-x", "c", os.devnull)
    return next(path for path, _ in stretches if path.name == "stb_image.h").read_text(encoding="utf-8")


def used_cglm(wanted):
    """The scalar code of those of cglm's functions, types and macros that `wanted` names, directly or not."""
    # cglm spells its attributes this way. Scalar code needs none of them, and not every compiler has them.
    stretches = list(preprocess("cglm", "-dD", "-D__attribute(x)=", f"-I{ROOT / 'src'}", ROOT / layers.SCALAR_CGLM))
    folder = next(path.resolve().parent for path, _ in stretches if path.name == "types-struct.h")
    declarations = split("".join(text for path, text in stretches if path.resolve().is_relative_to(folder)))
    kept = []
    while more := [each for each in declarations if each.defines() & wanted and each not in kept]:
        kept += more
        wanted = wanted.union(*(each.uses for each in more))
    text = "\n".join(re.sub(r"\s*\n", "\n", each.text.strip()) for each in declarations if each in kept)
    text = re.sub(r"static inline\s+", "OCTO_ALWAYS_INLINE ", text)
    return f"{read('packaging/single/cglm.in')}{text}\n"


class Source:
    """Writes the body of octopick.c."""

    def __init__(self, sections):
        self.sections = sections
        self.files = in_order(path for section in sections.values() for path in section)
        self.header_names = new_header_names([path for path in self.files if path.suffix == ".h"])

    def new_names(self, path):
        headers = [each for each in in_order([path]) if each in self.header_names]
        names = {old: new for header in headers for old, new in self.header_names[header].items()}
        if path.suffix == ".c":
            # A type that a header declares keeps its name where a source file completes it.
            own = names_of(path).difference(*map(names_of, headers))
            names.update({name: name + suffix_of(path) for name in own})
        return names

    def text_of(self, path, declarations, names):
        text = rename("".join(each.text for each in declarations), names).strip()
        if path.suffix == ".c":
            # A name that a macro pastes together, as `on_##event` does, can be renamed only by another macro.
            prefixes = tuple(re.findall(r"(\w+_) *##", text))
            pasted = sorted(name for name in names if name.startswith(prefixes))
            macros = [*pasted, *(each.macro for each in declarations if each.macro)]
            text = "".join(f"#define {name} {names[name]}\n" for name in pasted) + text
            text += "".join(f"\n#undef {macro}" for macro in macros)
        text = re.sub("#include <stb_image.h>", lambda _: stb_image(), text)
        return f"\n/* ---- {path.as_posix()} ---- */\n\n{text}\n" if text else ""

    def join(self, files):
        return "".join(self.text_of(path, declarations_of(path), self.new_names(path)) for path in files)

    def kernels_for(self, instruction_set, written):
        """The set's lanes, every declaration in a header that depends on them, and the kernels' sources."""
        own_lanes = Path(f"src/base/lanes_{instruction_set}.h")
        lanes = [*(path for path in headers_of(own_lanes) if path not in written), own_lanes]
        chosen = {path: declarations_of(path) for path in lanes}
        repeated = {name for path in lanes for each in chosen[path] for name in each.defines()}
        reached = in_order(self.sections["kernels"])
        headers = [path for path in reached if path.suffix == ".h" and LANES in headers_of(path)]
        candidates = [each for path in headers for each in declarations_of(path)]
        while more := {name for each in candidates if each.uses & repeated for name in each.defines()} - repeated:
            repeated |= more
        chosen.update({path: [each for each in declarations_of(path) if each.defines() & repeated] for path in headers})
        chosen.update({path: declarations_of(path) for path in self.sections["kernels"]})

        text = ""
        for path, declarations in chosen.items():
            names = self.new_names(path)
            own = names_of(path) if path.suffix == ".c" else set()
            names.update({name: f"{names.get(name, name)}_{instruction_set}" for name in repeated | own})
            text += self.text_of(path, declarations, names)
        # System headers stay outside the stretch that is compiled for the set.
        includes = "".join(dict.fromkeys(line[0] for line in INCLUDE.finditer(text)))
        before, after = INSTRUCTION_SETS[instruction_set]
        return guarded([f"OCTO_HAS_{instruction_set.upper()}"], includes + before + INCLUDE.sub("", text) + after)

    def body(self):
        first = in_order([Path("src/base/compiler.h")])  # It sets the arithmetic's rules, so it precedes all code.
        written = {*first, layers.SCALAR_CGLM, *filter(is_public, self.files)}
        sources = [path for name in ALWAYS for path in self.sections[name]]
        always = [path for path in in_order(sources) if path not in written and path not in self.sections["kernels"]]
        written.update(always)
        uses = {name for path in self.files for each in declarations_of(path) for name in each.uses}

        text = self.join(first) + '\n#include "octopick.h"\n' + used_cglm(uses) + self.join(always)
        text += "".join(self.kernels_for(name, written) for name in INSTRUCTION_SETS)
        return text + optional_text(self.sections, lambda path: path not in written, self.join)


def guarded(macros, text):
    condition = " || ".join(f"defined({macro})" for macro in macros)
    return f"\n#if {condition}\n{text}#endif /* {condition} */\n"


def optional_parts(sections):
    return {f"OCTO_WITH_{name.upper()}": in_order(files) for name, files in sections.items() if name not in ALWAYS}


def optional_text(sections, is_wanted, join):
    """Each file comes once, under the macros of all the parts that need it."""
    parts = optional_parts(sections)
    files = filter(is_wanted, in_order(path for part in parts.values() for path in part))
    runs = groupby(files, lambda path: [macro for macro in parts if path in parts[macro]])
    return "".join(guarded(macros, join(run)) for macros, run in runs)


def public_header(sections):
    def join(files):
        return "".join(f"\n{''.join(each.text for each in declarations_of(path)).strip()}\n" for path in files)

    core = headers_of(PUBLIC_HEADER)
    written = {*core, PUBLIC_HEADER}
    return join(core) + optional_text(sections, lambda path: is_public(path) and path not in written, join)


def main(folder):
    sections = read_sections()
    macros = ", ".join(sorted(optional_parts(sections)))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, body in {"octopick.h": public_header(sections), "octopick.c": Source(sections).body()}.items():
        text = read(f"packaging/single/{name}.in").replace("@MACROS@", macros).replace("@BODY@\n", body)
        Path(folder, name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"single: {error}")
