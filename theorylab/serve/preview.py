"""The latest build, held in memory."""

import sys
import time
import traceback
from dataclasses import field, replace
from pathlib import Path
from secrets import token_hex
from threading import Condition, Event

from theorylab.builder import Builder, CancelledError
from theorylab.load.course import source_folder
from theorylab.model.frozen import frozen
from theorylab.model.problems import BuildError, SourceError
from theorylab.status import say
from theorylab.targets.site import Site


@frozen
class Build:
    name: str = ""
    site: Site = field(default_factory=dict)
    """The site's files. After an error, they are those of the last successful build."""
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    outdated: bool = False
    """Whether a newer build is under way."""

    @property
    def state(self) -> str:
        """The build's name and status, in the form that reload.ts polls for."""
        return f"{self.name}/building" if self.outdated else self.name


class Preview:
    def __init__(self, source: Path) -> None:
        self._source = source
        self._changed = Condition()
        self.latest = Build()

    def rebuild(self, builder: Builder, cancelled: Event) -> None:
        started = time.monotonic()
        self._publish(replace(self.latest, outdated=True))
        try:
            source_folder(self._source)
            catalogue = builder.catalogue(cancelled)
            warnings = list(map(str, catalogue.warnings))
            build = Build(token_hex(4), builder.site(catalogue), warnings=warnings)
        except CancelledError:
            return
        except SourceError as failure:
            errors = "\n".join(str(x) for x in failure.problems if not x.is_warning)
            warnings = [str(x) for x in failure.problems if x.is_warning]
            build = Build(token_hex(4), self.latest.site, errors, warnings)
        except Exception as failure:
            build = Build(token_hex(4), self.latest.site, described(failure))
        for problem in filter(None, [*build.warnings, build.error]):
            print(problem, file=sys.stderr, flush=True)
        if not build.error:
            say(f"Built in {time.monotonic() - started:.2f} s")
        self._publish(build)

    def state_after(self, state: str, seconds: float) -> str:
        """Waits until the state differs from `state`, or for `seconds`, and returns the latest."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest.state != state, seconds)
            return self.latest.state

    def _publish(self, build: Build) -> None:
        with self._changed:
            self.latest = build
            self._changed.notify_all()


def described(failure: Exception) -> str:
    """The error as text, with a traceback if it is a bug in theorylab.

    The server survives even a bug, since the next save may avoid it.
    """
    expected = isinstance(failure, BuildError | OSError)
    return str(failure) if expected else "".join(traceback.format_exception(failure))
