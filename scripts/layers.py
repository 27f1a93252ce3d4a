"""The rules of docs/architecture.md on which folder may include which."""

import os
import re
from pathlib import Path

# Each may include those before it.
LAYERS = [
    *("src/base", "src/geometry", "src/broadphase", "src/narrowphase", "src/shape", "src/scene"),
    *("src/query/common", "src/query/ray", "src/query/occlusion", "src/query/pick"),
    *("src/query/snap", "src/query/region", "src/query/proximity"),
    *("src/interaction", "src/testing"),
]
# These see only themselves and the public headers, as a user's code does.
PUBLIC_ONLY = ["include", "behaviors", "demos"]

ALLOWED = {layer: {"include", *LAYERS[: place + 1]} for place, layer in enumerate(LAYERS)}
ALLOWED.update({part: {"include", part} for part in PUBLIC_ONLY})
# The other libraries reach the core through its public headers, but share its helpers.
ALLOWED.update({part: {"include", "src/base", "src/geometry", part} for part in ["src/adapters", "src/gl"]})
ALLOWED["src/narrowphase"].remove("src/broadphase")  # The raycaster is linear: it knows nothing of trees.

# Every source of the libraries must reach this header, and must reach cglm only through the other.
# So the behaviors may include these two.
STRICT_MATH = Path("src/base/strict_math.h")
SCALAR_CGLM = Path("src/base/scalar_cglm.h")

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)')
CGLM_INCLUDE = re.compile(r'#\s*include\s*[<"]cglm/')


def part_of(path):
    depth = 3 if path.parts[:2] == ("src", "query") else 2 if path.parts[0] == "src" else 1
    return "/".join(path.parts[:depth])


def resolve(root, source, name):
    """The project's file that an include names, or None for a system header."""
    for folder in (source.parent, "src", "include", "tests", "."):
        header = root / folder / name
        if header.is_file():
            return Path(os.path.relpath(header, root))
    return None


def includes(root, source):
    """Yields the line number and the path of each of the project's headers that `source` includes."""
    for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), 1):
        include = INCLUDE.match(line)
        header = include and resolve(root, source, include[1])
        if header:
            yield number, header


def reaches(root, source, wanted):
    found = [source]
    for path in found:
        found += {header for _, header in includes(root, path)}.difference(found)
    return wanted in found


def violations(root, source):
    """Yields a message for each include that `source`, a path from `root`, may not have."""
    part = part_of(source)
    if part == "tests":
        return
    if part not in ALLOWED:
        yield f"{source}: {part} has no place in scripts/layers.py"
        return
    for number, header in includes(root, source):
        if part_of(header) not in ALLOWED[part] and not (part == "behaviors" and header in (STRICT_MATH, SCALAR_CGLM)):
            yield f"{source}:{number}: {part} may not include {header}"
    if part != "demos" and source != SCALAR_CGLM and CGLM_INCLUDE.search((root / source).read_text(encoding="utf-8")):
        yield f"{source}: it must include {SCALAR_CGLM} in place of cglm's headers"


def lacks_strict_math(root, source):
    is_library_source = source.suffix == ".c" and source.parts[0] in ("src", "behaviors")
    return is_library_source and not reaches(root, source, STRICT_MATH)
