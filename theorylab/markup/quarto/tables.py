"""Pandoc's tables of aligned text: with a grid of + and -, or with rules of dashes alone."""

import re
from bisect import bisect
from itertools import pairwise
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.parser import Parser
from theorylab.model.lines import line_of
from theorylab.model.regex import regex

GRID_RULE = regex(r"\+(?:[-=:]++\+)++")
_PART_RULE = regex(r"\+[-=:]{3,}\+")
COLUMN_RULE = regex(r"-{3,}+(?: ++-{3,}+)++")


def simple_tables(parent: Element, parser: Parser) -> None:
    """Builds a table at each `column-rule`, from the header above it and the rows below it."""
    if parent.find("column-rule") is None:
        return
    children: list[Element] = []
    pending = list(reversed(parent))
    while pending:
        rule = pending.pop()
        if rule.tag != "column-rule":
            children.append(rule)
            continue
        line, columns = int(rule.attrib["line"]), int(rule.attrib["columns"])
        head = _rows(children[-1], line - 1, columns) if children else []
        body = _rows(pending[-1], line + 1, columns) if pending else []
        if not body:
            # With no rows below, the rule either ends a table or is a horizontal rule.
            children += [] if children and children[-1].tag == "table" else [Element("hr")]
            continue
        for row in (x for x in head + body if len(x) < columns):
            cause = "this row has an empty or wrapped cell, so its text may be in the wrong column"
            parser.report.warn(line_of(row[0][0]), f"{cause}; write the table with | between cells")
        pending.pop()
        children[len(children) - bool(head) :] = [shapes.table(head + body, len(head))]
    parent[:] = children


def _rows(paragraph: Element, first_line: int, columns: int) -> list[shapes.Row]:
    if paragraph.tag != "paragraph" or paragraph.attrib["line"] != str(first_line):
        return []
    return [
        [[shapes.paragraph(x, line)] for x in re.split("  +", row.strip(), maxsplit=columns - 1)]
        for line, row in enumerate((paragraph.text or "").split("\n"), first_line)
    ]


def grid_table(lines: list[str], first_line: int, parser: Parser) -> Element:
    rules = [index for index, line in enumerate(lines) if GRID_RULE.fullmatch(line)]
    edges = sorted({at for index in rules for at, x in enumerate(lines[index]) if x == "+"})
    rows: list[shapes.Row] = []
    spans: list[list[int]] = []
    header_rows = 0
    for top, bottom in pairwise(rules):
        band = lines[top + 1 : bottom]
        if any(map(_PART_RULE.search, band)):
            cause = "a cell of this table spans rows, which is shown as one row; write it in HTML"
            parser.report.warn(first_line + top + 1, cause)
        own = sorted(set(edges).intersection(*(_edges_in(line, edges) for line in band)))
        cells = zip(*(_cut(line, own) for line in band), strict=True)
        texts = ["\n".join(x.removeprefix(" ").rstrip() for x in cell).strip() for cell in cells]
        rows.append([nested.blocks(x, first_line + top + 1, parser) for x in texts])
        spans.append([bisect(edges, b) - bisect(edges, a) for a, b in pairwise(own)])
        if "=" in lines[bottom] and not header_rows:
            header_rows = len(rows)
    table = shapes.table(rows, header_rows)
    for row, widths in zip(table.findall("*/tr"), spans, strict=True):
        for cell, width in zip(row, widths, strict=False):
            cell.attrib |= {"colspan": str(width)} if width > 1 else {}
    parser.arrange(table)
    return table


def _edges_in(line: str, edges: list[int]) -> list[int]:
    """The edges that no cell of this line spans. A line with all its bars need not be aligned."""
    if line.count("|") >= len(edges):
        return edges
    spread = _spread(line)
    return [edges[0], *(x for x in edges if spread[x : x + 1] in ("|", "+")), edges[-1]]


def _spread(line: str) -> str:
    """Pads the characters that are two columns wide in a terminal, such as Hangul."""
    return "".join(x + "\0" * (east_asian_width(x) in "WF") for x in line)


def _cut(line: str, edges: list[int]) -> list[str]:
    if (bars := line.split("|")[1:-1]) and len(bars) == len(edges) - 1:
        return bars
    spread = _spread(line)
    return [spread[a:b].removeprefix("|").replace("\0", "") for a, b in pairwise(edges)]
