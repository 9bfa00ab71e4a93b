"""What a lesson asks of the browser's Python, and the report of what it cannot have."""

from collections.abc import Iterable

from theorylab.compile.korean import may_label_in_korean
from theorylab.compile.state import LessonState
from theorylab.load.program import Import
from theorylab.model.needs import DataFile, Needs
from theorylab.runtime import UnavailableError


def needs_of(
    state: LessonState, imports: Iterable[Import], data: tuple[DataFile, ...] = ()
) -> Needs:
    settings = state.tools.course.settings
    return Needs(
        imports=frozenset(found.module for found in imports),
        requirements=tuple(requirement.value for requirement in state.requirements),
        site_requirements=settings.requirements,
        pyodide=settings.pyodide,
        data=data,
        is_korean=may_label_in_korean(state),
    )


def obstacles(state: LessonState, needs: Needs) -> dict[str, str]:
    """Why each import or requirement cannot be had. Empty if the browser's Python has them all."""
    try:
        state.tools.pythons.environment(needs)
    except UnavailableError as error:
        return error.reasons
    return {}


def report_requirements(state: LessonState, reasons: dict[str, str]) -> None:
    for requirement in state.requirements:
        if why := reasons.get(requirement.value):
            cause = f"the requirement '{requirement.value}' cannot be met: {why}"
            state.report.error(requirement.line, cause)
