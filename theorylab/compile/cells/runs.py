"""Runs a lesson's cells at build time, and checks that the solutions pass their exercises."""

import posixpath
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pycore.cells.messages import CellRequest, Remark
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.cells.needs import CellNeeds, is_at_hand, with_files, with_packages
from theorylab.compile.outputs import settled, with_captured
from theorylab.compile.python import data_files
from theorylab.compile.state import LessonState
from theorylab.execute.lending import Trace
from theorylab.execute.loans import SEALED, Loans
from theorylab.execute.planner import lacking_here
from theorylab.execute.results import CellRun, CellRuns
from theorylab.model.execution import Place
from theorylab.model.regex import regex
from theorylab.model.sources import Text

Steps = list[tuple[Cell, CellRequest]]
MOST_RUNS = 20
ADVICE = "if that is intended, tag the cell raises-exception"
# Matches the missing-package errors of Python, pandas and Pyodide.
MISSED_PACKAGE = regex(r"(?:No module named|optional dependency|Import|The module) ['`](\w+)['`]")


def run_cells(
    state: LessonState, cells: list[Cell], found: CellNeeds
) -> tuple[CellNeeds, CellRuns]:
    """Runs the cells and sets their outputs. The returned needs include what the run used."""
    for cell in cells:
        cell.outputs = cell.outputs if cell.is_only_shown else []
    steps = _steps(cells)
    if not steps:
        return found, CellRuns([])
    found, result = _with_what_ships(state, steps, found)
    lacks_input = False
    for (cell, request), run in zip(steps, result.runs, strict=False):
        if request.get("rehearsal"):
            cell.outputs = settled(run[1])
            if run[0]["share"] == 1 and cell.solution.value:
                cell.error("this code passes the checks as it is, so they test nothing")
        elif cell.grading and not state.sitting.withholds:
            _judge_solution(state, cell, run)
            # Later cells may show the widgets that the solution made.
            cell.outputs = [*cell.outputs, *(x for x in run[1] if x["output_type"] == "widgets")]
        else:
            cell.follows_answer |= lacks_input
            _keep(cell, run)
            lacks_input |= _asks(run)
    if result.failure:
        cell, request = steps[len(result.runs)]
        tell = state.report.error if "checks" in request else state.report.warn
        tell(cell.line, f"{result.failure}, so the cells from here on have no output")
    return found, result


def _steps(cells: list[Cell]) -> Steps:
    steps: Steps = []
    for number, cell in enumerate(cells, 1):
        request = CellRequest(name=f"<cell {number}>", code=cell.code)
        if cell.grading and not cell.state.sitting.withholds:
            if checks := cell.checks:
                request["checks"] = checks
            if not cell.is_locked:
                steps.append((cell, {**request, "rehearsal": True}))
            # Later cells see the solution's names, as they will once the reader has solved it.
            if cell.is_locked or cell.solution.value:
                steps.append((cell, {**request, "code": cell.solution.value}))
        elif not cell.has("skip-execution"):
            steps.append((cell, request))
    return steps


def traced(
    state: LessonState, cells: list[Cell], found: CellNeeds
) -> tuple[CellNeeds, Trace | None]:
    """Runs the cells only to learn what they read. Their outputs stay as they are."""
    steps = _steps(cells)
    found, runs = _with_all_it_asks_for(state, steps, found) if steps else (found, CellRuns([]))
    if runs.trace:
        files = data_files.needed_files(state, found.reads, runs.trace)
        found = with_files(state, found, files, cells[0].line)
    return found, runs.trace


def _with_what_ships(
    state: LessonState, steps: Steps, given: CellNeeds
) -> tuple[CellNeeds, CellRuns]:
    """Runs the cells, and if necessary runs them again with only the files to be published."""
    line = steps[0][0].line
    given, first = _with_all_it_asks_for(state, steps, given)
    if not first.trace:
        return given, first
    files = data_files.needed_files(state, given.reads, first.trace)
    unseen = data_files.seen_but_left_out(first.trace, files)
    given.reads.listed.update(posixpath.dirname(x.rstrip("/")) or "." for x in unseen)
    found = with_files(state, given, files, line)
    if not unseen and given.files.keys() <= files.keys():
        return found, first
    sealed = _run(state, steps, found, SEALED)
    if unseen and sealed.runs != first.runs:
        cause = "the cells look for files that they do not read, and that readers will not find"
        state.report.warn(line, f"{cause}; {data_files.data_line(state, unseen)}")
    return found, replace(sealed, trace=first.trace)


