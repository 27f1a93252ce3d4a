"""The scripts that judge everything else must be able to fail. Reports as TAP."""

import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

import circles
import count_cases
import declarations
import layers
import layouts

PASSING_CASE = "[ RUN      ] a\n[       OK ] a\n"
UNFINISHED_CASE = "[ RUN      ] b\n"

HEADER = """
typedef enum octo_side { OCTO_LEFT, OCTO_RIGHT } octo_side;
typedef struct octo_pair { double x; char y; } octo_pair;
typedef struct octo_desc { char flag; int low; int high; int more; double reserved[2]; } octo_desc;
"""


def counted(result, output):
    return count_cases.count({"result": result, "stdout": output})


def may_include(source, name, header):
    with tempfile.TemporaryDirectory() as folder:
        for path, text in {header: "", source: f'#include "{name}"\n'}.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text, encoding="utf-8")
        return not list(layers.violations(Path(folder), Path(source)))


def circles_among(calls):
    """`calls` maps each source to the functions that it calls. The file x.c defines the function x."""
    with tempfile.TemporaryDirectory() as folder:
        objects = {Path(source): [f"{folder}/{Path(source).stem}.o"] for source in calls}
        for source, callees in calls.items():
            text = "".join(f"void {callee}(void);" for callee in callees)
            text += f"void {Path(source).stem}(void) {{ {''.join(f'{callee}();' for callee in callees)} }}"
            subprocess.run(["cc", "-c", "-x", "c", "-", "-o", *objects[Path(source)]], input=text, text=True, check=True)
        return list(circles.violations(objects))


def layout_complaints(old, new, soname=2):
    """Records HEADER under soname 2 and edits it. Returns the complaints of a check, an update and another check."""
    assert old in HEADER
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for path in ("include/octopick", "packaging"):
            (root / path).mkdir(parents=True)

        def write(header, number):
            (root / "include/octopick/a.h").write_text(header, encoding="utf-8")
            (root / "meson.build").write_text(f"'soversion': {number},", encoding="utf-8")

        write(HEADER, 2)
        (root / layouts.RECORD).write_text(layouts.measure(root, []), encoding="utf-8")
        write(HEADER.replace(old, new), soname)
        return ["\n".join(layouts.check(root, [], update)) for update in (False, True, False)]


def run(*arguments):
    return subprocess.run([ROOT / "run", *arguments], cwd="/", capture_output=True, text=True, check=False)


def test_cases_are_counted_rather_than_programs():
    assert counted("OK", PASSING_CASE * 3) == (3, 0)
    assert counted("FAIL", PASSING_CASE + UNFINISHED_CASE * 2) == (1, 2)
    assert counted("FAIL", "1..3\nok 1 a\nnot ok 2 b\n# ok 9 in a log\nok 3 c\n") == (2, 1)


def test_a_plain_program_is_one_case():
    assert counted("OK", "") == (1, 0)
    assert counted("FAIL", "") == (0, 1)


def test_a_crash_or_timeout_fails_even_after_every_case_passed():
    assert counted("FAIL", PASSING_CASE) == (1, 1)
    assert counted("TIMEOUT", PASSING_CASE) == (1, 1)
    assert counted("TIMEOUT", None) == (0, 1)


def test_a_skip_is_not_a_pass():
    assert counted("SKIP", "") == (0, 1)
    assert counted("OK", UNFINISHED_CASE + "[  SKIPPED ] b\n") == (0, 1)
    assert counted("OK", "1..2\nok 1 a\nok 2 b # SKIP\n") == (1, 1)


def test_a_layer_includes_only_those_before_it():
    assert may_include("src/query/ray/a.c", "scene/b.h", "src/scene/b.h")
    assert not may_include("src/scene/a.c", "query/ray/b.h", "src/query/ray/b.h")
    assert not may_include("src/scene/a.c", "../query/ray/b.h", "src/query/ray/b.h")
    assert not may_include("src/query/ray/a.c", "query/snap/b.h", "src/query/snap/b.h")


def test_the_narrowphase_includes_no_broadphase_header():
    assert not may_include("src/narrowphase/a.c", "broadphase/b.h", "src/broadphase/b.h")


def test_behaviors_and_demos_see_only_public_headers():
    for source in ("behaviors/a.c", "demos/hello/a.c"):
        assert may_include(source, "octopick/b.h", "include/octopick/b.h")
        assert not may_include(source, "base/b.h", "src/base/b.h")


def test_adapters_and_the_gpu_pass_see_only_the_helpers_of_the_core():
    for source in ("src/adapters/sdl2/a.c", "src/gl/a.c"):
        assert may_include(source, "octopick/b.h", "include/octopick/b.h")
        assert may_include(source, "base/b.h", "src/base/b.h")
        assert not may_include(source, "scene/b.h", "src/scene/b.h")


def test_the_libraries_reach_cglm_only_through_the_scalar_header():
    for source in ("behaviors/a.c", "src/geometry/a.c"):
        assert may_include(source, "base/scalar_cglm.h", "src/base/scalar_cglm.h")
        assert not may_include(source, "cglm/quat.h", "elsewhere/cglm/quat.h")


