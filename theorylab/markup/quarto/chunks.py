"""Code fences: cells, listings with attributes, and raw blocks."""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks.lines import Fence
from theorylab.markup.extensions import shapes
from theorylab.markup.extensions.cell_options import Options, cell_element
from theorylab.markup.inline.attribute_lists import read_attributes
from theorylab.markup.inline.tokens import code_block
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Text

_CHUNK = regex(r"\{([A-Za-z][\w-]*+)([ ,][^\n]*)?\}")
_LISTING = regex(r"([\w+#-]*+) *+\{(\{?)(.*?)\}?\}")


def fenced(code: Fence, parser: Parser) -> Element | None:
    info = code.info.strip()
    body = Text("".join(f"{line}\n" for line in code.lines), code.line + 1)
    if parser.hides(read_attributes(info.partition("{")[2])) and "{{" not in info:
        return shapes.in_place()
    if not code.is_closed:
        if not info.startswith("{"):
            return None
        parser.report.warn(code.line, f"this is never closed; end it with {code.fence}")
    if info.startswith("{="):
        return shapes.raw_html(body, parser) if "html" in info else shapes.in_place()
    if chunk := _CHUNK.fullmatch(info):
        # R Markdown's way: {r name, echo=FALSE}.
        written = read_attributes(chunk[2] or "")
        options = Options({"label": written.id, **written.values})
        return cell_element(CodeCell(body.value, body.line, chunk[1]), options, parser, code.line)
    if listing := _LISTING.fullmatch(info):
        attributes = read_attributes(listing[3])
        language = listing[1] or (listing[3] if listing[2] else "".join(attributes.classes[:1]))
        caption = Text(attributes["lst-cap"] or attributes["filename"], code.line)
        return shapes.listing(code_block(body.value, code.line, language), caption, attributes.id)
    return None
