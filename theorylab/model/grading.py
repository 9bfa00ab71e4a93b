"""How a cell is marked, whichever tool's syntax said so."""

from typing import Literal, TypedDict

from pycore.cells.messages import CheckGroup

Shown = Literal["always", "with the answers", "never", "instead"]
"""When a page has a group. One that it has `instead` of a hidden one counts for nothing."""


class Group(TypedDict):
    checks: CheckGroup
    line: int
    shown: Shown


class Grading(TypedDict, total=False):
    """A cell with `points` is an exercise, and one with a `solution` alone leads up to one.

    The code of a locked cell only shows its checks. `is_foreign` checks are another tool's, and
    need the student's own namespace. The grader runs `before_each` before every cell.
    """

    id: str
    points: float
    prompt: str
    before_each: str
    solution: str
    solution_line: int
    groups: list[Group]
    has_hidden: bool
    is_whole: bool
    is_locked: bool
    is_by_hand: bool
    is_foreign: bool


def without_answers(grading: Grading) -> Grading:
    groups = grading.get("groups", [])
    kept = [x for x in groups if x["shown"] in ("always", "instead")]
    return grading | {
        "solution": "",
        "prompt": "",
        "before_each": "",
        "groups": kept,
        "has_hidden": kept != groups,
    }
