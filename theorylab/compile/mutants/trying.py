"""Runs the mutants of a lesson's solutions, and warns of each that passes."""

import ast
import re
from dataclasses import replace

from pycore.cells.messages import FIXED, CellReply, CellRequest, Checks
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.cells.needs import CellNeeds
from theorylab.compile.mutants.making import Mutant, answer_in, mutants_of, without_docstrings
from theorylab.compile.state import LessonState
from theorylab.execute.results import CellRuns
from theorylab.load.cell_program import joined_tree
from theorylab.model.execution import Place


class UntriedError(Exception):
    """Why an exercise's mutants tell nothing."""


def try_mutants(state: LessonState, cells: list[Cell], found: CellNeeds, *, may_run: bool) -> bool:
    """Returns whether a run broke off, as at Ctrl+C, so that the outcome must not be cached."""
    earlier: list[str] = []
    runs: list[CellRuns] = []
    for cell in cells:
        if cell.solution.value and cell.checks and not cell.grading.get("is_foreign"):
            try:
                if not may_run:
                    raise UntriedError("the cells are set not to run")
                _report(cell, _outcomes(state, cell, earlier, found, runs))
            except UntriedError as error:
                state.report.warn(cell.solution.line, f"no mutants were tried, since {error}")
        if cell.grading or not cell.has("skip-execution"):
            earlier.append(cell.solution.value if cell.grading else cell.code)
    return any(x.broke_off for x in runs)


def _outcomes(
    state: LessonState, cell: Cell, earlier: list[str], found: CellNeeds, runs: list[CellRuns]
) -> list[tuple[Mutant, CellReply]]:
    if found.plan.place is Place.NOWHERE:
        raise UntriedError("a package that the cells need is missing")
    groups = [x["checks"] | {"code": _bare(x["checks"]["code"])} for x in cell.groups]
    checks = Checks(groups=groups, is_whole=True)
    words = {word for group in groups for word in re.findall(r"\w+", group["code"])}
    answer = answer_in(cell.solution.value, words)
    opening = [CellRequest(name=f"<cell {n}>", code=_bare(x)) for n, x in enumerate(earlier, 1)]
    control = CellRequest(name="<trial>", code=ast.unparse(answer), checks=checks, trial=[])
    opening.append(control)
    opening[0] = opening[0] | {"workspace": {**found.workspace, "lacking": {}}}
    # Translations share this slot of the cache, and their requests if only their words differ.
    work = state.work("", found.needs, state.tools.loans)
    work = replace(work, name=f"mutants {state.file.slug} {cell.declared}")

    mutants, replies = list(mutants_of(answer)), list[CellReply]()
    while left := mutants[len(replies) :]:
        trials = [control | {"code": x.code, "trial": x.fixed} for x in left]
        # The solution runs first and last, which shows whether a mutant spoiled the state.
        result = state.tools.pythons.at(found.plan.place).cells(work, [*opening, *trials, control])
        runs.append(result)
        ran = [reply for reply, _ in result.runs[len(opening) - 1 :]]
        if not ran:
            raise UntriedError(result.failure)
        if not ran[0]["share"]:
            raise UntriedError("the solution fails its checks without its top-level calls")
        if not result.failure and not ran[-1]["share"]:
            raise UntriedError("one of them changed something that the solution depends on")
        # A mutant that hangs or crashes inside compiled code is caught, at the cost of a restart.
        # It must do so as the first of a run, since those before it may have used up the time.
        replies += ran[1 : len(left) + 1] or [CellReply(raised=True, share=0)]
    pairs = zip(mutants, replies, strict=True)
    return [(x, y) for x, y in pairs if not x.fixed or "fixed" in y or y["raised"]]


def _bare(code: str) -> str:
    """The code without its comments, docstrings and asserts' messages."""
    if "%%" in code or not (tree := joined_tree([code])).body:
        return code
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            node.msg = None
    return ast.unparse(without_docstrings(tree))


def _report(cell: Cell, outcomes: list[tuple[Mutant, CellReply]]) -> None:
    report, counts = cell.state.report, cell.state.lesson.mutants
    declared = [x for group in cell.groups for x in group.get("equivalents", [])]
    excused, passing = {_squeezed(text) for _, text in declared}, set[str]()
    for mutant, reply in outcomes:
        after = mutant.after.replace(FIXED, " ".join(reply.get("fixed", "").split()))
        if not reply["share"]:
            counts["failing"] += 1
            continue
        passing.add(_squeezed(after))
        if _squeezed(after) in excused:
            counts["equivalent"] += 1
        else:
            counts["passing"] += 1
            cause = f"the checks of '{cell.declared}' pass if `{mutant.before}` becomes `{after}`"
            report.warn(cell.solution.line + mutant.line - 1, cause)
    for line, text in declared:
        if _squeezed(text) not in passing:
            report.warn(line, "no mutant that passes has this line; correct or remove the comment")


def _squeezed(line: str) -> str:
    return "".join(line.strip(" `").split())