def _with_all_it_asks_for(
    state: LessonState, steps: Steps, found: CellNeeds
) -> tuple[CellNeeds, CellRuns]:
    """Runs the cells, and retries while that reveals missing packages or downloads to add."""
    for _ in range(MOST_RUNS):
        result = _run(state, steps, found, state.tools.loans)
        packages, has_more = set[str](), False
        for (cell, _), (_, outputs) in zip(steps, result.runs, strict=False):
            for output in with_captured(outputs):
                if output["output_type"] == "remark" and output["about"] == "address":
                    has_more |= is_at_hand(state, output["subject"], cell.line)
                elif output["output_type"] == "error" and not cell.has("raises-exception"):
                    packages.update(MISSED_PACKAGE.findall(output["evalue"]))
        before, found = found, with_packages(state, found, packages)
        if found is before and not has_more:
            break
    else:
        cause = f"one build fetches only {MOST_RUNS} of the URLs that cells ask for in turn"
        state.report.warn(steps[0][0].line, f"{cause}; build again with --download-data")
        state.is_provisional = True
    if result.trace:
        data_files.heed(state, result.trace, steps[0][0].line)
    return found, result


def _run(state: LessonState, steps: Steps, found: CellNeeds, loans: Loans) -> CellRuns:
    if found.plan.place is Place.NOWHERE:
        absent = lacking_here(found.obstacles)
        state.report.warn(
            steps[0][0].line,
            f"the cells have no output, since the browser lacks {', '.join(absent)} and so does "
            "this machine; install what is missing here, or bring it to the browser: "
            + found.obstacles[absent[0]].why,
        )
        state.is_provisional = True
        return CellRuns([])
    requests = [request.copy() for _, request in steps]
    # A run that may read the whole source folder sees complete listings, so it lacks nothing.
    requests[0]["workspace"] = (
        found.workspace if loans is SEALED else {**found.workspace, "lacking": {}}
    )
    work = state.work(f"{state.file.path} {len(found.needs.imports)}", found.needs, loans)
    runs = state.tools.pythons.at(found.plan.place).cells(work, requests)
    state.is_provisional |= runs.broke_off
    return runs


def _keep(cell: Cell, run: CellRun) -> None:
    cell.outputs = settled(run[1])
    if _asks(run):
        cell.outputs[-1] = Remark(output_type="remark", about="asks", subject="")
    elif run[0]["raised"] and not cell.has("raises-exception"):
        if cell.follows_answer:
            cell.outputs = []  # The cell needs code that the reader has yet to write.
            return
        line, message = _raised(run, Text(cell.code, cell.first_line))
        cell.state.report.warn(line, f"this cell shows an error, {message}; {ADVICE}")
    elif not cell.has("raises-exception") and not cell.follows_answer:
        _report_captured_errors(cell)


def _report_captured_errors(cell: Cell) -> None:
    """Warns of an error that an Output widget shows, as `interact` does, instead of raising it."""
    errors = [x for x in with_captured(cell.outputs) if x["output_type"] == "error"]
    if errors and any(x["output_type"] == "widgets" for x in cell.outputs):
        cause = f"a widget in this cell shows an error, {_in_one_line(errors[-1])}; {ADVICE}"
        cell.state.report.warn(cell.line, cause)


def _asks(run: CellRun) -> bool:
    """Whether the run ended at an `input()`, which nobody answers at build time."""
    return run[0]["raised"] and run[1][-1].get("hint") == "input"


def _judge_solution(state: LessonState, cell: Cell, run: CellRun) -> None:
    if run[0]["raised"]:
        line, message = _raised(run, cell.solution)
        state.report.error(line, f"the solution raises {message}")
    elif cell.groups and (last := run[1][-1])["output_type"] == "verdict":
        for check in (x for x in last["checks"] if not x["passed"]):
            known = {
                x: text for x, text in check.items() if x in ("call", "expected", "got", "error")
            }
            facts = "".join(f"; {fact}: {text}" for fact, text in known.items())
            cause = " ".join(f"the solution fails this check{facts}".split())
            state.report.error(cell.groups[check["group"]]["line"] + check["line"] - 1, cause)


def _raised(run: CellRun, code: Text) -> tuple[int, str]:
    error = run[1][-1]
    assert error["output_type"] == "error"
    return code.line + error.get("line", 1) - 1, _in_one_line(error)


def _in_one_line(error: Mapping[str, Any]) -> str:
    return " ".join(f"{error['ename']}: {error['evalue']}".split()).removesuffix(":")[:200]
