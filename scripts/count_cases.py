"""Prints "N passed, N failed" for Meson's testlog.json, counting cases where Meson counts programs.

A case is a cmocka test or a TAP line; any other program is one case. A case that starts and does not pass has
failed, so a skip is a failure too. A program that fails with no case to blame, as when it leaks, adds one failure.
"""

import json
import re
import sys
from pathlib import Path

STARTED = re.compile(r"\[ RUN      \] |^(?:not )?ok \d", re.MULTILINE)
PASSED = re.compile(r"\[       OK \] |^ok \d[^#\n]*$", re.MULTILINE)


def count(program):
    """Returns how many of one program's cases passed, and how many failed."""
    output = program.get("stdout") or ""
    succeeded = program["result"] == "OK"
    started, passed = len(STARTED.findall(output)), len(PASSED.findall(output))
    if started == 0 and succeeded:
        return 1, 0
    return passed, max(started - passed, 0 if succeeded else 1)


def main(log):
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    counts = [count(json.loads(line)) for line in lines]
    passed, failed = sum(count[0] for count in counts), sum(count[1] for count in counts)
    print(f"{passed} passed, {failed} failed")
    return 0 if passed > 0 and failed == 0 else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
