"""What `nbgrader autograde` marks, and what it leaves to the teacher."""

from theorylab.load.graders.marks import Marks, Test, as_points, group, test
from theorylab.load.graders.nbgrader import AUTOTEST, TEXT_STUB
from theorylab.load.notebook_json import Cell, as_text
from theorylab.model.grading import Grading
from theorylab.model.problems import Report
from theorylab.model.sources import Written


def marks_of(teachers: list[Cell], students: list[Cell], report: Report) -> Marks:
    pairs = zip(teachers, students, strict=True)
    return {x.number: [mark] for x, given in pairs if (mark := _mark(x, given.source, report))}


def _mark(cell: Cell, shown: str, report: Report) -> Grading | Written | Test | None:
    role, whole, line = cell.nbgrader, cell.source, cell.line
    name, points = as_text(role.get("grade_id")), as_points(role.get("points"), 0)
    if role.get("task") and name:
        task = test(name, points, [])
        task.grading["prompt"] = shown
        return task
    if not cell.is_code:
        is_asked = role.get("solution") and name
        return Written(name, points, shown.replace(TEXT_STUB, ""), whole) if is_asked else None
    if role.get("grade") and name and not role.get("solution"):
        if any(map(AUTOTEST.match, whole.split("\n"))):
            report.warn(line, "only nbgrader can run AUTOTEST lines, so mark this cell by hand")
            return test(name, points, [])
        if whole.strip() == shown.strip():
            return test(name, points, [group("nbgrader", whole, points, line, "always")])
        groups = [group("nbgrader", shown, points, line, "instead")] if shown.strip() else []
        return test(name, points, [*groups, group("nbgrader", whole, points, line, "never")])
    if not role.get("solution") and whole == shown:
        return None
    grading = Grading(id=name, solution=whole, solution_line=line, is_foreign=True)
    grading["is_stubbed"] = whole != shown
    return (
        grading | {"points": points, "is_by_hand": True} if role.get("grade") and name else grading
    )
