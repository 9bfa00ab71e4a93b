"""Definition lists: a term on one line, and `: its meaning` below."""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks import openers, shapes
from theorylab.markup.blocks.leaves import Paragraph
from theorylab.markup.blocks.lines import Line
from theorylab.markup.blocks.nesting import Nesting
from theorylab.model.regex import regex

_MARKER = regex(r":(?= ++\S)")


def definition(line: Line, nesting: Nesting) -> bool:
    if not _MARKER.match(line.text, line.start) or not nesting.has_room(line):
        return False
    parent = nesting.containers[nesting.matched - 1]
    is_listing = parent.list_marker == ":"
    terms = _unindented_term(nesting) if is_listing else _terms_above(nesting)
    if not terms and not is_listing:
        return False
    nesting.close_to(nesting.matched)
    if terms:
        nesting.after_blank = False
        if len(parent.element) and parent.element[-1].tag == "dl":
            parent.list_marker = ":"
    container = openers.indented(line, line.start + 1, "dd")
    container.element.set("marker", ":")
    nesting.enter_item(container, ":", "dl", {})
    parent.element[-1][-1:-1] = terms
    return True


def _terms_above(nesting: Nesting) -> list[Element]:
    """Takes the terms from the end of the paragraph before this line."""
    paragraph = nesting.leaf
    if not nesting.all_matched:
        return []
    if paragraph:
        if not isinstance(paragraph, Paragraph) or not _may_be_terms(paragraph):
            return []
        count = 1
        while count < len(paragraph.lines) and _is_term(paragraph.lines[-count - 1]):
            count += 1
        return _take(paragraph, count)
    parent = nesting.containers[-1].element
    above = parent[-1] if len(parent) else None
    if above is None or above.tag != "paragraph" or not _is_term(above.text or ""):
        return []
    parent.remove(above)
    return [shapes.words("dt", (above.text or "").rstrip(), int(above.attrib["line"]))]


def _unindented_term(nesting: Nesting) -> list[Element]:
    """Takes back a term that was read as the last line of the definition directly above it."""
    paragraph = nesting.leaf
    if not isinstance(paragraph, Paragraph) or not paragraph.ends_lazily:
        return []
    return _take(paragraph, 1) if _may_be_terms(paragraph) and _is_term(paragraph.lines[-1]) else []


def _may_be_terms(paragraph: Paragraph) -> bool:
    return not paragraph.starts_with_tag and not paragraph.ends_in_span


def _is_term(text: str) -> bool:
    is_sentence = text.rstrip().endswith((".", ":", "!", "?", ",")) or len(text) > 60
    return not is_sentence and "\n" not in text and not text.startswith(("<", "$$", "!["))


def _take(paragraph: Paragraph, count: int) -> list[Element]:
    kept = len(paragraph.lines) - count
    taken, paragraph.lines = paragraph.lines[kept:], paragraph.lines[:kept]
    numbered = enumerate(taken, paragraph.line + kept)
    return [shapes.words("dt", text.rstrip(), line) for line, text in numbered]
