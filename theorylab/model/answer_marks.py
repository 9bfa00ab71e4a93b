"""The words by which authors and their tools say that something is an answer."""

import re
from collections.abc import Iterable

from theorylab.model.regex import regex

SUMMARIES = ("code-summary", "code_prompt_show")
"""Other tools' options that give a collapsed cell its title."""

_WORD = r"(?:solutions?|answers?|(?:모범 ?)?답안?|정답|해답|풀이|해설)"
_TASK = r"(?:exercises?|problems?|questions?|tasks?|parts?|(?:연습 ?)?문제|예제)"
_NUMBER = r"(?: ?(?:\d+[a-z]?|[a-z])\b번?)*"
TITLE = regex(
    r"(?:(?:double|click|here|one|to|for|show|see|reveal|view|check|the|a|my|our|model|sample|example"
    rf"|worked|suggested|possible|full|correct|final) )*(?:{_TASK}{_NUMBER} )?"
    r"(?:hints? (?:and|or) |힌트(?:와| 및) )?"
    rf"{_WORD}(?: key| 보기| 확인|(?:과|와| 및| and)? {_WORD})?(?: (?:to|for|of) {_TASK})?{_NUMBER}"
)
OPENING = regex(rf"{_WORD}\b")
MENTION = regex(r"\b(?:solutions?|answers?|답[을은이]?)\b|정답|해답|답안|풀이|해설")
IN_FILE_NAME = regex(
    r"(?i)(?<![^\W_])(?:solutions?|sols?|solns?|solved|answers?)(?![^\W_])|정답|해답|풀이|해설"
)
# Filters and extensions add a word, as in `callout-answer`.
_CLASS = regex(
    r"(?i)(?:(?:callout|exercise|problem|task|webex|unilur|nbtutor)[-_])?(?:solution|answer)s?|sol"
)


def marks_an_answer(tags: Iterable[str]) -> bool:
    """Whether any of these tags or classes marks its cell or block as a solution."""
    return any(map(_CLASS.fullmatch, tags))


def words_of(title: str) -> str:
    """A title as the patterns here take it: in lower case, and without punctuation."""
    return " ".join(re.findall(r"[^\W_]+", title.casefold()))


def names_an_answer(title: str) -> bool:
    return bool(TITLE.fullmatch(words_of(title)))
