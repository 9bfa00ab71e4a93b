"""Finds the state in which the page first shows each widget, and the cells that it needs."""

import json
import re
from copy import copy
from itertools import dropwhile
from typing import Any

from pycore.cells.messages import ID_PREFIX
from pycore.cells.scripted import WIDGET
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.cells.needs import CellNeeds
from theorylab.compile.cells.runs import run_cells
from theorylab.compile.outputs import settled
from theorylab.compile.state import LessonState
from theorylab.execute.results import CellRuns
from theorylab.model.needs import package_of

NOT_A_BAR = r"(?!HBox\(children=\((?:HTML\(.*)?\w+Progress)\w+\("
MAY_WIRE = r"\b(?:observe|on_click|on_submit|(?:js)?d?link|interactive_output|Output)\("


def forget_saved(cells: list[Cell]) -> None:
    """Drops saved widget states, and the displays that a later cell may have updated.

    Jupyter saves both as they were after the last cell, so they may show an answer.
    """
    _drop_states(cells)
    for cell in dropwhile(lambda x: not re.search("display_id|DisplayHandle", x.code), cells):
        cell.outputs = [
            x
            for x in cell.outputs
            if x.get("output_type") != "display_data" or WIDGET in x.get("data", {})
        ]


def _drop_states(cells: list[Cell]) -> None:
    for cell in cells:
        cell.outputs = [x for x in cell.outputs if _models(x) is None]


def complete_stored(
    state: LessonState, cells: list[Cell], found: CellNeeds, runs: CellRuns, *, may_run: bool
) -> tuple[CellNeeds, CellRuns]:
    """Runs the cells whose widgets were saved without their states, as Jupyter does by default.

    Every other cell keeps its stored outputs.
    """
    uses_widgets = "ipywidgets" in map(package_of, found.needs.imports)
    if not (may_run and uses_widgets) or found.obstacles or runs.trace:
        return found, runs
    blank = [x for x in cells if _shows_widget(x) and not any(map(_models, x.outputs))]
    blank = [x for x in blank if x.shows_output and not x.follows_answer]
    if not blank:
        return found, runs
    last = max(n for n, x in enumerate(cells) if x in blank or _may_wire(x))
    twins = {cell: copy(cell) for cell in cells[: last + 1] if not cell.follows_answer}
    found, runs = run_cells(state, list(twins.values()), found)
    for cell, twin in twins.items():
        if _shows_widget(twin):
            cell.outputs = twin.outputs
        else:
            cell.outputs = [*filter(_models, twin.outputs), *cell.outputs]
    return found, runs


def gather(state: LessonState, cells: list[Cell]) -> None:
    """Moves the changes to widgets out of the cells' outputs, into the lesson's final states."""
    if not any(_shows_widget(cell) or any(map(_models, cell.outputs)) for cell in cells):
        return
    _find_wiring(cells)
    # A saved state does not say whether the code observes a widget.
    may_observe = any("selected_index" in x.code and re.search(MAY_WIRE, x.code) for x in cells)
    for cell in cells:
        for models in filter(None, map(_models, cell.outputs)):
            for name, change in models.items():
                model = state.widgets[name] = state.widgets.get(name, {}) | change
                if may_observe and not name.startswith(ID_PREFIX):
                    model["_is_observed"] = True
                if isinstance(change.get("outputs"), list):
                    model["outputs"] = cell.without_removed_streams(settled(change["outputs"]))
    _drop_states(cells)


def _find_wiring(cells: list[Cell]) -> None:
    """Sets `wired_in`. A cell that uses an earlier cell's widget ties all the cells between."""
    made_in: dict[str, int] = {}
    reach = list(range(len(cells)))
    for number, cell in enumerate(cells):
        for models in filter(None, map(_models, cell.outputs)):
            made = (x for x, state in models.items() if _is_new_and_visible(state))
            made_in |= dict.fromkeys(made, number)
        used = re.findall(rf"{ID_PREFIX}\d+", json.dumps(cell.outputs))
        first = min((made_in.get(x, number) for x in used), default=number)
        # Stored outputs do not say which widgets a cell used, so it may be any earlier one.
        if not used and any(not x.startswith(ID_PREFIX) for x in made_in) and _may_wire(cell):
            first = 0
        reach[first] = number
    furthest = 0
    for number, cell in enumerate(cells):
        furthest = max(furthest, number)
        while (further := max(reach[number : furthest + 1])) > furthest:
            furthest = further
        cell.wired_in = cells[furthest] if furthest > number and _shows_widget(cell) else None


def _is_new_and_visible(state: dict[str, Any]) -> bool:
    """A layout or a style is often shared by widgets that have nothing else in common."""
    return not str(state.get("_model_name", "StyleModel")).endswith(("StyleModel", "LayoutModel"))


def _may_wire(cell: Cell) -> bool:
    return bool(re.search(MAY_WIRE, cell.code)) or (
        _shows_widget(cell) and "interact" not in cell.code
    )


def _shows_widget(cell: Cell) -> bool:
    """tqdm's progress bars do not count: they have no controls, and mark cells that are slow."""
    views = (x["data"] for x in settled(cell.outputs) if WIDGET in x.get("data", {}))
    return any(re.match(NOT_A_BAR, x.get("text/plain", "Widget(")) for x in views)


def _models(output: Any) -> dict[str, dict[str, Any]] | None:
    match output:
        case {"output_type": "widgets", "models": dict(models)}:
            return {name: x for name, x in models.items() if isinstance(x, dict)}
    return None
