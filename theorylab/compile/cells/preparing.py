"""The pass over a lesson's cells: finds their needs, gets their outputs, adds their toolbar."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile
from xml.etree.ElementTree import Element, SubElement

from theorylab.compile.block import Blocks
from theorylab.compile.blocks.cell import Cell, CellTools
from theorylab.compile.cells import widgets
from theorylab.compile.cells.comparing import lend_solutions
from theorylab.compile.cells.exercises import find_exercises
from theorylab.compile.cells.glue import run_for_glue
from theorylab.compile.cells.marking import codes_of, prepare_marking, report_what_students_lack
from theorylab.compile.cells.needs import CellNeeds, cell_needs, chart_libraries_of
from theorylab.compile.cells.obstacles import report_obstacles, with_remembered_addresses
from theorylab.compile.cells.runs import run_cells, traced
from theorylab.compile.outputs import settled, shown_forms
from theorylab.compile.python import data_files, secrets
from theorylab.compile.python.needs import report_requirements
from theorylab.compile.state import LessonState
from theorylab.execute.results import CellRuns
from theorylab.load.cell_program import joined_tree
from theorylab.load.modules import Modules
from theorylab.markup.schema import NOTEBOOK_ID
from theorylab.model.cells import CellData, Cells
from theorylab.model.nodes import Json
from theorylab.model.problems import has_errors
from theorylab.model.published import Published, Why
from theorylab.model.questions import CellPrint
from theorylab.model.sources import Text
from theorylab.questions import first_release
from theorylab.toolchain.cache import digest


def prepare_cells(state: LessonState, blocks: Blocks, body: Element) -> Cells | None:
    cells = find_exercises(state, blocks)
    lend_solutions(cells)
    # Hidden cells after the last visible run do nothing for readers, so they publish no files.
    last_run = max((n for n, x in enumerate(cells) if x.shows_a_run or x.grading), default=-1)
    running = cells[: last_run + 1]
    codes = state.usage.codes = codes_of(running)
    secrets.find_in_cells(state, codes)
    if not cells:
        return None
    line = cells[0].line
    if state.sitting.withholds:
        widgets.forget_saved(cells)
    on_request = [Text(x.code, x.first_line) for x in cells if x.runs_on_request]
    found = cell_needs(state, codes, line, on_request)
    state.usage.modules = found.workspace["modules"]
    report_requirements(state, found.obstacles)
    found, runs = _with_outputs(state, running, found)
    if state.tools.tries_mutants:
        _try_mutants(state, running, found)
    report_obstacles(state, found, runs, line)
    unrun = cells[last_run + 1 :] if _are_to_run(state, cells) else []
    run_for_glue(state, body, cells, unrun)

    state.cells_are_runnable = not found.obstacles
    state.lesson.chart_libraries.extend(chart_libraries_of(found))
    if found.obstacles:
        lend_solutions(cells, are_runnable=False)
    _show(state, cells)
    # Withheld cells go last, so that the others have the same keys without them.
    described = {
        cell: _described(cell, n <= last_run)
        for n, cell in sorted(enumerate(cells), key=lambda x: x[1].is_withheld)
    }
    for cell in running:
        if cell.wired_in is not None and cell.wired_in in running:
            described[cell]["wired_in"] = described[cell.wired_in]["key"]
    data = [described[cell] for cell in cells]
    state.lesson.cell_prints.extend(_prints(state, cells))
    if found.obstacles:
        coded = state.lesson.coded
        coded[:] = [replace(x, is_checked=False, is_scored=False) for x in coded]
    if state.sitting.withholds:
        report_what_students_lack(state, found, line)
    elif state.sitting.is_homework:
        prepare_marking(state, dict(zip(cells, data, strict=True)), found, runs.trace)
    if found.obstacles:
        # The cells cannot run, so modules serve only the notebook download, without hidden code.
        codes = state.usage.codes = codes_of([x for x in running if x.shows_code])
        found = replace(found, workspace=cell_needs(state, codes, line).workspace)
        state.usage.modules = found.workspace["modules"]
    _publish(state, found, line, has_run=bool(runs.runs) and not runs.failure)
    tools = _add_tools(state, blocks, body, cells)
    tools.missing = list(found.obstacles)
    tools.config = {
        "cells": Json(data),
        "workspace": found.workspace,
        "macros": state.lesson.macros,
        "strings": state.strings_starting("cell_"),
    }
    return Cells(None if found.obstacles else found.needs, list(found.obstacles))


def _try_mutants(state: LessonState, cells: list[Cell], found: CellNeeds) -> None:
    """Tries them in the one compilation of the lesson that has all its checks."""
    lacks_checks = state.sitting.withholds or (state.has_hidden_checks and not state.is_for_marking)
    if lacks_checks or has_errors(state.report.problems):
        return
    from theorylab.compile.mutants.trying import try_mutants

    may_run = _wish_to_run(state) is not False
    state.is_provisional |= try_mutants(state, cells, found, may_run=may_run)


def _wish_to_run(state: LessonState) -> bool | None:
    wishes = (state.tools.execute, state.matter.run, state.tools.course.settings.run)
    return next((x for x in wishes if x is not None), None)


def _are_to_run(state: LessonState, cells: list[Cell]) -> bool:
    wish = _wish_to_run(state)
    return not any(x.stored for x in cells) if wish is None else wish


def _with_outputs(
    state: LessonState, cells: list[Cell], found: CellNeeds
) -> tuple[CellNeeds, CellRuns]:
    # Only a run shows which files this code reads, and both students and the grader need them.
    is_vague = found.reads.patterns or found.reads.may_download
    must_trace = any(x.grading for x in cells) and is_vague and state.tools.loans.offer
    # From the first exercise on, the outputs would depend on a withheld solution.
    later = list(dropwhile(lambda x: not x.grading, cells)) if state.sitting.withholds else []
    for cell in later:
        cell.follows_answer = True
    runs = CellRuns([])
    if _are_to_run(state, cells):
        running = cells if must_trace else cells[: len(cells) - len(later)]
        found, runs = run_cells(state, running, found)
    elif must_trace and state.tools.answers.all_are_homework:
        found, trace = traced(state, cells, found)
        runs = CellRuns([], trace=trace)
    elif found.reads.may_download and not found.obstacles:
        found = with_remembered_addresses(state, cells, found)
    if not _are_to_run(state, cells):
        may_run = _wish_to_run(state) is None
        found, runs = widgets.complete_stored(state, cells, found, runs, may_run=may_run)
    for cell in later:
        cell.outputs = []
    return found, runs


def _publish(state: LessonState, found: CellNeeds, line: int, *, has_run: bool) -> None:
    """Records the published modules and data. The notebook download always needs the modules."""
    if modules := found.workspace["modules"]:
        script = joined_tree(code.value for code in state.usage.codes)
        used = Modules(modules, state.file.path, script).used_by_cells()
        for path in modules:
            own = used.names_in(path)
            state.lesson.published.append(
                Published(path, Why.IMPORTED, state.file.path, line, None, own)
            )
    if not found.obstacles:
        data_files.advise(state, found.reads, found.files, has_run=has_run)
        state.publish(found.files, line)


def _show(state: LessonState, cells: list[Cell]) -> None:
    for cell in cells:
        cell.outputs = cell.without_removed_streams(settled(cell.outputs))
    widgets.gather(state, cells)
    visible = [cell for cell in cells if cell.shows_output]
    shown = iter(shown_forms(state, [x for cell in visible for x in cell.outputs]))
    for cell in visible:
        cell.shown = [next(shown) for _ in cell.outputs]


def _described(cell: Cell, leads_to_a_run: bool) -> CellData:
    is_run = cell.state.cells_are_runnable and leads_to_a_run and not cell.has("skip-execution")
    code = cell.code if cell.shows_code or is_run or cell.grading else ""
    cell.key = _key(cell.declared, code, cell.state.counts)
    has_raised = any(output["output_type"] == "error" for output in cell.outputs)
    return CellData(
        key=cell.key,
        id=cell.declared,
        code=code,
        checks=cell.checks,
        is_locked=cell.is_locked,
        automatic=not cell.has("skip-execution"),
        may_raise=bool(cell.grading) or has_raised or cell.has("raises-exception"),
    )


def _key(name: str, code: str, seen: Counter[str]) -> str:
    """Readers' edits are stored under this. A repeat of a cell in `seen` gets a number."""
    stamp = digest(name, code)[:10]
    seen[stamp] += 1
    return stamp if seen[stamp] == 1 else f"{stamp}-{seen[stamp]}"


