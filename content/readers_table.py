"""Shows the reader how their table was read, and hands it over only once they confirm."""

import hashlib
from collections import Counter
from dataclasses import dataclass

import loss_table
import numpy as np
from loss_table import Column, LossTable
from numpy.typing import NDArray
from sheet import TableError

from pycore.lab import Confirmation, File, Result, Table
from pycore.plots import Checklist, Tick

FIRST_ROWS, FIRST_COLUMNS, LONGEST_TEXT = 5, 12, 40


@dataclass(frozen=True)
class Confirmed:
    names: list[str]
    losses: NDArray[np.float64]
    record: dict[str, object]
    """What the certificate says of the file, and of the reader's choices."""


def review(
    file: File, layout: str, header: str, meaning: str, answer: Confirmation | None
) -> tuple[Result, Confirmed | None]:
    try:
        table = loss_table.read(file.data, layout, header)
    except TableError as error:
        return _problem(error), None
    # It shows no means, which would tempt the reader to leave the poor models out.
    ticks = [
        Tick(_title(table, column), not doubt, _first_cells(column), doubt)
        for column, doubt in zip(table.columns, table.doubts, strict=True)
    ]
    checklist = Checklist(ticks, answer, about=file.data, facts=_facts(table, meaning))
    asked = {"columns": checklist}
    suggested = [at for at, tick in enumerate(ticks) if tick.ticked]
    models = suggested if checklist.confirmed is None else checklist.confirmed
    try:
        losses = table.losses(models, meaning)
    except TableError as error:
        return {**_problem(error), **asked, "first_rows": _first_rows(table)}, None
    if checklist.confirmed is None:
        return {"next_step": "please_confirm", **asked, "first_rows": _first_rows(table)}, None
    return asked, Confirmed(_names(table, models), losses, _record(file, table, meaning, models))


def _problem(error: TableError) -> Result:
    place = {"row": str(error.row or ""), "column": error.column, "cell": error.cell}
    kind = "next_step" if error.cause.startswith("ask_") else "problem"
    return {kind: error.cause, **{name: _short(text) for name, text in place.items() if text}}


def _facts(table: LossTable, meaning: str) -> dict[str, str]:
    first, last = (table.row_place(table.rows[at]) for at in (0, -1))
    left_out = {
        reason: ", ".join(map(_short, places[:FIRST_ROWS])) + ", …" * (len(places) > FIRST_ROWS)
        for reason, places in table.left_out.items()
    }
    return {
        "n": f"{len(table.rows):,}",
        "example_columns" if table.turned else "example_rows": f"{first}–{last}",
        "names_column" if table.turned else "names_row": (
            table.row_place(table.header[0]) if table.header else "no_names_read"
        ),
        "read_as": "read_as_scores" if meaning == "scores" else "read_as_losses",
        **left_out,
    }


def _first_rows(table: LossTable) -> Table:
    places = [table.row_place(number) for number in table.rows[:FIRST_ROWS]]
    cells = {
        _title(table, column): list(map(_short, column.cells[:FIRST_ROWS]))
        for column in table.columns[:FIRST_COLUMNS]
    }
    return Table({"column" if table.turned else "row": places, **cells})


def _names(table: LossTable, models: list[int]) -> list[str]:
    """A name that is missing or shared is replaced by one with its place in the sheet."""
    columns = [table.columns[at] for at in models]
    uses = Counter(column.name for column in columns)
    return [x.name if x.name and uses[x.name] == 1 else _title(table, x) for x in columns]


def _record(file: File, table: LossTable, meaning: str, models: list[int]) -> dict[str, object]:
    ticked = set(models)
    described = {
        at: {"at": table.column_place(column), "name": column.name, "doubt": doubt or None}
        for at, (column, doubt) in enumerate(zip(table.columns, table.doubts, strict=True))
        if doubt or at not in ticked
    }
    return {
        "file": file.name,
        "sha256": hashlib.sha256(file.data).hexdigest(),
        "examples_in": "columns" if table.turned else "rows",
        "examples_from_to": [table.row_place(table.rows[at]) for at in (0, -1)],
        "names_in": table.header and table.row_place(table.header[0]),
        "loss": "1 - cell" if meaning == "scores" else "cell",
        "not_examples": table.left_out,
        "confirmed_as_models": [table.column_place(table.columns[at]) for at in models],
        "confirmed_despite_doubt": [x for at, x in described.items() if at in ticked],
        "confirmed_as_not_models": [x for at, x in described.items() if at not in ticked],
    }


def _title(table: LossTable, column: Column) -> str:
    return table.column_place(column) + (f" ({_short(column.name)})" if column.name else "")


def _first_cells(column: Column) -> str:
    # Not commas, which may be decimal marks.
    return _short(" · ".join(cell or "□" for cell in column.cells[:FIRST_ROWS]))


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"
