"""Decides where each piece of a lesson's Python runs, and why it cannot run elsewhere."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

from theorylab import runtime
from theorylab.model.execution import Obstacle, Place
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs, package_of


@frozen
class Plan:
    place: Place
    """Where the build runs the code."""
    needs: Needs
    obstacles: dict[str, Obstacle]
    """Why each import or requirement is unavailable in the browser's Python, if any is."""


class Planner:
    def __init__(self) -> None:
        self.environment = cache(runtime.prepare)
        """The browser's Python for some needs. Raises runtime.UnavailableError."""

    def for_cells(self, needs: Needs, optional: Collection[str], installed: list[str]) -> Plan:
        """Plans cells. They run in Pyodide if they can, so that outputs match what readers get.

        Unavailable packages in `optional` are dropped. `installed` lists the packages in `%pip`
        lines.
        """
        obstacles = self._obstacles(needs)
        # A `%pip` line may supply a module whose name differs from its package's.
        if obstacles and installed:
            with_those = replace(needs, site_requirements=(*needs.site_requirements, *installed))
            if len(left := self._obstacles(with_those)) < len(obstacles):
                needs, obstacles = with_those, left
        if dropped := {module for module in obstacles if package_of(module) in optional}:
            needs = replace(needs, imports=needs.imports - dropped)
            obstacles = self._obstacles(needs)
        if not obstacles:
            return Plan(Place.BROWSER, needs, {})
        obstacles = {
            x if x in needs.requirements else package_of(x): obstacles[x] for x in sorted(obstacles)
        }
        return Plan(Place.NOWHERE if lacking_here(obstacles) else Place.HOST, needs, obstacles)

    def for_experiments(self, needs: Needs) -> Plan:
        """Plans experiments. They run in the author's Python unless they need further packages.

        That Python is faster, but its versions of such packages could give other numbers.
        """
        obstacles = self._obstacles(needs)
        if not names_packages(needs):
            return Plan(Place.HOST, needs, obstacles)
        return Plan(Place.NOWHERE if obstacles else Place.BROWSER, needs, obstacles)

    def for_numbers(self, needs: Needs, *, host_has_failed: bool) -> Plan:
        """Plans code that only the build runs, such as a number in the text.

        It runs in Pyodide only if the lesson lists requirements, or the author's Python lacks a
        package.
        """
        if not (needs.requirements or (host_has_failed and names_packages(needs))):
            return Plan(Place.HOST, needs, {})
        obstacles = self._obstacles(needs)
        return Plan(Place.HOST if obstacles else Place.BROWSER, needs, obstacles)

    def _obstacles(self, needs: Needs) -> dict[str, Obstacle]:
        try:
            self.environment(needs)
        except runtime.UnavailableError as error:
            return error.obstacles
        return {}


def lacking_here(packages: Collection[str]) -> list[str]:
    return [name for name in packages if not (name.isidentifier() and find_spec(name))]


def names_packages(needs: Needs) -> bool:
    needs_more = bool(needs.requirements) or needs.imports_zoneinfo
    return needs_more or not all(map(runtime.is_built_in, needs.imports))
