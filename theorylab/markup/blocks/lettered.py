"""Lists that count in letters, Roman numerals, Korean, or numbers in brackets or circles.

`A. Turing` and `(a) holds` are also how sentences begin, so such a list needs two items.
"""

import re
from collections.abc import Iterable
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from theorylab.markup.blocks import openers
from theorylab.markup.blocks.leaves import Paragraph
from theorylab.markup.blocks.lines import Line
from theorylab.markup.blocks.nesting import Nesting
from theorylab.model.regex import regex

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * (number // 10) + _UNITS[number % 10] for number in range(1, 40)]
# Maps each counting style, named by its first symbol, to the number of each of its symbols.
_COUNTS = {
    signs[0]: {sign: number for number, sign in enumerate(signs, 1)}
    for signs in (
        _ROMAN,
        [numeral.upper() for numeral in _ROMAN],
        list(ascii_lowercase),
        list(ascii_uppercase),
        list("가나다라마바사아자차카타파하"),
        list("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
        [chr(code) for code in range(ord("①"), ord("⑳") + 1)],
        [str(number) for number in range(1, 100)],
    )
}
MARKER = regex(
    r"(?:\((?:\d\d?|[^\W\d_]|[ivx]++|[IVX]++)\)|(?:[^\W\d_]|[ivx]++|[IVX]++)[.)]|[①-⑳])(?= ++\S)"
)
_LONGEST_FIRST_ITEM = 200  # The most lines to search for a list's second item.


class _Place(NamedTuple):
    first: str  # The marker that such a list begins with, as in `(a)`.
    number: int


def item(line: Line, nesting: Nesting, following: Iterable[Line]) -> bool:
    match = MARKER.match(line.text, line.start)
    if not match or not (place := _place(match[0], line, nesting, following)):
        return False
    if not nesting.has_room(line):
        return False
    container = openers.indented(line, match.end(), "li")
    # The marker is shown as it was written, and is part of a question's wording.
    container.element.attrib.update(marker=match[0], style=f'list-style-type: "{match[0]} "')
    attributes = {"class": "lettered"}
    if (sign := place.first.strip("().")) in "aAiI":
        attributes["type"] = sign
    if place.number > 1:
        attributes["start"] = str(place.number)
    nesting.enter_item(container, place.first, "ol", attributes)
    nesting.containers[-2].list_number = place.number
    return True


def _places(marker: str) -> list[_Place]:
    sign = marker.strip("().")
    return [
        _Place(marker.replace(sign, first), numbers[sign])
        for first, numbers in _COUNTS.items()
        if sign in numbers
    ]


def _place(marker: str, line: Line, nesting: Nesting, following: Iterable[Line]) -> _Place | None:
    places = _places(marker)
    parent = nesting.containers[nesting.matched - 1]
    if (expected := _Place(parent.list_marker, parent.list_number + 1)) in places:
        return expected
    later = _places(_next_marker(line, following))
    for place in places:
        if _Place(place.first, place.number + 1) in later:
            return place
    if marker.strip("().") == "a" and _follows_sentence_in_item(nesting):
        return places[0]
    # An item that is out of order still belongs to the list around it.
    shape = re.sub(r"\w+", "x", marker)
    if places and shape == re.sub(r"\w+", "x", parent.list_marker) and not nesting.after_blank:
        return next((x for x in places if x.first == parent.list_marker), places[-1])
    return None


def _follows_sentence_in_item(nesting: Nesting) -> bool:
    """Whether the line follows a sentence in a list item, where a lone (a) can be a sub-item."""
    above = nesting.leaf
    in_item = nesting.all_matched and nesting.containers[-1].element.tag == "li"
    return in_item and isinstance(above, Paragraph) and above.lines[-1].rstrip()[-1:] in ".:?"


def _next_marker(first: Line, following: Iterable[Line]) -> str:
    after_blank = False
    for line in islice(following, _LONGEST_FIRST_ITEM):
        if line.first and line.start < first.start + 2:
            if match := MARKER.match(line.text, line.start):
                return match[0]
            if after_blank or line.first in "#:" or openers.ITEM.match(line.text, line.start):
                break
        after_blank = not line.first
    return ""
