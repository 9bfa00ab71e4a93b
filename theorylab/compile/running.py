"""Has a lesson's tasks done by the right Python, and reports the imports that it cannot have."""

from collections.abc import Callable, Iterable
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any

from theorylab import runtime
from theorylab.compile.needs import needs_of, obstacles, report_requirements
from theorylab.compile.state import LessonState
from theorylab.execute.loans import Loans
from theorylab.load.program import NEVER_LOCAL, Import
from theorylab.model.frozen import frozen
from theorylab.model.needs import DataFile, Needs

if TYPE_CHECKING:
    from pycore.lab.program import Program

Answer = dict[str, Any]
Run = Callable[[], list[Answer]]


@frozen
class Job:
    """A lesson's Python, with all that it is given and all that it imports from elsewhere."""

    program: "Program"
    data: tuple[DataFile, ...]
    imports: tuple[Import, ...]


def needs_for(state: LessonState, job: Job) -> Needs:
    return needs_of(state, job.imports, job.data)


def answers_to(state: LessonState, job: Job, tasks: list[Answer], loans: Loans) -> list[Answer]:
    """One for each task. One that failed has `causes`, less those that are reported here."""
    needs, pythons = needs_for(state, job), state.tools.pythons

    def on_host() -> list[Answer]:
        return pythons.on_host(job.program, tasks, state.tools.read_outside, job.data, loans)

    def in_browser() -> list[Answer]:
        return pythons.in_browser(needs, job.program, tasks, loans)

    if not any(task.get("live") for task in tasks):
        return _for_the_build(state, needs, on_host, in_browser)
    reasons = obstacles(state, needs)
    report_requirements(state, reasons)
    refused = _refuse_imports(state, reasons, job.imports)
    if not _names_packages(needs):
        return [_without(answer, refused) for answer in on_host()]
    if reasons:
        return [{"causes": []}] * len(tasks)
    # The host's versions of the packages, if it has any, could give other numbers than the page's.
    return in_browser()


def checked_in_browser(state: LessonState, job: Job, task: Answer, answer: Answer) -> Answer:
    """The host's answer, with the browser's `objection` to it, if that has one."""
    needs = needs_for(state, job)
    if "causes" in answer or _names_packages(needs) or obstacles(state, needs):
        return answer
    cause = state.tools.pythons.disagreement(job.program, task["function"], answer, job.data)
    return answer | {"objection": cause} if cause else answer


def no_such_file(state: LessonState, module: str, importer: str, nor_elsewhere: str) -> str:
    """For a module of the author's that was deleted, moved or misspelt."""
    stem, files = module.replace(".", "/"), state.tools.course.folder.files
    others = (x.removesuffix(".py") for x in files if x.endswith(".py") and x != importer)
    return f"the source folder has no {stem}.py, and {nor_elsewhere}{state.hint(stem, others)}"


def _for_the_build(state: LessonState, needs: Needs, on_host: Run, in_browser: Run) -> list[Answer]:
    """Where no Python is on the page, the browser's only stands in for what the host lacks."""
    if needs.requirements and not obstacles(state, needs):
        return in_browser()
    answers = on_host()
    causes = [cause for answer in answers for cause in answer.get("causes", [])]
    absent = [cause for cause in causes if cause["message"].startswith("ModuleNotFoundError")]
    if not (absent or needs.requirements) or not _names_packages(needs):
        return answers
    reasons = obstacles(state, needs)
    if not reasons:
        return in_browser()
    report_requirements(state, reasons)
    for module, why in reasons.items():
        for cause in absent:
            is_named = cause["message"].endswith(f"'{module.partition('.')[0]}'")
            if is_named and why != runtime.NO_SUCH_PACKAGE:
                cause["message"] += f"; install it, since Pyodide's copy cannot stand in: {why}"
    return answers


def _without(answer: Answer, places: set[tuple[str, int]]) -> Answer:
    if "causes" not in answer:
        return answer
    return {"causes": [x for x in answer["causes"] if (x.get("file"), x.get("line")) not in places]}


def _names_packages(needs: Needs) -> bool:
    return bool(needs.requirements) or not all(map(runtime.is_built_in, needs.imports))


def _refuse_imports(
    state: LessonState, reasons: dict[str, str], imports: Iterable[Import]
) -> set[tuple[str, int]]:
    """Returns their places."""
    refused = [found for found in imports if found.module in reasons]
    for found in refused:
        why = reasons[found.module]
        if why == runtime.NO_SUCH_PACKAGE and not _is_installed(found.module.partition(".")[0]):
            why = no_such_file(state, found.module, found.path, why)
        cause = f"an experiment cannot import '{found.module}': {why}"
        state.report_in(found.path).error(found.line, cause)
    return {(found.path, found.line) for found in refused}


def _is_installed(package: str) -> bool:
    """A mere folder of that name, as the working folder may have, is no installed package."""
    spec = PathFinder.find_spec(package)
    return package in NEVER_LOCAL or bool(spec and spec.origin)
