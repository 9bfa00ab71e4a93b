"""The errors and warnings about the author's files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from theorylab.model.frozen import frozen
from theorylab.model.lines import split_cell

# A suggestion takes time in proportion to the source, so a flood of problems gets only so many.
MOST_SUGGESTIONS = 50


@dataclass(frozen=True, order=True)
class Problem:
    """An error stops the build. A warning says that the page differs from what was written."""

    file: str
    line: int
    cause: str
    is_warning: bool = False

    @property
    def place(self) -> str:
        cell, line = split_cell(self.line)
        return f"{self.file}:cell {cell}:{line}" if cell else f"{self.file}:{line}"

    def __str__(self) -> str:
        return f"{self.place}: {'warning: ' * self.is_warning}{self.cause}"


@frozen
class Report:
    """Records the problems of one file, and lets the work continue."""

    file: str
    problems: list[Problem] = field(default_factory=list)
    is_lenient: bool = False
    """Whether errors become warnings, as they do in a file that was written for another tool."""

    def lenient(self, is_lenient: bool = True) -> "Report":
        return Report(self.file, self.problems, is_lenient)

    def error(self, line: int, cause: str) -> None:
        self.problems.append(Problem(self.file, line, cause, is_warning=self.is_lenient))

    def warn(self, line: int, cause: str) -> None:
        self.problems.append(Problem(self.file, line, cause, is_warning=True))


class BuildError(Exception):
    """A failure whose message is all that the author needs to see."""


class SourceError(BuildError):
    """Every problem found in the source."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def has_errors(problems: Iterable[Problem]) -> bool:
    return not all(problem.is_warning for problem in problems)


def suggestion(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A "did you mean" to append to a cause, or nothing."""
    close = get_close_matches(word, sorted(known), n=1, cutoff=likeness)
    return f"; did you mean '{close[0]}'?" if close else ""
