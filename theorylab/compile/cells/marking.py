"""Prepares what the grader needs to run a lesson's code, and which of it students may have."""

from pycore.cells.messages import CheckGroup
from theorylab import runtime
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.cells.needs import CellNeeds, cell_needs, with_files
from theorylab.compile.state import LessonState
from theorylab.execute.lending import Trace
from theorylab.model.cells import CellData
from theorylab.model.homework import Marking
from theorylab.model.published import Why
from theorylab.model.sources import Text


def codes_of(cells: list[Cell]) -> list[Text]:
    """The code of all cells, solutions and checks, in the order in which it runs."""
    codes = []
    for cell in cells:
        if not cell.has("skip-execution"):
            codes.append(Text(cell.code, cell.first_line))
        codes += [cell.solution] if cell.solution.value else []
        codes += _check_codes(cell, are_visible=True) + _check_codes(cell, are_visible=False)
    return codes


def _check_codes(cell: Cell, *, are_visible: bool) -> list[Text]:
    own = (x for x in cell.groups if x["checks"].get("is_visible", False) == are_visible)
    return [Text(text, x["line"]) for x in own for text in _texts_of(x["checks"])]


def _texts_of(checks: CheckGroup) -> list[str]:
    implied = ["import numpy.random, pycore.matching"] if "reads" in checks else []
    return [checks["code"], *checks.get("imports", []), *implied]


def prepare_marking(
    state: LessonState, cells: dict[Cell, CellData], found: CellNeeds, trace: Trace | None
) -> None:
    if not (exercises := [cell for cell in cells if cell.grading]):
        state.usage.read_by_cells = {x for x, why in found.files.items() if why is Why.READ}
        return
    checks = [code for cell in exercises for code in _check_codes(cell, are_visible=False)]
    line = checks[0].line if checks else exercises[0].line
    codes = [code for code in state.usage.codes if code not in checks]
    students, lines = cell_needs(state, codes, line), {x.line for x in codes}
    # A check may hand the name of a file to the student's function, which then needs that file.
    theirs = {path for path, readers in found.reads.paths.items() if readers & lines}
    theirs |= {*students.reads.paths, *(trace["read"] if trace else ())}
    read = {*found.reads.paths, *(trace["read_by_checks"] if trace else ())}
    state.usage.read_by_cells = theirs
    state.usage.read_by_checks = dict.fromkeys(read - theirs, line)
    files = {x: why for x, why in found.files.items() if x not in state.usage.read_by_checks}
    students = with_files(state, students, files, line)
    if not found.obstacles:
        state.marking = Marking(
            [x | {"automatic": False} if cell.is_withheld else x for cell, x in cells.items()],
            {cell.key: cell.solution.value for cell in exercises if cell.solution.value},
            any(cell.grading.get("is_foreign") for cell in exercises),
            max(cell.grading.get("before_each", "") for cell in exercises),
            *(found.workspace, found.needs, students.workspace, students.needs),
        )


def report_what_students_lack(state: LessonState, found: CellNeeds, line: int) -> None:
    """Warns of packages and files that only solutions use, which the page therefore lacks."""
    if not state.whole or not (marking := state.whole.marking):
        return

    def packages(modules: frozenset[str]) -> set[str]:
        shipped = (x for x in modules if x.startswith("pycore.") or not runtime.is_built_in(x))
        return {".".join(x.split(".")[: 1 + x.startswith("pycore.")]) for x in shipped}

    lacking = packages(marking.students_needs.imports) - packages(found.needs.imports)
    lacking -= {"pycore.lab"}
    lacking |= marking.students_workspace["modules"].keys() - found.workspace["modules"].keys()
    lacking |= {x.path for x in marking.students_needs.data} - {*found.files, *state.private_files}
    if names := ", ".join(sorted(state.tools.downloads.addresses.get(x, x) for x in lacking)):
        cause = f"only a solution uses {names}, so the page does not have it"
        advice = "if students need it, use it in a cell, or list it under data if it is your file"
        state.report.warn(line, f"{cause}; {advice}")
