"""Typesets all the formulas of a lesson at once."""

import re
from html import escape
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.child import ChildStoppedError
from theorylab.compile.converter import number_in
from theorylab.compile.state import LessonState, Typeset
from theorylab.compile.text.equations import with_room_for_tags
from theorylab.model.lines import line_of
from theorylab.model.regex import regex

TEX_REFERENCE = regex(r"\\(eq)?ref\s*\{([^{}]*)\}")


def typeset(state: LessonState, roots: list[Element]) -> None:
    macros = state.lesson.macros
    formulas = [formula for root in roots for formula in root.iter("formula")]
    sources = [(_tex(state, formula), bool(formula.get("display"))) for formula in formulas]
    try:
        answers = state.tools.typesetter.formulas(sources, macros)
    except ChildStoppedError as error:
        state.report.error(line_of(formulas[0]), f"{error}; a macro may expand past the limit")
        answers = [{"html": "", "text": ""}] * len(formulas)
    for formula, answer in zip(formulas, answers, strict=True):
        if "error" in answer:
            line = line_of(formula) + answer["line"]
            command = answer.get("command", "")
            # Every command starts with a backslash, so require the next letter to match too.
            alike = (x for x in (*macros, *answer.get("commands", ())) if x[1:2] == command[1:2])
            hint = state.hint(command, alike)
            if state.whole:  # The TeX was valid with the answers, so they must define this macro.
                hint = hint or "; define it outside the answers, which are left out"
            where = f" in the bibliography's '{key}'" if (key := formula.get("work")) else ""
            state.report.error(line, f"bad TeX{where}: {answer['error']}{hint}")
            text = formula.text or ""
            answer = {"html": f'<code class="bad-tex">{escape(text)}</code>', "text": text}
        html, text = answer.get("html", ""), answer.get("text", "")
        state.typeset[formula] = Typeset(html, text, is_long=bool(answer.get("long")))


def _tex(state: LessonState, formula: Element) -> str:
    def number(match: re.Match[str]) -> str:
        name = match[2].strip()
        reads_as = state.named.get(name)
        if reads_as is None and state.whole and name in state.whole.named:
            reads_as = "(?)"
        if not isinstance(reads_as, str):
            hint = state.hint(name, state.named)
            state.report.error(line_of(formula), f"there is no equation labelled '{name}'{hint}")
            return ""
        return rf"\text{{{reads_as if match[1] else number_in(reads_as)}}}"

    tex = formula.get("tex", formula.text or "")
    if len(tex) > limits.FORMULA_CHARACTERS:
        cause = f"this formula is longer than the limit of {limits.FORMULA_CHARACTERS:,} characters"
        state.report.error(line_of(formula), cause)
        return ""
    return TEX_REFERENCE.sub(number, with_room_for_tags(tex))
