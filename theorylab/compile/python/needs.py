"""Collects what a lesson needs from Pyodide, and reports the needs that cannot be met."""

from collections.abc import Iterable

from theorylab.compile.python.korean import may_label_in_korean
from theorylab.compile.state import LessonState
from theorylab.execute.planner import Plan
from theorylab.load.program import Import
from theorylab.model.execution import Obstacle, Place, Prospect
from theorylab.model.needs import DataFile, Needs
from theorylab.runtime.selection import Selection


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
    selection = Selection() if plan.obstacles else planner.environment(plan.needs).selection
    for wanted, obstacle in selection.passed_over.items():
        cause = f"the course asks for '{wanted}', but gets another version: {obstacle.why}"
        state.report.warn(1, f"{cause}. To choose one, list it under 'requirements' in site.yml")
        state.is_provisional = True  # The next build may get it.
    obstacles = plan.obstacles | others
    state.lesson.prospects.append(
        Prospect(what, not plan.obstacles, built_in, tuple(selection.asked_for), obstacles)
    )
