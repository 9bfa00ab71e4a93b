"""The paragraphs that are something else to Pandoc: figures and blocks of lines."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import nested
from theorylab.markup.inline.attribute_lists import attributes_at, split_attributes
from theorylab.markup.inline.spans import OPENER
from theorylab.markup.inline.tokens import plain_text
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
    figure = None
    if text.startswith("!["):
        figure = _figure(text, line, parser)
    # A caption would change a question's wording, under which readers' answers are stored.
    elif text.startswith("[![") and paragraph not in parser.in_questions:
        figure = _linked_figure(text, line, parser)
    elif all(x.startswith("| ") and not x.endswith("|") for x in lines):
        paragraph.text = "\\\n".join(x[2:] for x in lines)
    return paragraph if figure is None else figure


def _linked_figure(text: str, line: int, parser: Parser) -> Element | None:
    """`[![caption](a.png){#fig-a}](url)`. Only the image's own label gives it a number."""
    rest, attributes = split_attributes(text)
    if not (image := _IMAGE.match(rest, 1)) or parser.hides(attributes):
        return None
    _, end = attributes_at(rest, image.end()) or (None, image.end())
    target = parser.links.target(rest, 1, end) if rest.startswith("]", end) else None
    if not target or target[1] < len(rest):
        return None
    target[0].attrib.update(attributes.for_html(), line=str(line))
    figure = _figure(rest[1:end], line, parser, target[0])
    return shapes.answer(figure) if figure is not None and attributes.is_answer else figure


def _figure(text: str, line: int, parser: Parser, link: Element | None = None) -> Element | None:
    rest, attributes = split_attributes(text)
    match = _IMAGE.fullmatch(rest)
    if not match or not (match["caption"] or attributes.id.startswith("fig-")):
        return None
    if parser.hides(attributes):
        return shapes.in_place()
    address, caption = Text(match["address"].strip(), line), match["caption"]
    image = shapes.image(address, attributes["fig-alt"], attributes["width"], attributes["height"])
    if link is not None:
        # The image's description is the link's only name.
        image.set("alt", attributes["fig-alt"] or plain_text(nested.tokens(caption, line, parser)))
        link.append(image)
    pictures = [shapes.holding("p", [image if link is None else link])]
    if attributes.id.startswith("fig-"):
        figure = shapes.figure(pictures, [shapes.paragraph(caption, line)], attributes.id, line)
    else:
        figure = shapes.unnumbered_figure(pictures, shapes.words("figcaption", caption, line))
        figure = shapes.labelled([figure], attributes.id, line)
    return shapes.answer(figure) if attributes.is_answer else figure
