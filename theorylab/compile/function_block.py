"""The base class of blocks whose title names a Python function."""

from dataclasses import replace

from theorylab.compile.block import Block, Task
from theorylab.compile.state import LessonState
from theorylab.model.nodes import Drawing, DrawingContext, Json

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

    def drawing(self, *more_strings: str) -> Drawing:
        state, own = self.state, f"{self.function}."
        own_labels = {x.removeprefix(own): y for x, y in state.labels.items() if x.startswith(own)}
        context = drawing_context(state)
        strings = context.strings | state.strings_starting(*more_strings)
        labels = state.labels | own_labels
        context = replace(context, labels=labels, strings=strings, live=self.is_live)
        return Drawing(Json(self.computed["items"] if self.computed else []), context)


def drawing_context(state: LessonState) -> DrawingContext:
    wanted = (*RESULT_STRINGS, "plot_") if state.may_plot else RESULT_STRINGS
    return DrawingContext(
        id=f"tl-result-{state.next_number('result')}",
        labels=state.labels,
        colors=state.tools.course.settings.colors,
        strings=state.strings_starting(*wanted),
        live=False,
    )
