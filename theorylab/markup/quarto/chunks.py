"""Code fences: cells, listings with attributes, and raw blocks."""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.blocks.lines import Fence
from theorylab.markup.extensions import nested
from theorylab.markup.extensions.cell_options import Options, cell_element
from theorylab.markup.inline.attribute_lists import read_attributes
from theorylab.markup.inline.tokens import code_block
from theorylab.markup.parser import Parser
from theorylab.markup.schema import UNSHOWN_TITLE
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Text

_CHUNK = regex(r"\{([A-Za-z][\w-]*+)([ ,][^\n]*)?\}")
_LISTING = regex(r"([\w+#-]*+) *+\{(\{?)(.*?)\}?\}")


def fenced(code: Fence, parser: Parser) -> Element | None:
    info = code.info.strip()
    body = Text(code.text(), code.line + 1)
    if parser.hides(read_attributes(info.partition("{")[2])) and "{{" not in info:
        return shapes.in_place()
    if info.startswith("{="):
        return nested.raw_html(body, parser) if "html" in info else shapes.in_place()
    if chunk := _CHUNK.fullmatch(info):
        # R Markdown's way: {r name, echo=FALSE}.
        written = read_attributes(chunk[2] or "")
        options = Options({"label": written.id, **written.values})
        return cell_element(CodeCell(body.value, body.line, chunk[1]), options, parser, code.line)
    if listing := _LISTING.fullmatch(info):
        attributes = read_attributes(listing[3])
        language = listing[1] or (listing[3] if listing[2] else "".join(attributes.classes[:1]))
        caption = attributes["lst-cap"] or attributes["filename"]
        listed = code_block(body.value, code.line, language)
        if summary := attributes["code-summary"]:
            listed.set(UNSHOWN_TITLE, summary)
        element = shapes.listing(listed, caption, attributes.id, code.line)
        return shapes.answer(element) if attributes.is_answer else element
    return None
