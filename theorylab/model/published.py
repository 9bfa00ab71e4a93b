"""Which of the author's files a site holds and why, and what must stay out of it."""

from enum import Enum

from theorylab.model.frozen import frozen

AnswerTrace = frozenset[str]
"""Pieces of text that together show that a file holds an answer."""


class Why(Enum):
    LINKED = "linked"
    IMPORTED = "Python that readers run"
    READ = "read by that Python"
    LISTED = "listed under data"


@frozen
class Published:
    path: str
    why: Why
    by: str
    """The path of the lesson or stylesheet that causes the file to be published."""
    line: int = 1
    names: frozenset[str] | None = None
    """The names that a Python file still defines, if it was trimmed for publishing."""
    used: frozenset[str] = frozenset()
    """The names in a Python file that the page's own code needs."""


@frozen
class Secret:
    """A file, or a name in a Python file, that a lesson's withheld answers depend on."""

    path: str
    name: str
    line: int
    is_key: bool = False
    """Whether this is an answer itself. Other secrets may be published if a page needs them."""
    is_whole: bool = False
    """Whether the file is included only in answers, and so must not be published as a lesson."""
    traces: tuple[AnswerTrace, ...] = ()
    """Those of the answers that the file holds."""
