"""Finds the slips in a list of options that would change its key or give its answer away."""

from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from theorylab.markup.schema import block_name
from theorylab.model.lines import line_of
from theorylab.model.regex import regex

MISTYPED = regex(r"(?m)^[-–—－*+•] *\[[ xX]\]")
VERBATIM = ("pre", "code", "formula", "computed")


def is_list_of_options(element: Element) -> bool:
    return any("task" in item.attrib for item in element)


def slips_in(question: Element) -> Iterator[tuple[int, str]]:
    """The line and the cause of each slip."""
    for options, following in pairwise(question):
        if is_list_of_options(options) and following.tag == "blockquote":
            advice = "indent it by two spaces to make it feedback, or move it above the options"
            yield line_of(options[-1]), f"the quote after this option is not part of it; {advice}"
    for item in question.iterfind("*/li[@task]"):
        for inner in item.iterfind("*/li[@task]"):
            yield line_of(inner), "this option is inside the one above it; remove its indent"
        for block in item.iterfind("block"):
            if block_name(block) == "solution":
                yield line_of(block), "this solution is inside an option; remove its indent"
    paragraphs = set(question)
    for part in (x for x in question.iter() if x.tag not in VERBATIM):
        # Of the texts' first lines, only that of one of the prompt's paragraphs starts a line.
        start = "" if part in paragraphs else " "
        texts = [start + (part.text or ""), *(f" {x.tail or ''}" for x in part)]
        for found in filter(None, map(MISTYPED.search, texts)):
            advice = "start every option with '- [ ]' or '- [x]'"
            yield line_of(question), f"'{found[0]}' is shown as text; {advice}"
