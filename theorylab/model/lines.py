"""One number says where a text stands, even in a notebook's cell or in an included file.

The parser then counts lines in the same way everywhere, and places sort in the order of the text.
"""

from xml.etree.ElementTree import Element

_CELL = 10**8
_FILE = 10**16


def line_of(element: Element) -> int:
    return int(element.get("line", "1"))


def first_line_of_cell(number: int) -> int:
    return number * _CELL + 1


def first_line_of_included(number: int) -> int:
    """For a lesson's first included file, its second, and so on."""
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
