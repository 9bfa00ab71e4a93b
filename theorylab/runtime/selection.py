"""Decides which packages a lesson gets, and from where."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import field
from typing import TYPE_CHECKING

from theorylab.model.execution import Cause, Obstacle
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs, package_of
from theorylab.model.problems import BuildError
from theorylab.runtime import library, own_modules
from theorylab.runtime.distribution import Distribution
from theorylab.runtime.payloads import Payload
from theorylab.runtime.suggestions import candidates, project_of, supplies
from theorylab.runtime.wheels import PackageError, Wheel, pinned
from theorylab.toolchain.packages import BROWSER_PLATFORM
from theorylab.toolchain.pins import Pins

if TYPE_CHECKING:
    from theorylab.runtime.pypi import Resolved

ALWAYS_BUILT_IN = {"numpy", "pycore", *sys.stdlib_module_names}
NO_SUCH_PACKAGE = Obstacle(
    Cause.NO_PACKAGE,
    "Pyodide has no package with that module; if PyPI has one in pure Python, "
    "list it under 'requirements' in the front matter or site.yml",
)
Obstacles = dict[str, Obstacle]
"""Why each import or requirement is unavailable, by its spelling in `Needs`."""


class UnavailableError(BuildError):
    def __init__(self, obstacles: Obstacles) -> None:
        super().__init__("\n".join(f"{name}: {x.why}" for name, x in obstacles.items()))
        self.obstacles = obstacles


@frozen
class Selection:
    stock: dict[str, Payload] = field(default_factory=dict)
    """A distribution's interpreter and lock file. Empty if the trimmed start is enough."""
    locked: list[Wheel] = field(default_factory=list)
    from_pypi: list[Wheel] = field(default_factory=list)
    asked_for: list[str] = field(default_factory=list)
    passed_over: Obstacles = field(default_factory=dict)
    """The versions that the course suggests, and that others replace."""

    @property
    def wheels(self) -> list[Wheel]:
        return [*self.locked, *self.from_pypi]


def is_built_in(module: str) -> bool:
    """Whether the module is the standard library's, numpy's or pycore's, which need no package."""
    package = package_of(module)
    return package in ALWAYS_BUILT_IN or package in library.importable()


def why_unavailable(module: str) -> str | None:
    """Why the pinned Pyodide cannot import this built-in module, or None if it can."""
    package = package_of(module)
    if package == "pycore":
        return None if own_modules.exists(module) else "pycore has no such module"
    if module in library.importable():
        return None
    if package in library.importable():
        return f"the browser's {package} has no such module"
    return "the browser's Python has no such module"


def select(needs: Needs) -> Selection:
    built_in = sorted(filter(is_built_in, needs.imports))
    absent = {module: why for module in built_in if (why := why_unavailable(module))}
    reasons = {module: Obstacle(Cause.NO_MODULE, why) for module, why in absent.items()}
    selection = Selection()
    if needs.requirements or len(built_in) < len(needs.imports):
        outside = sorted(needs.imports.difference(built_in))
        # An error that is not about one package, such as a missing lock file, is blamed on them
        # all.
        with _blaming(reasons, *outside, *needs.requirements):
            selection = _with_packages(needs, outside, reasons)
    if reasons:
        raise UnavailableError(reasons)
    return selection


