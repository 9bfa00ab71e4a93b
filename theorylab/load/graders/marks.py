"""The grading rules of an nbgrader or otter assignment, in one form for both."""

from pycore.cells.messages import CheckGroup
from theorylab.model.frozen import frozen
from theorylab.model.grading import Grading, Group, Shown
from theorylab.model.sources import Written


@frozen
class Test:
    """A cell of checks. `code` is the part of them that students see."""

    code: str
    grading: Grading


Marks = dict[int, list[Grading | Written | Test]]
"""How each cell is graded, and the tests that follow it, keyed by the cell's number."""


def group(style: str, code: str, points: float, line: int, shown: Shown) -> Group:
    return Group(checks=CheckGroup(style=style, code=code, points=points), line=line, shown=shown)


def test(name: str, points: float, groups: list[Group], *, is_whole: bool = False) -> Test:
    """Makes a locked test cell. A test with no groups of checks is marked by hand."""
    visible = (x["checks"]["code"].strip() for x in groups if x["shown"] != "never")
    grading = Grading(id=name, points=points, groups=groups, is_whole=is_whole)
    grading |= {"is_locked": True, "is_foreign": True, "is_by_hand": not groups}
    return Test("\n\n".join(visible), grading)


def as_points(written: object, usual: float) -> float:
    try:
        return points if 0 <= (points := float(str(written))) < 1e6 else usual
    except ValueError:
        return usual
