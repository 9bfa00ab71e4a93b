"""Code fences: cells with their `#|` options, listings with attributes, and raw blocks."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from theorylab.markup import shapes
from theorylab.markup.attribute_lists import read_attributes
from theorylab.markup.cell_options import Options, cell_element
from theorylab.markup.dialect import Dialect
from theorylab.markup.leaves import FencedCode
from theorylab.markup.tokens import code_block
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Text

_CHUNK = regex(r"\{([A-Za-z][\w-]*+)([ ,][^\n]*)?\}")
_LISTING = regex(r"([\w+#-]*+) *+\{(\{?)(.*?)\}?\}")
_OPTION_LINES = regex(r"\n*+(?:(?:#|//|%%|--) ?\|(?=[ \n]|[\w-]+:).*\n?)++\n*+")
_OPTION_MARK = regex(r"^(?:#|//|%%|--) ?\| ?", re.MULTILINE)
_DIAGRAMS = ("mermaid", "dot", "tikz")


def fenced(code: FencedCode, dialect: Dialect) -> Element | None:
    info = code.info.strip()
    body = Text("".join(f"{line}\n" for line in code.lines), code.line + 1)
    if not code.is_closed:
        return None
    if info.startswith("{="):
        return shapes.raw_html(body, dialect) if "html" in info else shapes.in_place()
    if chunk := _CHUNK.fullmatch(info):
        # R Markdown's way: {r name, echo=FALSE}.
        written = read_attributes(chunk[2] or "")
        cell = CodeCell(body.value, body.line, chunk[1], {"label": written.id, **written.values})
        return with_options(cell, dialect, code.line)
    if listing := _LISTING.fullmatch(info):
        attributes = read_attributes(listing[3])
        language = listing[1] or (listing[3] if listing[2] else "".join(attributes.classes[:1]))
        caption = Text(attributes["lst-cap"] or attributes["filename"], code.line)
        return shapes.listing(code_block(body.value, code.line, language), caption, attributes.id)
    return None


def with_options(cell: CodeCell, dialect: Dialect, line: int) -> Element:
    values = {**dialect.context.cell_options, **cell.metadata}
    if (lines := _OPTION_LINES.match(cell.source)) and ":" in lines[0]:
        written = Text(_OPTION_MARK.sub("", lines[0]), cell.line)
        values |= Options.from_yaml(written, dialect.report).values
        start = cell.line + lines[0].count("\n")
        cell = replace(cell, source=cell.source[lines.end() :], line=start)
    if cell.language in _DIAGRAMS:
        dialect.report.warn(line, f"a {cell.language} diagram is not drawn, so its source is shown")
        values |= {"eval": "false", "echo": "true"}
    return cell_element(cell, Options(values), dialect.report, line)
