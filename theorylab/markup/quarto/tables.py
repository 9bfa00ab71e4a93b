"""Pandoc's tables of aligned text: with a grid of + and -, or with rules of dashes alone."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import TAB, Line
from theorylab.markup.extensions import nested
from theorylab.markup.html.tags import BLOCK_TAG
from theorylab.markup.parser import Block, Parser
from theorylab.model.regex import regex

_GRID_RULE = regex(r" *+\+(?:[-=:]++\+)++")
_PART_RULE = regex(r"\+[-=:]++\+")
_RULE = regex(r"(?=.*---)[- ]++")
_COLUMN_RULE = regex(r"(?=.*---) *+-++(?: ++-++)++")
_OTHER_BLOCK = regex(r" *+(?:#{1,6} |:::|```|~~~)")
_NO_HEADER = regex(r" *+(?:$|>|(?:[-+*]|\d++[.)]) \S)")
_COMMENT = regex(r"`[^`]*+`|(<!--.*?-->)")
# A span is one word, since half of it would lose its meaning, or show what it hides.
_WORD = regex(
    r"(?:`[^`]*+`|\$(?:[^ $]++ ?)++(?<! )\$(?!\d)|\[[^\[\]]*+\](?:\{[^{}]*+\}|(?=[(\[]))|[^ ])++"
)
_PAD = "\0"


def read(first: Line, following: Iterator[Line], parser: Parser) -> Block | None:
    lines: Iterator[str] = map(_spread, chain([first], following))
    lines = takewhile(lambda x: not _OTHER_BLOCK.match(x), lines)
    top = next(lines, "")
    if _GRID_RULE.fullmatch(top) and first.indent < TAB:
        grid = [top, *takewhile(lambda x: x.lstrip().startswith(("+", "|")), lines)]
        while not _GRID_RULE.fullmatch(grid[-1]):
            grid.pop()
        return (_grid(grid, first.number, parser), len(grid)) if len(grid) > 2 else None
    lines = map(_without_comments, takewhile(_is_row, lines))
    if _RULE.fullmatch(top):
        return _ruled(top, lines, first.number) if first.indent < TAB else None
    if _NO_HEADER.match(top) or not _is_row(top):
        return None
    if not _COLUMN_RULE.fullmatch(rule := next(lines, "")):
        return None
    # A header that is set to the right may be indented like code, but its rule is not.
    is_code = rule.index("-") - first.at >= TAB
    return None if is_code else _simple(_without_comments(top), rule, lines, first.number)


def _is_row(line: str) -> bool:
    """Cutting an open comment or a block's tag into cells would show it."""
    return not BLOCK_TAG.match(line.lstrip()) and not re.search("<!--(?!.*-->)", line)


def _spread(line: Line) -> str:
    """The line with one character for each column. Hangul, for one, is two columns wide."""
    text = " " * line.start + line.text[line.start :] if line.first else ""
    return "".join(x + _PAD * (east_asian_width(x) in "WF") for x in text)


def _without_comments(line: str) -> str:
    return _COMMENT.sub(lambda x: " " * len(x[0]) if x[1] else x[0], line)


def _simple(header: str, rule: str, lines: Iterator[str], line: int) -> Block | None:
    """A header, a rule, and then a row on each line."""
    body, end = _up_to_rule(takewhile(bool, lines))
    rows = [_row([x], rule, at) for at, x in [(line, header), *enumerate(body, line + 2)]]
    rows = [row for row in rows if any(cell[0].text for cell in row)]
    return (shapes.table(rows, 1), 2 + len(body) + bool(end)) if body else None


def _ruled(top: str, lines: Iterator[str], line: int) -> Block | None:
    """A table between two rules. Its rows may wrap, and blank lines then separate them."""
    header: list[str] = []
    rule = top
    if not _COLUMN_RULE.fullmatch(top):
        header, rule = _up_to_rule(takewhile(bool, lines))
        if not header or not _COLUMN_RULE.fullmatch(rule):
            return None
    body, end = _up_to_rule(lines)
    # Rows below the second rule show that the line above it was a header.
    may_be_header = not header and len(body) == 1 and _COLUMN_RULE.fullmatch(end)
    if may_be_header and (below := _simple(body[0], end, lines, line + 1)):
        return below[0], below[1] + 1
    if not (end and body and body[0]):
        return None
    rows = [_row(header, rule, line + 1)] if header else []
    start = line + 1 + len(header) + bool(header)
    rows += [_row(texts, rule, at) for at, texts in _grouped(body, start).items()]
    return shapes.table(rows, int(bool(header))), start - line + len(body) + 1


