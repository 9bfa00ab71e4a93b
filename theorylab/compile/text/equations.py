"""Gives a number to each labelled equation, or row of one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from xml.etree.ElementTree import Element

from theorylab.child import ChildStoppedError
from theorylab.compile.state import LessonState
from theorylab.markup.schema import UNCOUNTED
from theorylab.model.lines import line_of
from theorylab.model.regex import regex

LABEL = regex(r"\\label\s*\{([^{}]*)\}")
TAG = regex(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*+\})*+)\}")
COMMENT = regex(r"(\\verb\*?([^A-Za-z]).*?\2|\\.)|%.*")
NUMBERS_ROWS = regex(r"\{(?:align|alignat|flalign|gather)\*?\}")
END_OF_ROWS = regex(r"\\end\s*\{(?:align|alignat|flalign|gather|eqnarray)\*?\}\s*$")
NESTING = regex(r"\\(?P<side>begin|end)\s*\{(?P<name>\w+)\*?\}|\\.|[{}&]")
OF_ROWS = {"align", "alignat", "flalign", "gather", "eqnarray"}
OF_ROWS_IF_OUTERMOST = {"aligned", "alignedat", "gathered", "equation"}


def number_equation(state: LessonState, formula: Element) -> list[tuple[str, str]]:
    """Returns a formula's labels and how each reads. Puts the numbered TeX in its `tex`."""
    tex = COMMENT.sub(r"\1", formula.get("tex", formula.text or ""))
    if label := formula.get("label"):
        # If rows have labels, this one is the last row's. A tag outside the rows would hide theirs.
        end = LABEL.search(tex) and END_OF_ROWS.search(tex)
        at = end.start() if end else len(tex)
        tex = rf"{tex[:at]}\label{{{label}}}{tex[at:]}"
    if not (labels := LABEL.findall(tex)):
        return []
    if not formula.get("display"):
        state.report.error(
            line_of(formula), "only a displayed formula, in $$ … $$, can have a label"
        )
    numbers = []
    is_by_row = len(labels) > 1 or (not label and NUMBERS_ROWS.search(tex))
    rows = _rows(tex) if is_by_row else [tex]
    for index, row in enumerate(rows):
        if names := [name.strip() for name in LABEL.findall(row)]:
            place, reads_as = "", state.strings["equation"]
            if tag := TAG.search(row):
                reads_as = f"({_as_text(state, tag[1])})"
            elif UNCOUNTED not in formula.attrib:
                number = state.next_label("equation")
                reads_as = f"({number})"
                place = rf"\\tag{{{number}}}" if formula.get("display") else ""
            numbers += [(name, reads_as) for name in names]
            rows[index] = LABEL.sub("", LABEL.sub(place, row, count=1))
    formula.set("tex", "".join(rows))
    formula.set("ids", " ".join(name for name, _ in numbers))
    return numbers


def with_room_for_tags(tex: str) -> str:
    """KaTeX has one tag for a whole `eqnarray`, so one with more becomes an `align`."""
    if "{eqnarray" not in tex or len(TAG.findall(bare := COMMENT.sub(r"\1", tex))) < 2:
        return tex
    tex, column = bare.replace("{eqnarray", "{align"), 0
    for mark in _separators(tex):
        column = column + 1 if mark[0] == "&" else 0
        if column == 2:
            tex = f"{tex[: mark.start()]} {tex[mark.end() :]}"
    return tex


def _rows(tex: str) -> list[str]:
    ends = [mark.end() for mark in _separators(tex) if mark[0] != "&"]
    return [tex[start:end] for start, end in pairwise([0, *ends, len(tex)])]


def _separators(tex: str) -> Iterator[re.Match[str]]:
    """The ends of the equation's own rows and columns, and not of those in braces or a matrix."""
    groups = ["equation"]
    for mark in NESTING.finditer(tex):
        if mark["side"] == "begin" or mark[0] == "{":
            groups.append(mark["name"])
        elif mark["side"] == "end" or mark[0] == "}":
            del groups[max(len(groups) - 1, 1) :]
        elif mark[0] in ("\\\\", "&") and _has_rows(groups):
            yield mark


def _has_rows(groups: list[str]) -> bool:
    is_outermost = OF_ROWS.isdisjoint(groups)
    return groups[-1] in (OF_ROWS_IF_OUTERMOST if is_outermost else OF_ROWS)


def _as_text(state: LessonState, tag: str) -> str:
    """What a tag such as `$\\star$` looks like, since a link to it shows plain text."""
    if "$" in tag or "\\" in tag:
        with suppress(ChildStoppedError):
            (answer,) = state.tools.typesetter.formulas([(rf"\text{{{tag}}}", False)], {})
            return answer.get("text") or tag
    return tag
