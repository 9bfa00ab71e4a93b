"""What `nbgrader autograde` marks, and what it leaves to the teacher."""

from theorylab.load.graders.marks import Marks, Test, as_points, group, test
from theorylab.load.graders.nbgrader import AUTOTEST, TEXT_STUB, about
from theorylab.load.notebook_json import Json, as_text
from theorylab.model.grading import Grading
from theorylab.model.lines import first_line_of_cell
from theorylab.model.problems import Report
from theorylab.model.sources import Written


def marks_of(teachers: list[Json], students: list[Json], report: Report) -> Marks:
    pairs = enumerate(zip(teachers, students, strict=True), 1)
    found = {n: _mark(theirs, given, first_line_of_cell(n), report) for n, (theirs, given) in pairs}
    return {number: [mark] for number, mark in found.items() if mark}


def _mark(cell: Json, given: Json, line: int, report: Report) -> Grading | Written | Test | None:
    role, is_code = about(cell), cell.get("cell_type") == "code"
    name, points = as_text(role.get("grade_id")), as_points(role.get("points"), 0)
    whole, shown = as_text(cell.get("source")), as_text(given.get("source"))
    if role.get("task") and name:
        task = test(name, points, [])
        task.grading["prompt"] = shown
        return task
    if not is_code:
        is_asked = role.get("solution") and name
        return Written(name, points, shown.replace(TEXT_STUB, ""), whole) if is_asked else None
    if role.get("grade") and name and not role.get("solution"):
        if any(map(AUTOTEST.match, whole.split("\n"))):
            report.warn(line, "nbgrader writes AUTOTEST's checks itself, so mark this one by hand")
            return test(name, points, [])
        if whole.strip() == shown.strip():
            return test(name, points, [group("nbgrader", whole, points, line, "always")])
        groups = [group("nbgrader", shown, points, line, "instead")] if shown.strip() else []
        return test(name, points, [*groups, group("nbgrader", whole, points, line, "never")])
    if not role.get("solution") and whole == shown:
        return None
    grading = Grading(id=name, solution=whole, solution_line=line, is_foreign=True)
    return (
        grading | {"points": points, "is_by_hand": True} if role.get("grade") and name else grading
    )
