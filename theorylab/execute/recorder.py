"""Notes the files outside the source folder that a lesson reads: installed modules, and data."""

import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import source_from_cache
from typing import Any
from zlib import crc32

# Files in these folders change constantly, and would make every cached result stale.
NOT_FILES = ("/dev/", "/proc/", "/sys/")


def stamp(path: str) -> str:
    """A file's size and times, or a hash of a folder's names. Empty if the path is missing."""
    try:
        found = os.stat(path)  # noqa: PTH116 (Path triples the cost)
        if stat.S_ISDIR(found.st_mode):
            return str(crc32(ascii(sorted(os.listdir(path))).encode()))  # noqa: PTH208
    except (OSError, ValueError):
        return ""
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


class Recorder:
    """Stamps each file just before the lesson's process first reads it or looks for it."""

    def __init__(self, own_folder: str) -> None:
        self.stamps: dict[str, str] = {}
        self._ignored = (own_folder, *NOT_FILES)
        sys.addaudithook(self._audit)
        sys.meta_path.append(self)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event:
            case "open" if not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                self._note(arguments[0])
            case "import":  # This event names a file only for an extension module.
                self._note(arguments[1])
            case "sqlite3.connect":
                self._note(arguments[0])
            # An import lists whole folders, of which only the module's own name matters.
            case "os.listdir" | "os.scandir" if "<frozen importlib" not in _callers_file():
                self._note(arguments[0])

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Notes where a failed import looked, so that installing the module makes results stale.

        This is the last finder on `sys.meta_path`, so only failing imports reach it.
        """
        for folder in path or sys.path:
            for ending in ("", ".py"):
                self._note(f"{folder}/{name.rpartition('.')[2]}{ending}")

    def _note(self, file: object) -> None:
        if not isinstance(file, str | bytes | os.PathLike):
            return
        with suppress(OSError, ValueError):
            path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100
            if path.endswith(".pyc") and "__pycache__" in path:
                path = source_from_cache(path)
            if path not in self.stamps and not path.startswith(self._ignored):
                self.stamps[path] = ""  # Stamping a folder lists it, which calls this again.
                self.stamps[path] = stamp(path)


def _callers_file() -> str:
    return sys._getframe(2).f_code.co_filename
