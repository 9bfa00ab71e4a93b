"""A page has only some of the author's files, and a listing of a folder must not hide that."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Lacking = dict[str, list[str]]
"""By folder: the endings of the data files in it that the page lacks. `/` stands for folders."""


class ShortListingError(RuntimeError):
    """No OSError, since glob and os.walk would take that for an empty folder."""


class Listings:
    def __init__(self) -> None:
        self._root = ""
        self._lacking: Lacking | None = {}
        self._on_doubt: Callable[[str], object] = lambda _: None
        self._authors: set[Path] = set()
        self._pattern = ""

    def watch(self, root: str, lacking: Lacking | None, on_doubt: Callable[[str], object]) -> None:
        """`lacking` is None for a lesson whose own code lists nothing. A reader's still may."""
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
            if "importlib" not in module:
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
                "be short; the author can list them under 'data'"
            )


listings = Listings()
