"""Gives a number to each labelled equation, or row of one."""

from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from theorylab.child import ChildStoppedError
from theorylab.compile.state import LessonState
from theorylab.model.lines import line_of
from theorylab.model.regex import regex

LABEL = regex(r"\\label\s*\{([^{}]*)\}")
TAG = regex(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*+\})*+)\}")
COMMENT = regex(r"(\\verb\*?([^A-Za-z]).*?\2|\\.)|%.*")
NUMBERS_ROWS = regex(r"\{(?:align|alignat|flalign|gather)\*?\}")
NESTING = regex(r"\\(?P<side>begin|end)\s*\{(?P<name>\w+)\*?\}|\\.|[{}]")
OF_ROWS = {"align", "alignat", "flalign", "gather", "eqnarray"}
OF_ROWS_IF_OUTERMOST = {"aligned", "alignedat", "gathered", "equation"}


def number_equation(state: LessonState, formula: Element) -> list[tuple[str, str]]:
    """Returns a formula's labels and numbers, and puts the numbered TeX in its `tex` attribute."""
    tex = COMMENT.sub(r"\1", formula.get("tex", formula.text or ""))
    if label := formula.get("label"):
        tex += rf"\label{{{label}}}"
    if not (labels := LABEL.findall(tex)):
        return []
    if not formula.get("display"):
        state.report.error(
            line_of(formula), "only a displayed formula, in $$ … $$, can have a label"
        )
    numbers = []
    is_by_row = len(labels) > 1 or (not label and NUMBERS_ROWS.search(tex))
    rows = list(_rows(tex)) if is_by_row else [tex]
    for index, row in enumerate(rows):
        if names := [name.strip() for name in LABEL.findall(row)]:
            tag = TAG.search(row)
            number = _as_text(state, tag[1]) if tag else state.next_label("equation")
            numbers += [(name, number) for name in names]
            place = "" if tag or not formula.get("display") else rf"\\tag{{{number}}}"
            rows[index] = LABEL.sub("", LABEL.sub(place, row, count=1))
    formula.set("tex", "".join(rows))
    formula.set("ids", " ".join(name for name, _ in numbers))
    return numbers


def _rows(tex: str) -> Iterator[str]:
    """A line break inside braces or a matrix does not end the equation's row."""
    start, groups = 0, ["equation"]
    for mark in NESTING.finditer(tex):
        if mark["side"] == "begin" or mark[0] == "{":
            groups.append(mark["name"])
        elif mark["side"] == "end" or mark[0] == "}":
            del groups[max(len(groups) - 1, 1) :]
        elif mark[0] == "\\\\" and _has_rows(groups):
            yield tex[start : mark.end()]
            start = mark.end()
    yield tex[start:]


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
