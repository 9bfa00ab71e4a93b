"""Finds the graded cells, with their solutions and the checks that this build includes."""

from theorylab.compile.block import Block, Blocks
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.blocks.checks import Checks, code_in
from theorylab.compile.blocks.points import points_in_words, points_of
from theorylab.compile.blocks.prose import Solution
from theorylab.compile.state import LessonState
from theorylab.model.grading import Grading, Group
from theorylab.model.questions import Coded
from theorylab.model.sources import Text
from theorylab.questions.borrowed_imports import borrowed_imports
from theorylab.questions.withholding import WITHHELD
from theorylab.questions.wording import plain_text


def find_exercises(state: LessonState, blocks: Blocks) -> list[Cell]:
    """Sets up the exercises, and returns the cells to run. A solution's cells are only shown."""
    cells = [x for x in blocks.values() if isinstance(x, Cell)]
    owners = dict.fromkeys(x.parent for x in blocks.values() if isinstance(x, Checks) and x.parent)
    for owner in (x for x in owners if x.name == Checks.belongs_in):
        inside = [x for x in blocks.values() if x.parent is owner]
        solved = next((x for x in inside if isinstance(x, Solution)), None)
        if _grade_starter(owner, inside, solved, cells) and solved:
            cells = [x for x in cells if x.parent is not solved]
    for cell in cells:
        for group in (x for x in cell.groups if x["shown"] in ("always", "instead")):
            group["checks"]["is_visible"] = True
        if "points" in cell.grading:
            state.lesson.coded.append(_coded(state, cell))
    return cells


def _coded(state: LessonState, cell: Cell) -> Coded:
    grading = cell.grading
    state.has_hidden_checks |= cell.has_more_checks
    return Coded(
        id=grading["id"],
        line=cell.line,
        points=grading["points"],
        is_checked=bool(cell.groups),
        is_scored=bool(cell.groups) and not cell.has_more_checks,
        is_by_hand=grading.get("is_by_hand", False),
        is_locked=cell.is_locked,
        prompt=grading.get("prompt", "") if state.is_for_marking else "",
    )


def _grade_starter(
    owner: Block, inside: list[Block], solved: Solution | None, cells: list[Cell]
) -> bool:
    """Sets up grading on an exercise's starter cell.

    Reports why and returns False if the exercise is incomplete or its checks are invalid.
    """
    state = owner.state
    starters = [x for x in inside if isinstance(x, Cell) and not x.is_withheld]
    solution = (solved and code_in(solved.element)) or Text("", 0)
    blocks = [x for x in inside if isinstance(x, Checks)]
    if not owner.id:
        owner.error(
            "this exercise needs an id to keep results under, as in '::: exercise {#my-id}'"
        )
    elif not starters:
        owner.error("an exercise with checks needs a cell, which holds the code to start from")
    elif not solution.value and not state.sitting.withholds:
        owner.error("an exercise with checks needs a '::: solution' with a Python code block")
    else:
        found = {x: x.group() for x in blocks if not x.is_withheld}
        groups = {block: group for block, group in found.items() if group}
        if len(groups) < len(found):
            return False
        starter = starters[-1]
        starter.grading = Grading(
            id=owner.id,
            points=_share_points(owner, blocks, groups),
            prompt=plain_text(
                owner.element, lambda x: x.tag in ("block", "details") or WITHHELD in x.attrib
            ),
            solution=solution.value,
            solution_line=solution.line,
            groups=list(groups.values()),
            has_hidden=len(groups) < len(blocks),
            is_whole="partial" not in owner.options and all(x.points is None for x in blocks),
        )
        earlier = cells[: cells.index(starter)]
        given = [x.code for x in (*earlier, starter) if not x.is_withheld]
        solutions = [*(x.solution.value for x in earlier), solution.value]
        # Reuse the imports found with the answers, so the page's checks match the grader's.
        lent = (state.whole or state).usage.borrowed
        for group in groups.values():
            checks, line = group["checks"], group["line"]
            if line not in lent:
                lent[line] = borrowed_imports(checks["code"], given, solutions)
            checks["imports"] = lent[line]
        return True
    return False


def _share_points(owner: Block, blocks: list[Checks], groups: dict[Checks, Group]) -> float:
    """Gives each group of checks its share of the points, and returns the exercise's total."""
    stated = [x.points for x in blocks if x.points is not None]
    points = sum(stated) if stated else points_of(owner)
    if stated and len(stated) < len(blocks):
        owner.error("give points to every block of checks in this exercise, or to none")
    elif "points" in owner.options and abs(points - points_of(owner)) > 1e-9:
        owner.error(
            f"its checks have {points:g} points in all; set points= to that here, or remove it"
        )
    for block, group in groups.items():
        group["checks"]["is_partial"] = "partial" in owner.options
        if block.points is not None:
            group["checks"]["points"] = block.points
    if stated or "points" in owner.options or owner.state.sitting.is_homework:
        owner.points_in_words = points_in_words(owner, points)
    return points
