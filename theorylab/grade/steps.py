"""Lists the cells to run for a student's work, and for the teacher's solutions."""

from theorylab.grade.messages import Matched, Solved, Step
from theorylab.model.cells import CellData
from theorylab.model.homework import Marking


def opening(marking: Marking) -> list[str]:
    """The code of the cells before the first exercise, which runs once for the whole class."""
    cells = marking.cells
    if marking.before_each:
        return []
    first = next(n for n, x in enumerate(cells) if x["checks"] or x["key"] in marking.solutions)
    return [cell["code"] for cell in cells[:first] if cell["automatic"]]


def teachers_cells(marking: Marking) -> list[Solved]:
    return [
        Solved(step=step, starter=cell["code"])
        for cell in marking.cells
        if (step := _step(cell, marking.solutions.get(cell["key"])))
    ]


def teachers_steps(marking: Marking) -> list[Step]:
    return _trimmed(marking, [x["step"] for x in teachers_cells(marking)])


def students_steps(marking: Marking, matched: Matched, *, is_lenient: bool) -> list[Step]:
    """The cells to run for one student.

    `is_lenient` adds their edits of cells that are gone, and the checks of untouched exercises,
    whose answers may be in an earlier cell.
    """
    added = [*(matched["loose"] if is_lenient else ()), *matched["own"]]
    steps: list[Step] = []
    has_begun = False
    for place, (cell, edits) in enumerate(zip(marking.cells, matched["edits"], strict=True)):
        untouched = cell["code"] if is_lenient and has_begun else None
        steps += filter(None, [_step(cell, edits[0]["code"] if edits else untouched)])
        own = [Step(code=x["code"]) for x in added if x["place"] == place]
        has_begun |= bool(own or (edits and not cell["checks"]))
        steps += own
    return _trimmed(marking, steps)


def _step(cell: CellData, written: str | None) -> Step | None:
    code = "" if cell["is_locked"] else cell["code"] if written is None else written
    if cell["checks"] and (cell["is_locked"] or written is not None):
        return Step(code=code, exercise=cell["id"], checks=cell["checks"])
    return Step(code=code) if cell["automatic"] else None


def _trimmed(marking: Marking, steps: list[Step]) -> list[Step]:
    """Drops the steps after the last exercise, and the opening cells if they are unchanged."""
    while steps and "checks" not in steps[-1]:
        steps.pop()
    if marking.before_each:
        steps = [x for step in steps for x in (Step(code=marking.before_each), step)]
    usual = [Step(code=code) for code in opening(marking)]
    if not steps or steps[: len(usual)] == usual:
        return steps[len(usual) :]
    return [steps[0] | {"afresh": True}, *steps[1:]]
