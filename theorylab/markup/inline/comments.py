"""Guesses whether comment marks are meant as a comment, since a wrong one would hide text."""

import re

from theorylab.model.regex import regex

_BEFORE = r"(?:[\d)\]$`]|(?<![A-Za-z'’])[A-Za-z])"
_AFTER = r"(?:-?\d|[($`]|[A-Za-z](?![A-Za-z'’]))"
_OPERATOR = regex(rf"{_BEFORE} %% {_AFTER}|[A-Za-z0-9)\]]%%[A-Za-z0-9(]|\w %% \d")
_ARITHMETIC = regex(r"(?:\d|(?<![A-Za-z])[b-zA-HJ-Z]) %% -?\d")
_FORMAT = regex(r"[%\d][dfgs]%%")
_MAGIC = regex(
    r"%%(?:time|timeit|bash|sh|capture|writefile|html|latex|javascript|script|sql|prun|cython|R)\b"
)
_STARTS = regex(r"(?:\A|\n|[.!?>] ?)\Z")
_LINE_END = regex(r" *+(?:\n|\Z)")


def is_percent_comment(text: str, start: int, close: int) -> bool:
    """Whether two `%%` enclose a comment, and are not R's modulo, a cell magic or `50%%`."""
    if text[start - 1 : start].isdigit() or _stands(_FORMAT, text, start):
        return False
    if _stands(_ARITHMETIC, text, start) or _stands(_ARITHMETIC, text, close):
        return False
    if _stands(_OPERATOR, text, start) and _stands(_OPERATOR, text, close):
        return False
    if text[start - 1 : start] + text[start + 2] in ("()", '""', "''", "“”", "‘’"):
        return False
    opens_next = text[close - 1] in " \n(\"'“‘*" and text[close + 2 : close + 3].isalpha()
    return not (opens_next and text[start + 2].isalpha()) and not _MAGIC.match(text, close)


def doubt_about(text: str, start: int, end: int) -> str:
    """A warning if the comment `text[start:end]` may hide more than was meant, or else ""."""
    comment = text[start:end]
    starts_line = text[start - 1 : start] in ("", "\n")
    ends_line = bool(_LINE_END.match(text, end))
    if comment.find("<!--", 1) > 0 and comment[0] == "<":
        return "this comment holds another <!--, so it may lack its own -->"
    if "\n\n" in comment and not (starts_line and ends_line):
        lines = comment.count("\n") + 1
        return (
            f"this comment hides {lines} lines; if it should, give each of its marks its own line"
        )
    if comment[0] == "<":
        return ""
    before = text[max(start - 2, 0) : start]
    is_tight = comment[2].isalnum() and comment[-3].isalnum() and not text[end : end + 1].isalnum()
    ends_line &= not _stands(_OPERATOR, text, start)
    if (_STARTS.search(before) or is_tight or ends_line) and not _stands(_OPERATOR, text, end - 2):
        return ""
    hidden = " ".join(comment[2:-2].split())[:40]
    return f"'{hidden}' is hidden as a comment; write \\%% to show it, or <!-- --> to hide it"


def _stands(pattern: re.Pattern[str], text: str, at: int) -> bool:
    """Whether the pattern matches around the `%%` at `at`."""
    starts = (at - 1, at - 2)
    return any(pattern.match(text, start) for start in starts if start >= 0)
