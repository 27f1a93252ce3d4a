"""plain_c.py BUILD_FOLDER: fails if the core, built without __GNUC__, still names a compiler extension.

Clang's -Wgnu finds extended syntax, but lets attributes and builtins through. This finds those, by running the
preprocessor's conditions without expanding macros and reading what is left of the project's own files.
"""

import re
import subprocess
import sys
from pathlib import Path

from lint import ROOT, read_compile_flags

LINE_MARKER = re.compile(r'# (\d+) "(.*)"')
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Reserved names, but for those that standard C or Intel's intrinsics define.
EXTENSION = re.compile(r"\b__(?!(?:FILE|LINE|VA_ARGS|func)__|m(?:128|256)[id]?\b)\w+|\b_Atomic\b|#\s*pragma GCC")


def active_lines(build, source, flags):
    """Yields the place and text of each line of the project's that the compiler would read."""
    flags = [flag for flag in flags if flag.startswith(("-D", "-I", "-isystem", "-m", "-std"))]
    command = ["gcc", "-E", "-fdirectives-only", "-U__GNUC__", *flags, source]
    text = subprocess.run(command, cwd=build, check=True, stdout=subprocess.PIPE, text=True).stdout
    path, number = None, 0
    for line in COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n"):
        if line.startswith("# ") and (marker := LINE_MARKER.match(line)):
            number, path = int(marker[1]), (build / marker[2]).resolve()
            if not path.is_relative_to(ROOT) or path.is_relative_to(build):
                path = None
            continue
        if path and not line.startswith("#undef "):  # Hiding a compiler's macro is plain C.
            yield f"{path.relative_to(ROOT)}:{number}", line
        number += 1


def main(build):
    found = set()
    for source, variants in read_compile_flags(build).items():
        for flags in variants:
            for place, line in active_lines(build, source, flags):
                found.update(f"{place}: {name} needs a guard" for name in EXTENSION.findall(line))
    sys.exit("\n".join(sorted(found)) or 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
