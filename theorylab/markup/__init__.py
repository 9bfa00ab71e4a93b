"""Markdown, with the forms that GitHub, Jupyter and Obsidian add, to an element tree.

The passes, in order:

1. `blocks/` reads the lines into an outline, whose paragraphs are still Markdown.
2. `document.py` lets the extensions rewrite that outline, and then walks it.
3. `inline/` turns each paragraph into tokens, with `html/` for the author's own tags.
4. `tree.py` nests the tokens. Hidden content and withheld answers go, and footnotes are listed.

`schema.py` declares the result. `extensions/` lists the syntax that only some texts use, of which
`myst/` and `quarto/` are the largest.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.outline import outline
from theorylab.markup.context import Context
from theorylab.markup.document import Document
from theorylab.markup.extensions import extensions_for
from theorylab.markup.inline.scanner import as_span, is_plain
from theorylab.markup.inline.tokens import leaf
from theorylab.markup.parser import Parser
from theorylab.model.problems import Report
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Piece

__all__ = ["Context", "parse_inline", "parse_pieces"]

_PAGE_BREAKS = regex("[\v\f\r]")
_UNPRINTABLE = regex("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def parse_pieces(
    pieces: Sequence[Piece], report: Report, context: Context, *, computed: bool
) -> Element:
    """Parses a lesson's cells into a `div`. Every problem is reported, and none is raised.

    Markup left open in one cell ends with that cell.
    """
    text = "\n".join(piece.source for piece in pieces)
    parser = Parser(text, report, computed=computed, context=context)
    parser.extend(extensions_for(text, parser))
    for extension in parser.extensions:
        pieces = extension.prepare(pieces)
    root = Element("div")
    for piece in pieces:
        root.extend([*_outlined(piece, parser), Element("end-of-cell")])
    del root[-1:]
    tree = Document(parser).build(root)
    vars(parser).clear()  # Its reference cycles would keep the whole lesson in memory.
    return tree


def _outlined(piece: Piece, parser: Parser) -> list[Element]:
    if isinstance(piece, CodeCell):
        cell = parser.first(lambda extension: extension.cell(piece))
        return [] if cell is None else [cell]
    blocks = list(outline(_printable(piece.source), piece.line, parser))
    if written := piece.written:
        solution = outline(_printable(written.solution), piece.line, parser)
        blocks.append(shapes.block("solution", piece.line, solution))
        question = shapes.block("question", piece.line, blocks, label=written.id, written=True)
        shapes.add_option(question, "points", f"{written.points:g}")
        blocks = [question]
    if piece.is_folded:
        blocks = [shapes.block("dropdown", piece.line, blocks)]
    return [shapes.answer(*blocks)] if piece.is_answer else blocks


def parse_inline(
    text: str, report: Report, *, line: int, computed: bool = False, context: Context | None = None
) -> Element:
    """The `span` for a title or a label, in which anything like HTML stays text."""
    text = _printable(text).strip()
    if is_plain(text):
        return leaf("span", text)
    parser = Parser(text, report, computed=computed, context=context or Context())
    return as_span(text, line, parser, html=False)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _PAGE_BREAKS.sub(" ", text))
