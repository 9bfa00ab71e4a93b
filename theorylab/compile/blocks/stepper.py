"""One figure, explained a step at a time."""

from urllib.parse import quote

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.compile.function_block import FunctionBlock
from theorylab.compile.text.labels import names_in
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, LeadAndRest, Record, Templated
from theorylab.model.problems import suggestion


@frozen
class StepRecord(Record):
    id: str
    title: Fragment
    parts: list[str]
    body: Fragment


@frozen
class StepperNode(Templated):
    template = "stepper"
    id: str
    name: str
    result: LeadAndRest
    steps: list[StepRecord]
    text: Fragment


class Step(Block):
    names = ("step",)
    known_options = ("show",)
    belongs_in = "stepper"

    def record(self, convert: Converter, known: set[str] | None) -> StepRecord:
        """`known` has the names of the figure's parts, or is None if the figure failed."""
        listed = (x.strip() for x in self.options.get("show", "").split(","))
        parts = [y for x in listed for y in ([x] if x in (known or ()) else x.split())]
        for part in parts:
            if known is not None and part not in known:
                self.error(f"the figure has no part '{part}'{suggestion(part, known)}")
        parts = list(map(quote, parts))  # The page separates them with spaces.
        return StepRecord(self.id, convert.inside(self.title), parts, convert.inside(self.element))


class Stepper(FunctionBlock):
    names = ("stepper",)
    known_options = None

    def counter(self) -> str:
        return "figure"

    def node(self, convert: Converter) -> StepperNode:
        steps = self.take(Step)
        if not steps:
            self.error("a stepper needs '::: step Title' blocks inside it")
        known = names_in(self.computed["items"]) if self.computed else None
        return StepperNode(
            id=self.id,
            name=self.caption,
            result=LeadAndRest(self.drawing()),
            steps=[step.record(convert, known) for step in steps],
            text=convert.inside(self.element),
        )
