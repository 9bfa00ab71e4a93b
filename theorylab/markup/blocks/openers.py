"""The marks at the start of a line that open a container."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import directives
from theorylab.markup.blocks.leaves import Paragraph
from theorylab.markup.blocks.lines import TAB, Container, Line
from theorylab.markup.blocks.nesting import Nesting
from theorylab.model.regex import regex

ITEM = regex(r"(?:([0-9]{1,9})([.)])|([-+*]))(?= |$)")
_TASK = regex(r"\[([ xX])\](?= |$)")
_FOOTNOTE = regex(r"\[\^([^\s\[\]]++)\]:")
_SENTENCE_ENDS = (*":.?!*$>", "\\]")


def quote(line: Line, nesting: Nesting) -> bool:
    if not nesting.has_room(line):
        return False
    line.skip_quote_mark()
    element = Element("blockquote")
    if callout := directives.CALLOUT.match(line.text, line.start):
        element = directives.callout(callout, line.number)
        line.move_to(callout.end())
    nesting.enter(Container("quote", element))
    return True


def footnote(line: Line, nesting: Nesting) -> bool:
    match = _FOOTNOTE.match(line.text, line.start)
    if not match or not nesting.has_room(line):
        return False
    element = Element("footnote", name=match[1], line=str(line.number))
    nesting.enter(Container("indented", element, line.indent, line.indent + TAB))
    line.move_to(match.end())
    line.dedent(line.indent)
    return True


def admonition(line: Line, nesting: Nesting) -> bool:
    match = directives.ADMONITION.match(line.text, line.start)
    if not match or not nesting.has_room(line):
        return False
    element = directives.admonition(match, line.number)
    nesting.enter(Container("indented", element, line.indent, line.indent + TAB))
    line.move_to(match.end())
    return True


def item(line: Line, nesting: Nesting, next_source: str) -> bool:
    match = ITEM.match(line.text, line.start)
    if not match:
        return False
    paragraph = nesting.leaf if nesting.all_matched else None
    if isinstance(paragraph, Paragraph) and not _interrupts(match, paragraph, next_source):
        return False
    if not nesting.has_room(line):
        return False
    container = indented(line, match.end(), "li")
    element = container.element
    if match[1]:
        _enter_numbered(container, int(match[1]), match[2], nesting)
    else:
        nesting.enter_item(container, match[3], "ul", {})
    if task := _TASK.match(line.text, line.at):
        element.set("task", "unchecked" if task[1] == " " else "checked")
        line.move_to(task.end())
        line.dedent(line.indent)
    return True


def indented(line: Line, marker_end: int, tag: str) -> Container:
    """The container for an item of any list. It also advances `line` to the item's content."""
    origin, margin = line.at, line.indent
    line.move_to(marker_end)
    gap = line.indent if 0 < line.indent <= TAB else 1
    line.dedent(gap)
    element = Element(tag, line=str(line.number))
    return Container("indented", element, margin, marker_end + gap - origin)


def _enter_numbered(item: Container, number: int, marker: str, nesting: Nesting) -> None:
    nesting.enter_item(item, marker, "ol", {} if number == 1 else {"start": str(number)})
    parent = nesting.containers[-2]
    listed = parent.element[-1]
    shown = int(listed.get("start", 1)) + len(listed) - 1
    # A repeated number asks for automatic numbering, but a skip, as in "3, 7, 12", is deliberate.
    # So is counting down, as in "3, 2, 1".
    is_meant = number > max(shown, parent.list_number + 1) or 1 < number < parent.list_number
    if is_meant and number != shown:
        cause = f"this item is shown as {shown}, not {number}; write {number}\\{marker} to keep it"
        nesting.report.warn(int(item.element.attrib["line"]), cause)
    parent.list_number = number


def _interrupts(marker: re.Match[str], paragraph: Paragraph, next_source: str) -> bool:
    """Whether a list marker interrupts a paragraph. A wrapped line may well start with `1986.`"""
    if marker.end() == len(marker.string):
        return False
    if not marker[1] or int(marker[1]) == 1:
        return True
    if next_source.lstrip(" \t>").startswith(f"{int(marker[1]) + 1}{marker[2]}"):
        return True
    return len(marker[1]) <= 2 and paragraph.lines[-1].rstrip().endswith(_SENTENCE_ENDS)
