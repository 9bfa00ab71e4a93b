"""Warns or raises when code lists a folder of which the page has only some of the files."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Lacking = dict[str, list[str]]
"""For each folder, the suffixes of the data files that the page lacks. `/` means a subfolder."""


class ShortListingError(RuntimeError):
    """A listing would be incomplete. Not an OSError, which glob and os.walk would swallow."""


def names_in(folder: Path) -> list[str]:
    """Lists a folder for the kernel itself, which expects to see only the page's files."""
    return os.listdir(folder)  # noqa: PTH208


class Listings:
    def __init__(self) -> None:
        self._root = ""
        self._lacking: Lacking | None = {}
        self._on_doubt: Callable[[str], object] = lambda _: None
        self._authors: set[Path] = set()
        self._pattern = ""

    def watch(self, root: str, lacking: Lacking | None, on_doubt: Callable[[str], object]) -> None:
        """Starts checking the listings of folders under `root`.

        `lacking` is None if the lesson's own code lists no folder. A listing by a reader's code
        then calls `on_doubt`.
        """
        if not self._root:
            self._authors = {Path(x) for x, _, _ in os.walk(root)} if lacking is None else set()
            sys.addaudithook(self._audit)
        self._root, self._lacking, self._on_doubt = root, lacking, on_doubt

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob"):
            self._pattern = str(arguments[event != "glob.glob"])
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            caller = sys._getframe(1)
            module = caller.f_globals.get("__name__", "")
            if "importlib" not in module and caller.f_code is not names_in.__code__:
                is_glob = "glob" in module or "_scandir" in caller.f_code.co_name
                self._listed(os.fsdecode(arguments[0] or "."), self._pattern if is_glob else "*")

    def _listed(self, given: str, pattern: str) -> None:
        folder = Path(os.path.abspath(given))  # noqa: PTH100 (`resolve` would ask for files)
        if not folder.is_relative_to(self._root):
            return
        if self._lacking is None:
            if folder in self._authors:
                self._on_doubt(given)
            return
        endings = self._lacking.get(folder.relative_to(self._root).as_posix(), [])
        wanted = Path(pattern).suffix
        if wanted[1:].isalnum():
            may_be_deeper = "**" in pattern or "*" in str(Path(pattern).parent)
            endings = [x for x in endings if x == wanted or (x == "/" and may_be_deeper)]
        if endings:
            raise ShortListingError(
                f"the folder '{given}' has files that this site lacks, so a listing of it would "
                "be short; to publish them, the author can add them to the 'data' setting"
            )


listings = Listings()
