"""Patches a library when a lesson imports it, so that unused libraries are never loaded."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Adjustment = Callable[[ModuleType], object]


class _Finder:
    def __init__(self) -> None:
        self.waiting: dict[str, list[Adjustment]] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.waiting:
            return None
        others = (x.find_spec(name, path, target) for x in sys.meta_path if x is not self)
        if spec := next(filter(None, others), None):
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, usual: Any) -> None:
        self._usual = usual

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__loader__ = module.__spec__.loader = self._usual
        self._usual.exec_module(module)
        for adjust in _finder.waiting.pop(module.__name__, ()):
            adjust(module)


_finder = _Finder()


def when_imported(name: str, adjust: Adjustment) -> None:
    """Calls `adjust` with the module, once: now if it is loaded, and otherwise as soon as it is."""
    if name in sys.modules:
        adjust(sys.modules[name])
        return
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    _finder.waiting.setdefault(name, []).append(adjust)
