"""What `nbgrader generate_assignment` leaves of each cell, with its default settings."""

import hashlib
import re
from contextlib import suppress

from theorylab.load.graders.regions import without_regions
from theorylab.load.notebook_json import Cell, as_text
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.model.sources import Text

TEXT_STUB = "YOUR ANSWER HERE"
CODE_STUBS = {
    "python": "# YOUR CODE HERE\nraise NotImplementedError()",
    "r": "# YOUR CODE HERE\nfail()",
    **dict.fromkeys(("matlab", "octave"), "% YOUR CODE HERE\nerror('No Answer Given!')"),
    "sas": "/* YOUR CODE HERE */\n %notImplemented;",
    "java": "// YOUR CODE HERE",
}
MARK = regex(r"^[ \t]*+(?:#++|//|%++|=++) *+BEGIN (?:SOLUTION|HIDDEN TESTS)", re.MULTILINE)
AUTOTEST = regex(r"\s*+(?:#|//|%).*AUTOTEST")


def is_source(cells: list[Cell]) -> bool:
    """Whether this is an nbgrader assignment. Markers in code suffice, as metadata is optional."""
    return any(
        any(cell.nbgrader.get(x) for x in ("solution", "grade", "task"))
        or (cell.is_code and MARK.search(cell.source))
        for cell in cells
    )


def students_cell(cell: Cell, language: str, report: Report) -> Cell:
    stub = CODE_STUBS.get(language, "# YOUR CODE HERE") if cell.is_code else TEXT_STUB
    lines = cell.lines
    has_region = "BEGIN SOLUTION" in cell.source
    if cell.nbgrader.get("solution") and not has_region and not _is_as_released(cell):
        lines = [Text(stub, cell.line)]
    lines = without_regions(lines, "{} SOLUTION", report, lambda _: stub)
    for mark in ("{} HIDDEN TESTS", "{} MARK SCHEME"):
        lines = without_regions(lines, mark, report)
    kept = cell.with_lines([x for x in lines if not (cell.is_code and AUTOTEST.match(x.value))])
    # A short solution could be guessed from its checksum.
    if "checksum" in cell.nbgrader and not _is_as_released(kept):
        role = {key: x for key, x in cell.nbgrader.items() if key != "checksum"}
        return kept.changed(metadata=cell.metadata | {"nbgrader": role})
    return kept


def _is_as_released(cell: Cell) -> bool:
    """Whether the cell still matches its checksum from the students' copy, and so has no answer."""
    role = cell.nbgrader
    is_graded, is_solution = role.get("grade", False), role.get("solution", False)
    is_locked = not is_solution and (is_graded or role.get("locked", False))
    facts = [cell.source, cell.kind, is_graded, is_solution, is_locked, role.get("grade_id")]
    with suppress(TypeError, ValueError, OverflowError):
        facts += [float(role.get("points", 0))] if is_graded else []
    text = as_text(list(map(str, facts)))
    return role.get("checksum") == hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
