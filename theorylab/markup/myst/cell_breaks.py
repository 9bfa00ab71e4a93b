"""`+++`, which starts a cell of text and may give it tags."""

import json
from collections.abc import Callable
from xml.etree.ElementTree import Element

from theorylab.markup import hiding
from theorylab.markup.blocks import shapes
from theorylab.markup.extensions.cell_options import Options
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex

TAG = "cell-break"
_BREAK = regex(r"\+(?: *+\+){2,}+ *+(\{.*)?")
_OF_A_NOTEBOOK = ("kernelspec", "jupytext", "file_format")


def read(text: str, line: int, parser: Parser) -> Element | None:
    match = _BREAK.fullmatch(text)
    if not match:
        return None
    try:
        options = Options(json.loads(match[1] or "{}"))
    except (ValueError, RecursionError):
        parser.report.warn(line, "the options after +++ are not valid JSON, so each word is a tag")
        options = Options({"tags": match[1]})
    fate = ""
    if options.tags & {"remove-cell", "remove-input"} or "hidden" in options.words("class"):
        fate = "removed"
    elif options.is_answer and parser.context.withhold:
        fate = "answer"
    elif options.tags & {"hide-cell", "hide-input"}:
        fate = "folded"
    return Element(TAG, fate=fate, line=str(line))


def before_code(cell: Element, parser: Parser) -> Element:
    """Puts a cell break before a code cell in a notebook. On other pages the text cell goes on."""
    is_notebook = any(key in parser.context.metadata for key in _OF_A_NOTEBOOK)
    return shapes.in_place(Element(TAG), cell) if is_notebook and not parser.depth else cell


def apply(parent: Element, arrange: Callable[[Element], None]) -> None:
    """Splits `parent` at its cell breaks, and removes, folds or withholds each cell as tagged.

    `arrange` is called on each new element that holds a cell's blocks.
    """
    runs = [Element(TAG)]
    for child in parent:
        if child.tag == TAG:
            runs.append(child)
        elif child.tag == "end-of-cell":
            runs.append(shapes.holding(TAG, [child]))
        else:
            runs[-1].append(child)
    parent[:] = []
    for run in runs:
        fate, blocks = run.get("fate"), list(run)
        if fate == "removed":
            blocks = hiding.definitions_in(blocks)
        elif fate and blocks:
            line = int(run.attrib["line"])
            is_answer = fate == "answer"
            holder = shapes.answer(*blocks) if is_answer else shapes.block("dropdown", line, blocks)
            arrange(holder)
            blocks = [holder]
        parent.extend(blocks)
