"""A lesson's questions, exercises and cells, as far as students' work on them is concerned."""

import re
from typing import Self, TypedDict

from theorylab.model.frozen import frozen

BLIND = "h"
"""Starts the stamp of a homework's question, which holds nothing of the right answer."""
WAS = re.compile(r"h?[0-9a-f]{8}(:\+?[0-9a-f]{8})*")


@frozen
class Wording:
    """One version of a question, in one language."""

    stamp: str
    options: tuple[tuple[str, bool], ...]
    """Each option's key, and whether it is right. In homework none is said to be."""

    @classmethod
    def read(cls, was: str) -> Self:
        stamp, *keys = was.split(":")
        return cls(stamp, tuple((key.removeprefix("+"), key[0] == "+") for key in keys))

    @property
    def keys(self) -> list[str]:
        return [key for key, _ in self.options]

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
        return Wording(self.stamp, options)


class Key(TypedDict, total=False):
    """The right options, the accepted texts, or a number with its tolerance."""

    options: list[str]
    texts: list[str]
    value: float
    tolerance: float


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
    """Earlier wordings that the author says mean the same."""
    number: str
    """A digest of the right number, by which translations are known to ask the same."""
    facts: str
    points: float
    attempts: int
    """0 for any number."""
    variants: int
    keys: tuple[Key, ...]
    """One for each variant, or none if the page has no answers or a person must judge."""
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
    """Whether the page has any of its checks."""
    is_scored: bool
    """Whether the page has them all."""
    is_by_hand: bool
    is_locked: bool
    prompt: str
    """For the grader alone."""


@frozen
class QuestionPrint:
    """Digests by which the lock file tells what an edit has changed. No page holds them."""

    id: str
    line: int
    stamp: str
    prompt: str
    drawn: str
    key: str
    options: tuple[tuple[str, bool], ...]


@frozen
class CellPrint:
    key: str
    line: int
    declared: str
    """The id of its exercise, its own name, or its id in a notebook."""
    code: str
    """A digest of its code without the comments."""
    starts: str
    is_editable: bool
