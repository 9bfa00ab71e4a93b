"""The base class of blocks whose title names a Python function."""

from dataclasses import replace

from theorylab.compile.block import Block, Task
from theorylab.compile.state import LessonState
from theorylab.model.nodes import Drawing, DrawingContext, Json, Phrase

RESULT_STRINGS = ("chart_", "csv_")


class FunctionBlock(Block):
    def prepare(self) -> None:
        self.function = self.title.get("source", "").strip(" `")
        self.title[:], self.title.text = [], None

    def task(self) -> Task | None:
        if not self.function.isidentifier():
            self.error(f"name a Python function here, as in '::: {self.name} my_function'")
            return None
        options = {} if self.is_live else self.options
        return {"function": self.function, "options": options, "live": self.is_live}

    def outline(self) -> list[str]:
        name, anchor, *options = super().outline()
        return [name, anchor, self.function, *options]

    def drawing(self, more_strings: tuple[str, ...] = ()) -> Drawing:
        state, own = self.state, f"{self.function}."
        own_labels = {x.removeprefix(own): y for x, y in state.labels.items() if x.startswith(own)}
        context = drawing_context(state, state.labels | own_labels, live=self.is_live)
        more = {key: x for key, x in state.strings.items() if key.startswith(more_strings)}
        context = replace(context, strings=context.strings | more)
        return Drawing(Json(self.computed["items"] if self.computed else []), context)


def drawing_context(state: LessonState, labels: dict[str, Phrase], *, live: bool) -> DrawingContext:
    wanted = (*RESULT_STRINGS, "plot_") if state.may_plot else RESULT_STRINGS
    return DrawingContext(
        id=f"tl-result-{state.next_number('result')}",
        labels=labels,
        colors=state.tools.course.settings.colors,
        strings={key: x for key, x in state.strings.items() if key.startswith(wanted)},
        live=live,
    )
