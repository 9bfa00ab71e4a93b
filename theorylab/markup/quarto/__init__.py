"""Quarto: its divisions, chunks, cross-references and shortcodes, rewritten as our own.

Our own lessons and other notebooks have only its `{python}` fences.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import Fence, Line
from theorylab.markup.hiding import DEFINITION
from theorylab.markup.parser import Block, Extension, Inline
from theorylab.markup.quarto import chunks, divisions, live, paragraphs, shortcodes, spans, tables
from theorylab.model.regex import regex

_PAGE_LAYOUT = regex(r"\\(?:newpage|pagebreak|clearpage|mainmatter|appendix|vspace\{.*\})|\. \. \.")
_DEFINITION = regex(rf"{DEFINITION.pattern}.*\}}")


class Quarto(Extension):
    marks = spans.MARKS

    @property
    def is_native(self) -> bool:
        return self.dialect.has_all_of_quarto

    def fence(self, code: Fence) -> Element | None:
        if self.is_native or code.info.strip().startswith("{python"):
            return chunks.fenced(code, self.parser)
        return None

    def container(self, header: str, line: int) -> Element | None:
        return divisions.opened(header, line) if self.is_native else None

    def line(self, text: str, line: int) -> Element | None:
        if not self.is_native:
            return None
        if _PAGE_LAYOUT.fullmatch(text):
            return shapes.in_place()
        if _DEFINITION.fullmatch(text) and text.count("{") == text.count("}"):
            return shapes.paragraph(f"$${text}$$", line)
        return shortcodes.as_blocks(text, line, self.parser)

    def block(self, first: Line, following: Iterator[Line]) -> Block | None:
        return tables.read(first, following, self.parser) if self.is_native else None

    def inline(self, text: str, at: int, line: int) -> Inline | None:
        return spans.read(text, at, line, self.parser) if self.is_native else None

    def arrange(self, parent: Element) -> None:
        if self.is_native:
            parent[:] = paragraphs.without_raw_tex(list(parent), self.parser)
            for index, child in enumerate(parent):
                if child.tag == divisions.TAG:
                    parent[index] = divisions.rewritten(child, self.parser)
                elif child.tag == "paragraph":
                    parent[index] = paragraphs.rewritten(child, self.parser)

    def relate(self, outline: Element) -> None:
        live.link_exercises(outline)
