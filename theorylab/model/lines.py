"""Encodes a line, its notebook cell and its included file in one integer.

The parser then counts lines in the same way everywhere, and positions sort in source order.
"""

from xml.etree.ElementTree import Element

_CELL = 10**8
_FILE = 10**16


def line_of(element: Element) -> int:
    return int(element.get("line", "1"))


def first_line_of_cell(number: int) -> int:
    return number * _CELL + 1


def first_line_of_included(number: int) -> int:
    """The encoded first line of a lesson's nth included file, counting from 1."""
    return number * _FILE + 1


def split_included(line: int) -> tuple[int, int]:
    """The number of the included file, or 0, and the line in it."""
    return divmod(line, _FILE)


def split_cell(line: int) -> tuple[int, int]:
    """The number of the cell, or 0, and the line in it."""
    return divmod(line % _FILE, _CELL)


def in_words(line: int) -> str:
    cell, line = split_cell(line)
    return f"line {line} of cell {cell}" if cell else f"line {line}"
