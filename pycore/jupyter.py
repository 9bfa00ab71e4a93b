"""Makes a lesson work in Jupyter. Only the notebooks that readers download import this."""

import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from pycore.importing import when_imported

MOST_ROWS = 20


def prepare(shell: Any) -> None:
    """Teaches IPython's `shell` to print results, and provides `glue` if myst_nb is missing."""
    plain = shell.display_formatter.formatters["text/plain"]

    def show(item: Any, printer: Any, _: bool) -> None:
        for number, line in enumerate(_lines(item.data)):
            if number:
                printer.break_()
            printer.text(line)

    when_imported("pycore.lab.results", lambda results: plain.for_type(results.Item, show))
    if "myst_nb" not in sys.modules and not find_spec("myst_nb"):
        sys.modules["myst_nb"] = stand_in = ModuleType("myst_nb")
        vars(stand_in).update(glue=_glue)


def _glue(name: str, variable: object, display: bool = True) -> None:
    if display:
        import_module("IPython.display").display(variable)


def _lines(data: Mapping[str, Any]) -> Iterator[str]:
    """A result as lines of text. Only the page can draw a chart, so its data is printed."""
    if data["kind"] == "readout":
        yield data["text"]
        return
    if data["kind"] == "table":
        columns = [[x["name"], *x["texts"]] for x in data["columns"]]
    else:
        yield f"{data['kind']}, which the lesson's page draws"
        series = [x for x in data.get("series", ()) if "values" in x and "x" in data]
        # A histogram has one more edge than counts, so each bin goes by its left edge.
        columns = [["x", *data["x"]]] if series else []
        columns += [[x["name"], *x["values"]] for x in series]
    texts = [[_text(value) for value in column[: MOST_ROWS + 1]] for column in columns]
    widths = [max(map(len, column)) for column in texts]
    for row in zip(*texts, strict=False):
        yield "  ".join(map(str.rjust, row, widths))
    if columns and (more := len(columns[-1]) - 1 - MOST_ROWS) > 0:
        yield f"… and {more} more rows"


def _text(value: object) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
