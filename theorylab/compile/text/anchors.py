"""Gives ids and numbers to headings, blocks and equations."""

import re
from xml.etree.ElementTree import Element

from theorylab.compile.block import Blocks
from theorylab.compile.state import LessonState
from theorylab.markup.schema import HEADINGS
from theorylab.model.lines import in_words, line_of
from theorylab.model.regex import regex

LABELLED = (*HEADINGS, "block", "formula", "span", "dt")
TEX_LABEL = regex(r"\\label\s*\{([^{}]*)\}")
TEX_TAG = regex(r"\\tag\*?\s*\{([^{}]*)\}")
TEX_ROW = regex(r"(\\\\)")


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
            for name, number in _number_equation(state, element):
                claim(name, element, f"({number})")
        elif element.tag == "block":
            block = blocks[element]
            block.caption = block.numbered_caption()
            if block.id:
                claim(block.id, element, block.caption)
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
            following = blocks[element].caption
        elif (role := element.attrib.pop("names-next", "")) and "id" in element.attrib:
            state.named[element.attrib["id"]] = title if role == "title" else following


def _number_equation(state: LessonState, formula: Element) -> list[tuple[str, str]]:
    """Returns a formula's labels and numbers, and puts the numbered TeX in its `tex` attribute."""
    tex = formula.get("tex", formula.text or "")
    if label := formula.get("label"):
        # Start a new line if the last line may end in a TeX comment.
        tex += "\n" * ("%" in tex) + rf"\label{{{label}}}"
    labels = TEX_LABEL.findall(tex)
    if labels and not formula.get("display"):
        state.report.error(
            line_of(formula), "only a displayed formula, in $$ … $$, can have a label"
        )
    numbers = []
    rows = TEX_ROW.split(tex) if len(labels) > 1 else [tex]
    for index, row in enumerate(rows):
        if names := [name.strip() for name in TEX_LABEL.findall(row)]:
            tag = TEX_TAG.search(row)
            number = tag[1] if tag else state.next_label("equation")
            numbers += [(name, number) for name in names]
            place = "" if tag or not formula.get("display") else rf"\\tag{{{number}}}"
            rows[index] = TEX_LABEL.sub("", TEX_LABEL.sub(place, row, count=1))
    if numbers:
        formula.set("tex", "".join(rows))
        formula.set("ids", " ".join(name for name, _ in numbers))
    return numbers
