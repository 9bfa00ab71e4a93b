"""What storing and grading students' work needs to know of questions, exercises and cells."""

import re
from typing import Self, TypedDict

from theorylab.model.frozen import frozen

BLIND = "h"
"""The prefix of a homework question's stamp, a hash that does not depend on the right answer."""
WAS = re.compile(r"h?[0-9a-f]{8}(:\+?[0-9a-f]{8})*")


@frozen
class Wording:
    """One version of a question, in one language."""

    stamp: str
    options: tuple[tuple[str, bool], ...]
    """Each option's key, and whether it is right. In homework the flag is always False."""

    @classmethod
    def read(cls, was: str) -> Self:
        stamp, *keys = was.split(":")
        return cls(stamp, tuple((key.removeprefix("+"), key[0] == "+") for key in keys))

    @property
    def keys(self) -> list[str]:
        return [key for key, _ in self.options]

    def in_order_of(self, other: "Wording") -> "Wording | None":
        """This wording with its options in `other`'s order, or None if they cannot be matched.

        Options with the same text are paired first, and the rest are paired in order.
        """
        if len(self.options) != len(other.options):
            return None
        ours, theirs = dict(self.options), dict(other.options)
        rest = (option for option in self.options if option[0] not in theirs)
        options = tuple((x, ours[x]) if x in ours else next(rest, ("", False)) for x in theirs)
        if [right for _, right in options] != list(theirs.values()):
            return None
        return Wording(self.stamp, options)


class Key(TypedDict, total=False):
    """The right options, the accepted texts, or a number with its tolerance."""

    options: list[str]
    texts: list[str]
    value: float
    tolerance: float
    rounded: float
    """The answer as its format displays it, if that is outside the default tolerance."""
    digits: str
    """An exact integer that is too large for a browser's numbers."""


@frozen
class Words:
    """One variant of a question as plain text, with its formulas in TeX."""

    prompt: str
    options: tuple[str, ...]
    solution: str


@frozen
class Asked:
    id: str
    line: int
    kind: str
    wording: Wording
    was: tuple[Wording, ...]
    """Earlier wordings that mean the same: the author's `was`, and the first release's reading."""
    number: str
    """The right number, or a hash for a seeded question. Translations must match in it."""
    facts: tuple[str, ...]
    """Each digest by which the first release may have known the question."""
    points: float
    attempts: int
    """The most attempts allowed, or 0 for no limit."""
    variants: int
    keys: tuple[Key, ...]
    """Each variant's answer key. Empty if answers are withheld or a person must mark it."""
    words: tuple[Words, ...]
    """For the grader alone."""

    @property
    def record(self) -> str:
        return f"{self.id}/{self.wording.stamp}"


@frozen
class Coded:
    """An exercise whose answer is code."""

    id: str
    line: int
    points: float
    is_checked: bool
    """Whether the page has any of the exercise's checks."""
    is_scored: bool
    """Whether the page has all of the exercise's checks, and so can score it."""
    is_by_hand: bool
    is_locked: bool
    prompt: str
    """For the grader alone."""


@frozen
class QuestionPrint:
    """Hashes from which the lock file tells what an edit changed. They are never published."""

    id: str
    line: int
    stamp: str
    prompt: str
    drawn: str
    key: str
    options: tuple[tuple[str, bool], ...]
    earlier: tuple[Wording, ...] = ()
    """The wordings that the option `was` names."""


@frozen
class CellPrint:
    key: str
    line: int
    declared: str
    """The cell's explicit id, if any: its exercise's id, its own name, or its notebook id."""
    code: str
    """A hash of the code without comments and whitespace."""
    starts: str
    is_editable: bool
    former: tuple[str, ...] = ()
    """The other keys that the first release may have given the cell."""
