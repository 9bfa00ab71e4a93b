"""The asserts that make an exercise one whose code is checked."""

import ast
from xml.etree.ElementTree import Element

from theorylab.compile.block import Block
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.blocks.prose import Solution
from theorylab.compile.converter import Converter
from theorylab.compile.state import line_of
from theorylab.model.frozen import frozen
from theorylab.model.nodes import NOTHING, Node
from theorylab.model.sources import Text


@frozen
class CodeExercise:
    id: str
    starter: Cell
    solution: Text
    checks: Text
    """These two are empty in a lesson without its answers."""
    listings: list[Cell]
    """Cells in the solution, which are shown and not run."""


class Checks(Block):
    names = ("checks",)
    belongs_in = "exercise"

    def prepare(self) -> None:
        self._code = _code_in(self.element)
        self.element[1:] = []

    def exercise(self) -> CodeExercise | None:
        """None, with the reason reported, if it lacks a part."""
        owner, checks = self.parent, self._code
        if not owner or owner.name != self.belongs_in:
            return None
        blocks = self.state.blocks.values()
        starters = [x for x in blocks if isinstance(x, Cell) and x.parent is owner]
        starters = [x for x in starters if not x.is_withheld]
        solved = next((x for x in blocks if isinstance(x, Solution) and x.parent is owner), None)
        solution = solved and _code_in(solved.element)
        if not owner.id:
            owner.error(
                "this exercise needs an id to keep results under, as in '::: exercise {#my-id}'"
            )
        elif not starters:
            owner.error("an exercise with checks needs a cell, which holds the code to start from")
        elif self.state.sitting.withholds:
            return CodeExercise(owner.id, starters[-1], Text("", 0), Text("", 0), [])
        elif not solution:
            owner.error("an exercise with checks needs a '::: solution' with a fence of Python")
        elif not checks:
            self.error("checks are a fence of Python, with an assert for each")
        elif self._asserts(checks):
            listings = [x for x in blocks if isinstance(x, Cell) and x.parent is solved]
            return CodeExercise(owner.id, starters[-1], solution, checks, listings)
        return None

    def node(self, convert: Converter) -> Node:
        return NOTHING

    def _asserts(self, checks: Text) -> bool:
        try:
            ast.parse(checks.value)
        except SyntaxError as error:
            line = checks.line + (error.lineno or 1) - 1
            self.state.report.error(line, f"{type(error).__name__}: {error.msg}")
            return False
        if "assert" not in checks.value:
            self.error("these checks have no assert")
        return "assert" in checks.value


def _code_in(element: Element) -> Text | None:
    """Its fences of Python as one text, in which each line is as far from the first as written."""
    code, first = "", 0
    for listing in element.iter("pre"):
        if listing.get("language", "python") in ("python", "py", "python3", "ipython3"):
            first = first or line_of(listing) + 1
            gap = line_of(listing) + 1 - first - code.count("\n")
            code += "\n" * gap + "".join(listing.itertext())
    return Text(code.rstrip(), first) if code.strip() else None
