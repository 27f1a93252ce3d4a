"""Turns the C blocks of the manual's pages into source files.

pages                  lists the pages
traits PAGE            says which libraries a page's code needs, and whether it has a main
extract PAGE OUTPUT    joins a page's blocks into one translation unit; a further `cpp` takes those in C++
check PAGE...          fails if there is a page besides these
"""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRELUDE = "#include <math.h>\n#include <octopick/octopick.h>\n#include <stdio.h>\n"
EXAMPLE = r"\bbool (\w+)\(octo_scene \*scene, const octo_camera \*camera\)"
TRAITS = {
    "core": r"\S",
    "sdl": r"#include <(octopick/sdl\.h|SDL)",
    "glfw": r"#include <octopick/glfw\.h>",
    "gl": r"#include <octopick/gl\.h>",
    "main": rf"\bint main\(|{EXAMPLE}",
}


def find_pages():
    paths = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
    return [path.relative_to(ROOT).as_posix() for path in paths]


def code_of(page, language="c"):
    """The page's blocks, each marked so that the compiler's messages point into the page."""
    text = Path(page).read_text(encoding="utf-8")
    code = ""
    for block in re.finditer(rf"^ *```{language} *\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        code += f"#line {line} {json.dumps(page, ensure_ascii=False)}\n{block[1]}"
    return code


def pages():
    print(*find_pages())


def traits(page):
    code = code_of(page)
    print(*(trait for trait, pattern in TRAITS.items() if re.search(pattern, code)))


def extract(page, output, language="c"):
    code = PRELUDE + code_of(page, language)
    if examples := re.findall(EXAMPLE, code):
        code += f'#define EXAMPLES {", ".join(examples)}\n#include "runner.h"\n'
    Path(output).write_text(code, encoding="utf-8")


def check(*known):
    for page in find_pages():
        if page not in known:
            sys.exit(f"{page} is newer than this build folder: run meson setup --reconfigure on it")


if __name__ == "__main__":
    {"pages": pages, "traits": traits, "extract": extract, "check": check}[sys.argv[1]](*sys.argv[2:])
