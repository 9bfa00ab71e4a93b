"""The `experiment` block: a form that shows its default results before any script runs."""

import json
from typing import Any

from theorylab.compile.block import Block, Task
from theorylab.compile.blocks.prose import Solution
from theorylab.compile.converter import Converter, joined, spoken
from theorylab.compile.function_block import FunctionBlock
from theorylab.model.frozen import frozen
from theorylab.model.nodes import (
    Code,
    DrawingContext,
    Formula,
    Fragment,
    Json,
    LeadAndRest,
    Node,
    Phrase,
    Record,
    Templated,
)

# A result's data is embedded for the download buttons. Above this size, they ask Python for it.
MOST_EMBEDDED_BYTES = 100_000


@frozen
class Prompt(Record):
    id: str
    title: Fragment
    body: Fragment
    outcome: Fragment
    settings: dict[str, Any]


@frozen
class Config(Record):
    """Renders to the ExperimentConfig that the page's script reads."""

    key: str
    function: str
    long: bool
    manual: bool
    controls: list[dict[str, Any]]
    context: DrawingContext
    items: Json


@frozen
class ExperimentNode(Templated):
    template = "experiment"
    id: str
    prefix: str
    function: str
    number: int
    introduction: Fragment
    prompts: list[Prompt]
    notice: Fragment
    controls: list[dict[str, Any]]
    result: LeadAndRest
    sources: dict[str, Code]
    config: Config


class Try(Block):
    names = ("try",)
    known_options = None
    belongs_in = "experiment"

    def has_computed_numbers(self) -> bool:
        return any(x.tag == "computed" or "{{ " in (x.text or "") for x in self.element.iter())

    def prompt(self, convert: Converter, answer: dict[str, Any]) -> Prompt:
        outcomes = [x.element for x in self.take(Solution)]
        if "fault" in answer:
            self.error(answer["fault"])
        settings = answer.get("values", {})
        title, body = convert.inside(self.title), convert.inside(self.element)
        return Prompt(self.id, title, body, convert.each(outcomes), settings)


class Notice(Block):
    names = ("notice",)
    belongs_in = "experiment"


class Experiment(FunctionBlock):
    names = ("experiment",)
    known_options = ("run",)
    is_form = True
    is_live = True

    def prepare(self) -> None:
        super().prepare()
        self.is_manual = "run" in self.options
        if self.options.get("run", "button") != "button":
            self.error("write {run=button} to have the experiment wait for its button")

    def task(self) -> Task | None:
        inside = map(self.blocks.get, self.element)
        prompts = [(x.options, x.has_computed_numbers()) for x in inside if isinstance(x, Try)]
        return (task := super().task()) and task | {"prompts": prompts}

    def node(self, convert: Converter) -> Node:
        state, program = self.state, self.state.page_program
        if not self.computed or not program:
            return convert.inside(self.element)
        controls = self.computed["controls"]
        is_long = self.computed["long"]
        has_inputs = is_long or self.is_manual or not self.computed["common"]
        state.has_inputs |= has_inputs
        drawing = self.drawing("input_") if has_inputs else self.drawing()
        worded = zip(controls, self.computed["shown"], strict=True)
        tried = zip(self.take(Try), self.computed.get("prompts", []), strict=True)
        prompts = [block.prompt(convert, answer) for block, answer in tried]
        notice = joined(convert.inside(block.element) for block in self.take(Notice))
        repeat = state.next_number(f"experiment {self.function}")
        key = self.function if repeat == 1 else f"{self.function}-{repeat}"
        paths = sorted(program["files"], key=lambda path: path != program["entry"])
        return ExperimentNode(
            id=self.id,
            prefix=drawing.context.id,
            function=self.function,
            number=state.next_number("experiment"),
            introduction=convert.inside(self.element),
            prompts=prompts,
            notice=notice,
            controls=[self._worded(*x, drawing.context.labels) for x in worded],
            result=LeadAndRest(drawing),
            sources={x: Code(program["files"][x], "python") for x in paths if x.endswith(".py")},
            config=Config(
                key,
                self.function,
                is_long,
                self.is_manual,
                controls,
                drawing.context,
                _if_small(drawing.items),
            ),
        )

    def _worded(
        self, control: dict[str, Any], shown: str, labels: dict[str, Phrase]
    ) -> dict[str, Any]:
        name = control["name"]
        plain = self.state.strings["seed"] if control["kind"] == "seed" else name.replace("_", " ")
        options = []
        for choice in control.get("choices", ()):
            label = labels.get(f"{name}.{choice['text']}") or labels.get(choice["text"])
            options.append((choice["text"], label.text if label else choice["text"]))
        name_shown = _naming(labels[name]) if name in labels else plain
        return control | {"label": name_shown, "options": options, "shown": shown}


def _if_small(items: Json) -> Json:
    return items if len(json.dumps(items.value)) <= MOST_EMBEDDED_BYTES else Json(None)


def _naming(label: Phrase) -> Fragment:
    starts_with_formula = label.html and isinstance(label.html[0], Formula)
    return spoken(label.html, label.text) if starts_with_formula else label.html
