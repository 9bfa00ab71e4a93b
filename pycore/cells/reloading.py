"""`%%writefile` and `%autoreload`: modules that change while the cells run."""

import importlib
import linecache
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any


def write_file(arguments: str, body: str) -> None:
    words = shlex.split(arguments)
    appends = bool({"-a", "--append"} & {*words})
    file = Path(words[-1]).expanduser()
    verb = "Writing" if not file.exists() else "Appending to" if appends else "Overwriting"
    print(verb, words[-1])
    with file.open("a" if appends else "w", encoding="utf-8") as opened:
        opened.write(body if body.endswith("\n") else f"{body}\n")
    _forget(file)


def _forget(file: Path) -> None:
    """Drops Python's caches of a file, which miss a change that keeps its size and time."""
    Path(cache_from_source(str(file))).unlink(missing_ok=True)
    linecache.cache.pop(str(file.absolute()), None)
    importlib.invalidate_caches()


class Reloader:
    def __init__(self, is_readers: Callable[[str], bool]) -> None:
        self._is_readers = is_readers
        self._sources: dict[str, bytes] = {}
        self._earlier: dict[tuple[str, str], list[object]] = {}

    def refresh(self) -> None:
        """Reloads the lesson's modules whose files have changed since the last call."""
        for name, module in list(sys.modules.items()):
            file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
            if isinstance(file, str) and name != "__main__" and self._is_readers(file):
                with suppress(FileNotFoundError):
                    self._refresh(module, Path(file))

    def _refresh(self, module: ModuleType, file: Path) -> None:
        name, source = module.__name__, file.read_bytes()
        known, self._sources[name] = self._sources.get(name, source), source
        if known == source:
            return
        _forget(file)
        for key, old in vars(module).items():
            if isinstance(old, FunctionType | type) and old.__module__ == name:
                self._earlier.setdefault((name, key), []).append(old)
        try:
            importlib.reload(module)
        except Exception as error:
            print(f"[autoreload of {name} failed: {error!r}]", file=sys.stderr)
        for key, new in vars(module).items():
            for old in self._earlier.get((name, key), ()):
                _update(old, new)


def _update(old: Any, new: Any) -> bool:
    """Updates a function or class in place, and returns whether it could.

    Names from `from module import name`, and existing instances, then get the new code too.
    """
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        with suppress(ValueError):  # Their closures differ.
            for part in ("__code__", "__defaults__", "__kwdefaults__", "__doc__"):
                setattr(old, part, getattr(new, part))
            return True
    elif isinstance(old, type) and isinstance(new, type) and old is not new:
        for key in {*vars(old), *vars(new)}:
            with suppress(AttributeError, TypeError):
                if key not in vars(new):
                    delattr(old, key)
                elif not _update(vars(old).get(key), vars(new)[key]):
                    setattr(old, key, vars(new)[key])
        return True
    return False
