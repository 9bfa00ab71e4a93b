"""A table or a listing with a number. Its title is its caption."""

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Templated


@frozen
class CaptionedNode(Templated):
    template = "captioned"
    id: str
    name: str
    text: Fragment
    body: Fragment


class Captioned(Block):
    names = ("table", "listing")
    known_options = ("part",)

    def counter(self) -> str:
        return f"numbered_{self.name}"

    def node(self, convert: Converter) -> CaptionedNode:
        text, body = convert.inside(self.title), convert.inside(self.element)
        return CaptionedNode(self.id, self.caption, text, body)
