"""Runs a lesson's cells at build time, and proves its exercises."""

from dataclasses import replace
from importlib.util import find_spec

from pycore.cells.messages import CellRequest, Remark
from theorylab.compile import data_files
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.blocks.checks import CodeExercise
from theorylab.compile.cell_needs import CellNeeds, with_files
from theorylab.compile.outputs import settled
from theorylab.compile.state import LessonState
from theorylab.execute.loans import SEALED, Loans
from theorylab.execute.pythons import CellRun, CellRuns
from theorylab.model.sources import Text

Plan = list[tuple[Cell, CellRequest]]


def run_cells(
    state: LessonState, cells: list[Cell], exercises: dict[Cell, CodeExercise], found: CellNeeds
) -> tuple[CellNeeds, CellRuns]:
    """Gives each cell its outputs. Returns their needs, with the data that the run has shown."""
    plan = _plan(cells, exercises)
    if not plan:
        return found, CellRuns([])
    plan[0][1]["workspace"] = found.workspace
    found, result = _with_what_ships(state, [x for _, x in plan], found, plan[0][0].line)
    lacks_input = False
    for (cell, request), run in zip(plan, result.runs, strict=False):
        if "checks" not in request:
            cell.follows_answer |= lacks_input
            _keep(cell, run)
            lacks_input |= _asks(run)
        elif request.get("rehearsal"):
            cell.outputs = settled(run[1])
            if run[0]["passed"]:
                cell.error("this code passes the checks as it is, so they test nothing")
        else:
            _judge_solution(state, exercises[cell], run)
    if result.failure:
        cell, request = plan[len(result.runs)]
        tell = state.report.error if "checks" in request else state.report.warn
        tell(cell.line, f"{result.failure}, so the cells from here on have no output")
    return found, result


def _plan(cells: list[Cell], exercises: dict[Cell, CodeExercise]) -> Plan:
    plan: Plan = []
    for number, cell in enumerate(cells, 1):
        cell.outputs = cell.outputs if cell.is_only_shown else []
        request = CellRequest(name=f"<cell {number}>", code=cell.code)
        if (exercise := exercises.get(cell)) and exercise.checks.value:
            request["checks"] = exercise.checks.value
            # Later cells see the solution's names, as they will once the reader has solved it.
            plan.append((cell, {**request, "rehearsal": True}))
            plan.append((cell, {**request, "code": exercise.solution.value}))
        elif not cell.has("skip-execution"):
            plan.append((cell, request))
    return plan


def _with_what_ships(
    state: LessonState, requests: list[CellRequest], given: CellNeeds, line: int
) -> tuple[CellNeeds, CellRuns]:
    """The outputs are those of a run that met no file but the ones that readers' code will."""
    first = _in_some_python(state, requests, given, line, state.tools.loans)
    if not first.trace:
        return given, first
    data_files.heed(state, first.trace, line)
    files = data_files.needed_files(state, given.reads, first.trace)
    found = with_files(state, given, files, line)
    unseen = data_files.seen_but_left_out(first.trace, files)
    if not unseen and given.files.keys() <= files.keys():
        return found, first
    sealed = _in_some_python(state, requests, found, line, SEALED)
    if unseen and sealed.runs != first.runs:
        cause = "the cells look for files that they do not read, and that readers will not find"
        state.report.warn(line, f"{cause}; {data_files.data_line(state, unseen)}")
    return found, replace(sealed, trace=first.trace)


def _in_some_python(
    state: LessonState, requests: list[CellRequest], found: CellNeeds, line: int, loans: Loans
) -> CellRuns:
    pythons, path = state.tools.pythons, state.file.path
    if not found.obstacles:
        return pythons.cells_in_browser(path, found.needs, requests, loans)
    absent = [name for name in found.obstacles if not (name.isidentifier() and find_spec(name))]
    if not absent:
        read = state.tools.read_outside
        return pythons.cells_on_host(path, requests, read, found.needs.data, loans)
    why = found.obstacles[absent[0]]
    state.report.warn(
        line,
        f"the cells have no output, since the browser lacks {', '.join(absent)} and so does this "
        f"machine; install what is missing here, or bring it to the browser: {why}",
    )
    return CellRuns([], broke_off=True)


def _keep(cell: Cell, run: CellRun) -> None:
    cell.outputs = settled(run[1])
    if _asks(run):
        cell.outputs[-1] = Remark(output_type="remark", about="asks", subject="")
    elif run[0]["raised"] and not cell.has("raises-exception"):
        if cell.follows_answer:
            cell.outputs = []  # It lacks what the reader is to write.
            return
        line, message = _raised(run, Text(cell.code, cell.first_line))
        advice = "tag the cell raises-exception if that is meant"
        cell.state.report.warn(line, f"this cell shows an error, {message}; {advice}")


def _asks(run: CellRun) -> bool:
    """Whether it ended at an `input()`, which nobody answers at build time."""
    return run[0]["raised"] and run[1][-1].get("hint") == "input"


def _judge_solution(state: LessonState, exercise: CodeExercise, run: CellRun) -> None:
    last = run[1][-1]
    if run[0]["raised"]:
        line, message = _raised(run, exercise.solution)
        state.report.error(line, f"the solution raises {message}")
    elif last["output_type"] == "verdict":
        for check in (x for x in last["checks"] if not x["passed"]):
            known = {
                x: text for x, text in check.items() if x in ("call", "expected", "got", "error")
            }
            facts = "".join(f"; {fact}: {text}" for fact, text in known.items())
            cause = " ".join(f"the solution fails this check{facts}".split())
            state.report.error(exercise.checks.line + check["line"] - 1, cause)


def _raised(run: CellRun, code: Text) -> tuple[int, str]:
    error = run[1][-1]
    assert error["output_type"] == "error"
    message = " ".join(f"{error['ename']}: {error['evalue']}".split()).removesuffix(":")
    return code.line + error.get("line", 1) - 1, message[:200]
