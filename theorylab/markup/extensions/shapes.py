"""Builders of outline elements, for the extensions that translate other tools' syntax."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup.blocks import directives
from theorylab.markup.blocks.outline import outline
from theorylab.markup.inline.attribute_lists import resize
from theorylab.markup.inline.scanner import tokenize
from theorylab.markup.inline.tokens import Token, leaf
from theorylab.markup.parser import Parser
from theorylab.markup.schema import ANSWER
from theorylab.model.regex import regex
from theorylab.model.sources import Text

BY_LABEL = {"by-label": "true"}
_FRONT_MATTER = regex(r"---\n(?!\n).*?\n---(?:\n|$)", re.DOTALL)


def parsed(text: Text, parser: Parser) -> list[Element]:
    """Parses nested Markdown, such as a directive's body, into outline blocks."""
    if parser.depth >= limits.NESTING:
        parser.too_deep(text.line)
        return []
    parser.depth += 1
    children = list(outline(text.value, text.line, parser))
    parser.depth -= 1
    return children


def holding(tag: str, children: Iterable[Element], classes: str = "") -> Element:
    element = Element(tag, {"class": classes} if classes else {})
    element.extend(children)
    return element


def in_place(*children: Element) -> Element:
    """Wraps any number of blocks as one element, which `Document` replaces with its children."""
    return holding("in-place", children)


def answer(*children: Element) -> Element:
    """Marks blocks as an answer. Only a site that withholds answers leaves them out."""
    for child in children:
        if child.tag in ("block", "pre"):
            child.set(ANSWER, "true")
    return holding(ANSWER, children)


def words(tag: str, text: Text, classes: str = "") -> Element:
    """An element whose text is still to be read as inline Markdown."""
    element = leaf(tag, text.value, **{"source-line": str(text.line)})
    if classes:
        element.set("class", classes)
    return element


def paragraph(text: Text) -> Element:
    return leaf("paragraph", text.value, line=str(text.line))


def block(
    name: str, title: Text, body: Iterable[Element], label: str = "", *, folded: bool = False
) -> Element:
    element = directives.block(name, title.value, title.line, html=True)
    if label:
        directives.add_option(element, "id", anchor(label), title.line)
    if folded:
        directives.add_option(element, "folded", "", title.line)
    element.extend(body)
    return element


def figure(pictures: list[Element], caption: list[Element], label: str, line: int) -> Element:
    """A numbered figure."""
    is_one = len(pictures) == 1 and pictures[0].tag in ("p", "block")
    picture = pictures[0] if is_one else holding("div", pictures, "pictures")
    return block("figure", Text("", line), [picture, *caption], label)


def image(address: Text, description: str, width: str = "", height: str = "") -> Element:
    element = Element("img", src=address.value, alt=description, line=str(address.line))
    resize(element, width, height)
    return element


def labelled(children: list[Element], label: str, line: int) -> Element:
    """The blocks, preceded by a link target if there is a `label`."""
    return in_place(*([place(label, line)] if label else []), *children)


def place(label: str, line: int) -> Element:
    return Element("span", id=anchor(label), line=str(line))


def anchor(label: str) -> str:
    """Turns another tool's label into a valid id that cannot clash with the `tl-` ids."""
    name = re.sub(r"[\s#%]+", "-", label.strip())
    return f"label-{name}" if name.startswith("tl-") else name


def reference(label: str, line: int) -> Element:
    """A link to a label in any lesson."""
    return Element("a", BY_LABEL, href=f"#{anchor(label)}", line=str(line))


def included(name: Text, parser: Parser) -> Text | None:
    return parser.context.include(name) if may_include(name.line, parser) else None


def without_front_matter(text: Text) -> Text:
    matter = _FRONT_MATTER.match(text.value)
    return Text(text.value[matter.end() :], text.line + matter[0].count("\n")) if matter else text


def substituted(text: str, line: int, parser: Parser) -> list[Token]:
    """Tokenizes nested inline Markdown, such as a substitution's value."""
    if "{" in text and not may_include(line, parser):
        return []
    if parser.depth >= limits.NESTING:
        parser.too_deep(line)
        return []
    parser.depth += 1
    tokens = tokenize(text, line, parser)
    parser.depth -= 1
    return tokens


def may_include(line: int, parser: Parser) -> bool:
    parser.inclusions += 1
    if parser.inclusions == limits.INCLUSIONS + 1:
        cause = f"a lesson may include other texts {limits.INCLUSIONS} times"
        parser.report.error(line, f"{cause}; does one include itself?")
    return parser.inclusions <= limits.INCLUSIONS


def table(head: list[list[list[Element]]], body: list[list[list[Element]]]) -> Element:
    """Builds a table from rows of cells, each of which is a list of blocks."""

    def cell(tag: str, blocks: list[Element]) -> Element:
        if [x.tag for x in blocks] == ["paragraph"]:
            return words(tag, Text(blocks[0].text or "", int(blocks[0].attrib["line"])))
        return holding(tag, blocks)

    sections = [
        holding(section, [holding("tr", [cell(tag, x) for x in row]) for row in rows])
        for section, tag, rows in (("thead", "th", head), ("tbody", "td", body))
        if rows
    ]
    return holding("table", sections)


def listing(code: Element, caption: Text, label: str) -> Element:
    if not caption.value:
        return labelled([code], label, caption.line)
    if label:
        return block("listing", caption, [code], label)
    return holding("figure", [words("figcaption", caption), code], "captioned")


def raw_html(text: Text, parser: Parser) -> Element:
    """Parses a raw HTML block, with its indentation removed so that it is not read as code."""
    flush = text.value if "<pre" in text.value else re.sub(r"(?m)^[ \t]+", "", text.value)
    return in_place(*parsed(Text(flush, text.line), parser))
