"""Reads a Jupyter notebook into a sequence of text and code cells."""

import json
import re
import textwrap
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from theorylab.load.assignments import published_cells
from theorylab.load.front_matter import (
    HOLDS_BACK,
    OPENING,
    PUBLISHING_KEY,
    FrontMatter,
    split_front_matter,
)
from theorylab.load.graders.marks import Test
from theorylab.load.notebook_json import Cell, Json, as_list, as_mapping, as_text, cells_of
from theorylab.load.saved_widgets import with_saved_widgets
from theorylab.model.answer_marks import marks_an_answer
from theorylab.model.folder import composed
from theorylab.model.grading import Grading
from theorylab.model.problems import Problem, Report, SourceError
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Piece, Prose, Text, Written

NBDEV_HIDES = regex(r"(?:#\s*\|.*\n)*?#\s*\|\s*hide[ \t]*(?:\n|$)")

Raw = Literal["text", "code", "nothing"]
"""What a raw cell is shown as, if it names no medium."""


def read_notebook(
    source: str, report: Report, *, raw: Raw, with_answers: bool = False
) -> tuple[FrontMatter, list[Piece]]:
    """The notebook's front matter and cells. Raises SourceError if the file is not a notebook."""
    notebook = _parsed(source, report)
    about = as_mapping(notebook.get("metadata"))
    kernel = as_mapping(about.get("kernelspec")).get("language")
    language = as_text(kernel or as_mapping(about.get("language_info")).get("name"))
    assignment, marks = published_cells(notebook, report, with_answers=with_answers)
    matter = None
    pieces: list[Piece] = []
    for cell in assignment or with_saved_widgets(cells_of(notebook), about):
        text, line = cell.source, cell.line
        is_first = not any(isinstance(x, Prose) for x in pieces)
        # Colab adds a badge as the first cell, so a draft's front matter may come after it.
        may_be_later = not matter and (cell.kind == "raw" or HOLDS_BACK.search(text))
        may_be_matter = not cell.is_code and (is_first or may_be_later)
        if may_be_matter and OPENING.match(text):
            matter, text, line = split_front_matter(text, report, line)
        own = _code(cell, language) if cell.is_code else _prose(cell, text, line, report, raw)
        pieces += _marked(list(own), marks.get(cell.number, []), cell, line)
    matter = matter or _own_matter(about)
    # An assignment is not run by default: its stubs raise errors, and with its solutions it would
    # run its hidden tests.
    run = False if assignment and matter.run is None else matter.run
    matter = replace(matter, answers=False) if marks else matter
    return replace(matter, run=run, metadata=_switches(about) | matter.metadata), pieces


def _marked(
    pieces: list[Piece], marks: list[Grading | Written | Test], cell: Cell, line: int
) -> list[Piece]:
    """The pieces of an assignment's cell, with their grading attached and their tests added."""
    for mark in marks:
        if isinstance(mark, Test):
            pieces = [] if cell.is_code and cell.nbgrader.get("grade") else pieces
            pieces.append(CodeCell(mark.code, line, "python", outputs="[]", grading=mark.grading))
        elif isinstance(mark, Written):
            pieces = [Prose(mark.prompt, line, attachments=dict(_attachments(cell)), written=mark)]
        else:
            codes = (x for x in pieces if isinstance(x, CodeCell))
            pieces = [replace(next(codes, CodeCell("", line, "python")), grading=mark)]
    return pieces


def publishing_matter(source: str) -> FrontMatter:
    """The front matter, parsed only if it may keep the notebook out of the site or the search."""
    if PUBLISHING_KEY.search(source):
        with suppress(SourceError):  # The error is reported when the lesson is compiled.
            matter = read_notebook(source, Report(""), raw="code")[0]
            return replace(matter, slug="", language="")
    return FrontMatter()


def _own_matter(about: Json) -> FrontMatter:
    authors = as_list(about.get("authors"))
    return FrontMatter(
        title=Text(title, 1) if (title := as_text(about.get("title"))) else None,
        author=[name for x in authors if (name := as_text(as_mapping(x).get("name") or x))],
    )


def _switches(about: Json) -> dict[str, str]:
    values = about | as_mapping(about.get("mystnb")) | as_mapping(about.get("settings"))
    return {key: str(x).lower() for key, x in values.items() if isinstance(x, bool | str)}


def _code(cell: Cell, language: str) -> Iterator[Piece]:
    if cell.source.strip() or cell.outputs:
        code = f"{cell.source.rstrip()}\n"
        # nbstripout replaces cell ids with sequence numbers, which are not stable.
        name = "" if (given := as_text(cell.json.get("id"))).isdecimal() else given
        options = cell.metadata | {"tags": sorted(cell.tags)} if cell.tags else cell.metadata
        yield CodeCell(code, cell.line, language, options, json.dumps(cell.outputs), name)


def _prose(cell: Cell, text: str, line: int, report: Report, raw: Raw) -> Iterator[Piece]:
    if not text.strip():
        return
    if cell.kind == "raw":
        medium = as_text(cell.metadata.get("raw_mimetype") or cell.metadata.get("format"))
        if not re.search("html|markdown", medium) and (medium or raw == "nothing"):
            return  # The cell is meant for LaTeX or another format that is not HTML.
        if not medium and raw == "code":
            text = textwrap.indent(text, "    ")
    elif cell.kind != "markdown":
        report.warn(line, f"this cell's type, {cell.kind!r}, is unknown, so it is shown as text")
    tags = {x.replace("_", "-") for x in cell.tags}
    if not tags & {"remove-cell", "remove-input"} and not NBDEV_HIDES.match(text):
        is_folded = bool(tags & {"hide-cell", "hide-input"})
        yield Prose(text, line, is_folded, dict(_attachments(cell)), marks_an_answer(tags))


def is_empty(source: str) -> bool:
    """Whether the notebook has no content, like the Untitled.ipynb that Jupyter leaves behind."""
    if len(source) > 2000:
        return False
    try:
        return not any(x.source.strip() for x in cells_of(_parsed(source, Report(""))))
    except SourceError:
        return not source.strip()


def _parsed(source: str, report: Report) -> Json:
    def refuse(line: int, cause: str) -> SourceError:
        return SourceError([Problem(report.file, line, f"this is not a notebook: {cause}")])

    try:
        notebook = as_mapping(json.loads(source))
    except json.JSONDecodeError as error:
        is_conflict = source.startswith("<<<<<<<", error.pos)
        cause = "it holds a merge conflict" if is_conflict else f"bad JSON ({error.msg})"
        raise refuse(error.lineno, cause) from None
    except (RecursionError, ValueError):
        raise refuse(1, "its JSON is nested too deeply, or holds too long a number") from None
    if "worksheets" in notebook:
        import nbformat  # It is slow to import, and needed only for files from before 2015.

        try:
            notebook = nbformat.convert(nbformat.reader.reads(source), 4)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise refuse(1, f"its old format cannot be read ({error})") from None
    if not isinstance(notebook.get("cells"), list):
        raise refuse(1, "it has no list of cells")
    return notebook


def _attachments(cell: Cell) -> Iterator[tuple[str, str]]:
    for name, forms in cell.attachments.items():
        for kind, content in as_mapping(forms).items():
            text = as_text(content)
            # Some tools store an SVG as text, and others in base64 like any other image.
            encoded = b64encode(text.encode()).decode() if "<" in text else "".join(text.split())
            yield composed(name), f"data:{kind};base64,{encoded}"
