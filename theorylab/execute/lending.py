"""Copies ("lends") files from the source folder as a lesson's code asks for them, and notes which.

This module runs in the lesson's process, in the author's Python or in Pyodide. The lesson gets only
copies, so it cannot change the author's files.
"""

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypedDict

from theorylab.model.needs import as_data

CHECKS = "<checks>"
RUNNER = os.path.join("pycore", "lab", "program.py")  # noqa: PTH118


Offer = dict[str, str]
"""The absolute path of each file that a lesson may read, by its path in the source folder."""


class Trace(TypedDict):
    """What some code did with the source folder's files, by their paths there."""

    read: list[str]
    read_by_checks: list[str]
    written: list[str]
    """Files that the code wrote before anything had read them."""
    lent: list[str]
    """Files and folders that were copied in for the code. A folder's path ends in a slash."""
    looked: bool
    """Whether the code looked for any file or folder, so that a new one could change its result."""


class Lender:
    def __init__(self, root: str, offer: Offer, fetch: Callable[[str], bytes]) -> None:
        self._root = root + os.sep
        self._files = offer
        self._fetch = fetch
        self._read: set[str] = set()
        self._read_by_checks: set[str] = set()
        self._written: set[str] = set()
        self._lent: set[str] = set()
        self._settled: set[str] = set()
        self._looked = self._is_busy = False
        sys.addaudithook(self._audit)
        # `stat` has no audit event, and numpy checks that a file exists before it opens it.
        for name in ("stat", "lstat"):
            self._watch(name)

    def trace(self) -> Trace:
        """The trace so far, except that its reads are only those since the last call."""
        trace = Trace(
            read=sorted(self._read),
            read_by_checks=sorted(self._read_by_checks),
            written=sorted(self._written),
            lent=sorted(self._lent),
            looked=self._looked,
        )
        self._read, self._read_by_checks = set(), set()
        return trace

    def _watch(self, name: str) -> None:
        usual = getattr(os, name)

        @wraps(usual)
        def watched(path: Any, **options: Any) -> Any:
            self._meet("stat", path)
            return usual(path, **options)

        setattr(os, name, watched)
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if usual in able:
                able.add(watched)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event:
            case "open" if arguments[2] & os.O_APPEND and not arguments[2] & os.O_RDWR:
                self._meet("stat", arguments[0])
            case "open":
                is_write = arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
                self._meet("write" if is_write else "read", arguments[0])
            case "sqlite3.connect":
                self._meet("read", arguments[0])
            case "os.chdir":
                self._meet("stat", arguments[0])
            # An import lists folders too, but needs no data files.
            case "os.listdir" | "os.scandir" if "importlib" not in _callers()[0]:
                self._meet("list", arguments[0] or ".")

    def _meet(self, action: str, file: object) -> None:
        if self._is_busy or not isinstance(file, str | bytes | os.PathLike):
            return
        self._is_busy = True
        try:
            place = os.path.abspath(os.fsdecode(file)) + os.sep  # noqa: PTH100
            if place.startswith(self._root) and not place.endswith(f".py{os.sep}"):
                self._looked = True
                self._act(action, place.removeprefix(self._root)[:-1].replace(os.sep, "/"))
        finally:
            self._is_busy = False

    def _act(self, action: str, path: str) -> None:
        if action == "write":
            self._lend(path.rpartition("/")[0])
            # The runner unpacks the program's files, which does not count as the lesson writing
            # them.
            if _callers()[0].endswith(RUNNER):
                return
            if path not in self._settled:
                self._written.add(path)
            self._settled.add(path)
            return
        self._lend(path)
        if action == "list":
            start = path and f"{path}/"
            inside = (
                x.removeprefix(start) for x in self._files if x.startswith(start) and x[0] != "."
            )
            for name in {x.partition("/")[0] for x in inside}:
                self._lend(start + name)
        elif action == "read" and path in self._files and path not in self._written:
            self._settled.add(path)
            owner = next((x for x in _callers() if x == CHECKS or x.startswith("<cell")), "")
            (self._read_by_checks if owner == CHECKS else self._read).add(path)

    def _lend(self, path: str) -> None:
        place = Path(self._root, path)
        if path in self._settled or path in self._lent or os.path.lexists(place):
            return
        if path in self._files:
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(as_data(path, self._fetch(self._files[path])))
            self._lent.add(path)
        elif any(x.startswith(f"{path}/") for x in self._files):
            place.mkdir(parents=True)
            self._lent.add(f"{path}/")


def _callers() -> list[str]:
    """The file names on the call stack, innermost first, without this module's."""
    frame, files = sys._getframe(), []
    while frame := frame.f_back:  # type: ignore[assignment]
        files.append(frame.f_code.co_filename)
    return [x for x in files if x != __file__]


_in_browser: list[Lender] = []


def in_browser(offer: Offer) -> Lender:
    """Pyodide's one Lender, which is made at the first call."""
    if not _in_browser:
        _in_browser.append(Lender("/lesson", offer, _fetched))
    return _in_browser[0]


def traced_in_browser(offer: Offer, emit: object) -> Trace:
    """The trace so far. The build calls this before a lesson's cells, and again after them."""
    return in_browser(offer).trace()


def _fetched(file: str) -> bytes:
    """Reads a file from the real disk, through two special files of scripts/node/python.ts."""
    Path("/dev/fetch").write_bytes(file.encode())
    return Path("/tmp/fetched").read_bytes()
