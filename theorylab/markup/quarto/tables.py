"""Pandoc's tables of aligned text: with a grid of + and -, or with rules of dashes alone."""

import re
from itertools import pairwise
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.inline.tokens import code_block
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
    edges = [at for at, character in enumerate(lines[0]) if character == "+"]
    rules = [index for index, line in enumerate(lines) if GRID_RULE.fullmatch(line)]
    for index, line in enumerate(lines):
        if index not in rules and (line.count("|") < len(edges) or _PART_RULE.search(line)):
            cause = "a cell of this table spans rows or columns, so the table's source is shown"
            parser.report.warn(first_line + index, f"{cause}; write it in HTML")
            return code_block("\n".join(lines) + "\n", first_line)
    rows: list[shapes.Row] = []
    header_rows = 0
    for top, bottom in pairwise(rules):
        cells = zip(*(_cut(line, edges) for line in lines[top + 1 : bottom]), strict=True)
        texts = ["\n".join(x.removeprefix(" ").rstrip() for x in cell).strip() for cell in cells]
        rows.append([nested.blocks(x, first_line + top + 1, parser) for x in texts])
        if "=" in lines[bottom] and not header_rows:
            header_rows = len(rows)
    return shapes.table(rows, header_rows)


def _cut(line: str, edges: list[int]) -> list[str]:
    """Splits a grid row into cells. As in a terminal, Hangul is two columns wide."""
    spread = "".join(x + "\0" * (east_asian_width(x) in "WF") for x in line)
    if (bars := line.split("|")[1:-1]) and len(bars) == len(edges) - 1:
        return bars
    return [spread[a:b].removeprefix("|").replace("\0", "") for a, b in pairwise(edges)]
