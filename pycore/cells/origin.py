"""Undoes what cells did outside their variables, so that they can run again as in a new Python."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from pycore.cells import chance, pretty

WRITES = {"open", "os.mkdir", "os.remove", "os.rename", "sqlite3.connect"}


class Origin:
    """The folder, the files and the settings that a lesson's first cell found."""

    def __init__(self, root: str) -> None:
        self._root, self._folder = root, Path.cwd()
        self._filters = list(warnings.filters)
        self._files: dict[Path, bytes | None] = {}
        """What each path held before its first change. None means that it did not exist."""

    def watch_files(self) -> None:
        sys.addaudithook(self._audit)

    def restore(self) -> None:
        import decimal

        import numpy as np

        os.chdir(self._folder)
        for path, content in reversed(dict(self._files).items()):
            with suppress(OSError):
                if content is not None:
                    path.write_bytes(content)
                elif path.is_dir():
                    path.rmdir()
                else:
                    path.unlink()
        chance.forget_seeds()
        decimal.setcontext(decimal.Context())
        np.seterr(all="warn", under="ignore")
        np.set_printoptions(precision=8, threshold=1000, edgeitems=3, linewidth=75, suppress=False)
        np.set_printoptions(sign="-", floatmode="maxprec", legacy=False)
        pretty.special.pop(float, None)
        warnings.resetwarnings()
        warnings.filters[:] = self._filters  # type: ignore[index]

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in WRITES or (
            event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        ):
            return
        for given in arguments[: 2 if event == "os.rename" else 1]:
            if isinstance(given, str | os.PathLike):
                path = Path(given).resolve()
                if path.is_relative_to(self._root) and not (path in self._files or path.is_dir()):
                    self._files[path] = path.read_bytes() if path.exists() else None
