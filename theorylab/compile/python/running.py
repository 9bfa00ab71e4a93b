"""Runs a lesson's tasks in the local Python or Pyodide, and reports unavailable imports."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any

from theorylab.compile.python.needs import needs_of, report_requirements
from theorylab.compile.state import LessonState
from theorylab.execute.loans import SEALED, Loans
from theorylab.execute.planner import Plan, names_packages
from theorylab.load.program import NEVER_LOCAL, Import
from theorylab.model.execution import Cause, Obstacle, Place
from theorylab.model.frozen import frozen
from theorylab.model.needs import DataFile, Needs, package_of
from theorylab.threads import together

if TYPE_CHECKING:
    from pycore.lab.program import Program

Answer = dict[str, Any]
Run = Callable[[Plan], list[Answer]]


@frozen
class Job:
    """A lesson's Python, with its data files and its imports from outside the source folder."""

    program: "Program"
    data: tuple[DataFile, ...]
    imports: tuple[Import, ...]


def needs_for(state: LessonState, job: Job) -> Needs:
    return needs_of(state, job.imports, job.data)


def answers_to(state: LessonState, job: Job, tasks: list[Answer], loans: Loans) -> list[Answer]:
    """Runs the tasks, with a result for each. A failure has `causes`, less any reported here."""
    pythons = state.tools.pythons
    is_cut = job.program != state.program
    work = state.work(f"{job.program['entry']} {is_cut}", needs_for(state, job), loans)

    def run(plan: Plan) -> list[Answer]:
        return pythons.at(plan.place).answers(work, job.program, tasks)

    if not any(task.get("live") for task in tasks):
        return _for_the_build(state, work.needs, run)
    planned = partial(pythons.planner.for_experiments, work.needs)
    if names_packages(work.needs):
        plan, answers = planned(), None
    else:
        # A first build must pack the browser's Python to plan, and the host need not wait for that.
        plan, answers = together(planned, partial(pythons.host.answers, work, job.program, tasks))
    report_requirements(state, plan.obstacles)
    refused = _refuse_imports(state, plan.obstacles, job.imports)
    if plan.place is Place.NOWHERE:
        return [{"causes": []}] * len(tasks)
    return [_without(answer, refused) for answer in answers or run(plan)]


def checked_in_browser(state: LessonState, job: Job, task: Answer, answer: Answer) -> Answer:
    """Repeats a local result in Pyodide, and adds an `objection` to it if the two disagree."""
    plan = state.tools.pythons.planner.for_experiments(needs_for(state, job))
    if "causes" in answer or plan.place is not Place.HOST or plan.obstacles:
        return answer
    # These needs name no imports. Pyodide gets all of pycore, so that lessons can share one.
    name, needs = f"{job.program['entry']} {task['function']}", Needs(data=job.data)
    work, browser = state.work(name, needs, SEALED), state.tools.pythons.browser
    if cause := browser.disagreement(work, job.program, task["function"], answer):
        return answer | {"objection": cause}
    prompts = () if "doubt" in answer else answer.get("prompts", ())
    for number, prompt in ((n, x) for n, x in enumerate(prompts, 1) if "items" in x):
        work = state.work(f"{name} {number}", needs, SEALED)
        if cause := browser.disagreement(work, job.program, task["function"], prompt):
            return answer | {"doubt": f"with the settings of try {number}, {cause['message']}"}
    return answer


def no_such_file(state: LessonState, module: str, importer: str, nor_elsewhere: str) -> str:
    """The error message for an import of an author's module that is missing or misspelt."""
    stem, files = module.replace(".", "/"), state.tools.course.folder.files
    others = (x.removesuffix(".py") for x in files if x.endswith(".py") and x != importer)
    return f"the source folder has no {stem}.py, and {nor_elsewhere}{state.hint(stem, others)}"


def _for_the_build(state: LessonState, needs: Needs, run: Run) -> list[Answer]:
    planner = state.tools.pythons.planner
    answers = run(plan := planner.for_numbers(needs, host_has_failed=False))
    causes = [cause for answer in answers for cause in answer.get("causes", [])]
    absent = [cause for cause in causes if cause["message"].startswith("ModuleNotFoundError")]
    if absent and plan.place is Place.HOST:
        plan = planner.for_numbers(needs, host_has_failed=True)
        if plan.place is Place.BROWSER:
            return run(plan)
    report_requirements(state, plan.obstacles)
    for module, obstacle in plan.obstacles.items():
        for cause in absent if obstacle.cause is not Cause.NO_PACKAGE else ():
            if cause["message"].endswith(f"'{package_of(module)}'"):
                stand_in = f"since Pyodide's copy cannot be used instead: {obstacle.why}"
                cause["message"] += f"; install it, {stand_in}"
    return answers


def _without(answer: Answer, places: set[tuple[str, int]]) -> Answer:
    if "causes" not in answer:
        return answer
    return {"causes": [x for x in answer["causes"] if (x.get("file"), x.get("line")) not in places]}


def _refuse_imports(
    state: LessonState, obstacles: dict[str, Obstacle], imports: Iterable[Import]
) -> set[tuple[str, int]]:
    """Reports each import that an experiment cannot use, and returns their files and lines."""
    refused = [found for found in imports if found.module in obstacles]
    for found in refused:
        obstacle = obstacles[found.module]
        why = obstacle.why
        if obstacle.cause is Cause.NO_PACKAGE and not _is_installed(package_of(found.module)):
            why = no_such_file(state, found.module, found.path, why)
        cause = f"an experiment cannot import '{found.module}': {why}"
        state.report_in(found.path).error(found.line, cause)
    return {(found.path, found.line) for found in refused}


def _is_installed(package: str) -> bool:
    """Whether a package is installed. A plain folder of that name on the path does not count."""
    spec = PathFinder.find_spec(package)
    return package in NEVER_LOCAL or bool(spec and spec.origin)
