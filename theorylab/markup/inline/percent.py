"""To TeX, `%` starts a comment. People also type it for per cent and for the remainder."""

import re

from theorylab.model.problems import Report
from theorylab.model.regex import regex

_PERCENT = regex(
    r"\{\{ [^{}\n]+ \}\}|\\(?:text[a-z]*+|mbox) *+\{[^{}\n]*+\}|\\verb\*?(.).*?\1|\\.|%"
)
_AFTER_NUMBER = regex(r"(?:(?<![\^_])\d| \}\})(?:\\[,;: ]|~)?\Z")
_AFTER_SPACED_NUMBER = regex(r"\d \Z")
_AFTER_ROW = regex(r"(?:\A|\n|\\\\) *+\Z")
_WORDS = regex(r"(?<![\\A-Za-z])[A-Za-z]{3}|[^\W\x00-\x7fα-ω]")
_COMMAND = regex(r"\\\w++(?:\{[^{}]*+\})?")
_TERM_LEFT_OUT = regex(r" ?% *+[-+=\\]")
_REST = regex(r"[^\n]*+")
_CLOSES = regex(r" *+(?:[)}\],.=<>+-]|\\\\|\Z)")


def with_percent_signs(tex: str, line: int, report: Report, *, is_one_line: bool) -> str:
    """Escapes each `%` that is meant to be seen, and warns of one that may hide something."""
    parts, at, counted = [], 0, 0
    while match := _PERCENT.search(tex, at):
        start, end = match.span()
        parts.append(tex[at:start])
        if match[0] != "%":
            parts.append(match[0] if match[1] else re.sub(r"(?<!\\)%", r"\\%", match[0]))
        elif _is_sign(tex, start, is_one_line):
            parts.append("\\%")
        else:
            end = rest.end() if (rest := _REST.match(tex, end)) else end
            parts.append(comment := tex[start:end])
            line, counted = line + tex.count("\n", counted, start), start
            if _is_doubtful(tex[max(start - 40, 0) : start], comment, is_one_line):
                cause = f"TeX hides '{comment[:40]}' as a comment; write \\% for a percent sign"
                report.warn(line, cause)
        at = end
    return "".join(parts) + tex[at:]


def _is_sign(tex: str, at: int, is_one_line: bool) -> bool:
    before = tex[max(at - 5, 0) : at]
    if _AFTER_NUMBER.search(before):
        return True
    if _AFTER_SPACED_NUMBER.search(before) and _CLOSES.match(tex, at + 1):
        return True
    if not is_one_line or _TERM_LEFT_OUT.match(tex, max(at - 1, 0)):
        return False
    return not _WORDS.search(_COMMAND.sub("", tex[at : at + 80]))


def _is_doubtful(before: str, comment: str, is_one_line: bool) -> bool:
    if is_one_line:
        return True
    if not comment.strip("% ") or _AFTER_ROW.search(before):
        return False
    if _AFTER_SPACED_NUMBER.search(before) or before[-1:].isalpha() or comment.startswith("% of "):
        return True
    return not _WORDS.search(comment)
