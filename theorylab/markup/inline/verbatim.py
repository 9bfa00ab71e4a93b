"""The elements for the stretches that `spans` finds."""

import re
from xml.etree.ElementTree import Element

from theorylab.markup.html import media, svg, tags
from theorylab.markup.html.allowlist import ALLOWED
from theorylab.markup.inline import comments, guesses
from theorylab.markup.inline.percent import with_percent_signs
from theorylab.markup.inline.spans import Span, is_escaped
from theorylab.markup.inline.tokens import code_block, decode_entities, leaf
from theorylab.markup.parser import Parser
from theorylab.model.problems import Report
from theorylab.model.regex import regex

_LABEL = regex(r" *+\{ *+#([^\s{}]++) *+\}")
# Matches MyST's `(label)` after a formula, but not a manual number such as `(1)`, `(a)` or `(ii)`.
_MYST_LABEL = regex(r" *+\((?![ivx]+\))([A-Za-z][\w:.-]++)\)(?= *+(?:\n|$))")
_PLAIN_WORD = regex(r"(?!eq)[A-Za-z.]+")


def span_element(
    text: str, start: int, span: Span, line: int, parser: Parser
) -> tuple[Element | None, int]:
    """The span's element, or None if it shows nothing, and its end, including any label."""
    content = text[span.content_start : span.content_end]
    report = parser.report
    if span.kind == "comment":
        if doubt := comments.doubt_about(text, start, span.end):
            report.warn(line, doubt)
        return None, span.end
    if span.kind == "code":
        *rows, last = content.split("\n")
        content = " ".join([*(row.rstrip(" ") for row in rows), last])
        is_padded = content[0] == content[-1] == " " and content.strip(" ")
        return leaf("code", content[1:-1] if is_padded else content), span.end
    if span.kind == "html-code":
        return leaf("code", decode_entities(content)), span.end
    if span.kind == "pre":
        return _preformatted(text[start : span.content_end], line, report), span.end
    if span.kind == "computed":
        return leaf("computed", content.strip(), line=str(line)), span.end
    if span.kind == "inline" and guesses.holds_sentence(content):
        cause = "this formula holds words, so a $ may be missing"
        report.warn(line, f"{cause}; if not, put them in \\text{{…}}")
    element = formula(content, line, report, display=span.kind == "display")
    if element is not None and span.kind == "display" and (label := _label(text, start, span.end)):
        element.set("label", label[1])
        is_word = label[0].endswith(")") and _PLAIN_WORD.fullmatch(label[1])
        if is_word and not (parser.dialect.has_all_of_myst or label[1] in parser.names_referred_to):
            cause = f"({label[1]}) is hidden as the equation's label"
            advice = f"write \\tag{{{label[1]}}} to show it, or {{#{label[1]}}} for a label"
            report.warn(line + content.count("\n"), f"{cause}; {advice}")
        return element, label.end()
    return element, span.end


def whole_tag(source: str, line: int, report: Report) -> list[Element] | None:
    """The elements for a tag and its content, or None if it is incomplete and so stays text."""
    name = source[1:6].lower()
    if name == "style":
        report.warn(line, "a <style> is left out; put its rules in the course's style.css")
        return []
    element = (svg.drawing if name.startswith("svg") else media.embedded)(source, line, report)
    return None if element is None else [element]


def _preformatted(source: str, line: int, report: Report) -> Element:
    def without(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        is_own = tag.start() == 0
        if not is_own and (name not in ALLOWED or tag["name"].istitle()):
            return tag[0]
        has_no_effect = tags.attributes_of(tag).keys() <= {"class", "lang"}
        is_plain = (is_own or name in ("code", "br")) and has_no_effect
        if not is_plain and not tag["closing"]:
            report.warn(line, f"a <pre> is shown as plain code, without its {tag[0][:60]}")
        return "\n" * (name == "br")

    return code_block(decode_entities(tags.TAG.sub(without, source)).strip("\n") + "\n", line)


def formula(source: str, line: int, report: Report, *, display: bool) -> Element | None:
    """The element for a formula, or None if it is blank. `line` is the first line of `source`."""
    tex = source.lstrip()
    if not tex:
        return None
    line += source.count("\n", 0, len(source) - len(tex))
    tex = "\n".join([row.strip(" \t") for row in tex.rstrip().split("\n")])
    if is_escaped(tex, len(tex)):
        tex += " "  # It ended in a control space.
    element = leaf("formula", tex, line=str(line))
    if "%" in tex:
        # The text stays as it was typed, since it is part of a question's wording.
        element.set("tex", with_percent_signs(tex, line, report, is_one_line="\n" not in source))
    if display:
        element.set("display", "true")
    return element


def _label(text: str, start: int, end: int) -> re.Match[str] | None:
    myst = _MYST_LABEL.match(text, end)
    if myst and (text[start - 1 : start] in ("", "\n") or not _PLAIN_WORD.fullmatch(myst[1])):
        return myst
    return _LABEL.match(text, end)
