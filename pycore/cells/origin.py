"""Undoes what cells did outside their variables, so that they can run again as in a new Python."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pycore.cells import chance, pretty
from pycore.cells.listing import names_in

CHANGES = {"open", "os.remove", "os.rename", "os.truncate", "shutil.rmtree", "sqlite3.connect"}


class Origin:
    """The folder, the files and the settings that a lesson's first cell found."""

    def __init__(self, root: str) -> None:
        self._root, self._folder = Path(root), Path.cwd()
        self._filters = list(warnings.filters)
        self._is_folder: dict[Path, bool] | None = None
        """Every path that was there at first, if files are watched."""
        self._contents: dict[Path, bytes] = {}
        """A file is copied only before its first change, since data can be large."""

    def watch_files(self) -> None:
        self._is_folder = {x: x.is_dir() for x in _below(self._root)}
        sys.addaudithook(self._audit)

    def restore(self) -> None:
        import decimal

        import numpy as np

        from pycore.numerics import floats

        if self._is_folder is not None:
            self._close_logs()
            self._restore_files(self._is_folder)
        os.chdir(self._folder)
        chance.forget_seeds()
        decimal.setcontext(decimal.Context())
        floats.setting(np.seterr, all="warn", under="ignore")
        np.set_printoptions(precision=8, threshold=1000, edgeitems=3, linewidth=75, suppress=False)
        np.set_printoptions(sign="-", floatmode="maxprec", legacy=False)
        pretty.special.pop(float, None)
        pretty.special.pop(np.float64, None)
        warnings.resetwarnings()
        warnings.filters[:] = self._filters  # type: ignore[index]

    def _restore_files(self, is_folder: dict[Path, bool]) -> None:
        os.chdir(self._root)  # The browser cannot remove the current folder.
        for path in reversed(list(_below(self._root))):
            if path not in is_folder or path.is_dir() != is_folder[path]:
                with suppress(OSError):
                    path.rmdir() if path.is_dir() and not path.is_symlink() else path.unlink()
        for path in filter(is_folder.get, is_folder):
            with suppress(OSError):
                path.mkdir(exist_ok=True)
        for path, content in self._contents.items():
            with suppress(OSError):
                path.unlink(missing_ok=True)  # It may have been made read-only.
                path.write_bytes(content)

    def _close_logs(self) -> None:
        """A handler would write on to its deleted file, and keep `basicConfig` from making one."""
        if logging := sys.modules.get("logging"):
            for logger in (logging.root, *logging.root.manager.loggerDict.values()):
                handlers = list(getattr(logger, "handlers", ()))
                if any(isinstance(x, logging.FileHandler) for x in handlers):
                    for handler in handlers:
                        logger.removeHandler(handler)
                        handler.close()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        is_reading = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if event not in CHANGES or is_reading:
            return
        for given in arguments[: 2 if event == "os.rename" else 1]:
            if isinstance(given, str | os.PathLike):
                self._keep(Path(given).resolve())

    def _keep(self, path: Path) -> None:
        at_first = self._is_folder or {}
        for file in (path, *_below(path)) if path in at_first else ():
            if file in at_first and file not in self._contents and file.is_file():
                self._contents[file] = file.read_bytes()


def _below(folder: Path) -> Iterator[Path]:
    """Everything in a folder, parents first."""
    if folder.is_dir() and not folder.is_symlink():
        for name in names_in(folder):
            yield folder / name
            yield from _below(folder / name)
