"""Collects what a lesson needs from Pyodide, and reports the needs that cannot be met."""

from collections.abc import Iterable

from theorylab.compile.python.korean import may_label_in_korean
from theorylab.compile.state import LessonState
from theorylab.execute.planner import Plan
from theorylab.load.program import Import
from theorylab.model.execution import Obstacle, Place, Prospect
from theorylab.model.needs import DataFile, Needs


def needs_of(
    state: LessonState, imports: Iterable[Import], data: tuple[DataFile, ...] = ()
) -> Needs:
    settings = state.tools.course.settings
    return Needs(
        imports=frozenset(found.module for found in imports),
        requirements=tuple(requirement.value for requirement in state.matter.requirements),
        site_requirements=settings.requirements,
        pyodide=settings.pyodide,
        data=data,
        is_korean=may_label_in_korean(state),
        suggested=settings.declared,
        source=str(state.tools.course.folder.root.resolve()),
    )


def report_requirements(state: LessonState, obstacles: dict[str, Obstacle]) -> None:
    for requirement in state.matter.requirements:
        if obstacle := obstacles.get(requirement.value):
            cause = f"the requirement '{requirement.value}' cannot be met: {obstacle.why}"
            state.report.error(requirement.line, cause)


def note_prospect(
    state: LessonState, what: str, plan: Plan, built_in: Place, others: dict[str, Obstacle]
) -> None:
    """Records whether readers can run the code. The obstacles in `others` break only part of it."""
    planner = state.tools.pythons.planner
    packages = () if plan.obstacles else planner.environment(plan.needs).selection.asked_for
    obstacles = plan.obstacles | others
    state.lesson.prospects.append(
        Prospect(what, not plan.obstacles, built_in, tuple(packages), obstacles)
    )
