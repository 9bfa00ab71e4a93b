"""Finds each student's work on each lesson, and marks whatever can be marked automatically."""

from collections.abc import Container, Iterator
from contextlib import closing

from theorylab.child import Child
from theorylab.grade.exercises import mark_exercises
from theorylab.grade.hand_ins import HandIn, shown
from theorylab.grade.marker import asked, new_marker
from theorylab.grade.marks import Paper
from theorylab.grade.messages import Matched, Matching
from theorylab.grade.questions import mark_questions
from theorylab.model.catalogue import Catalogue
from theorylab.model.lesson import Lesson
from theorylab.model.problems import Problem
from theorylab.model.sheet import Sheet


def marked_papers(
    hand_ins: list[HandIn], catalogue: Catalogue, seconds: float, problems: list[Problem]
) -> tuple[list[Paper], list[str]]:
    """Returns the marked papers, and report lines on what was matched and what could be forged."""
    papers: list[Paper] = []
    remarks: list[str] = []
    with closing(new_marker()) as marker:
        for lesson in catalogue.lessons:
            if not (own := _papers(lesson, hand_ins, catalogue.sheet(lesson), marker)):
                continue
            report = catalogue.course.folder.report(lesson.file.path, problems)
            found = [*mark_questions(own), *mark_exercises(own, marker, seconds, report)]
            remarks += [f"{lesson.file.path}: {remark}" for remark in found]
            lines = {x.id: x.line for x in lesson.asked} | {x.id: x.line for x in lesson.coded}
            for paper in own:
                paper.marks = {x: paper.marks[x] for x in sorted(lines, key=lines.__getitem__)}
                damaged = paper.matched["damaged"]
                paper.notes += [f"its entry '{shown(x)[:80]}' is damaged" for x in damaged]
            papers += own
    used = {(x.hand_in.student, name) for x in papers for name in _entries_used(x.matched)}
    handed_in = [x for x in papers if x.lesson is x.hand_in.lesson]
    for paper in handed_in:
        _note_what_matches_nothing(paper, used)
    _note_lookalikes(handed_in)
    return sorted(papers, key=lambda x: (x.hand_in.student, x.lesson.file.slug)), remarks


def _papers(lesson: Lesson, hand_ins: list[HandIn], sheet: Sheet, marker: Child) -> list[Paper]:
    """Matches each student's entries to a lesson.

    The answer to a question that moved here may be in the hand-in file for another lesson.
    """
    slug = lesson.file.slug
    sources = (x["folder"] for question in sheet["questions"] for x in question["sources"])
    moved = tuple(f"answer/{x}/" for x in sources if not x.startswith(f"{slug}/"))
    own = {x.student: x for x in hand_ins if x.lesson.file.slug == slug}
    papers = {student: (x, dict(x.entries)) for student, x in own.items() if x.lesson is lesson}
    for other in (x for x in hand_ins if moved and x.lesson.file.slug != slug):
        brought = {name: x for name, x in other.entries.items() if name.startswith(moved)}
        is_in_this_language = other.lesson.file.language == lesson.file.language
        if brought and other.student not in own and is_in_this_language:
            papers.setdefault(other.student, (other, {}))
        for name, entry in brought.items() if other.student in papers else ():
            papers[other.student][1].setdefault(name, entry)
    if not papers:
        return []
    found = asked(marker, Matching(sheet=sheet, papers=[x for _, x in papers.values()]))
    names = _names(sheet)
    return [Paper(x, lesson, y, names) for (x, _), y in zip(papers.values(), found, strict=True)]


def _names(sheet: Sheet) -> dict[str, list[str]]:
    names = {x["id"]: x["names"] for x in sheet["exercises"]}
    for question in sheet["questions"]:
        folders = (source["folder"].split("/", 2) for source in question["sources"])
        names[question["id"]] = [f"{slug}/{name}" for slug, _language, name in folders]
    return names


def _entries_used(matched: Matched) -> Iterator[str]:
    yield from matched["damaged"]
    yield from (answer["name"] for answers in matched["answers"] for answer in answers)
    yield from (cell["name"] for cells in (*matched["edits"], matched["own"]) for cell in cells)


def _note_what_matches_nothing(paper: Paper, used: Container[object]) -> None:
    for name, entry in paper.hand_in.entries.items():
        kind, _, rest = name.partition("/")
        if (paper.hand_in.student, name) in used or kind not in ("answer", "cell"):
            continue
        if kind == "answer":
            what = f"the answer {entry.get('response')} to '{'/'.join(rest.split('/')[2:-1])}'"
        elif "/file-" in name and "id" not in entry:
            continue  # An edit of an experiment's source is not homework.
        else:
            what = f"the code {entry.get('code')!r}"
        paper.notes.append(f"{shown(what)[:200]} matches nothing in the lesson as it is now")


def _note_lookalikes(papers: list[Paper]) -> None:
    """Notes files that share a name, a student ID or a save time.

    The cause may be innocent, such as a shared computer, a namesake or a typo.
    """
    first: dict[object, Paper] = {}
    same_time = "has an answer or a cell that was saved in the same millisecond as in"
    for paper in papers:
        own = paper.hand_in
        signs: list[tuple[object, ...]] = [
            (same_time, x, y["time"]) for x, y in own.entries.items()
        ]
        name, number = own.student
        signs += [("has the same name, but not the same ID, as", name)]
        signs += [("has the same student ID as", number)] if number else []
        for sign in signs:
            other = first.setdefault(sign, paper)
            if other.hand_in.student != own.student:
                for one, two in ((paper, other), (other, paper)):
                    if (note := f"{sign[0]} the file of {two.hand_in.called}") not in one.notes:
                        one.notes.append(note)
