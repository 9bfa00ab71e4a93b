"""Edits that the build cannot classify, and the ways in which the author decides them."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from theorylab.model.frozen import frozen
from theorylab.model.lines import split_cell
from theorylab.model.problems import BuildError

NEW = "#new"
"""The decision that an item is new. No id holds a #, so this cannot be taken for a candidate."""


@frozen
class Doubt:
    """Whether something in a lesson is an edit of what students were given, or is new."""

    path: str
    line: int
    cause: str
    candidates: dict[str, str]
    """What the item may be an edit of: a description of each candidate, by id."""
    likeliest: str
    """The candidate that the answer "same" selects, or empty if the author must name one."""

    @property
    def place(self) -> str:
        cell, line = split_cell(self.line)
        return f"{self.path}:cell-{cell}" if cell else f"{self.path}:{line}"

    @property
    def choices(self) -> dict[str, str]:
        edits = {
            "same" if name == self.likeliest else name: f"if it is an edit of {what}"
            for name, what in self.candidates.items()
        }
        return edits | {"new": "if it is new, and students' earlier work does not count for it"}

    def chosen(self, answer: str) -> str:
        """Resolves the author's answer to a candidate's id or NEW, or to empty if it is invalid."""
        meanings = {"same": self.likeliest} | {x: x for x in self.candidates} | {"new": NEW}
        return meanings.get(answer, "")

    def with_commands(self, source: str) -> str:
        commands = (
            f"\n    {shlex.join(['theorylab', 'settle', source, f'{self.place}={answer}'])}  {when}"
            for answer, when in ((x, f"# {y}") for x, y in self.choices.items())
        )
        return f"{self.cause}; say what it is, by running one of these commands:{''.join(commands)}"


Decide = Callable[[Doubt], str]
"""Returns a candidate's id, NEW, or an empty string to leave the doubt undecided."""


def undecided(_: Doubt) -> str:
    return ""


def at_the_terminal(doubt: Doubt) -> str:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return ""
    print(f"{doubt.place}: {doubt.cause}. Type")
    for answer, when in doubt.choices.items():
        print(f"  {answer}  {when}")
    try:
        while not (chosen := doubt.chosen(input("> ").strip())):
            print(f"Type one of {', '.join(doubt.choices)}.")
    except EOFError:
        return ""
    return chosen


@dataclass
class Stated:
    """Decides doubts from the command line's answers: `by_place`, and `rest` for all others."""

    by_place: dict[str, str]
    rest: str = ""
    has_decided: bool = False
    unused: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.unused = set(self.by_place)

    def __call__(self, doubt: Doubt) -> str:
        self.unused.discard(doubt.place)
        answer = self.by_place.get(doubt.place, self.rest)
        chosen = doubt.chosen(answer) if self.by_place or self.rest else at_the_terminal(doubt)
        if doubt.place in self.by_place and not chosen:
            raise BuildError(f"{doubt.place}: '{answer}' is not one of {', '.join(doubt.choices)}")
        self.has_decided |= bool(chosen)
        return chosen