def _former_keys(state: LessonState, cells: list[Cell]) -> dict[Cell, tuple[str, ...]]:
    """The first release knew no other tool's exercises, and left some `#|` lines in the code."""
    keys = {x.key for x in cells}
    # It showed a stubbed cell's solution, so it did not count that cell among those with the stub.
    cells = [x for x in cells if not x.is_withheld and not x.grading.get("is_stubbed")]
    starts = first_release.option_lines(state.pieces)
    former, seen, seen_with_options = {}, Counter[str](), Counter[str]()
    for cell in cells:
        name = cell.id if cell.grading.get("is_foreign") else cell.declared
        magic, start = starts.get(cell.first_line, ("", ""))
        with_options = ("", start + cell.code.removeprefix(magic)) if start else (name, cell.code)
        own = {_key(name, cell.code, seen), _key(*with_options, seen_with_options)}
        # A hash of hidden code would let readers test their guesses at it.
        if cell.shows_code:
            former[cell] = tuple(sorted(own - keys))
    return former


def _prints(state: LessonState, cells: list[Cell]) -> Iterator[CellPrint]:
    former = _former_keys(state, cells)
    names = [x.declared or x.element.get(NOTEBOOK_ID, "") for x in cells]
    # A copied notebook cell may share its id with the original, so repeated ids are ignored.
    counts = Counter(names)
    for cell, name in zip(cells, names, strict=True):
        bare = re.sub(r"#.*|\s", "", cell.code)
        is_editable = bool(cell.grading) or (cell.shows_code and cell.language == "python")
        yield CellPrint(
            key=cell.key,
            line=cell.line,
            declared=name if cell.declared or counts[name] == 1 else "",
            code=bare and digest(bare)[:10],
            starts=cell.code.strip().partition("\n")[0][:40],
            is_editable=is_editable and not cell.is_withheld,
            former=former.get(cell, ()),
        )


def _add_tools(state: LessonState, blocks: Blocks, body: Element, cells: list[Cell]) -> CellTools:
    first = next((cell for cell in cells if not cell.has("remove-cell")), cells[0]).element
    place = next((i for i, part in enumerate(body) if first in part.iter("block")), 0)
    element = Element("block")
    SubElement(element, "block-title")
    body.insert(place, element)
    tools = blocks[element] = CellTools(state, blocks, element, "cells", {}, None)
    return tools
