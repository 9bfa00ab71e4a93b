"""Where a lesson's Python runs, and what stands in its way."""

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
    """The browser's copy of the standard library, of numpy or of pycore lacks it."""
    NOT_IN_DISTRIBUTION = auto()
    """A compiled package that this copy of the distribution lacks."""
    NO_WHEEL = auto()
    VERSION = auto()
    UNREACHABLE = auto()
    """A download failed, or a file is not the one that was pinned."""
    NOT_DOWNLOADED = auto()
    NO_FILE = auto()


@frozen
class Obstacle:
    cause: Cause
    why: str
    """It names the way out, if there is one."""

    @property
    def may_pass(self) -> bool:
        """The package exists, so another try, or another copy of Pyodide, might have it."""
        return self.cause not in (Cause.NO_PACKAGE, Cause.NO_MODULE)


@frozen
class Prospect:
    """What `check` tells of one kind of Python in a lesson."""

    what: str
    readers_run: bool
    built_in: Place
    """Where the build ran it."""
    packages: tuple[str, ...]
    obstacles: dict[str, Obstacle]
    """By package, address or file."""
