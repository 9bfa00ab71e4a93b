"""The parts of numpy that are imported at their first use. runtime/deferring.py sets this up."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

Homes = dict[str, tuple[str, str]]
"""For each deferred name, its module and its name in that module, or "" for the module itself."""

modules: set[str] = set()
"""The modules whose import has been deferred."""


def defer(package: dict[str, Any], homes: Homes) -> None:
    """Makes a package, given as its globals, import each name in `homes` at its first use."""
    modules.update(module for module, _ in homes.values())
    otherwise, listed = package.get("__getattr__"), package.get("__dir__", package.keys)

    def find(name: str) -> object:
        if name in homes:
            module, attribute = homes[name]
            found = import_module(module)
            package[name] = getattr(found, attribute) if attribute else found
            return package[name]
        if otherwise:
            return otherwise(name)
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    package.update(__getattr__=find, __dir__=lambda: list({*listed(), *homes}))


def _of_linalg(name: str) -> Callable[..., Any]:
    return lambda *args, **options: getattr(import_module("numpy.linalg"), name)(*args, **options)


eigvals, inv, lstsq, matrix_power = map(_of_linalg, ["eigvals", "inv", "lstsq", "matrix_power"])
