"""A hidden `:::` division that one cell of a notebook opens, and a later one closes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from theorylab.markup.inline.attribute_lists import read_attributes
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Piece

_FENCE = regex(r" *+(`{3,}+(?!.*`)|~{3,}+|:{3,}+) *+(.*)")


def hides(header: str, parser: Parser) -> bool:
    return parser.hides(read_attributes(header if header.startswith("{") else f".{header}"))


def balanced(pieces: Sequence[Piece], parser: Parser) -> Iterator[Piece]:
    """Wraps each text cell of a hidden division in its own division, and drops the code cells."""
    depth = 0
    for piece in pieces:
        if isinstance(piece, CodeCell):
            yield from [] if depth else [piece]
            continue
        before, depth = depth, _depth_after(piece.source, depth, parser)
        source = "::: {.hidden}\n" * before + piece.source + "\n:::" * depth
        yield replace(piece, source=source, line=piece.line - before)


def _depth_after(source: str, depth: int, parser: Parser) -> int:
    """How many divisions are open, from the outermost hidden one inwards."""
    listing = ""
    for fence in filter(None, map(_FENCE.match, source.split("\n"))):
        marks, header = fence[1], fence[2].rstrip(": ")
        if listing:
            listing = "" if marks.startswith(listing) and not header else listing
        elif marks[0] != ":":
            listing = marks
        elif not header:
            depth = max(depth - 1, 0)
        elif depth or hides(header, parser):
            depth += 1
    return depth
