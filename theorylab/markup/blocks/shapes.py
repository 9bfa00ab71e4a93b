"""Builds the outline's elements, so that every dialect's boxes, figures and tables are the same."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from theorylab.markup.inline.attribute_lists import resize
from theorylab.markup.inline.tokens import leaf
from theorylab.markup.schema import ANSWER
from theorylab.model.lines import line_of
from theorylab.model.sources import Text

BY_LABEL = {"by-label": "true"}
Row = list[list[Element]]
"""A table's row, in which each cell is a list of blocks."""


def holding(tag: str, children: Iterable[Element], classes: str = "") -> Element:
    element = Element(tag, {"class": classes} if classes else {})
    element.extend(children)
    return element


def in_place(*children: Element) -> Element:
    """Wraps any number of blocks as one element, which `Document` replaces with its children."""
    return holding("in-place", children)


def answer(*children: Element) -> Element:
    """Marks blocks as an answer. Only a site that withholds answers leaves them out."""
    for part in (x for child in children for x in child.iter() if x.tag in ("block", "pre")):
        part.set(ANSWER, "true")
    return holding(ANSWER, children)


def words(tag: str, text: str, line: int, /, **attributes: str) -> Element:
    """An element whose text is still to be read as inline Markdown."""
    return leaf(tag, text, **attributes, **{"source-line": str(line)})


def paragraph(text: str, line: int) -> Element:
    return leaf("paragraph", text, line=str(line))


def block(
    name: str,
    line: int,
    body: Iterable[Element] = (),
    title: str = "",
    label: str = "",
    **options: str | bool,
) -> Element:
    """A named block. An option that is True is a flag, and one that is False or "" is left out."""
    element = Element("block", line=str(line), name=name)
    element.append(words("block-title", title, line, source=title, line=str(line)))
    for key, value in {"id": anchor(label), **options}.items():
        if value:
            add_option(element, key, value if isinstance(value, str) else "")
    element.extend(body)
    return element


def add_option(block: Element, name: str, value: str = "", line: int = 0) -> None:
    SubElement(block, "block-option", name=name, value=value, line=str(line or line_of(block)))


def figure(pictures: list[Element], caption: list[Element], label: str, line: int) -> Element:
    """A numbered figure."""
    is_one = len(pictures) == 1 and pictures[0].tag in ("p", "block")
    picture = pictures[0] if is_one else holding("div", pictures, "pictures")
    return block("figure", line, [picture, *caption], label=label)


def unnumbered_figure(pictures: list[Element], *caption: Element) -> Element:
    return holding("figure", [holding("div", pictures, "result"), *caption], "figure")


def captioned(content: Element, caption: str, line: int) -> Element:
    """A table or a listing, under a caption that has no number."""
    return holding("figure", [words("figcaption", caption, line), content], "captioned")


def listing(code: Element, caption: str, label: str, line: int) -> Element:
    if not caption:
        return labelled([code], label, line)
    if label:
        return block("listing", line, [code], caption, label)
    return captioned(code, caption, line)


def image(address: Text, description: str, width: str, height: str) -> Element:
    element = Element("img", src=address.value, alt=description, line=str(address.line))
    resize(element, width, height)
    return element


def table(rows: list[Row], header_rows: int) -> Element:
    def cell(tag: str, blocks: list[Element]) -> Element:
        if [x.tag for x in blocks] == ["paragraph"]:
            return words(tag, blocks[0].text or "", line_of(blocks[0]))
        return holding(tag, blocks)

    head, body = rows[:header_rows], rows[header_rows:]
    sections = [
        holding(section, [holding("tr", [cell(tag, x) for x in row]) for row in own_rows])
        for section, tag, own_rows in (("thead", "th", head), ("tbody", "td", body))
        if own_rows
    ]
    return holding("table", sections)


def labelled(children: Iterable[Element], label: str, line: int) -> Element:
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
