"""The open containers and the open leaf, while the outline is being read."""

import re
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup.blocks.leaves import Leaf
from theorylab.markup.blocks.lines import Container, Line
from theorylab.markup.parser import Parser
from theorylab.model.answer_marks import marks_an_answer


class Nesting:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.report = parser.report
        self.containers = [Container("root", Element("div"))]
        self.leaf: Leaf | None = None
        self.matched = 1  # How many containers the current line is inside.
        self.after_blank = False

    def match(self, line: Line) -> None:
        self.matched = 1
        while not self.all_matched and self.containers[self.matched].continues(line):
            self.matched += 1

    @property
    def all_matched(self) -> bool:
        return self.matched == len(self.containers)

    def has_room(self, line: Line) -> bool:
        has_room = self._parser.depth + self.matched <= limits.NESTING
        if not has_room:
            self._parser.too_deep(line.number)
        return has_room

    def close_leaf(self) -> None:
        if not self.leaf:
            return
        self._parser.depth += len(self.containers) - 1
        if (element := self.leaf.finish(self._parser)) is not None:
            self.containers[-1].element.append(element)
        self._parser.depth -= len(self.containers) - 1
        self.leaf = None

    def close_to(self, depth: int) -> None:
        self.close_leaf()
        while len(self.containers) > depth:
            container = self.containers.pop()
            if container.kind == "colons" and (name := container.element.get("name")):
                line = int(container.element.attrib["line"])
                # The rest of such an answer, in the next cells, would be published.
                leaks = self._parser.context.withhold and marks_an_answer(
                    re.findall(r"[\w-]+", name)
                )
                report = self.report.lenient(False) if leaks else self.report
                report.error(line, f"the block '{name}' is never closed; end it with :::")
        self.matched = min(self.matched, depth)

    def close_colons(self) -> bool:
        """Closes the innermost `:::` block, if there is one."""
        for depth in range(len(self.containers) - 1, 0, -1):
            if self.containers[depth].kind == "colons":
                self.close_to(depth + 1)
                self.containers.pop()
                self.after_blank = False
                return True
        return False

    def make_way(self) -> Element:
        """Closes the blocks that the line is not inside, and returns the parent for a new block."""
        self.close_to(self.matched)
        parent = self.containers[-1]
        if self.after_blank and parent.parent_list is not None and len(parent.element):
            parent.parent_list.attrib.pop("tight", None)
        parent.list_marker = ""
        self.after_blank = False
        return parent.element

    def start(self, leaf: Leaf) -> None:
        self.make_way()
        self.leaf = leaf

    def enter(self, container: Container) -> None:
        self.make_way().append(container.element)
        self._push(container)

    def enter_item(
        self, item: Container, marker: str, tag: str, attributes: dict[str, str]
    ) -> None:
        """Adds to the open list if that has the same `marker`, or else to a new one."""
        self.close_to(self.matched)
        parent = self.containers[-1]
        if parent.list_marker != marker:
            self.make_way().append(Element(tag, attributes, tight="true"))
            parent.list_marker = marker
        item.parent_list = parent.element[-1]
        if self.after_blank:
            item.parent_list.attrib.pop("tight", None)
        self.after_blank = False
        item.parent_list.append(item.element)
        self._push(item)

    def _push(self, container: Container) -> None:
        self.containers.append(container)
        self.matched += 1
