"""Splits a CSV file into rows and cells, and says what number a cell holds."""

import csv
import io
import math
import re
import unicodedata
from functools import lru_cache

Row = tuple[int, list[str]]
"""A row's number in the spreadsheet, and its cells up to the last that is filled."""

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
MISSING = re.compile(r"n/?a|<na>|nan|null|none|[-–—?]|[+-]?inf|#[a-z/0]+[!?]?")
DECIMAL_COMMA = re.compile(r"-?[01](,\d+(e[+-]?\d+)?)?|\d+(,\d+)?\s*%|\d,\d+e-\d+", re.I)


class TableError(ValueError):
    """`cause` is one of the lesson's labels. A row of 0 stands for the whole file."""

    def __init__(self, cause: str, row: int = 0, column: str = "", cell: str = "") -> None:
        super().__init__(f"{cause} in row {row}, column {column}: {cell!r}")
        self.cause, self.row, self.column, self.cell = cause, row, column, cell


def rows(data: bytes) -> list[Row]:
    """The rows that are not blank."""
    text = _text(data)
    separator = _separator(text)
    if separator == " ":
        # As numpy's savetxt marks its header.
        text = text.removeprefix("# ")
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    found: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if filled := trimmed([cell.strip() for cell in cells]):
                found.append((number, filled))
    except csv.Error:
        raise TableError("open_quote", number + 1) from None
    return found


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


@lru_cache(maxsize=4096)
def value(cell: str) -> float | None:
    """A cell's number, NaN if it marks a missing one, and None if it is empty or a word."""
    if cell.replace(".", "", 1).isdecimal():
        return float(cell)
    text = unicodedata.normalize("NFKC", cell).lower().replace("−", "-").removeprefix("'")
    digits = text.removesuffix("%").rstrip()
    if NUMBER.fullmatch(digits):
        return float(digits.replace(",", ".")) / (1 if digits == text else 100)
    return math.nan if MISSING.fullmatch(text) else {"true": 1.0, "false": 0.0}.get(text)


def letters(column: int) -> str:
    """A, B, … Z, AA, as a spreadsheet heads its columns, from 1."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


def _text(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TableError("not_utf8", data.count(b"\n", 0, error.start) + 1) from None
    # UTF-16 with no mark at its start passes for UTF-8, with a NUL beside each letter.
    if "\0" in text:
        raise TableError("not_utf8", text.count("\n", 0, text.index("\0")) + 1)
    return text


def _separator(text: str) -> str:
    lines = [line for line in re.sub(r'"[^"]*"', "0", text).splitlines() if line.strip()]
    sampled = lines[len(lines) // 2 :][:50]
    # A comma may be a decimal mark, so it separates cells only if nothing else does.
    for mark in "\t;|":
        if 2 * sum(mark in line for line in sampled) > len(sampled):
            return mark
    spaced = [line.split() for line in sampled if " " in line.strip()]
    if 2 * sum(all(map(NUMBER.fullmatch, cells)) for cells in spaced) > len(sampled):
        return " "
    return ";" if _has_one_column_of_decimal_commas(lines) else ","


def _has_one_column_of_decimal_commas(lines: list[str]) -> bool:
    """Whether lines such as 0,145 are one loss each, which they are if they cannot be two."""
    first = next((at for at, line in enumerate(lines) if line.lstrip()[0].isdigit()), 0)
    if first and "," in lines[first - 1]:
        return False
    numbers = [line.strip() for line in lines[first:] if value(line.strip()) is not None]
    if 2 * sum(bool(DECIMAL_COMMA.fullmatch(line)) for line in numbers) <= len(lines) - first:
        return False
    return any(line.partition(",")[2] not in ("", "0", "1") for line in numbers)
