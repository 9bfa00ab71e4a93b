"""Finds the graded cells, with their solutions and the checks that this build includes."""

from pycore.cells.messages import Checks as ToCheck
from theorylab.compile.block import Block, Blocks
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.blocks.checks import Checks, code_in
from theorylab.compile.blocks.points import points_in_words, points_of
from theorylab.compile.blocks.prose import Solution
from theorylab.compile.state import LessonState
from theorylab.model.frozen import frozen
from theorylab.model.grading import Grading, Group
from theorylab.model.questions import Coded
from theorylab.model.sources import Text
from theorylab.questions.borrowed_imports import borrowed_imports
from theorylab.questions.withholding import WITHHELD
from theorylab.questions.wording import plain_text


@frozen
class CodeExercise:
    solution: Text
    """The solution's code, which is empty if the lesson's answers are withheld."""
    groups: list[Group]
    is_whole: bool

    @property
    def checks(self) -> ToCheck | None:
        groups = [group["checks"] for group in self.groups]
        return ToCheck(groups=groups, is_whole=self.is_whole) if groups else None

    def codes(self, *, are_visible: bool) -> list[Text]:
        own = (x for x in self.groups if x["checks"].get("is_visible", False) == are_visible)
        texts = ((x, [x["checks"]["code"], *x["checks"].get("imports", [])]) for x in own)
        return [Text(text, x["line"]) for x, parts in texts for text in parts]


Exercises = dict[Cell, CodeExercise]


def find_exercises(state: LessonState, blocks: Blocks) -> tuple[list[Cell], Exercises]:
    """Returns the cells to run, and the exercises. Cells inside a solution are only shown."""
    cells = [x for x in blocks.values() if isinstance(x, Cell)]
    owners = dict.fromkeys(x.parent for x in blocks.values() if isinstance(x, Checks) and x.parent)
    prompts: dict[Cell, str] = {}
    for owner in (x for x in owners if x.name == Checks.belongs_in):
        inside = [x for x in blocks.values() if x.parent is owner]
        if starter := _graded_starter(owner, inside, cells):
            solved = [x for x in inside if isinstance(x, Solution)][:1]
            cells = [x for x in cells if x.parent not in solved]
            prompts[starter] = plain_text(
                owner.element, lambda x: x.tag in ("block", "details") or WITHHELD in x.attrib
            )
    for cell in (x for x in cells if "points" in x.grading):
        state.coded.append(_coded(state, cell, prompts.get(cell, cell.grading.get("prompt", ""))))
    return cells, {cell: _exercise(state, cell.grading) for cell in cells if cell.grading}


def _exercise(state: LessonState, grading: Grading) -> CodeExercise:
    groups = _groups_here(state, grading)
    for group in (x for x in groups if x["shown"] in ("always", "instead")):
        group["checks"]["is_visible"] = True
    solution = Text(grading.get("solution", ""), grading.get("solution_line", 0))
    return CodeExercise(solution, groups, grading.get("is_whole", False))


def _groups_here(state: LessonState, grading: Grading) -> list[Group]:
    left_out = "instead" if state.is_for_marking else "never"
    return [x for x in grading.get("groups", []) if x["shown"] != left_out]


def _coded(state: LessonState, cell: Cell, prompt: str) -> Coded:
    grading = cell.grading
    groups = _groups_here(state, grading)
    is_hidden = any(x["shown"] == "never" for x in grading.get("groups", []))
    state.has_hidden_checks |= is_hidden
    cell.has_checks = bool(groups)
    cell.has_more_checks = is_hidden or grading.get("has_hidden", False)
    return Coded(
        id=grading["id"],
        line=cell.line,
        points=grading["points"],
        is_checked=cell.has_checks,
        is_scored=cell.has_checks and not cell.has_more_checks,
        is_by_hand=grading.get("is_by_hand", False),
        is_locked=cell.is_locked,
        prompt=prompt if state.is_for_marking else "",
    )


def _graded_starter(owner: Block, inside: list[Block], cells: list[Cell]) -> Cell | None:
    """Sets up grading on an exercise's starter cell, and returns the cell.

    Reports why and returns None if the exercise is incomplete or its checks are invalid.
    """
    starters = [x for x in inside if isinstance(x, Cell) and not x.is_withheld]
    solved = next((x for x in inside if isinstance(x, Solution)), None)
    solution = (solved and code_in(solved.element)) or Text("", 0)
    blocks = [x for x in inside if isinstance(x, Checks)]
    if not owner.id:
        owner.error(
            "this exercise needs an id to keep results under, as in '::: exercise {#my-id}'"
        )
    elif not starters:
        owner.error("an exercise with checks needs a cell, which holds the code to start from")
    elif not solution.value and not owner.state.sitting.withholds:
        owner.error("an exercise with checks needs a '::: solution' with a fence of Python")
    else:
        found = {x: x.group() for x in blocks if not x.is_withheld}
        groups = {block: group for block, group in found.items() if group}
        if len(groups) < len(found):
            return None
        starter = starters[-1]
        starter.grading = Grading(
            id=owner.id,
            points=_share_points(owner, blocks, groups),
            solution=solution.value,
            solution_line=solution.line,
            groups=list(groups.values()),
            has_hidden=len(groups) < len(blocks),
            is_whole="partial" not in owner.options and all(x.points is None for x in blocks),
        )
        given = [x.code for x in cells[: cells.index(starter) + 1] if not x.is_withheld]
        state = owner.state
        for group in groups.values():
            # Reuse the imports found with the answers, so the page's checks match the grader's.
            lent = state.whole.usage.borrowed if state.whole else state.usage.borrowed
            if group["line"] not in lent:
                lent[group["line"]] = borrowed_imports(
                    group["checks"]["code"], given, solution.value
                )
            group["checks"]["imports"] = lent[group["line"]]
        return starter
    return None


def _share_points(owner: Block, blocks: list[Checks], groups: dict[Checks, Group]) -> float:
    """Gives each group of checks its share of the points, and returns the exercise's total."""
    stated = [x.points for x in blocks if x.points is not None]
    points = sum(stated) if stated else points_of(owner)
    if stated and len(stated) < len(blocks):
        owner.error("give points to every block of checks in this exercise, or to none")
    elif "points" in owner.options and abs(points - points_of(owner)) > 1e-9:
        owner.error(f"its checks have {points:g} points in all; say the same here, or nothing")
    for block, group in groups.items():
        group["checks"]["is_partial"] = "partial" in owner.options
        if block.points is not None:
            group["checks"]["points"] = block.points
    if stated or "points" in owner.options or owner.state.sitting.is_homework:
        owner.points_in_words = points_in_words(owner, points)
    return points
