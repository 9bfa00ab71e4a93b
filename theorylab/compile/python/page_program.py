"""Selects the code and data to publish for a page's experiments, and checks that they suffice."""

from dataclasses import replace

from theorylab.compile.python import data_files
from theorylab.compile.python.needs import note_prospect
from theorylab.compile.python.running import Answer, Job, answers_to, checked_in_browser, needs_for
from theorylab.compile.state import LessonState
from theorylab.execute.agreement import difference
from theorylab.execute.lending import Trace
from theorylab.execute.loans import SEALED, trace_of
from theorylab.load.cell_program import joined_tree
from theorylab.load.modules import Modules, Reach
from theorylab.load.program import ProgramFinder
from theorylab.load.statements import defined_in
from theorylab.model.published import Published, Why


def settle(
    state: LessonState, job: Job, tasks: list[Answer], answers: list[Answer], line: int
) -> list[Answer]:
    """Selects and publishes the page's code and data, and returns the results that they give.

    `answers` are the results of the whole `job`, which the page's results must match.
    """
    modules = Modules(job.program["files"], job.program["entry"])
    used = modules.reach(task["function"] for task in tasks)
    reads = data_files.reads_in_program(modules, used, [])
    page, trace = job, trace_of(answers)

    def tried(paths: set[str]) -> tuple[Job, list[Answer], Trace]:
        smaller = _with_data(state, _cut(state, job, modules, paths, used), job, known, line)
        own = answers_to(state, smaller, tasks, state.tools.loans)
        return smaller, own, trace_of(own)

    known = data_files.needed_files(state, reads)
    if state.whole:
        hidden = {x.path for x in state.secrets if (x.path, x.name) not in used.names}
        page, _, trace = tried({modules.entry, *hidden} & modules.texts.keys())
    if set(trace["read"]) - known.keys():
        # A file that a module reads on import may be needed only at build time, so try without it.
        smallest, own, its = tried(set(modules.texts))
        if set(its["read"]) < set(trace["read"]) and all(map(_agree, answers, own)):
            page, trace = smallest, its
    files = data_files.needed_files(state, reads, trace)
    page = _with_data(state, page, job, files, line)
    if page != job or trace["lent"]:
        sealed = answers_to(state, page, tasks, SEALED)
        unseen = data_files.seen_but_left_out(trace, files)
        answers = [
            own if _agree(whole, own) else {"causes": [{"message": _why(state, job, unseen)}]}
            for whole, own in zip(answers, sealed, strict=True)
        ]
    # Other control values may make an experiment read files that no run has read.
    data_files.advise(state, reads, files, has_run=False)
    _publish(state, page, modules, used, files, line)
    return [checked_in_browser(state, page, *pair) for pair in zip(tasks, answers, strict=True)]


def _cut(state: LessonState, job: Job, modules: Modules, paths: set[str], used: Reach) -> Job:
    texts = modules.texts | {path: modules.cut(path, used) for path in paths}
    finder = ProgramFinder(state.tools.course.folder, dict(texts))
    files = {path: texts[path] for path in sorted(finder.follow(modules.entry))}
    return Job({"entry": modules.entry, "files": files}, job.data, tuple(finder.outside_imports))


def _with_data(state: LessonState, page: Job, whole: Job, paths: dict[str, Why], line: int) -> Job:
    """Adds data to the page's job. Small texts listed by name are inlined; others load later."""
    texts = {x: y for x, y in page.program["files"].items() if x.endswith(".py")}
    texts |= {x: y for x, y in whole.program["files"].items() if x in paths and x not in texts}
    data = data_files.as_data(state, paths.keys() - texts.keys(), line)
    files = dict(sorted(texts.items()))
    return replace(page, program={"entry": page.program["entry"], "files": files}, data=data)


def _agree(whole: Answer, own: Answer) -> bool:
    return "items" in own and not difference(whole["items"], own["items"])


def _why(state: LessonState, job: Job, unseen: list[str]) -> str:
    if unseen:
        cause = "this experiment's result depends on files that it looks for but does not read"
        return f"{cause}; {data_files.data_line(state, unseen)}"
    return (
        f"this experiment's result changes when the parts of {job.program['entry']} that it does "
        "not name are left out, as on a page without answers; make it independent of those parts"
    )


def _publish(
    state: LessonState,
    page: Job,
    modules: Modules,
    used: Reach,
    files: dict[str, Why],
    line: int,
) -> None:
    state.page_program, state.needs = page.program, needs_for(state, page)
    plan = state.tools.pythons.planner.for_experiments(state.needs)
    note_prospect(state, "experiments", plan, plan.place, {})
    for path, text in page.program["files"].items():
        if path not in files:
            names = None if text == modules.texts[path] else defined_in(joined_tree([text]))
            own = used.names_in(path)
            state.lesson.published.append(
                Published(path, Why.IMPORTED, state.file.path, line, names, own)
            )
    state.publish(files, line)
