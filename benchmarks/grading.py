"""Times the grading in a whole term of a class: python -m benchmarks.grading [STUDENTS]

Every student's code differs, so none is marked from another's result, and one in a hundred loops
for ever. The peer is the plain way to keep students apart: a new Pyodide for each.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.browsers import chromium_process
from tests.grade.term import whole_term
from theorylab.model.needs import Needs
from theorylab.runtime import prepare

PEER_STUDENTS = 5


def main(students: int) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium_process() as browser:
        first, again = whole_term(Path(folder), browser, students)
    environment = prepare(Needs(frozenset({"pycore.cells"})))
    started = time.monotonic()
    for _ in range(PEER_STUDENTS):
        with closing(environment.process()) as python:
            python.call("pycore.cells.kernel:run", {"name": "cell", "code": "assert abs(-2) == 2"})
    peer = (time.monotonic() - started) * students / PEER_STUDENTS
    print(f"theorylab grade, {students} students: {first:.1f} s")
    print(f"again, with marks by hand, feedback pages and three tables for an LMS: {again:.1f} s")
    print(f"a Pyodide each, one at a time, from {PEER_STUDENTS}: {peer:.0f} s")
    print(f"ratio: {first / peer:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
