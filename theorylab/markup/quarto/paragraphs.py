"""The paragraphs that are something else to Pandoc: figures and blocks of lines."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.inline.attribute_lists import split_attributes
from theorylab.markup.inline.spans import OPENER
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex
from theorylab.model.sources import Text

_IMAGE = regex(
    r"!\[(?P<caption>(?:\\.|[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+)\]"
    r"""\(<?(?P<address>(?:[^()"<>]|\([^()]*+\))++)>?(?: *+"[^"]*+")?\)""",
    re.DOTALL,
)
_ENVIRONMENT = regex(r"\\begin\{([A-Za-z]++\*?)\}")


def without_raw_tex(blocks: list[Element], parser: Parser) -> list[Element]:
    """Drops LaTeX environments that are not maths, such as `solution`, as Pandoc does for HTML."""
    kept: list[Element] = []
    end, start = "", 0
    for block in blocks:
        text = block.text or "" if block.tag == "paragraph" else ""
        if not end and (opening := _ENVIRONMENT.match(text)) and not re.match(OPENER, text):
            end, start = f"\\end{{{opening[1]}}}", len(kept)
        kept.append(block)
        if end and end in text:
            line = int(kept[start].attrib["line"])
            parser.report.warn(line, f"this LaTeX is not maths, so it is left out up to {end}")
            block.text = text.partition(end)[2].lstrip()
            kept[start:], end = [block] if block.text else [], ""
    return kept


def rewritten(paragraph: Element, parser: Parser) -> Element:
    text, line = paragraph.text or "", int(paragraph.attrib["line"])
    lines = [x.rstrip() for x in text.split("\n")]
    if text.startswith("!["):
        figure = _figure(text, line, parser)
        if figure is None:
            return paragraph
        return shapes.answer(figure) if split_attributes(text)[1].is_answer else figure
    if all(x.startswith("| ") and not x.endswith("|") for x in lines):
        paragraph.text = "\\\n".join(x[2:] for x in lines)
    return paragraph


def _figure(text: str, line: int, parser: Parser) -> Element | None:
    rest, attributes = split_attributes(text)
    match = _IMAGE.fullmatch(rest)
    if not match or not (match["caption"] or attributes.id.startswith("fig-")):
        return None
    if parser.hides(attributes):
        return shapes.in_place()
    address = Text(match["address"].strip(), line)
    image = shapes.image(address, attributes["fig-alt"], attributes["width"], attributes["height"])
    pictures, caption = [shapes.holding("p", [image])], match["caption"]
    if attributes.id.startswith("fig-"):
        return shapes.figure(pictures, [shapes.paragraph(caption, line)], attributes.id, line)
    figure = shapes.unnumbered_figure(pictures, shapes.words("figcaption", caption, line))
    return shapes.labelled([figure], attributes.id, line)
