"""Shows an output that a cell saved with `glue`. compile/cells/glue.py supplies the output."""

from typing import Any

from theorylab.compile.block import Block
from theorylab.compile.blocks.cell import CellNode
from theorylab.compile.converter import Converter
from theorylab.compile.outputs import output_nodes, with_alts
from theorylab.model.cells import Shown
from theorylab.model.nodes import Fragment, Node, Tag


class Pasted(Block):
    names = ("pasted",)

    def prepare(self) -> None:
        self.glued = self.element.get("glued", "")
        self.outputs: list[Any] = []
        self.shown: list[Shown] = []
        if "glued" not in self.element.attrib:
            self.error("to show a glued output, write a code block that starts with ```{glue}")

    def node(self, convert: Converter) -> Node:
        if not self.outputs:
            name = Tag("span", {"class": "absent-image"}, Fragment([self.glued]))
            return Tag("p", {}, Fragment([name]))
        shown = with_alts(self.shown, [self.element.get("alt", "")])
        return CellNode("", outputs=output_nodes(self.state, self.outputs, shown, self.line))
