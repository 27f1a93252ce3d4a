"""layouts.py [--update]: compares the public structs and enums with packaging/layouts.txt.

--update records additions. It refuses a change that would break a compiled program, unless the soname has risen.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RECORD = "packaging/layouts.txt"


def print_statements(declaration):
    """Yields C statements that print one "name: facts" line for a struct and each field, or for each enum value."""
    name, members = declaration.get("name", ""), declaration.get("inner", [])
    if declaration["kind"] == "RecordDecl" and name.startswith("octo_") and declaration.get("completeDefinition"):
        record = f"{declaration['tagUsed']} {name}"
        yield f'printf("{name}: size %zu, alignment %zu\\n", sizeof({record}), _Alignof({record}));'
        for field in members:
            if field["kind"] == "FieldDecl":
                line = f"{name}.{field['name']}: offset %zu, {field['type']['qualType']}"
                yield f'printf("{line}\\n", offsetof({record}, {field["name"]}));'
    for member in members:
        if member["kind"] == "EnumConstantDecl" and member["name"].startswith("OCTO_"):
            yield f'printf("{member["name"]}: %lld\\n", (long long){member["name"]});'


def measure(root, flags):
    """Returns the soname and the layouts as text. Clang lists what the headers declare, so nothing is forgotten."""
    clang = ["clang", "-std=c11", f"-I{root / 'include'}", *flags, "-x", "c", "-"]
    includes = "".join(f"#include <octopick/{path.name}>\n" for path in sorted(root.glob("include/octopick/*.h")))
    tree = json.loads(subprocess.check_output([*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json"], input=includes, text=True))
    body = "\n".join(statement for declaration in tree["inner"] for statement in print_statements(declaration))
    source = f"{includes}#include <stddef.h>\n#include <stdio.h>\nint main(void) {{\n{body}\n}}\n"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*clang, "-o", f"{folder}/measure"], input=source, text=True, check=True)
        lines = subprocess.check_output([f"{folder}/measure"], text=True).splitlines(keepends=True)
    soname = re.search(r"'soversion': (\d+)", (root / "meson.build").read_text(encoding="utf-8"))[1]
    return f"soname: {soname}\n" + "".join(lines)


def parse(text):
    return dict(line.split(": ", 1) for line in text.splitlines())


def breaks(old, new):
    """Yields a message for each difference that would break a program compiled against `old`."""
    for name, facts in old.items():
        if not name.endswith(".reserved") and new.get(name) != facts:
            yield f"{name} was '{facts}', and is now " + (f"'{new[name]}'" if name in new else "gone")
    names = list(new)
    for name, following in zip(names, [*names[1:], ""]):
        struct = name.partition(".")[0]
        precedes_old_field = following in old and following.startswith(f"{struct}.") and following != f"{struct}.reserved"
        if name not in old and struct in old and (precedes_old_field or f"{struct}.reserved" not in old):
            yield f"{name} is not taken from reserved space"


def check(root, flags, update):
    """Returns the complaints. With `update`, it rewrites the record if there are none."""
    text = measure(root, flags)
    old, new = parse((root / RECORD).read_text(encoding="utf-8")), parse(text)
    broken = [] if int(new["soname"]) > int(old["soname"]) else list(breaks(old, new))
    if broken:
        return [*broken, f"this breaks programs built against soname {old['soname']}; see docs/stability.md"]
    if update:
        (root / RECORD).write_text(text, encoding="utf-8")
        return []
    changed = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [f"run `python3 scripts/layouts.py --update` to record {', '.join(changed)}"] if changed else []


def main(arguments):
    if arguments not in ([], ["--update"]):
        sys.exit(__doc__)
    flags = shlex.split(subprocess.check_output(["pkg-config", "--cflags-only-I", "sdl2"], text=True))
    complaints = check(ROOT, [*flags, "-DSDL_DISABLE_IMMINTRIN_H"], update=bool(arguments))
    if complaints:
        sys.exit("\n".join(f"layouts: {complaint}" for complaint in complaints))
    print(f"layouts: all are as in {RECORD}")


if __name__ == "__main__":
    main(sys.argv[1:])