def _grouped(body: list[str], start: int) -> dict[int, list[str]]:
    """Each row's lines, by the number of its first. Without blank lines, each line is a row."""
    rows: dict[int, list[str]] = {}
    wraps, first = "" in body, start
    for number, text in enumerate(body, start):
        if text:
            rows.setdefault(first, []).append(text)
        if not (text and wraps):
            first = number + 1
    return rows


def _up_to_rule(lines: Iterator[str]) -> tuple[list[str], str]:
    taken: list[str] = []
    for text in lines:
        if _RULE.fullmatch(text):
            return taken, text
        taken.append(text)
    return taken, ""


def _row(lines: list[str], rule: str, line: int) -> shapes.Row:
    """A word belongs to the column that holds its middle, so that no number is cut in two."""
    starts = [x.start() for x in re.finditer("-+", rule)][1:]
    cells: list[list[str]] = [[] for _ in range(len(starts) + 1)]
    # A line with a piece for every column need not be aligned.
    if len(lines) == 1 and len(pieces := re.split("  +", lines[0].strip())) == len(cells):
        cells = [[x] for x in pieces]
    else:
        for word in (x for text in lines for x in _WORD.finditer(text)):
            cells[bisect(starts, sum(word.span()) // 2)].append(word[0])
    return [[shapes.paragraph(" ".join(x).replace(_PAD, ""), line)] for x in cells]


@dataclass
class _Cell:
    line: int
    lines: list[str]
    colspan: int
    rowspan: int = 1


def _grid(lines: list[str], first_line: int, parser: Parser) -> Element:
    edges = sorted({at for x in lines if _GRID_RULE.fullmatch(x) for at in _places("+", x)})
    rules = [at for at, line in enumerate(lines) if any(_PART_RULE.match(line, x) for x in edges)]
    rows: list[list[_Cell]] = []
    above: dict[int, _Cell] = {}
    for top, bottom in pairwise(rules):
        band = lines[top + 1 : bottom]
        own = sorted(set(edges).intersection(*(_edges_in(line, edges) for line in band)))
        texts = zip(*(_cut(line, own) for line in band), strict=True)
        rows.append([])
        for (left, right), text in zip(pairwise(own), texts, strict=False):
            border = lines[top][left + 1 : right]
            if left in above and not re.fullmatch("[-=:+]*", border):
                above[left].lines += [border, *text]
                above[left].rowspan += 1
            else:
                colspan = bisect(edges, right) - bisect(edges, left)
                above[left] = _Cell(first_line + top + 1, list(text), colspan)
                rows[-1].append(above[left])
    double = (at for at, x in enumerate(rules) if at and re.search(r"\+:?=", lines[x]))
    header_rows = next(double, 0)
    table = shapes.table([[_blocks(x, parser) for x in row] for row in rows], header_rows)
    for element, cell in zip(table.findall("*/tr/*"), chain(*rows), strict=True):
        spans = {"colspan": cell.colspan, "rowspan": cell.rowspan}
        element.attrib |= {name: str(count) for name, count in spans.items() if count > 1}
    return table


def _places(marks: str, line: str) -> list[int]:
    return [at for at, x in enumerate(line) if x in marks]


def _edges_in(line: str, edges: list[int]) -> list[int]:
    """The edges that no cell of this line spans. A line with all its bars need not be aligned."""
    return edges if line.count("|") >= len(edges) else [edges[0], *_places("|+", line), edges[-1]]


def _cut(line: str, edges: list[int]) -> list[str]:
    bars = line.split("|")[1:-1]
    return bars if len(bars) == len(edges) - 1 else [line[a + 1 : b] for a, b in pairwise(edges)]


def _blocks(cell: _Cell, parser: Parser) -> list[Element]:
    text = "\n".join(x.removeprefix(" ").rstrip() for x in cell.lines).strip()
    return nested.blocks(text.replace(_PAD, ""), cell.line, parser)
