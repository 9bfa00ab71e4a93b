"""Which of the author's files a site holds and why, and what must stay out of it."""

from enum import Enum

from theorylab.model.frozen import frozen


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
    """The path of the lesson, or of the stylesheet, that brings it into the site."""
    line: int = 1
    names: frozenset[str] | None = None
    """All that a Python file still defines, if it was cut down."""
    used: frozenset[str] = frozenset()
    """The names in a Python file that the page's own code needs."""


@frozen
class Secret:
    """A file, or a name in a Python file, that a lesson's withheld answers rest on."""

    path: str
    name: str
    line: int
    is_key: bool = False
    """It is an answer itself. Anything else is no secret once a page has its own use for it."""
    is_whole: bool = False
    """The file is included in an answer, so it may not be a lesson either."""
