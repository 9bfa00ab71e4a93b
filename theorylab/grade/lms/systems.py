"""The table layout of each LMS. docs/guide/lms.md says what each importer requires."""

import re
from collections.abc import Callable

from theorylab.model.frozen import frozen

Header = list[str]
# Where Canvas and Blackboard say what an assignment is worth.
POINTS_ROW = "Points Possible"
POINTS_IN_HEADING = r"\[Total Pts: ([\d.,]+) "


@frozen
class Layout:
    """Column indexes. The `kept` columns are copied to the table that the LMS imports."""

    kept: list[int]
    names: list[int]
    ids: list[int]


@frozen
class System:
    layout: Callable[[Header], Layout | None]
    expected: str
    """Describes the expected header, for an error message."""
    column: str
    """A regex for an assignment's column heading, with {} in place of the title.

    If an assignment has several columns, a group captures the kind. The points come first.
    """
    no_grade: str = ""
    has_points_row: bool = False
    quotes_all: bool = False
    encoding: str = "utf-8"


def _canvas(header: Header) -> Layout | None:
    if "Section" not in header or "ID" not in header[1:3]:
        return None
    own, end = header.index("ID"), header.index("Section")
    # Students do not know Canvas's internal ID, so a match with it is most likely a typo.
    ids = [n for n in range(own + 1, end) if header[n] != "Root Account"] or [own]
    return Layout(list(range(end + 1)), list(range(own)), ids)


def _moodle(header: Header) -> Layout | None:
    """Moodle translates its headings, so the grade columns are found by a suffix like "(Real)"."""
    end = next((n for n, x in enumerate(header) if n > 1 and re.search(r"\(\D+\)$", x)), 0)
    return Layout(list(range(end)), [0, 1], list(range(2, end))) if end > 2 else None


def _blackboard(header: Header) -> Layout | None:
    names = [header.index(x) for x in ("Last Name", "First Name") if x in header]
    ids = [header.index(x) for x in ("Username", "Student ID") if x in header]
    return Layout(sorted(names + ids), names, ids) if "Username" in header else None


SYSTEMS = {
    "canvas": System(
        _canvas, "begins with Student and ID, and has Section", r"{} \(\d+\)", has_points_row=True
    ),
    "moodle": System(
        _moodle,
        "has names, an ID or an address, and then grades such as 'Course total (Real)'",
        r"(?:[^:\d]+: ?)?{} \((?!Percentage|Letter|Feedback|피드백)(\D+)\)",
        no_grade="-",
    ),
    "blackboard": System(
        _blackboard, "has Username", r"{} \[.*\] ?\|\d+", quotes_all=True, encoding="utf-8-sig"
    ),
}
