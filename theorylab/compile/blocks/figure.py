"""A numbered picture: an image, or a result that was computed at build time."""

from theorylab.compile.block import Task
from theorylab.compile.converter import Converter
from theorylab.compile.function_block import FunctionBlock
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Node, Templated


@frozen
class FigureNode(Templated):
    template = "figure"
    id: str
    name: str
    picture: Node
    text: Fragment
    is_wide: bool


class Figure(FunctionBlock):
    names = ("figure",)
    known_options = None

    def prepare(self) -> None:
        super().prepare()
        self.is_wide = "wide" in self.options.get("class", "").split()
        if self.is_wide:
            del self.options["class"]  # The other options are the function's arguments.

    def task(self) -> Task | None:
        return super().task() if self.function else None

    def counter(self) -> str:
        return "figure"

    def is_part(self) -> bool:
        return super().is_part() and not self.function

    def node(self, convert: Converter) -> FigureNode:
        picture = self.drawing() if self.function else self._take_image(convert)
        return FigureNode(
            self.id, self.caption, picture, convert.inside(self.element), self.is_wide
        )

    def _take_image(self, convert: Converter) -> Fragment:
        title_and_image = self.element[:2]
        if len(title_and_image) < 2:
            self.error("a figure needs a Python function, or an image in its body")
        del self.element[:2]
        return convert.each(title_and_image)
