"""Decides which packages a lesson gets, and from where."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field
from typing import TYPE_CHECKING

from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs
from theorylab.model.problems import BuildError
from theorylab.runtime import library, own_modules
from theorylab.runtime.distribution import Distribution
from theorylab.runtime.wheels import PackageError, Wheel
from theorylab.toolchain.packages import BROWSER_PLATFORM, wheel

if TYPE_CHECKING:
    from theorylab.runtime.pypi import Resolved

NO_SUCH_PACKAGE = (
    "Pyodide has no package with that module; if PyPI has one in pure Python, "
    "list it under 'requirements' in the front matter or site.yml"
)


class UnavailableError(BuildError):
    def __init__(self, reasons: dict[str, str]) -> None:
        super().__init__("\n".join(f"{name}: {why}" for name, why in reasons.items()))
        self.reasons = reasons
        """By import or requirement, spelt as in `Needs`. Each names the way out, if any."""


@frozen
class Selection:
    distribution: Distribution | None = None
    """None where the trimmed start will do."""
    locked: list[Wheel] = field(default_factory=list)
    from_pypi: list[Wheel] = field(default_factory=list)
    asked_for: list[str] = field(default_factory=list)

    @property
    def wheels(self) -> list[Wheel]:
        return [*self.locked, *self.from_pypi]


def is_built_in(module: str) -> bool:
    """Whether the module is the standard library's, numpy's or pycore's, which need no package."""
    package = module.partition(".")[0]
    return package in {"numpy", "pycore", *sys.stdlib_module_names} or package in (
        library.importable()
    )


def why_unavailable(module: str) -> str | None:
    """Why the trimmed start cannot import a module of this dotted name, or None if it can."""
    package = module.partition(".")[0]
    if package == "pycore":
        return None if own_modules.exists(module) else "pycore has no such module"
    if module in library.importable():
        return None
    if package in library.importable():
        return f"the browser's {package} has no such module"
    return "the browser's Python has no such module"


def is_out_of_reach(why: str) -> bool:
    """Whether a reason speaks of a package that exists for the browser, but could not be had."""
    return why != NO_SUCH_PACKAGE and not why.endswith("has no such module")


def select(needs: Needs) -> Selection:
    built_in = sorted(filter(is_built_in, needs.imports))
    reasons = {module: why for module in built_in if (why := why_unavailable(module))}
    selection = Selection()
    if needs.requirements or len(built_in) < len(needs.imports):
        outside = sorted(needs.imports.difference(built_in))
        # What goes wrong outside any one package, such as a missing lock file, befalls them all.
        with _blaming(reasons, *outside, *needs.requirements):
            selection = _with_packages(needs, outside, reasons)
    if reasons:
        raise UnavailableError(reasons)
    return selection


def _with_packages(needs: Needs, outside: list[str], reasons: dict[str, str]) -> Selection:
    distribution = Distribution(needs.pyodide)
    failures: dict[str, str] = {}
    resolved = _resolved(distribution, [*needs.requirements, *needs.site_requirements], failures)
    reasons |= {text: failures[text] for text in needs.requirements if text in failures}
    chosen = {text: resolved[text] for text in needs.requirements if text in resolved}
    roots: dict[str, set[str]] = {text: found.locked for text, found in chosen.items()}
    asked_for = {found.name for found in chosen.values()}
    for module in outside:
        package = module.partition(".")[0]
        if provided := _provider(package, resolved):
            name, chosen[module] = provided
            roots[module] = chosen[module].locked
        elif name := distribution.provider(package) or "":
            roots[module] = {name}
        else:
            broken = [f"the requirement '{text}' failed: {why}" for text, why in failures.items()]
            reasons[module] = broken[0] if broken else NO_SUCH_PACKAGE
        asked_for.add(name)
    from_pypi = {name: x for found in chosen.values() for name, x in found.wheels.items()}
    names = sorted(asked_for - {"", "numpy"})
    if distribution.is_pinned and set().union(*roots.values()) <= {"numpy"}:
        return Selection(from_pypi=_by_name(from_pypi), asked_for=names)
    distribution.interpreter()
    if "numpy" not in distribution.packages:
        from_pypi["numpy"] = _pinned_numpy(distribution)
    # Older distributions keep parts of the standard library, such as sqlite3, as packages.
    built_in = {module.partition(".")[0] for module in needs.imports.difference(outside)}
    common = {"numpy", *filter(None, map(distribution.provider, built_in))}
    locked: dict[str, Wheel] = {}
    for culprit, packages in roots.items():
        with _blaming(reasons, culprit):
            for name in distribution.closure(sorted(packages), without=from_pypi):
                locked[name] = distribution.wheel(name)
    if not reasons:
        for name in distribution.closure(sorted(common), without=from_pypi):
            locked[name] = distribution.wheel(name)
    return Selection(distribution, _by_name(locked), _by_name(from_pypi), names)


def _resolved(
    distribution: Distribution, requirements: list[str], failures: dict[str, str]
) -> dict[str, "Resolved"]:
    if not requirements:
        return {}
    from theorylab.runtime.pypi import Resolver  # Slow to import, and most sites need none.

    resolver = Resolver(distribution, requirements)
    while True:
        constraints, resolved = resolver.constraints, {}
        for text in requirements:
            if text not in failures:
                with _blaming(failures, text):
                    resolved[text] = resolver.resolve(text)
        if resolver.constraints == constraints:
            return resolved


def _provider(package: str, resolved: dict[str, "Resolved"]) -> tuple[str, "Resolved"] | None:
    """The wheel that has a top-level module, and the smallest requirement that brings it."""
    for found in sorted(resolved.values(), key=lambda found: len(found.wheels)):
        for name, candidate in found.wheels.items():
            if package in candidate.imports:
                return name, found
    return None


def _pinned_numpy(distribution: Distribution) -> Wheel:
    if distribution.info["abi_version"] not in BROWSER_PLATFORM:
        raise PackageError("the Pyodide distribution has no numpy; give one that has")
    file = wheel("numpy")
    return Wheel("numpy", file.name.split("-")[1], file)


def _by_name(wheels: dict[str, Wheel]) -> list[Wheel]:
    return [wheels[name] for name in sorted(wheels)]


@contextmanager
def _blaming(reasons: dict[str, str], *culprits: str) -> Iterator[None]:
    try:
        yield
    except PackageError as error:
        for culprit in culprits:
            reasons.setdefault(culprit, str(error))
