"""Gives ids and numbers to headings, blocks and equations."""

import re
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.state import LessonState
from theorylab.compile.text.equations import number_equation
from theorylab.markup.schema import HEADINGS, UNCOUNTED
from theorylab.model.lines import in_words, line_of

LABELLED = (*HEADINGS, "block", "formula", "span", "dt")


def slug(text: str) -> str:
    """A heading's anchor, by GitHub's rule."""
    anchor = re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", text.strip().lower()))
    return f"section-{anchor}" if anchor.startswith("tl-") else anchor


def assign_anchors(state: LessonState, blocks: Blocks, body: Element, title: Element) -> None:
    first_lines: dict[str, int] = {}

    def claim(name: str, element: Element, reads_as: Element | str) -> None:
        line = line_of(element)
        if name in first_lines:
            state.report.error(
                line, f"duplicate id '{name}', first used on {in_words(first_lines[name])}"
            )
            if state.report.is_lenient:
                _drop_id(blocks, element, name)
            return
        if name.startswith("tl-") or not re.fullmatch(r"[^\s#%]+", name):
            state.report.error(
                line, f"the id '{name}' may not start with 'tl-' or contain a space, # or %"
            )
        first_lines[name] = line
        state.named[name] = reads_as
        if element.tag in LABELLED:
            state.lesson.labels[name] = line

    elements = [title, *body.iter()]
    for element in elements:
        if element.tag == "formula":
            for name, reads_as in number_equation(state, element):
                claim(name, element, reads_as)
        elif element.tag == "block":
            block = blocks[element]
            kind = block.counter() if UNCOUNTED in element.attrib else ""
            block.caption = state.strings[kind] if kind else block.numbered_caption()
            if block.id:
                claim(block.id, element, block.reads_as())
        elif name := element.get("id", ""):
            claim(name, element, element if element.tag in (*HEADINGS, "dt") else name)
    _name_places(state, blocks, title, elements)
    # Automatic ids are assigned last, so that they never take one of the author's ids.
    for element in elements:
        if element.tag in HEADINGS and not element.get("id"):
            name = state.free_id(slug("".join(element.itertext())) or "section")
            element.set("id", name)
            state.named[name] = element


def _drop_id(blocks: Blocks, element: Element, name: str) -> None:
    if element.tag == "block":
        blocks[element].id = ""
    elif element.tag == "formula":
        element.set("ids", " ".join(x for x in element.attrib["ids"].split() if x != name))
    else:
        del element.attrib["id"]


def _name_places(
    state: LessonState, blocks: Blocks, title: Element, elements: list[Element]
) -> None:
    """Makes links to a standalone label display the heading, block or title that it precedes."""
    following: Element | str = title
    for element in reversed(elements):
        if element.tag in HEADINGS:
            following = element
        elif element.tag == "block":
            following = blocks[element].reads_as()
        elif (role := element.attrib.pop("names-next", "")) and "id" in element.attrib:
            state.named[element.attrib["id"]] = title if role == "title" else following