def _with_packages(needs: Needs, outside: list[str], reasons: Obstacles) -> Selection:
    distribution = Distribution(needs.pyodide)
    failures: Obstacles = {}
    resolved, pin = _resolved(distribution, needs, outside, failures)
    reasons |= {text: failures[text] for text in needs.requirements if text in failures}
    chosen = {text: resolved[text] for text in needs.requirements if text in resolved}
    roots: dict[str, set[str]] = {text: found.locked for text, found in chosen.items()}
    asked_for = {found.name for found in chosen.values()}
    for module in outside:
        package = package_of(module)
        if provided := _provider(package, resolved):
            name, chosen[module] = provided
            roots[module] = chosen[module].locked
        elif name := distribution.provider(package) or "":
            roots[module] = {name}
        else:
            reasons[module] = _why_absent(package, needs, failures)
        asked_for.add(name)
    from_pypi = {name: x for found in chosen.values() for name, x in found.wheels.items()}
    pin(() if reasons else from_pypi.values())
    names = sorted(asked_for - {"", "numpy"})
    passed_over = {x: failures[x] for x in needs.suggested if x in failures}
    if distribution.is_pinned and set().union(*roots.values()) <= {"numpy"}:
        return Selection(from_pypi=_by_name(from_pypi), asked_for=names, passed_over=passed_over)
    interpreter = distribution.interpreter()
    if "numpy" not in distribution.packages:
        if distribution.info["abi_version"] not in BROWSER_PLATFORM:
            raise PackageError("the Pyodide distribution has no numpy; give another with --pyodide")
        from_pypi["numpy"] = pinned("numpy")
    # Older distributions keep parts of the standard library, such as sqlite3, as packages.
    built_in = {package_of(module) for module in needs.imports.difference(outside)}
    common = {"numpy", *filter(None, map(distribution.provider, built_in))}
    locked: dict[str, Wheel] = {}
    for culprit, packages in roots.items():
        with _blaming(reasons, culprit):
            locked |= distribution.wheels(packages, without=from_pypi)
    if not reasons:
        locked |= distribution.wheels(common, without=from_pypi)
    stock = interpreter | {"lock": distribution.lock_of(sorted(locked))}
    return Selection(stock, _by_name(locked), _by_name(from_pypi), names, passed_over)


def _resolved(
    distribution: Distribution, needs: Needs, outside: list[str], failures: Obstacles
) -> tuple[dict[str, "Resolved"], Callable[[Iterable[Wheel]], None]]:
    """Each requirement that can be met, and a function that pins the wheels finally chosen."""
    exact = {project_of(x) for x in needs.requirements if "==" in x.partition(";")[0]}
    stated = [x for x in needs.site_requirements if project_of(x) not in exact]
    stated = [*needs.requirements, *stated]
    packages = dict.fromkeys(package_of(module) for module in outside)
    choices = [x for name in packages if (x := candidates(name, needs.suggested, distribution))]
    named = set(map(project_of, stated))
    choices = [x for x in choices if project_of(x[0]) not in named]
    if not stated and not choices:
        return {}, lambda _: None
    # Slow to import, and most sites need none.
    from theorylab.runtime.pypi import Resolver, is_for_browser

    stated, *choices = (
        [x for x in y if is_for_browser(x, distribution)] for y in (stated, *choices)
    )
    while True:
        # If the browser cannot meet a suggested version, the next round tries the next candidate.
        failed = len(failures)
        spent = {x for x, why in failures.items() if why.cause is Cause.NO_WHEEL}
        chosen = (next((x for x in own if x not in spent), "") for own in choices)
        requirements = [*stated, *filter(None, chosen)]
        resolver = Resolver(distribution, requirements, Pins(needs.source))
        constraints, resolved = "", dict[str, "Resolved"]()
        while resolver.constraints != constraints:
            constraints, resolved = resolver.constraints, {}
            for text in (x for x in requirements if x not in failures):
                with _blaming(failures, text):
                    resolved[text] = resolver.resolve(text)
        if not choices or len(failures) == failed:
            return resolved, resolver.pin


def _why_absent(package: str, needs: Needs, failures: Obstacles) -> Obstacle:
    stated = (*needs.requirements, *needs.site_requirements)
    blamed = [x for x in failures if supplies(x, package)][-1:] or [
        x for x in failures if x in stated
    ]
    if not blamed:
        return NO_SUCH_PACKAGE
    failure = failures[blamed[0]]
    return Obstacle(failure.cause, f"the requirement '{blamed[0]}' failed: {failure.why}")


def _provider(package: str, resolved: dict[str, "Resolved"]) -> tuple[str, "Resolved"] | None:
    """The wheel that provides a top-level module, and the smallest requirement that includes it."""
    for found in sorted(resolved.values(), key=lambda found: len(found.wheels)):
        for name, candidate in found.wheels.items():
            if package in candidate.imports:
                return name, found
    return None


def _by_name(wheels: dict[str, Wheel]) -> list[Wheel]:
    return [wheels[name] for name in sorted(wheels)]


@contextmanager
def _blaming(reasons: Obstacles, *culprits: str) -> Iterator[None]:
    try:
        yield
    except PackageError as error:
        for culprit in culprits:
            reasons.setdefault(culprit, Obstacle(error.cause, str(error)))