def test_every_kind_of_private_name_is_found_and_no_other():
    text = """#define BRACE {
        enum { FIRST = (1, 2), SECOND }; /* static int commented; */
        typedef struct tag { enum kind { INNER } member; } alias, *pointer;
        typedef void (*callback)(int parameter);
        static const char *const table[] = {"};", other}, scalar = elsewhere;
        static alignas(16) float aligned[4];
        OCTO_ALWAYS_INLINE struct known *function(void) { static int local; enum { LOCAL }; }
        int exported(void) { return 0; }
    """
    found = declarations.split(text)
    assert "".join(each.text for each in found) == text
    expected = "BRACE FIRST SECOND tag kind INNER alias pointer callback table scalar aligned function"
    assert {name for each in found for name in each.defines()} == set(expected.split())


def test_renaming_spares_members_strings_and_comments():
    text = """struct s { int a, b[A]; void (*a)(A *x); }; /* a */
        int A(void) { return p->a + q.a + A() + offsetof(s, a) + f("a", (t){.a = A}); }"""
    assert declarations.rename(text.replace("A", "a"), {"a": "A"}) == text


def test_a_new_folder_must_be_given_a_place():
    assert not may_include("src/unheard_of/a.c", "base/b.h", "src/base/b.h")


def test_a_circle_of_any_length_is_named_with_its_symbols():
    assert len(circles_among({"src/x/a.c": "b", "src/x/b.c": "a"})) == 1
    assert circles_among({"src/x/a.c": "b", "src/x/b.c": "c", "src/x/c.c": "ad", "src/x/d.c": "", "src/x/e.c": "a"}) == [
        "src/x: 3 files use each other in a circle\n  a.c uses b.c: b\n  b.c uses c.c: c\n  c.c uses a.c: a"
    ]


def test_a_diamond_or_recursion_within_a_file_is_no_circle():
    assert not circles_among({"src/x/a.c": "abc", "src/x/b.c": "d", "src/x/c.c": "d", "src/x/d.c": ""})


def test_unchanged_layouts_pass():
    assert layout_complaints("", "") == ["", "", ""]


def test_an_added_field_struct_or_enum_value_passes_once_recorded():
    for old, new, name in (
        ("double reserved[2];", "void *user; double reserved[1];", "octo_desc.user"),
        ("octo_pair;", "octo_pair; struct octo_new { int x; };", "octo_new.x"),
        ("OCTO_RIGHT", "OCTO_RIGHT, OCTO_UP", "OCTO_UP"),
    ):
        before, update, after = layout_complaints(old, new)
        assert "--update" in before and name in before and not update and not after


def test_a_breaking_layout_is_refused_even_by_an_update():
    for old, new, name in (
        ("double reserved", "void *user; double reserved", "octo_desc was"),
        ("int low; int high;", "int high; int low;", "octo_desc.low was"),
        ("int more;", "", "octo_desc.more was"),
        ("int low;", "float low;", "octo_desc.low was"),
        ("char flag;", "char flag; char other;", "octo_desc.other is not"),
        ("char y;", "char y; char z;", "octo_pair.z is not"),
        ("OCTO_LEFT,", "OCTO_LEFT, OCTO_UP,", "OCTO_RIGHT was"),
    ):
        assert all(name in complaint for complaint in layout_complaints(old, new))


def test_only_a_higher_soname_permits_a_breaking_layout():
    before, update, after = layout_complaints("int more;", "", soname=3)
    assert before and not update and not after
    assert all(layout_complaints("int more;", "", soname=1))


def test_the_shared_folder_is_configured_afresh_once_embree_or_sdl3_is_installed():
    script = """
        set -e; root=$1; source "$2/scripts/builds.sh"
        say() { :; }
        meson() { mkdir -p "$builds/test"; echo "$*" >>"$root/setups"; }
        has_module() { [[ -e ${PKG_CONFIG_PATH##*:}/$1.pc ]]; }
        PKG_CONFIG_PATH=$root
        has_package() { false; }; configure_tests; configure_tests
        has_package() { true; }; configure_tests; configure_tests
        mkdir -p "$conda/lib/pkgconfig"; touch "$conda"/{installed-with,lib/pkgconfig/{sdl2,sdl3}.pc}
        configure_tests; configure_tests
        has_module sdl2 && exit 1
        rm -r "$conda"; configure_tests
        grep -o 'embree=[a-z]* -Dsdl3=[a-z]*' "$root/setups" | sed 's/[^ ]*=//g'
    """
    with tempfile.TemporaryDirectory() as folder:
        setups = subprocess.check_output(["bash", "-c", script, "bash", folder, ROOT], text=True)
    assert setups.splitlines() == ["disabled disabled", "enabled disabled", "enabled enabled", "enabled disabled"]


def test_run_shows_its_help_from_any_folder():
    result = run("--help")
    assert result.returncode == 0 and "inspector MODEL" in result.stdout


def test_run_refuses_bad_arguments_in_one_line():
    for arguments in ([], ["dance"], ["fuzz", "soon"], ["fuzz", "0"]):
        result = run(*arguments)
        assert result.returncode == 2 and result.stderr.count("\n") == 1


def main():
    cases = {name: case for name, case in globals().items() if name.startswith("test_")}
    print(f"1..{len(cases)}")
    for number, (name, case) in enumerate(cases.items(), 1):
        try:
            case()
            print(f"ok {number} {name}")
        except AssertionError:
            traceback.print_exc()
            print(f"not ok {number} {name}")


if __name__ == "__main__":
    main()
