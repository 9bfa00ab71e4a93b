"""Which stored answers belong to a question. docs/progress.md gives the rules."""

import re
from collections.abc import Iterable
from typing import NotRequired, Self, TypedDict

from theorylab.model.frozen import frozen

BLIND = "h"
"""Starts the stamp of a homework's question, which holds nothing of the right answer."""
WAS = re.compile(r"h?[0-9a-f]{8}(:\+?[0-9a-f]{8})*")
# A letter in place of another counts twice. scripts/progress/answers.ts has the same limit.
LETTERS_IN_A_TYPO = 2


@frozen
class Wording:
    """One version of a question, in one language."""

    stamp: str
    options: tuple[tuple[str, bool], ...]
    """Each option's key, and whether it is right."""
    gist: str = ""
    """A hash of what no typo changes, a dash, and counts of letters. `was` does not give it."""

    @classmethod
    def read(cls, was: str) -> Self:
        stamp, *keys = was.split(":")
        return cls(stamp, tuple((key.removeprefix("+"), key[0] == "+") for key in keys))

    def __str__(self) -> str:
        return ":".join([self.stamp, *("+" * right + key for key, right in self.options)])

    def is_typo_of(self, other: "Wording") -> bool:
        (facts, _, ours), (same, _, theirs) = self.gist.partition("-"), other.gist.partition("-")
        if not facts or facts != same:
            return False
        gaps = (abs(int(x, 36) - int(y, 36)) for x, y in zip(ours, theirs, strict=True))
        return sum(min(gap, 36 - gap) for gap in gaps) <= LETTERS_IN_A_TYPO

    def in_order_of(self, other: "Wording") -> "Wording | None":
        """With each option where `other` has it, or None if they cannot be the same options.

        Those that are worded alike pair up, and the rest go by their order.
        """
        if len(self.options) != len(other.options):
            return None
        ours, theirs = dict(self.options), dict(other.options)
        rest = (option for option in self.options if option[0] not in theirs)
        options = tuple((x, ours[x]) if x in ours else next(rest, ("", False)) for x in theirs)
        if [right for _, right in options] != list(theirs.values()):
            return None
        return Wording(self.stamp, options, self.gist if options == self.options else "")


class Key(TypedDict, total=False):
    """The right options, the accepted texts, or a number with its tolerance."""

    options: list[str]
    texts: list[str]
    value: float
    tolerance: float


@frozen
class Asked:
    """A question, as far as stored answers and their marking are concerned."""

    id: str
    line: int
    wording: Wording
    was: tuple[Wording, ...]
    """Earlier wordings that the author says mean the same."""
    number: str
    """The right answer, if it is a number."""
    points: float = 1
    attempts: int = 0
    """0 for any number."""
    keys: tuple[Key, ...] = ()
    """One for each variant."""
    option_texts: tuple[str, ...] = ()

    @property
    def record(self) -> str:
        return f"{self.id}/{self.wording.stamp}"

    def accepts(self, wording: Wording) -> bool:
        stamps = [x.stamp for x in (self.wording, *self.was)]
        return wording.stamp in stamps or wording.is_typo_of(self.wording)


class Accepted(TypedDict):
    """A wording whose answers count for a question. Its keys are in that question's order."""

    language: str
    stamp: str
    keys: list[str]
    gist: NotRequired[str]


def accepted(language: str, asked: Asked, others: Iterable[tuple[str, Asked]]) -> list[Accepted]:
    """The question's present wording, its earlier ones, and those of translations that match."""
    found = [(language, x) for x in (asked.wording, *asked.was)]
    for code, other in others:
        placed = other.wording.in_order_of(asked.wording)
        if placed and other.number == asked.number:
            places = [other.wording.options.index(option) for option in placed.options]
            found.append((code, placed))
            found += [
                (code, Wording(x.stamp, tuple(x.options[i] for i in places))) for x in other.was
            ]
    return [_message(code, wording) for code, wording in found]


def _message(language: str, wording: Wording) -> Accepted:
    message = Accepted(language=language, stamp=wording.stamp, keys=[x for x, _ in wording.options])
    if wording.gist:
        message["gist"] = wording.gist
    return message
