"""The scripts that judge everything else must be able to fail. Reports as TAP."""

import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

import count_cases
import layers

PASSING_CASE = "[ RUN      ] a\n[       OK ] a\n"
UNFINISHED_CASE = "[ RUN      ] b\n"


def counted(result, output):
    return count_cases.count({"result": result, "stdout": output})


def may_include(source, name, header):
    with tempfile.TemporaryDirectory() as folder:
        for path, text in {header: "", source: f'#include "{name}"\n'}.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text, encoding="utf-8")
        return not list(layers.violations(Path(folder), Path(source)))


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
    assert may_include("src/query/a.c", "scene/b.h", "src/scene/b.h")
    assert not may_include("src/scene/a.c", "query/b.h", "src/query/b.h")
    assert not may_include("src/scene/a.c", "../query/b.h", "src/query/b.h")


def test_the_narrowphase_includes_no_broadphase_header():
    assert not may_include("src/narrowphase/a.c", "broadphase/b.h", "src/broadphase/b.h")


def test_adapters_behaviors_and_demos_see_only_public_headers():
    for source in ("src/sdl/a.c", "src/gl/a.c", "behaviors/a.c", "demos/hello/a.c"):
        assert may_include(source, "octopick/b.h", "include/octopick/b.h")
        assert not may_include(source, "base/b.h", "src/base/b.h")


def test_a_new_folder_must_be_given_a_place():
    assert not may_include("src/unheard_of/a.c", "base/b.h", "src/base/b.h")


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
