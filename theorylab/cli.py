"""The `theorylab` command. Other modules are imported only once Ctrl+C is handled quietly."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from types import FrameType

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    stop = Stop()
    try:
        try:
            stop.listen()
            return _run(arguments)
        finally:
            stop.at_once = True
    except BaseException:
        # On its way here, a KeyboardInterrupt can become an ImportError or a RuntimeError.
        if stop.requested:
            return INTERRUPTED
        raise


class Stop:
    """The first Ctrl+C or SIGTERM lets the command clean up. A second ends it at once."""

    def __init__(self) -> None:
        self.requested = False
        self.at_once = False

    def listen(self) -> None:
        sys.unraisablehook = self._on_unraisable
        # A background job inherits SIGINT as ignored, so its handler is set explicitly too.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)

    def _on_signal(self, _number: int, _frame: FrameType | None) -> None:
        if self.at_once:
            os._exit(INTERRUPTED)
        self.requested = self.at_once = True
        raise KeyboardInterrupt

    def _on_unraisable(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """Exits if Ctrl+C was pressed, since a finaliser would print the interrupt and drop it."""
        if self.requested:
            os._exit(INTERRUPTED)
        sys.__unraisablehook__(unraisable)


def _run(arguments: Sequence[str] | None) -> int:
    from pkgutil import resolve_name

    from theorylab.arguments import command_line
    from theorylab.grade.lms.systems import SYSTEMS
    from theorylab.model.problems import BuildError

    options = vars(command_line(SYSTEMS).parse_args(arguments))
    # A build's objects stay in use until it ends. Garbage collection, during the build and at exit,
    # would make a large course's rebuild a fifth slower.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        # A path that the terminal's encoding cannot show is no reason to fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Imported late, so that --help is instant and a build does not load the server.
        resolve_name(options.pop("function"))(**options)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename or 'theorylab'}: {error.strerror or error}", file=sys.stderr)
        return 1
    return 0
