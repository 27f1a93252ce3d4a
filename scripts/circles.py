"""Finds source files of one folder that use each other in a circle, from the symbols of their built objects."""

import subprocess
from collections import defaultdict


def symbols(objects, *options):
    return set(subprocess.check_output(["nm", "--format=just-symbols", *options, *objects], text=True).split())


def reachable(uses, start):
    found, pending = set(), [start]
    while pending:
        new = uses[pending.pop()].keys() - found
        found |= new
        pending += new
    return found


def violations(objects):
    """Yields a message for each circle. `objects` maps a source to its objects: a kernel has several."""
    defined = {source: symbols(built, "--defined-only", "--extern-only") for source, built in objects.items()}
    uses = defaultdict(dict)
    for source, built in objects.items():
        needed = symbols(built, "--undefined-only")
        for other in objects:
            if other != source and other.parent == source.parent and needed & defined[other]:
                uses[source][other] = sorted(needed & defined[other])
    reach = {source: reachable(uses, source) for source in objects}
    circles = {tuple(sorted(other for other in reach[source] if source in reach[other])) for source in objects}
    for circle in sorted(filter(None, circles)):
        lines = [f"{circle[0].parent}: {len(circle)} files use each other in a circle"]
        for source in circle:
            lines += [
                f"  {source.name} uses {other.name}: {', '.join(uses[source][other])}"
                for other in circle
                if other in uses[source]
            ]
        yield "\n".join(lines)
