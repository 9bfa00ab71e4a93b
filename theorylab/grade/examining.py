"""Runs students' code in several Node processes, through scripts/node/marking."""

import ast
import json
import os
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from theorylab import limits, runtime
from theorylab.child import Child, ChildStoppedError
from theorylab.grade import steps
from theorylab.grade.marker import asked, new_marker
from theorylab.grade.messages import Attempt, Examination, Outcome, Side, Step
from theorylab.load.cell_program import joined_tree
from theorylab.locations import PACKAGE
from theorylab.model.homework import Marking
from theorylab.model.needs import Needs, package_of
from theorylab.status import counted

MOST_PROCESSES = 4
# With fewer attempts than this, another process takes longer to start than it saves.
ATTEMPTS_FOR_A_PROCESS = 40

Outcomes = dict[str, Outcome]
"""The outcomes of one attempt, by exercise id."""


def examined(
    marking: Marking, attempts: list[list[Step]], first: Child, seconds: float
) -> list[Outcomes]:
    """Runs the attempts, and returns the outcomes of each. Identical attempts run only once."""
    examination = Examination(
        teacher=Side(parts=_parts(marking.needs), workspace=marking.workspace),
        student=Side(parts=_parts(marking.students_needs), workspace=marking.students_workspace),
        cells=steps.teachers_cells(marking),
        opening=steps.opening(marking),
        libraries=_libraries(marking, attempts),
        seconds=seconds,
        confirms=not marking.is_foreign,
    )
    texts = [json.dumps(attempt) for attempt in attempts]
    distinct = sorted(set(texts))
    count = min(os.cpu_count() or 1, MOST_PROCESSES, 1 + len(distinct) // ATTEMPTS_FOR_A_PROCESS)
    others = [new_marker() for _ in range(count - 1)]
    idle: SimpleQueue[Child] = SimpleQueue()
    for marker in (first, *others):
        idle.put(marker)

    def examine(text: str) -> Outcomes:
        marker = idle.get()
        try:
            return _outcomes(marker, Attempt(examination=examination, steps=json.loads(text)))
        finally:
            idle.put(marker)

    pool = ThreadPoolExecutor(count)
    try:
        results = counted("Code", pool.map(examine, distinct), len(distinct))
        by_text = dict(zip(distinct, results, strict=True))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for marker in (first, *others):
            marker.close()
    return [by_text[text] for text in texts]


def _outcomes(marker: Child, attempt: Attempt) -> Outcomes:
    examination, own = attempt["examination"], attempt["steps"]
    patience = 3 * limits.PYTHON_SECONDS + examination["seconds"] * 16 * (len(own) + 10)
    try:
        replies = asked(marker, attempt, patience)["outcomes"] if own else []
    except ChildStoppedError:
        replies = [{"fault": "crashed Python"}] * len(own)
    outcomes, earlier_fault = {}, ""
    for step, reply in zip(own, replies, strict=True):
        outcome = _believed(reply, len(step["checks"]["groups"]) if "checks" in step else 0)
        outcome["fault"] = earlier_fault = outcome["fault"] or earlier_fault
        if "exercise" in step:
            outcomes[step["exercise"]] = outcome
    return outcomes


def _believed(reply: dict[str, object], groups: int) -> Outcome:
    """Sanitises a reply, since the student's code could have forged any field but `confirmed`."""

    def shares(given: object) -> list[float]:
        listed = given if isinstance(given, list) and len(given) == groups else [0] * groups
        return [x if isinstance(x, int | float) and 0 <= x <= 1 else 0 for x in listed]

    outcome = Outcome(
        shares=shares(reply.get("shares")),
        confirmed=shares(reply.get("confirmed")),
        failed=[],
        raised=str(reply.get("raised") or ""),
        fault=str(reply.get("fault") or ""),
    )
    for failure in failed if isinstance(failed := reply.get("failed"), list) else ():
        match failure:
            case {"source": str(source)}:
                outcome["failed"].append({"source": source})
    return outcome


def _libraries(marking: Marking, attempts: list[list[Step]]) -> list[str]:
    """The public modules that students import from the lesson's own packages."""
    imports = marking.students_needs.imports
    packages = {"numpy", *(package_of(x) for x in imports if not runtime.is_built_in(x))}
    found = set()
    for node in ast.walk(joined_tree({step["code"] for own in attempts for step in own})):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {start + alias.name for alias in node.names}
    return sorted(x for x in found if package_of(x) in packages and "._" not in x)


def _parts(needs: Needs) -> str:
    sources = [PACKAGE / "__init__.py", PACKAGE / "grade/__init__.py"]
    sources += sorted(PACKAGE.glob("grade/inside/*.py"))
    modules = {x.relative_to(PACKAGE.parent).as_posix(): x.read_bytes() for x in sources}
    return runtime.prepare(needs).parts_with(modules).description()
