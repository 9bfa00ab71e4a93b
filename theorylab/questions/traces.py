"""Recognises a withheld answer in a copy of its lesson, whatever format the copy is in."""

import re
from xml.etree.ElementTree import Element

from theorylab.model.published import AnswerTrace
from theorylab.questions.kinds import KINDS

# A shorter answer, such as one line of code, may be in a starter file by chance.
FEWEST_BYTES = 40
TYPOGRAPHY = str.maketrans({"–": "--", "—": "---", "…": "..."})


def trace_of(element: Element) -> AnswerTrace:
    """The pieces of text that a file has if it holds this answer, or this question with its key."""
    titles = {x for title in element.iter("block-title") for x in title.itertext()}
    pieces = [x for x in element.itertext() if x not in titles]
    items = element.iterfind("*/li[@task='checked']")
    keys = ["[x]" + next(filter(squeezed, x.itertext()), "") for x in items]
    for option in element.iterfind("block-option"):
        name, value = option.attrib["name"], option.attrib["value"]
        if value and any(name == kind.option for kind in KINDS):
            keys.append(f"{name}={value}")
    trace = frozenset(map(squeezed, pieces + keys))
    return trace if keys or len("".join(trace).encode()) >= FEWEST_BYTES else frozenset()


def holds(text: str, trace: AnswerTrace) -> bool:
    """Whether a squeezed text has every piece of the trace. An empty trace shows nothing."""
    return bool(trace) and all(piece in text for piece in trace)


def squeezed(text: str) -> str:
    """The text without the spaces, quotes and marks that the parser and other tools rewrite."""
    return re.sub(r"""[\s\\"'‘’“”$`*]""", "", text.translate(TYPOGRAPHY)).casefold()
