"""A line like `: Caption {#id}` under or over a table."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.inline.attribute_lists import split_attributes
from theorylab.markup.parser import Extension
from theorylab.model.regex import regex

_CAPTION = regex(r"(?:[Tt]able)?: ++(.+)", re.DOTALL)


class Captions(Extension):
    def arrange(self, parent: Element) -> None:
        children: list[Element | None] = [None, *parent, None]
        for index, child in enumerate(children):
            is_text = child is not None and child.tag == "paragraph"
            if child is None or not is_text or not (match := _CAPTION.match(child.text or "")):
                continue
            for beside in (index - 1, index + 1):
                if (table := children[beside]) is not None and table.tag == "table":
                    children[beside] = self._captioned(table, match[1], int(child.attrib["line"]))
                    children[index] = None
                    break
        parent[:] = [child for child in children if child is not None]

    def _captioned(self, table: Element, written: str, line: int) -> Element:
        text, attributes = split_attributes(written)
        if attributes.id or (text and self.dialect.numbers_unlabelled):
            return shapes.block("table", line, [table], text, attributes.id)
        return shapes.captioned(table, text, line) if text else table
