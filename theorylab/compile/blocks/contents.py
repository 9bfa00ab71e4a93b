"""The table of contents."""

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Heading
from theorylab.model.nodes import Templated


@frozen
class ContentsNode(Templated):
    template = "contents"
    headings: list[tuple[Heading, list[Heading]]]
    """Each section, with the headings below it."""


class Contents(Block):
    names = ("contents",)

    def node(self, convert: Converter) -> ContentsNode:
        groups: list[tuple[Heading, list[Heading]]] = []
        for heading in self.state.headings:
            if groups and heading.level > groups[-1][0].level:
                groups[-1][1].append(heading)
            else:
                groups.append((heading, []))
        return ContentsNode(groups)
