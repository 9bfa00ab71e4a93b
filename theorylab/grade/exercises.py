"""Marks students' code. docs/developers/grader.md explains how it is run and confirmed."""

from collections.abc import Iterator

from pycore.cells.checks import share_of
from pycore.cells.messages import Checks
from theorylab.child import Child
from theorylab.grade.examining import Outcomes, examined
from theorylab.grade.hand_ins import shown
from theorylab.grade.marks import Mark, Paper
from theorylab.grade.messages import Outcome
from theorylab.grade.steps import students_steps, teachers_steps
from theorylab.model.homework import Marking
from theorylab.model.lesson import Lesson
from theorylab.model.problems import Report

UNCONFIRMED = "it passes checks, but the grader could not confirm that in a separate Python"


def mark_exercises(
    papers: list[Paper], marker: Child, seconds: float, report: Report
) -> Iterator[str]:
    """Marks each paper's exercises. Yields report lines on how the code was matched and checked."""
    lesson = papers[0].lesson
    for paper in papers:
        _take_down(paper)
    if changed := sum(x[0]["is_changed"] for paper in papers for x in paper.matched["edits"] if x):
        yield f"matched {changed} of the students' cells to cells that have been edited since"
    if not any(x.is_checked for x in lesson.coded) or not (marking := lesson.marking):
        return
    attempts = [teachers_steps(marking)]
    for paper in papers:
        attempts += [students_steps(marking, paper.matched, is_lenient=x) for x in (False, True)]
    solved, *outcomes = examined(marking, attempts, marker, seconds)
    checks = {cell["id"]: cell["checks"] for cell in marking.cells if cell["checks"]}
    for paper, usual, lenient in zip(papers, outcomes[::2], outcomes[1::2], strict=True):
        for name, best in lenient.items():
            mark, share = paper.marks[name], share_of(checks[name], best["shares"])
            if name in usual and share_of(checks[name], usual[name]["shares"]) >= share:
                best = usual[name]
            elif name not in usual and share < 1:
                continue
            elif paper.matched["loose"]:
                paper.notes.append(f"{name} is marked with their edit of a cell that you removed")
            mark.is_answered, mark.why_open = True, ""
            _mark(mark, checks[name], best, solved.get(name))
            if mark.why_open:
                paper.notes.append(f"{name} is left for you to mark, since {mark.why_open}")
    yield from _judged_solutions(lesson, marking, solved, report)


def _take_down(paper: Paper) -> None:
    lesson, matched = paper.lesson, paper.matched
    edits = zip(lesson.cell_prints, matched["edits"], strict=True)
    written = {cell.declared or cell.key: own[0]["code"] for cell, own in edits if own}
    places = {cell.declared: place for place, cell in enumerate(lesson.cell_prints)}
    answers = {x.id: written.pop(x.id, None) for x in lesson.coded}
    paper.other_code = [*written.values(), *(x["code"] for x in matched["own"] + matched["loose"])]
    for exercise in lesson.coded:
        answer = answers[exercise.id]
        mark = Mark(exercise.points, exercise.prompt, answer or "", is_code=True)
        # A locked cell is another tool's test of the cells before it, so it counts as answered.
        mark.is_answered = answer is not None or exercise.is_locked
        if mark.is_answered and not exercise.is_checked:
            lacking = "the browser's Python lacks a package that it needs"
            mark.why_open = "it has no checks" if exercise.is_by_hand else lacking
        elif not mark.is_answered and places[exercise.id] in (x["place"] for x in matched["loose"]):
            mark.why_open = "the answer may be their edit of a cell that you removed"
        paper.marks[exercise.id] = mark


def _mark(mark: Mark, checks: Checks, outcome: Outcome, solved: Outcome | None) -> None:
    shares = outcome["shares"]
    mark.share = share_of(checks, shares)
    mark.checks = [
        (share == 1, group["code"] if group.get("is_visible") else "")
        for group, share in zip(checks["groups"], shares, strict=True)
    ]
    failures = [outcome["raised"], *(f"fails {x['source']}" for x in outcome["failed"])]
    mark.slips = [shown(x)[:100] for x in failures if x][:1]
    if mark.share < 1 and outcome["fault"]:
        mark.why_open = f"the grader could not run it: the code {shown(outcome['fault'])[:100]}"
    elif solved and any(x < 1 and y < 1 for x, y in zip(shares, solved["shares"], strict=True)):
        mark.why_open = "it fails a check that your solution also fails in the grader"
    elif solved:
        # A check that the judge cannot confirm even for the solution needs the student's namespace,
        # so its first result is trusted.
        sides = zip(shares, outcome["confirmed"], solved["confirmed"], strict=True)
        trusted = [min(own, confirmed) if can == 1 else own for own, confirmed, can in sides]
        mark.why_open = UNCONFIRMED if share_of(checks, trusted) < mark.share else ""


def _judged_solutions(
    lesson: Lesson, marking: Marking, solved: Outcomes, report: Report
) -> Iterator[str]:
    forgeable = []
    for exercise in (x for x in lesson.coded if x.is_checked):
        outcome = solved.get(exercise.id)
        if outcome and min(outcome["shares"]) < 1:
            failed = (f"fails {x['source']}" for x in outcome["failed"])
            why = shown(outcome["fault"] or outcome["raised"] or next(failed, "fails"))[:200]
            cause = f"in the grader, the solution of '{exercise.id}' {why}"
            effect = "answers that fail too are left for you to mark, and a pass is not confirmed"
            report.warn(exercise.line, f"{cause}; {effect}")
        elif not outcome or min(outcome["confirmed"]) < 1:
            forgeable.append(exercise.id)
    if forgeable:
        yield (
            f"the checks of {', '.join(forgeable)} need the student's own namespace, so the "
            "grader cannot confirm them, and a student could forge a pass"
        )
