"""MyST-NB's `glue`: the places that show what a cell has kept under a name.

compile/cells/glue.py fills them once the cells have run.
"""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.inline.tokens import Token, leaf
from theorylab.markup.myst.directive import Directive


def pasted(directive: Directive) -> Element:
    name, line, options = directive.argument, directive.line, directive.options
    shown = shapes.block("pasted", line)
    shown.set("glued", f"{options.text('doc')}::{name}" if options.text("doc") else name)
    shown.set("alt", options.text("alt"))
    if directive.name == "glue:figure":
        return shapes.figure([shown], directive.blocks(), directive.label, line)
    return directive.labelled(shown, *directive.blocks())


def in_sentence(role: str, written: str, line: int) -> Token:
    """The placeholder for a `glue` role. `written` is a name, perhaps with a format like `:.2f`."""
    page, mark, rest = written.rpartition("::")
    name, _, specification = rest.partition(":")
    span = leaf("span", name, glued=page + mark + name, line=str(line))
    if specification or role == "glue:text":
        span.set("format", specification)
    return span
