"""Inserts the outputs that cells saved with `glue` wherever the text refers to them."""

import posixpath
import re
from contextlib import suppress
from copy import copy
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from theorylab.compile.block import Blocks
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.blocks.pasted import Pasted
from theorylab.compile.cells.marking import codes_of
from theorylab.compile.cells.needs import cell_needs
from theorylab.compile.cells.runs import run_cells
from theorylab.compile.media import PICTURES
from theorylab.compile.outputs import glued_as, settled, shown_forms
from theorylab.compile.state import LessonState
from theorylab.execute.machine_paths import without_stored_paths
from theorylab.model.lines import line_of
from theorylab.model.regex import regex
from theorylab.model.sources import Text

NUMPY_SCALAR = regex(r"(?:np\.\w+|array(?=\([-\d]))\((.*)\)")


def run_for_glue(state: LessonState, body: Element, cells: list[Cell], unrun: list[Cell]) -> None:
    """Collects glued outputs from `unrun`, the hidden cells at the end that readers never run.

    They get a separate run, so that neither their code nor their files are published.
    """
    wanted = {name for x in body.iter() if (name := _own_name(state, x.get("glued", "")))}
    unrun = [x for x in unrun if not x.is_only_shown and not x.has("skip-execution")]
    if state.whole or not wanted or not unrun:
        return
    if wanted <= _glued(cells).keys() and not any("glue" in x.code for x in unrun):
        return
    twins = {cell: copy(cell) for cell in cells}
    found = cell_needs(state, codes_of(cells), cells[0].line)
    run_cells(state, list(twins.values()), found)
    for cell in unrun:
        cell.outputs = [x for x in twins[cell].outputs if glued_as(x)]


def paste(state: LessonState, blocks: Blocks, roots: list[Element]) -> None:
    """Fills in each reference to a glued output. Withholding answers does not change the values."""
    cells = [x for x in blocks.values() if isinstance(x, Cell)]
    state.glued = state.whole.glued if state.whole else _glued(cells)
    for span in [x for root in roots for x in root.iterfind(".//span[@glued]")]:
        _fill(state, span)
    for block in (x for x in blocks.values() if isinstance(x, Pasted)):
        if output := _output(state, block.glued, block.line):
            block.outputs = [output]
            block.shown = shown_forms(state, block.outputs)


def _glued(cells: list[Cell]) -> dict[str, Any]:
    """The glued outputs by name. An output from a run replaces a stored one of the same name."""
    found = {}
    for cell, outputs in [*((x, x.stored) for x in cells), *((x, x.outputs) for x in cells)]:
        for output in outputs:
            if glued := glued_as(output):
                found[glued[0]] = _unhidden(output, glued[1], cell.code)
    return found


def _unhidden(output: dict[str, Any], prefix: str, code: str) -> Any:
    data = {kind.removeprefix(prefix): form for kind, form in output["data"].items()}
    metadata = output["metadata"] | {"scrapbook": None}
    plain = settled([{"output_type": "display_data", "data": data, "metadata": metadata}])
    return without_stored_paths(plain, code)[0]


def _own_name(state: LessonState, written: str) -> str:
    """The name in a glue reference, or empty if the reference is to another page."""
    page, _, name = written.rpartition("::")
    return name if posixpath.basename(page) in ("", posixpath.basename(state.file.path)) else ""


def _output(state: LessonState, written: str, line: int) -> Any:
    if not (output := state.glued.get(_own_name(state, written))):
        cause = f"no cell of this lesson has glued '{written}', so just the name is shown"
        state.report.warn(line, cause + state.hint(written, state.glued))
    return output


def _fill(state: LessonState, span: Element) -> None:
    name, line, specification = span.attrib["glued"], line_of(span), span.get("format")
    span.attrib.clear()
    if not (output := _output(state, name, line)):
        span.tag = "code"
        return
    forms = output["data"] if specification is None else {}
    if kind := next((x for x in PICTURES if x in forms), None):
        about = given if isinstance(given := output["metadata"].get(kind), dict) else {}
        sizes: dict[str, str] = {
            side: str(about[side]) for side in ("width", "height") if side in about
        }
        address = f"data:{kind};base64,{''.join(forms[kind].split())}"
        span.text = ""
        SubElement(span, "img", sizes, src=address, alt=str(about.get("alt") or name))
    elif markdown := forms.get("text/markdown") or forms.get("text/latex"):
        parsed = state.inline(Text(markdown.strip(), line))
        span.text, span[:] = parsed.text, list(parsed)
    else:
        span.text = _bare(output["data"].get("text/plain", ""))
        if specification and (formatted := _formatted(span.text, specification)):
            span.text = formatted
        elif specification:
            cause = f"the format '{specification[:20]}' does not fit '{span.text[:40]}'"
            state.report.warn(line, f"{cause}, which is shown as it is")


def _bare(text: str) -> str:
    text = (scalar[1] if (scalar := NUMPY_SCALAR.fullmatch(text)) else text).strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "'\"" else text


def _formatted(text: str, specification: str) -> str:
    """Empty if the format does not fit the value, or could ask for a huge width or precision."""
    for kind in () if re.search(r"[1-9]\d\d", specification) else (int, float, str):
        with suppress(ValueError, OverflowError):
            return format(kind(text), specification)
    return ""
