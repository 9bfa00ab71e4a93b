"""Recognises a withheld answer in a copy of its lesson, whatever format the copy is in."""

import re
from xml.etree.ElementTree import Element

from theorylab.model.published import Trace
from theorylab.questions.kinds import KINDS

# A shorter text, such as "42", is in many files by chance.
SHORTEST = 12


def trace_of(element: Element) -> Trace:
    """The pieces of text that a file has if it holds this answer, or this question with its key."""
    titles = {x for title in element.iter("block-title") for x in title.itertext()}
    pieces = [x for x in element.itertext() if x not in titles]
    for item in element.iterfind("*/li[@task='checked']"):
        pieces.append("[x]" + next(filter(squeezed, item.itertext()), ""))
    for option in element.iterfind("block-option"):
        name, value = option.attrib["name"], option.attrib["value"]
        if value and any(name == kind.option for kind in KINDS):
            pieces.append(f"{name}={value}")
    return frozenset(map(squeezed, pieces))


def holds(text: str, trace: Trace) -> bool:
    """Whether a squeezed text has every piece of the trace."""
    return sum(map(len, trace)) >= SHORTEST and all(piece in text for piece in trace)


def squeezed(text: str) -> str:
    """The text without spaces and punctuation, which the parser and other tools rewrite."""
    return re.sub(r"[^\w=[\]]|_", "", text).casefold()
