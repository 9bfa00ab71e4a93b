"""How a cell is marked, whichever tool's syntax said so."""

from typing import Literal, NotRequired, TypedDict

from pycore.cells.messages import CheckGroup

Shown = Literal["always", "with the answers", "never", "instead"]
"""When a page includes a group of checks. "instead" is an unscored stand-in for a hidden one."""


class Group(TypedDict):
    checks: CheckGroup
    line: int
    shown: Shown
    equivalents: NotRequired[list[tuple[int, str]]]
    """The line and the text of each `# equivalent:` comment."""


class Grading(TypedDict, total=False):
    """How one cell is graded.

    A cell with `points` is an exercise, and a cell with only a `solution` leads up to one. A locked
    cell's code only displays its checks. `is_foreign` checks come from another tool, and run in the
    student's own namespace. The grader runs `before_each` before every cell. A stubbed cell's
    source holds its solution, which the build has replaced.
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
    is_stubbed: bool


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
