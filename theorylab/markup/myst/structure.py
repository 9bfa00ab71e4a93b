"""MyST syntax that affects the blocks after it: start and end markers, targets and tabs."""

from itertools import pairwise
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup import hiding
from theorylab.markup.blocks import shapes
from theorylab.markup.inline.attribute_lists import Attributes, attributes_at
from theorylab.markup.parser import Parser
from theorylab.markup.schema import HEADINGS, parts_of_questions
from theorylab.model.problems import Report

_TAKES_NO_ID = ("contents", "references")
_COUNTS = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


def close_gates(parent: Element, report: Report) -> None:
    if parent.find("gate-start") is None and parent.find("gate-end") is None:
        return
    children, parent[:] = list(parent), []
    gates: list[Element] = []

    def close() -> None:
        block = gates.pop()[0]
        if block.tag == "block":  # A hidden block has another tag, and is dropped.
            attach_targets(block)
            group_tabs(block)
            (gates[-1][0] if gates else parent).append(block)

    for child in children:
        kind, line = child.get("kind"), int(child.get("line", 0))
        if child.tag == "gate-start":
            if len(gates) == limits.NESTING:
                close()
            gates.append(child)
        elif child.tag != "gate-end":
            (gates[-1][0] if gates else parent).append(child)
        elif gates:
            close()
        else:
            report.warn(line, f"this {{{kind}-end}} has no {{{kind}-start}} before it")
    while gates:
        kind, line = gates[-1].get("kind"), int(gates[-1].attrib["line"])
        report.warn(line, f"this {{{kind}-start}} has no {{{kind}-end}} after it")
        close()


def group_tabs(parent: Element) -> None:
    if parent.get("name") == "tabs":
        return
    children: list[Element] = []
    tabs = None
    for child in parent:
        if child.tag == "block" and child.get("name") == "tab":
            if tabs is None:
                tabs = shapes.block("tabs", int(child.attrib["line"]))
                children.append(tabs)
            tabs.append(child)
        elif child.tag != "end-of-cell":
            tabs = None
            children += [child] * (child.tag != "end-of-tabs")
        else:
            children.append(child)
    parent[:] = children


def read_attribute_lines(parent: Element, parser: Parser) -> None:
    """`{.hidden}` or `{.solution}` on a line marks the next block, and `{#name}` is a target."""
    children: list[Element] = []
    hides_next = is_answer = False
    found = None
    for child in parent:
        if found and child.tag == "ol":
            _count_as(child, found[0])
        text = child.text or "" if child.tag == "paragraph" else ""
        if (found := attributes_at(text, 0)) and parser.hides(found[0]):
            hides_next = not text[found[1] :].strip()
            children += hiding.definitions_in([child])
        elif hides_next and child.tag not in HEADINGS:
            hides_next = False
            children += hiding.definitions_in([child])
        else:
            child.attrib |= {hiding.HIDDEN: ""} if hides_next else {}
            hides_next = False
            is_answer |= bool(found and found[0].is_answer)
            for block in _without_attribute_line(child, *found) if found else [child]:
                is_marked = is_answer and block.tag != "target"
                children.append(shapes.answer(block) if is_marked else block)
                is_answer &= not is_marked
    parent[:] = children


def _count_as(numbered: Element, attributes: Attributes) -> None:
    if attributes["start"].isdecimal():
        numbered.set("start", attributes["start"])
    if attributes["style"] in _COUNTS:
        numbered.set("type", _COUNTS[attributes["style"]])


def _without_attribute_line(paragraph: Element, attributes: Attributes, end: int) -> list[Element]:
    text, line = paragraph.text or "", int(paragraph.attrib["line"])
    if text[end : end + 1] not in ("", "\n"):
        return [paragraph]
    target = [Element("target", name=attributes.id, line=str(line))] if attributes.id else []
    return [*target, shapes.paragraph(rest, line + 1)] if (rest := text[end + 1 :]) else target


def attach_targets(parent: Element) -> None:
    """A target, such as `(name)=`, gives its name to the next block."""
    children: list[Element] = []
    waiting: list[Element] = []
    for child in parent:
        if child.tag == "target":
            waiting.append(child)
        elif child.tag == "end-of-cell":
            children.append(child)
        else:
            if waiting and _take_name(child, waiting[-1]):
                waiting.pop()
            children += [*(_place(target, child) for target in waiting), child]
            waiting = []
    parent[:] = [*children, *(_place(target, parent) for target in waiting)]


def _take_name(element: Element, target: Element) -> bool:
    name = shapes.anchor(target.attrib["name"])
    if element.tag in HEADINGS and "id" not in element.attrib:
        element.set("id", name)
        return True
    if element.tag != "block" or element.get("name") in _TAKES_NO_ID:
        return False
    if (own := element.find("block-option[@name='id']")) is not None:
        return own.get("value") == name
    shapes.add_option(element, "id", name, int(target.attrib["line"]))
    return True


def _place(target: Element, following: Element) -> Element:
    place = shapes.place(target.attrib["name"], int(target.attrib["line"]))
    if following.tag in HEADINGS or following.tag == "block":
        place.set("names-next", "true")
    return place


def label_equations(tree: Element) -> None:
    """Moves a target's name to the displayed formula after it, once paragraphs have been read."""
    # A seeded question can hold no labelled equation.
    in_questions = parts_of_questions(tree)
    for parent in [x for x in tree.iterfind(".//span[@id]/..") if x not in in_questions]:
        for place, after in pairwise(list(parent)):
            is_target = place.tag == "span" and "id" in place.attrib and not len(place)
            if not is_target or place.text or after.tag != "p" or after.text or not len(after):
                continue
            formula = after[0]
            has_label = "label" in formula.attrib or "\\label" in (formula.text or "")
            if formula.get("display") and not has_label:
                formula.set("label", place.attrib["id"])
                parent.remove(place)
