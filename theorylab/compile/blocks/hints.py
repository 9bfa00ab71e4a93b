"""Hints, which the reader opens one after another."""

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Templated


@frozen
class HintsNode(Templated):
    template = "hints"
    id: str
    hints: list[Fragment]


class Hints(Block):
    names = ("hints",)

    def node(self, convert: Converter) -> HintsNode:
        title, *content = self.element
        if title.get("source") or [x.tag for x in content] not in (["ol"], ["ul"]):
            self.error("hints take no title, and hold one list, with an item for each hint")
        return HintsNode(self.id, [convert.inside(item) for listed in content for item in listed])
