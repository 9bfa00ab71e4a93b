"""A Jupyter notebook as a row of texts and cells."""

import json
import re
import textwrap
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from theorylab.load.front_matter import OPENING, FrontMatter, split_front_matter
from theorylab.model.folder import composed
from theorylab.model.lines import first_line_of_cell
from theorylab.model.problems import Problem, Report, SourceError
from theorylab.model.sources import CodeCell, Piece, Prose, Text, marks_an_answer

Json = dict[str, Any]


def read_notebook(
    source: str, report: Report, *, raw_is_text: bool
) -> tuple[FrontMatter, list[Piece]]:
    """Raises SourceError if this is no notebook at all."""
    notebook = _parsed(source, report)
    about = _mapping(notebook.get("metadata"))
    kernel = _mapping(about.get("kernelspec")).get("language")
    language = _text(kernel or _mapping(about.get("language_info")).get("name"))
    authors = _list(about.get("authors"))
    matter = FrontMatter(
        title=Text(title, 1) if (title := _text(about.get("title"))) else None,
        author=[name for x in authors if (name := _text(_mapping(x).get("name") or x))],
    )
    pieces: list[Piece] = []
    for number, cell in enumerate(map(_mapping, notebook["cells"]), 1):
        text, line = _text(cell.get("source")), first_line_of_cell(number)
        if cell.get("cell_type") == "code":
            pieces += _code(cell, Text(text, line), language)
            continue
        if not any(isinstance(x, Prose) for x in pieces) and OPENING.match(text):
            matter, text, line = split_front_matter(text, report, line)
        if text.strip():
            pieces += _prose(cell, Text(text, line), report, raw_is_text)
    return matter, pieces


def _code(cell: Json, source: Text, language: str) -> Iterator[CodeCell]:
    metadata, glued, shown = _mapping(cell.get("metadata")), {}, []
    for output in map(_mapping, _list(cell.get("outputs"))):
        scrap = _mapping(_mapping(output.get("metadata")).get("scrapbook"))
        prefix = _text(scrap.get("mime_prefix"))
        if scrap:
            data = {x.removeprefix(prefix): y for x, y in _mapping(output.get("data")).items()}
            glued[_text(scrap.get("name"))] = output | {"data": data}
        if not prefix:
            shown.append(output)
    if source.value.strip() or shown:
        code = f"{source.value.rstrip()}\n"
        yield CodeCell(code, source.line, language, metadata, json.dumps(shown), glued)


def _prose(cell: Json, source: Text, report: Report, raw_is_text: bool) -> Iterator[Prose]:
    kind, metadata, text = cell.get("cell_type"), _mapping(cell.get("metadata")), source.value
    if kind == "raw":
        medium = _text(metadata.get("raw_mimetype") or metadata.get("format"))
        if medium and not re.search("html|markdown", medium):
            return  # It is for LaTeX, or some other medium than a page.
        if not medium and not raw_is_text:
            text = textwrap.indent(text, "    ")
    elif kind != "markdown":
        report.warn(source.line, f"this cell's type, {kind!r}, is unknown, so it is shown as text")
    if not _tags(cell) & {"remove-cell", "remove-input"}:
        is_folded = bool(_tags(cell) & {"hide-cell", "hide-input"})
        attachments = dict(_attachments(cell))
        yield Prose(text, source.line, is_folded, attachments, marks_an_answer(_tags(cell)))


def _tags(cell: Json) -> set[str]:
    return {_text(x).replace("_", "-") for x in _list(_mapping(cell.get("metadata")).get("tags"))}


def is_empty(source: str) -> bool:
    """Jupyter leaves such files behind as Untitled.ipynb."""
    if len(source) > 2000:
        return False
    try:
        cells = _parsed(source, Report(""))["cells"]
    except SourceError:
        return not source.strip()
    return not any(_text(_mapping(cell).get("source")).strip() for cell in cells)


def _parsed(source: str, report: Report) -> Json:
    def refuse(line: int, cause: str) -> SourceError:
        return SourceError([Problem(report.file, line, f"this is not a notebook: {cause}")])

    try:
        notebook = _mapping(json.loads(source))
    except json.JSONDecodeError as error:
        is_conflict = source.startswith("<<<<<<<", error.pos)
        cause = "it holds a merge conflict" if is_conflict else f"bad JSON ({error.msg})"
        raise refuse(error.lineno, cause) from None
    except (RecursionError, ValueError):
        raise refuse(1, "its JSON is nested too deep, or holds an endless number") from None
    if "worksheets" in notebook:
        import nbformat  # It is slow to import, and needed only for files from before 2015.

        try:
            notebook = nbformat.convert(nbformat.reader.reads(source), 4)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise refuse(1, f"its old format cannot be read ({error})") from None
    if not isinstance(notebook.get("cells"), list):
        raise refuse(1, "it has no list of cells")
    return notebook


def _attachments(cell: Json) -> Iterator[tuple[str, str]]:
    for name, forms in _mapping(cell.get("attachments")).items():
        for kind, content in _mapping(forms).items():
            text = _text(content)
            # Some tools store a drawing as it is, and others encode it as they do any image.
            encoded = b64encode(text.encode()).decode() if "<" in text else "".join(text.split())
            yield composed(name), f"data:{kind};base64,{encoded}"


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    """A notebook may store a text whole, or as a list of lines."""
    parts = value if isinstance(value, list) else [value]
    text = "".join(x for x in parts if isinstance(x, str))
    text = text.encode("utf-8", "replace").decode()  # JSON can spell half of a character.
    return composed(text.replace("\r\n", "\n"))
