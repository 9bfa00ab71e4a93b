"""The pass over a lesson's cells: what they need, where their outputs come from, and their bar."""

from itertools import dropwhile
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from theorylab.compile.blocks.cell import Cell, CellTools
from theorylab.compile.blocks.checks import Checks, CodeExercise
from theorylab.compile.cell_needs import cell_needs
from theorylab.compile.cell_runs import run_cells
from theorylab.compile.needs import report_requirements
from theorylab.compile.outputs import settled, without_bulk
from theorylab.compile.state import LessonState, Typeset
from theorylab.compile.withholding import is_in_solution, warn_of_keys_in
from theorylab.load.front_matter import FrontMatter
from theorylab.model.cells import CellData, Cells
from theorylab.model.homework import Exercises
from theorylab.model.nodes import Json
from theorylab.runtime import is_out_of_reach
from theorylab.toolchain.cache import digest


def prepare_cells(state: LessonState, body: Element, matter: FrontMatter) -> Cells | None:
    blocks = list(state.blocks.values())
    found_exercises = (block.exercise() for block in blocks if isinstance(block, Checks))
    exercises = {x.starter: x for x in found_exercises if x}
    listings = {cell for exercise in exercises.values() for cell in exercise.listings}
    cells = [x for x in blocks if isinstance(x, Cell) and x not in listings]
    withholds = state.sitting.withholds
    cells = [x for x in cells if not (withholds and is_in_solution(x))]
    if not cells:
        return None
    codes = [cell.code for cell in cells if not cell.has("skip-execution")]
    codes += [x.solution.value for x in exercises.values()]
    checks = [x.checks.value for x in exercises.values()]
    found = students = cell_needs(state, matter, [*codes, *checks], cells[0].line)
    if checks and state.sitting.is_homework:
        students = cell_needs(state, matter, codes, cells[0].line)
    report_requirements(state, found.obstacles)
    unreached = {name: why for name, why in found.obstacles.items() if is_out_of_reach(why)}

    settings = state.tools.course.settings
    wish = next((x for x in (state.tools.execute, matter.run, settings.run) if x is not None), None)
    broke_off = False
    if wish or (wish is None and not any(cell.outputs for cell in cells)):
        broke_off = run_cells(state, cells, exercises, found)
    for why in dict.fromkeys(unreached.values()):
        names = ", ".join(name for name in unreached if unreached[name] == why)
        state.report.warn(cells[0].line, f"readers cannot run the cells without {names}: {why}")

    macros = settings.macros | matter.macros
    strings = {key: text for key, text in state.strings.items() if key.startswith("cell_")}
    if withholds:
        # From an exercise on, outputs show its checks and follow from its solution.
        for cell in dropwhile(lambda x: x not in exercises, cells):
            cell.outputs = []
        warn_of_keys_in(state, students.workspace["modules"])
    _show(state, cells, macros, strings)
    # Code that the page does not show is in its source only if a reader's run needs it.
    last_run = max((n for n, x in enumerate(cells) if x.shows_a_run or x in exercises), default=-1)
    data = [
        _described(cell, exercises.get(cell), not found.obstacles, n <= last_run)
        for n, cell in enumerate(cells)
    ]
    state.exercises += [] if found.obstacles else [x.id for x in exercises.values()]
    if state.exercises and state.sitting.is_homework:
        state.marking = Exercises(
            [x for cell, x in zip(cells, data, strict=True) if not is_in_solution(cell)],
            {x.id: x.solution.value for x in exercises.values()},
            *(found.workspace, found.needs, students.workspace, students.needs),
        )
    if withholds:
        data, found = [{**x, "checks": ""} for x in data], students
    tools = _add_tools(state, body, cells)
    tools.missing = list(found.obstacles)
    tools.config = {
        "cells": Json(data),
        "workspace": found.workspace,
        "macros": macros,
        "strings": strings,
    }
    needs = None if found.obstacles else found.needs
    return Cells(
        needs, found.obstacles, state.tools.course.folder.listing, broke_off or bool(unreached)
    )


def _show(
    state: LessonState, cells: list[Cell], macros: dict[str, str], strings: dict[str, str]
) -> None:
    for cell in cells:
        cell.outputs = [x for x in settled(cell.outputs) if not cell.has(f"remove-{x.get('name')}")]
    visible = [cell for cell in cells if cell.shows_output]
    outputs: list[Any] = [without_bulk(output) for cell in visible for output in cell.outputs]
    shown = state.tools.typesetter.outputs(
        {"outputs": outputs, "strings": strings, "macros": macros}
    )
    remaining = iter(shown)
    for cell in visible:
        cell.shown = [next(remaining) for _ in cell.outputs]
    # So that the page gets the fonts for their formulas and their characters.
    html = "".join(str(form.get("html", "")) for form in shown)
    state.typeset[Element("outputs")] = Typeset(html, html)


def _described(
    cell: Cell, exercise: CodeExercise | None, runnable: bool, leads_to_a_run: bool
) -> CellData:
    is_run = runnable and leads_to_a_run and not cell.has("skip-execution")
    code = cell.code if cell.shows_code or is_run or exercise else ""
    stamp = digest(exercise.id if exercise else cell.id, code)[:10]
    repeat = cell.state.next_number(f"cell {stamp}")
    cell.key = stamp if repeat == 1 else f"{stamp}-{repeat}"
    cell.runnable = runnable
    cell.has_checks = exercise is not None and not cell.state.sitting.withholds
    has_raised = any(output["output_type"] == "error" for output in cell.outputs)
    return CellData(
        key=cell.key,
        id=exercise.id if exercise else cell.id,
        code=code,
        checks=exercise.checks.value if exercise else "",
        automatic=not cell.has("skip-execution"),
        may_raise=bool(exercise) or has_raised or cell.has("raises-exception"),
    )


def _add_tools(state: LessonState, body: Element, cells: list[Cell]) -> CellTools:
    first = next((cell for cell in cells if not cell.has("remove-cell")), cells[0]).element
    place = next((i for i, part in enumerate(body) if first in part.iter("block")), 0)
    element = Element("block")
    SubElement(element, "block-title")
    body.insert(place, element)
    tools = state.blocks[element] = CellTools(state, element, "cells", {}, None)
    return tools
