"""Bold, italics, strike-through and highlight, paired by Python-Markdown."""

import re
from collections.abc import Iterator

from markdown import Markdown
from markdown.inlinepatterns import Delimiter, DelimiterProcessor
from markdown.util import AtomicString

from theorylab.markup.inline.tokens import CJK, Close, Open, Token
from theorylab.model.regex import regex

_ATOM = "\0"  # A placeholder for a non-text token. `parse` removes NUL from the source.
# Every CJK letter is masked as one syllable, since the ranges are slow to compile in each regex.
_CJK_LETTER, _SYLLABLE = regex(rf"[{CJK}](?<=\w)"), "가"
_ANY_MARK = regex(r"[*_]|~~|==")
_LETTER = rf"[^\W_{_SYLLABLE}]"
_PUNCTUATION = rf"(?:[^\w\s{_ATOM}]|_)"


def _boundary(mark: str, run: str, opens: str, closes: str) -> re.Pattern[str]:
    """A regex that tells whether a run of marks can start a span, end one, or both."""
    first, last = rf"(?<![{mark}])", rf"(?![{mark}])"
    # A run alone in brackets or quotes, as in `(*)` and `"=="`, is literal text.
    bracketed = rf"(?<=[(\[{{])[{mark}]++[)\]}}]"
    unquoted = rf"""(?!{bracketed}|(?<=(?<![^\s(])["'“‘])[{mark}]++["'”’](?!{_LETTER}))"""
    opens = rf"{unquoted}(?=[{mark}]++\S){opens}"
    closes = rf"{unquoted}(?<=\S){closes}"
    return regex(
        rf"{first}(?:(?P<ambiguous>{opens}{closes}{run})|(?P<end>{closes}{run})"
        rf"|(?P<start>{opens}{run})){last}"
    )


# CommonMark's flanking rules, except that Korean, Chinese and Japanese may touch a mark from
# outside, since they put no space before a particle.
_BOUNDARIES = {
    "*": _boundary(
        "*",
        r"\*++",
        opens=rf"(?!(?<={_LETTER})\*++{_PUNCTUATION})",
        closes=rf"(?!(?<={_PUNCTUATION})\*++{_LETTER})",
    ),
    "_": _boundary("_", "_++", opens=r"(?<!\w)", closes=rf"(?!_++{_LETTER})"),
    "~": _boundary("~", "~~", opens="", closes=""),
    "=": _boundary(
        "=",
        "==",
        opens=rf"""(?<!{_LETTER})(?<![<)\]}}!])(?<!\w["'])(?!(?<={_ATOM})=={_ATOM}|==[>,;)\]/])""",
        closes="",
    ),
}
# The stars of `2*3*4`, `a*b*c`, `x**2 + y**2` and `a*b + c*d`, from the first to the last.
_OPERAND = "[A-Za-z0-9]"
_ARITHMETIC = regex(
    rf"(?<={_OPERAND})\*\*?(?:\d[^*]*+|[A-Za-z][^* ]*+ [^*]*+|[^*]++(?=\*++\d))\*\*?(?={_OPERAND})"
    rf"|(?<=\b[A-Za-z0-9])\*[A-Za-z]\w*+\*(?={_OPERAND})"
)


class Emphasis(DelimiterProcessor):
    def __init__(self, md: Markdown) -> None:
        super().__init__("*", "strong,em", md)
        self.add("_", "strong,em", smart=True)
        self.add("~", "del", double=True)
        self.add("=", "mark", double=True)
        for mark, boundary in _BOUNDARIES.items():
            self.delimiters[mark].boundary = boundary
        self._text = ""
        self._marks: dict[int, tuple[int, Token]] = {}

    def add_region(self, delim: Delimiter, a: int, b: int, c: int, d: int, size: int) -> None:
        super().add_region(delim, a, b, c, d, size)
        if (stars := _ARITHMETIC.match(self._text, a, d + 1)) and stars.end() == d:
            return
        tag = delim.tags[0 if size == 2 else 1]
        self._marks[a] = (b, Open(tag, {}))
        self._marks[c] = (d, Close(tag))

    def resolve(self, tokens: list[Token]) -> list[Token]:
        """The same tokens, with paired marks turned into tags and all text made final."""
        text = "".join([token if type(token) is str else _ATOM for token in tokens])
        if not _ANY_MARK.search(text):
            return [AtomicString(token) if type(token) is str else token for token in tokens]
        atoms = (token for token in tokens if type(token) is not str)
        self._text, self._marks = text, {}
        at = 0
        masked = _CJK_LETTER.sub(_SYLLABLE, text)
        while match := self.compiled_re.search(masked, at):
            at = self.handleMatch(match, masked)[2] or match.end()
        self.reset()

        resolved: list[Token] = []
        at = 0
        for start in sorted(self._marks):
            resolved += _restore(text[at:start], atoms)
            at, tag = self._marks[start]
            resolved.append(tag)
        resolved += _restore(text[at:], atoms)
        return resolved


def _restore(text: str, atoms: Iterator[Token]) -> Iterator[Token]:
    for index, part in enumerate(text.split(_ATOM)):
        if index:
            yield next(atoms)
        if part:
            yield AtomicString(part)
