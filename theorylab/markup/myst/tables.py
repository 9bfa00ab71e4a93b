"""Tables with a caption, and tables written as lists or as CSV."""

import csv
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.myst.directive import Directive
from theorylab.model.sources import Text


def table(directive: Directive) -> Element:
    return _captioned(directive, directive.blocks())


def list_table(directive: Directive) -> Element:
    body = directive.blocks()
    items = list(body[0]) if len(body) == 1 and body[0].tag == "ul" else []
    if not items or any([x.tag for x in item] != ["ul"] for item in items):
        directive.warn("write a list-table as a list of rows, each a list of cells: '* - cell'")
        return _captioned(directive, body)
    rows = [[list(cell) for cell in item[0]] for item in items]
    return _captioned(directive, [shapes.table(rows, _header_rows(directive))])


def csv_table(directive: Directive) -> Element:
    source: Text | None = directive.body
    if name := directive.options.text("file"):
        source = nested.file(name, directive.line, directive.parser)
    header = directive.options.text("header")
    lines = [header] * bool(header) + (source.value.splitlines(keepends=True) if source else [])
    written = directive.options.text("delim")
    delimiter = {"tab": "\t", "space": " "}.get(written, written[:1] or ",")
    try:
        records = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " "))
    except (csv.Error, ValueError) as error:
        directive.warn(f"cannot read this table: {error}")
        records = [[line] for line in lines]
    rows = [[[shapes.paragraph(x, directive.line)] for x in row] for row in records if row]
    return _captioned(directive, [shapes.table(rows, _header_rows(directive) + bool(header))])


def _header_rows(directive: Directive) -> int:
    written = directive.options.text("header-rows")[:3]
    return int(written) if written.isdecimal() else 0


def _captioned(directive: Directive, body: list[Element]) -> Element:
    if not directive.argument and not directive.label:
        return shapes.in_place(*body)
    return directive.box("table", body, directive.argument)
