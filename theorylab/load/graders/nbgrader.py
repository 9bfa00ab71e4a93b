"""What `nbgrader generate_assignment` leaves of each cell, with its default settings."""

import hashlib
import re
from contextlib import suppress

from theorylab.load.graders.cells import lines_of, with_lines
from theorylab.load.graders.regions import without_regions
from theorylab.load.notebook_json import Json, as_mapping, as_text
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


def is_source(cells: list[Json]) -> bool:
    """Whether this is an nbgrader assignment. Markers in code suffice, as metadata is optional."""
    return any(
        any(about(cell).get(x) for x in ("solution", "grade", "task"))
        or (cell.get("cell_type") == "code" and MARK.search(as_text(cell.get("source"))))
        for cell in cells
    )


def students_cell(cell: Json, number: int, language: str, report: Report) -> Json:
    is_code = cell.get("cell_type") == "code"
    stub = (
        CODE_STUBS.get(language.lower() or "python", "# YOUR CODE HERE") if is_code else TEXT_STUB
    )
    lines = lines_of(cell, number)
    has_region = any("BEGIN SOLUTION" in x.value for x in lines)
    if about(cell).get("solution") and not has_region and not _is_as_released(cell):
        lines = [Text(stub, lines[0].line)]
    lines = without_regions(lines, "{} SOLUTION", report, lambda _: stub)
    for mark in ("{} HIDDEN TESTS", "{} MARK SCHEME"):
        lines = without_regions(lines, mark, report)
    kept = with_lines(cell, [x for x in lines if not (is_code and AUTOTEST.match(x.value))])
    # A short solution could be guessed from its checksum.
    if "checksum" in about(cell) and not _is_as_released(kept):
        role = {key: x for key, x in about(cell).items() if key != "checksum"}
        kept["metadata"] = cell["metadata"] | {"nbgrader": role}
    return kept


def about(cell: Json) -> Json:
    return as_mapping(as_mapping(cell.get("metadata")).get("nbgrader"))


def _is_as_released(cell: Json) -> bool:
    """Whether the cell still matches its checksum from the students' copy, and so has no answer."""
    role = about(cell)
    is_graded, is_solution = role.get("grade", False), role.get("solution", False)
    is_locked = not is_solution and (is_graded or role.get("locked", False))
    facts = [as_text(cell.get("source")), cell.get("cell_type"), is_graded, is_solution, is_locked]
    facts.append(role.get("grade_id"))
    with suppress(TypeError, ValueError, OverflowError):
        facts += [float(role.get("points", 0))] if is_graded else []
    text = as_text(list(map(str, facts)))
    return role.get("checksum") == hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
