"""Splits a notebook cell into numbered lines, and rebuilds it from those that are kept."""

from urllib.parse import unquote

from theorylab.load.notebook_json import Json, as_mapping, as_text
from theorylab.model.lines import first_line_of_cell
from theorylab.model.sources import Text


def lines_of(cell: Json, number: int) -> list[Text]:
    texts = as_text(cell.get("source")).split("\n")
    return [Text(text, line) for line, text in enumerate(texts, first_line_of_cell(number))]


def with_lines(cell: Json, lines: list[Text]) -> Json:
    """The cell with `lines` as its source, and only the attachments that those lines use."""
    source = "\n".join(x.value for x in lines)
    if attachments := as_mapping(cell.get("attachments")):
        shown = [x for x in attachments if f"attachment:{as_text(x)}" in source + unquote(source)]
        cell = cell | {"attachments": {name: attachments[name] for name in shown}}
    return cell | {"source": source}
