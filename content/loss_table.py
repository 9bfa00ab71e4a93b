"""Finds the names and the examples in a sheet. Where it could be read two ways, it asks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

import doubts
import numpy as np
import sheet
from numpy.typing import NDArray
from sheet import Row, TableError, letters, value

MOST_COLUMNS = 5000
SAMPLED_ROWS = 1000


@dataclass(frozen=True)
class Column:
    number: int
    name: str
    cells: tuple[str, ...]
    values: NDArray[np.float64]
    """NaN where a cell is no number."""


class LossTable:
    """A row for each example. If the sheet is `turned`, its columns are the rows here."""

    def __init__(self, rows: list[Row], turned: bool, header: str) -> None:
        self.turned = turned
        self.left_out: dict[str, list[str]] = {}
        """The places in the sheet that hold no example, under the label of the reason."""
        rows = self._without_titles_and_notes(rows)
        self._numbers = list(range(1, max(len(cells) for _, cells in rows) + 1))
        if turned:
            self._numbers = [number for number, _ in rows]
            across = enumerate(zip_longest(*(cells for _, cells in rows), fillvalue=""), 1)
            rows = [(number, sheet.trimmed(list(cells))) for number, cells in across if any(cells)]
        self.header, body = self._header_and_body(rows, header)
        names = self.header[1] if self.header else []
        body = self._without_summaries(body)
        self._check_widths(body, len(names) or _usual_width(body))
        self.rows = [number for number, _ in body]
        down = zip_longest(names or [""], *(cells for _, cells in body), fillvalue="")
        self.columns = [
            Column(number, name, tuple(cells), np.array(list(map(value, cells)), float))
            for number, (name, *cells) in zip(self._numbers, down, strict=False)
            if name or any(cells)
        ]
        self._check_examples()
        self.doubts = doubts.about_columns(
            [(column.name, column.cells, column.values) for column in self.columns]
        )
        """For each column, the label of a reason to think that it is no model, or nothing."""

    def losses(self, models: list[int], meaning: str) -> NDArray[np.float64]:
        """The losses of the columns at these places."""
        columns = [self.columns[at] for at in models]
        if not columns:
            raise TableError("no_models")
        values = np.array([column.values for column in columns]).T
        if (faults := np.argwhere(~((values >= 0) & (values <= 1)))).size:
            row, model = faults[0].tolist()
            unread = "not_a_number" if columns[model].cells[row] else "empty_cell"
            cause = unread if np.isnan(values[row, model]) else "out_of_range"
            raise self._error_at(cause, row, columns[model])
        for column in columns:
            if "%" in column.name and not any("%" in cell for cell in column.cells):
                raise self._error_at("percent_in_name", 0, column)
        if (summary := doubts.unnamed_summary(values)) is not None:
            raise self._error_at("summary_row", summary, columns[0])
        mean = values.mean()
        for column in columns if meaning == "unsaid" else []:
            if doubts.may_be_scores(column.name, column.cells[0], mean):
                raise self._error_at("ask_meaning", 0, column)
        return 1 - values if meaning == "scores" else values

    def row_place(self, number: int) -> str:
        return letters(number) if self.turned else str(number)

    def column_place(self, column: Column) -> str:
        return str(column.number) if self.turned else letters(column.number)

    def _error(
        self, cause: str, row: int, column: int, cell: str = "", name: str = ""
    ) -> TableError:
        if self.turned:
            return TableError(cause, column, letters(row), cell)
        return TableError(cause, row, letters(column) + (f" ({name})" if name else ""), cell)

    def _error_at(self, cause: str, at: int, column: Column) -> TableError:
        return self._error(cause, self.rows[at], column.number, column.cells[at], column.name)

    def _leave_out(self, reason: str, place: str, cells: list[str]) -> None:
        self.left_out.setdefault(reason, []).append(f"{place} ({next(filter(None, cells))})")

    def _without_titles_and_notes(self, rows: list[Row]) -> list[Row]:
        start, end, width = _titles_in(rows), len(rows), _usual_width(rows)
        while end - 1 > start and _is_note(rows[end - 1][1], rows[start + 1][1], width):
            end -= 1
        for reason, left in (("title_rows", rows[:start]), ("note_rows", rows[end:])):
            for number, cells in left:
                self._leave_out(reason, str(number), cells)
        if start and len(rows[start - 1][1]) == 1 and all(map(_is_two_digits, rows[start:end])):
            # One name over lines such as 0,1: one model and decimal commas, or a title and two.
            raise TableError("decimal_comma", rows[start][0], cell=",".join(rows[start][1]))
        return rows[start:end]

    def _header_and_body(self, rows: list[Row], header: str) -> tuple[Row | None, list[Row]]:
        (number, first), rest = rows[0], rows[1:]
        if header == "unsaid":
            below = rest[0][1] if rest else []
            for at, (cell, under) in enumerate(zip_longest(first, below[: len(first)])):
                if value(cell) is not None or _are_alike(cell, under or ""):
                    raise self._error("ask_header", number, self._numbers[at], cell)
        return (None, rows) if header == "no_names" else (rows[0], rest)

    def _without_summaries(self, body: list[Row]) -> list[Row]:
        is_summary = [doubts.is_summary(cells) for _, cells in body]
        if all(is_summary):
            raise TableError("no_losses")
        start, end = is_summary.index(False), len(body) - is_summary[::-1].index(False)
        # Amid the examples, it could also be one that happens to be called "mean".
        if any(is_summary[start:end]):
            number, cells = body[is_summary.index(True, start)]
            at = next(at for at, cell in enumerate(cells) if cell)
            raise self._error("summary_row", number, self._numbers[at], cells[at])
        for number, cells in body[:start] + body[end:]:
            self._leave_out("summaries", self.row_place(number), cells)
        return body[start:end]

    def _check_widths(self, body: list[Row], width: int) -> None:
        if width > MOST_COLUMNS:
            raise TableError("too_many")
        for number, cells in body:
            if len(cells) > width:
                raise self._error("extra_cells", number, self._numbers[len(cells) - 1], cells[-1])

    def _check_examples(self) -> None:
        filled = [self.header[0], *self.rows] if self.header else self.rows
        if len(self.columns) == 1 and (gaps := np.flatnonzero(np.diff(filled) > 1)).size:
            # In a single column, a blank row is an empty cell.
            (only,) = self.columns
            raise self._error("empty_cell", filled[gaps[0]] + 1, only.number, "", only.name)
        for column in self.columns:
            if (at := doubts.repeated_example(column.name, column.cells)) is not None:
                raise self._error_at("repeated_example", at, column)


# Moving δ's slider does not read the file again.
@lru_cache(maxsize=1)
def read(data: bytes, layout: str, header: str) -> LossTable:
    rows = sheet.rows(data)
    if not any(value(cell) is not None for _, cells in rows for cell in cells):
        raise TableError("no_losses")
    table = rows[_titles_in(rows) :]
    if layout == "unsaid" and doubts.may_be_turned(table[0][1], len(table), _usual_width(table)):
        raise TableError("ask_layout", table[0][0])
    return LossTable(rows, layout == "in_columns", header)


def _usual_width(rows: list[Row]) -> int:
    widths = sorted(len(cells) for _, cells in rows[:SAMPLED_ROWS] if not _is_words(cells))
    return widths[len(widths) // 2] if widths else 0


def _titles_in(rows: list[Row]) -> int:
    """How many rows stand above the table's own first row."""
    width = _usual_width(rows)
    start = next(at for at, (_, cells) in enumerate(rows) if len(cells) >= width)
    if not _is_words(rows[start][1]):
        # Only a lone text is surely no example.
        return next(at for at, (_, cells) in enumerate(rows) if not _is_lone_text(cells, width))
    # A title can be as wide as the table, if it is marked, or set apart by a blank row.
    for at in range(start + 1, len(rows) - 1):
        if not _is_words(rows[at][1]):
            break
        is_apart = rows[at - 1][0] + 1 < rows[at][0] == rows[at + 1][0] - 1
        if is_apart or rows[at - 1][1][0].startswith(("# ", "sep=")):
            start = at
    return start


def _is_words(cells: list[str]) -> bool:
    return all(value(cell) is None for cell in cells)


def _is_lone_text(cells: list[str], width: int) -> bool:
    return len(cells) < width and not any(cells[:-1]) and _is_words(cells)


def _is_note(cells: list[str], example: list[str], width: int) -> bool:
    # One word alone may be a mistyped loss, so it is left to be reported.
    return _is_lone_text(cells, width) and " " in cells[-1] and not _are_alike(cells[0], example[0])


def _is_two_digits(row: Row) -> bool:
    return len(row[1]) <= 2 and set(row[1]) <= {"0", "1"}


def _are_alike(one: str, other: str) -> bool:
    """Whether two texts differ only in their numbers, as img7.png and img8.png do."""
    return bool(one) and re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other)
