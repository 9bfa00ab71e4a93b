"""Safe accessors for a notebook's JSON, in which any value may have the wrong type."""

from typing import Any
from urllib.parse import unquote

from theorylab.model.folder import composed
from theorylab.model.lines import first_line_of_cell
from theorylab.model.sources import Text

Json = dict[str, Any]


class Cell:
    """One cell of a notebook. A removed cell has empty `json`, but keeps its place and number."""

    def __init__(self, number: int, json: Json) -> None:
        self.json = json
        self.number = number
        self.line = first_line_of_cell(number)
        self.kind = json.get("cell_type")
        self.is_code = self.kind == "code"
        self.source = as_text(json.get("source"))
        self.outputs = list(map(as_mapping, as_list(json.get("outputs"))))
        self.attachments = as_mapping(json.get("attachments"))
        self.metadata = as_mapping(json.get("metadata"))
        self.tags = set(map(as_text, as_list(self.metadata.get("tags"))))
        self.tags |= {"solution"} if _is_solution(self.metadata) else set()
        self.nbgrader = as_mapping(self.metadata.get("nbgrader"))

    @property
    def lines(self) -> list[Text]:
        return [Text(text, line) for line, text in enumerate(self.source.split("\n"), self.line)]

    def changed(self, **fields: object) -> "Cell":
        return Cell(self.number, self.json | fields)

    def with_lines(self, lines: list[Text]) -> "Cell":
        """The cell with `lines` as its source, and only the attachments that those lines use."""
        source = "\n".join(x.value for x in lines)
        if not self.attachments:
            return self.changed(source=source)
        links = source + unquote(source)
        used = {x: y for x, y in self.attachments.items() if f"attachment:{as_text(x)}" in links}
        return self.changed(source=source, attachments=used)


def _is_solution(metadata: Json) -> bool:
    """The marks of nbtutor, and of Jupyter's exercise extensions, whose first cell is the task."""
    keys = (x for x in ("solution", "solution2") if not metadata.get(f"{x}_first"))
    is_marked = any(metadata.get(x) in ("hidden", "shown") for x in keys)
    return is_marked or metadata.get("clear_cell") is True


def cells_of(notebook: Json) -> list[Cell]:
    return [Cell(n, as_mapping(x)) for n, x in enumerate(as_list(notebook.get("cells")), 1)]


def as_mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    """Normalised text from a string or a list of lines, since notebooks store either."""
    parts = value if isinstance(value, list) else [value]
    text = "".join(x for x in parts if isinstance(x, str))
    text = text.encode("utf-8", "replace").decode()  # JSON can encode a lone surrogate.
    return composed(text.replace("\r\n", "\n"))
