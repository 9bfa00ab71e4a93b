"""A listing of one function or class, taken from the lesson's Python."""

from theorylab.compile.block import Task
from theorylab.compile.converter import Converter
from theorylab.compile.function_block import FunctionBlock
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Code, Fragment, Templated


@frozen
class SourceNode(Templated):
    template = "source"
    id: str
    code: Code
    text: Fragment


class Source(FunctionBlock):
    names = ("source",)

    def task(self) -> Task | None:
        if all(part.isidentifier() for part in self.function.split(".")):
            return {"source": self.function}
        return super().task()

    def node(self, convert: Converter) -> SourceNode:
        code = self.computed["code"] if self.computed else ""
        return SourceNode(self.id, Code(code, "python"), convert.inside(self.element))
