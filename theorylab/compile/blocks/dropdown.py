"""Text that the reader unfolds."""

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Templated


@frozen
class DropdownNode(Templated):
    template = "dropdown"
    id: str
    title: Fragment
    body: Fragment
    is_open: bool


class Dropdown(Block):
    names = ("dropdown",)
    known_options = ("open",)

    def node(self, convert: Converter) -> DropdownNode:
        title = convert.naming(self.title) or Fragment([self.caption])
        return DropdownNode(self.id, title, convert.inside(self.element), "open" in self.options)
