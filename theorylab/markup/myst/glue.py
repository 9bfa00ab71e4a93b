"""MyST-NB's `glue`: an output that a cell has stored under a name, shown elsewhere on the page."""

import json
from typing import Any
from xml.etree.ElementTree import Element

from theorylab.markup import shapes
from theorylab.markup.cell_options import Options, cell_element
from theorylab.markup.dialect import Dialect
from theorylab.markup.myst.directive import Directive
from theorylab.markup.tokens import Token, leaf
from theorylab.model.sources import CodeCell

# It is shown even where the outputs of cells are not.
_ONLY_SHOWN = Options({"tags": ["remove-input", "skip-execution"], "remove_code_outputs": "false"})


def pasted(directive: Directive) -> Element:
    name, line = directive.argument.value, directive.line
    if output := _output(name, line, directive.dialect):
        cell = CodeCell("", line, "python", outputs=json.dumps([output]))
        shown = cell_element(cell, _ONLY_SHOWN, directive.dialect, line)
    else:
        shown = shapes.holding("p", [leaf("span", name, **{"class": "absent-image"})])
    if directive.name == "glue:figure":
        return shapes.figure([shown], directive.blocks(), directive.label, line)
    return shapes.labelled([shown, *directive.blocks()], directive.label, line)


def in_sentence(written: str, line: int, dialect: Dialect) -> Token:
    """`written` is a name, perhaps with a colon and a format such as .2f."""
    name, _, specification = written.rpartition("::")[2].partition(":")
    output = _output(name, line, dialect)
    if not output:
        return leaf("code", name)
    text = Options(output).text("data", "text/plain").strip("'")
    try:
        return leaf("span", format(float(text), specification[:6]) if specification else text)
    except ValueError:
        return leaf("span", text)


def _output(name: str, line: int, dialect: Dialect) -> dict[str, Any] | None:
    if name not in dialect.context.glued:
        cause = "glue shows only what this notebook has stored, so just the name is shown"
        dialect.report.warn(line, cause)
    return dialect.context.glued.get(name)
