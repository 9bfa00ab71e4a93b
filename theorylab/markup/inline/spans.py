"""Finds the stretches in which Markdown means nothing, such as maths, code and comments."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from theorylab.markup.inline import comments, guesses
from theorylab.markup.inline.links import URL
from theorylab.model.regex import regex

_ENVIRONMENT = (
    r"\{(?:equation|align(?:at|ed|edat)?|flalign|gather(?:ed)?|multline|eqnarray|split|displaymath"
    r"|[dr]?cases|d?array|(?:[pbBvV]|small)?matrix|CD)\*?\}"
)
WHOLE_TAG = r"<(?i:style|svg|video|audio|iframe)(?![^\s/>])"
OPENER = rf"\$\$?|`+|\\\\?[(\[]|\\begin{_ENVIRONMENT}|<!--|<pre\b|<code>|{WHOLE_TAG}|%%|\{{\{{"
_OPENER = regex(OPENER)
_OPENER_OR_SKIPPED = regex(rf"({OPENER})|\\.|https?://|ftp://|www\.")
_BEGIN_OR_END = regex(rf"\\(?:begin|(end))({_ENVIRONMENT})|<(/)?(?i:svg)(?:\s*+>|\s|$)")
_COMPUTED = regex(r"\{\{(\s[^{}]+\s| ?[A-Za-z_][^{}]*+)\}\}")
_TEXT_COMMAND = regex(r"\\(?:text[a-z]*|[mhf]box|tag\*?|f?colorbox\{\w+\}) *\{")
_LINE_END = regex(r" *+(?:$|\n|\{#)")
_MOST_INNER_DOLLARS = 16
_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "\\\\(": "\\\\)", "\\\\[": "\\\\]"}
_CLOSERS |= {"<!--": "-->", "<code>": "</code>"}

Kind = Literal["inline", "display", "code", "html-code", "pre", "tag", "comment", "computed"]


class Span(NamedTuple):
    kind: Kind
    content_start: int
    content_end: int
    end: int


def closer_of(opener: str) -> str:
    if opener[0] == "<":
        return _CLOSERS.get(opener) or f"</{opener[1:]}>"
    return _CLOSERS.get(opener) or opener.replace("\\begin", "\\end")


def nests(opener: str) -> bool:
    return opener.startswith(("\\begin", "<svg", "<SVG"))


class Spans:
    """Finds the spans in one text, in linear time overall if it is queried from left to right."""

    def __init__(self, text: str, *, computed: bool) -> None:
        self._text = text
        self._computed = computed
        self._found: dict[str, tuple[int, int]] = {}

    def scan(self) -> Iterator[tuple[int, str, Span | None]]:
        """Yields the offset, text and span (None if unclosed) of each opener not in a span."""
        at = 0
        while match := _OPENER_OR_SKIPPED.search(self._text, at):
            at = match.end()
            if opener := match[1]:
                span = self.at(match.start())
                yield match.start(), opener, span
                at = span.end if span else at
            elif match[0][0] != "\\" and (url := URL.match(self._text, match.start())):
                at = url.end()

    def masked(self, filler: str) -> str:
        """The text with every character of each span replaced by `filler`."""
        parts, at = [], 0
        for start, _, span in self.scan():
            if span:
                parts += [self._text[at:start], filler * (span.end - start)]
                at = span.end
        return "".join(parts) + self._text[at:]

    def at(self, start: int) -> Span | None:
        match = _OPENER.match(self._text, start)
        if not match:
            return None
        opener, inside = match[0], match.end()
        if opener == "$":
            return self._dollars(start)
        if opener[0] == "`":
            return self._backticks(start, inside)
        if opener == "{{":
            value = _COMPUTED.match(self._text, start) if self._computed else None
            return Span("computed", *value.span(1), value.end()) if value else None
        if nests(opener):
            end = self._nested.get(start)
            return Span("tag" if opener[0] == "<" else "display", start, end, end) if end else None
        closer = closer_of(opener)
        close = self._next(closer, start + 2 if opener == "<!--" else inside)  # `<!-->` is closed.
        if close < 0:
            return None
        end = close + len(closer)
        kind = self._kind(opener, start, close, end)
        return Span(kind, inside, close, end) if kind else None

    def _kind(self, opener: str, start: int, close: int, end: int) -> Kind | None:
        text, inside = self._text, start + len(opener)
        if opener == "$$":
            return None if text[inside] == "$" else "display"
        if opener == "<!--":
            return "comment"
        if opener == "%%":
            return "comment" if comments.is_percent_comment(text, start, close) else None
        if 0 <= self._next(opener, inside) < close:
            return None
        content = text[inside:close]
        if opener == "<pre":
            return "pre" if ">" in content else None
        if opener == "<code>":
            return None if "</" in content else "html-code"
        if opener[0] == "<":
            return "tag"
        if opener[-1] == "(":
            return "inline" if guesses.is_parenthesis_formula(content) else None
        alone = text[start - 1 : start] in ("", "\n") and bool(_LINE_END.match(text, end))
        return "display" if guesses.is_bracket_formula(content, alone=alone) else None

    def _dollars(self, start: int) -> Span | None:
        text, inside = self._text, start + 1
        if text.startswith("`", inside):
            code = self._backticks(inside, inside + 1)
            if code and text.startswith("$", code.end):
                return code._replace(kind="inline", end=code.end + 1)
        close = self._next("$", inside)
        if close < 0:
            return None
        if _TEXT_COMMAND.search(text, inside, close):
            close = self._outside_braces(inside, close)
        before, after = text[max(start - 2, 0) : start], text[close + 1 : close + 3]
        tex = text[inside:close]
        if self._computed and after == "{{" and tex.startswith("{{"):
            tex, after = _COMPUTED.sub("1", tex), "1"  # Computed prices count as typed ones do.
        if guesses.is_dollar_formula(before, tex, after):
            return Span("inline", inside, close, close + 1)
        return None

    def _outside_braces(self, inside: int, first: int) -> int:
        """The offset of the closing `$`, skipping those inside braces, as in `$\\text{if $x$}$`."""
        close = first
        for _ in range(_MOST_INNER_DOLLARS):
            tex = self._text[inside:close]
            if tex.count("{") - tex.count("\\{") <= tex.count("}") - tex.count("\\}"):
                return close
            close = self._next("$", close + 1)
            if close < 0:
                break
        return first

    def _backticks(self, start: int, inside: int) -> Span | None:
        runs = self._backtick_runs[inside - start]
        index = bisect_left(runs, inside)
        if index == len(runs):
            return None
        return Span("code", inside, runs[index], runs[index] + inside - start)

    def _next(self, needle: str, start: int) -> int:
        """Like `str.find`, but caches its result and skips escaped delimiters."""
        text = self._text
        searched_from, found = self._found.get(needle, (len(text) + 1, -1))
        if searched_from <= start and (found < 0 or found >= start):
            return found
        found = text.find(needle, start)
        while found > 0 and needle[0] in "$\\%" and is_escaped(text, found):
            found = text.find(needle, found + 1)
        self._found[needle] = (start, found)
        return found

    @cached_property
    def _backtick_runs(self) -> dict[int, list[int]]:
        runs = defaultdict(list)
        for run in re.finditer("`+", self._text):
            runs[len(run[0])].append(run.start())
        return runs

    @cached_property
    def _nested(self) -> dict[int, int]:
        """Maps the offset of each `\\begin` or `<svg` to the end of its matching closer."""
        begun: dict[str | None, list[int]] = defaultdict(list)
        ends = {}
        for match in _BEGIN_OR_END.finditer(self._text):
            if not (match[1] or match[3]):
                begun[match[2]].append(match.start())
            elif begun[match[2]]:
                ends[begun[match[2]].pop()] = match.end()
        return ends


def is_escaped(text: str, at: int) -> bool:
    first = at
    while first and text[first - 1] == "\\":
        first -= 1
    return (at - first) % 2 == 1
