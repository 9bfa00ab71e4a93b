"""Where a lesson's Python runs, and what can keep it from running in the browser."""

from enum import Enum, auto

from theorylab.model.frozen import frozen


class Place(Enum):
    BROWSER = auto()
    HOST = auto()
    NOWHERE = auto()


class Cause(Enum):
    NO_PACKAGE = auto()
    """Neither the distribution nor a requirement has the module."""
    NO_MODULE = auto()
    """The module is missing from the browser's standard library, numpy or pycore."""
    NO_WHEEL = auto()
    """Neither the distribution nor PyPI supplied a usable wheel of the package."""
    UNREACHABLE = auto()
    """A data file's download failed, or a download is not the one that was pinned."""
    NOT_DOWNLOADED = auto()
    NO_FILE = auto()


@frozen
class Obstacle:
    cause: Cause
    why: str
    """The message for the author, with the remedy if there is one."""

    @property
    def may_pass(self) -> bool:
        """Whether the obstacle may go away on a retry, or with another copy of Pyodide."""
        return self.cause not in (Cause.NO_PACKAGE, Cause.NO_MODULE)


@frozen
class Prospect:
    """What the `check` command reports about one kind of Python in a lesson."""

    what: str
    readers_run: bool
    built_in: Place
    """Where the code ran at build time."""
    packages: tuple[str, ...]
    obstacles: dict[str, Obstacle]
    """What keeps the code from running in the browser, keyed by package, URL or file."""
