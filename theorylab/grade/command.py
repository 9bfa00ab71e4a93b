"""The `grade` and `mark` commands."""

import sys
from pathlib import Path
from typing import Any

from theorylab.builder import Builder
from theorylab.grade import gradebook
from theorylab.grade.by_hand import HandMarks
from theorylab.grade.feedback import earlier_pages, write_feedback
from theorylab.grade.hand_ins import read_folder, shown
from theorylab.grade.lms.filling import filled
from theorylab.grade.lms.roster import Roster
from theorylab.grade.lms.systems import SYSTEMS
from theorylab.grade.marking_server import Desk, MarkingServer
from theorylab.grade.marks import Paper
from theorylab.grade.papers import marked_papers
from theorylab.load.course import source_folder
from theorylab.locations import write_whole
from theorylab.model.catalogue import Catalogue
from theorylab.model.problems import BuildError, Problem
from theorylab.status import plural, say

HEADER = '"Name","Student ID",'


def grade(out: Path, feedback: Path | None, **options: Any) -> None:
    """Grades the hand-in files. The option named after an LMS is the roster that it exported."""
    rosters = {}
    for name, system in SYSTEMS.items():
        if file := options.pop(name):
            table = out.with_name(f"{out.stem}-{name}.csv")
            if table.resolve() == file.resolve():
                raise BuildError(f"{table}: the new table would replace this roster; rename it")
            rosters[table] = Roster(file, system)
    if feedback:
        earlier_pages(feedback)
    own_files = [*rosters, *(x.file for x in rosters.values()), *filter(None, [feedback])]
    catalogue, papers, _ = _graded(out, own_files, **options)
    for table, roster in rosters.items():
        content, notes = filled(roster, papers, catalogue)
        _tell([Problem(str(roster.file), 1, note, is_warning=True) for note in notes])
        write_whole(table, content)
        say(f"Wrote {table}, for the LMS to import")
    if feedback:
        count = write_feedback(feedback, papers, catalogue.course)
        say(f"Wrote {plural(count, 'feedback page')} in {feedback}")
    if waiting := sum(len(paper.open) for paper in papers):
        say(f"Left for you to mark: {waiting}. 'theorylab mark' opens a page for that.")


def mark(out: Path, port: int, **options: Any) -> None:
    _, papers, by_hand = _graded(out, [], **options)
    desk = Desk(papers, by_hand, lambda: write_whole(out, gradebook.table(papers)))
    with MarkingServer(port, desk) as server:
        say(f"Mark at {server.address} (each mark is saved at once; Ctrl+C stops)")
        server.serve_forever()


def _graded(
    out: Path,
    own_files: list[Path],
    folder: Path,
    source: Path,
    seconds: float,
    pyodide: str,
    marks: Path | None,
) -> tuple[Catalogue, list[Paper], HandMarks]:
    if out.is_dir() or (
        out.exists() and not out.read_text("utf-8-sig", "replace").startswith(HEADER)
    ):
        cause = "this is not a table that theorylab wrote, so it is not replaced"
        raise BuildError(f"{out}: {cause}; name another file with --out")
    # Cells are not run here, since the solutions run below in the same way as students' code.
    with Builder(source_folder(source), pyodide=pyodide, for_grading=True) as builder:
        catalogue = builder.catalogue()
    by_hand = HandMarks(marks or out.with_name("marks.json"), catalogue.course.settings.id)
    problems: list[Problem] = []
    hand_ins = read_folder(folder, catalogue, problems, but=[out, by_hand.file, *own_files])
    _tell(problems)
    if not hand_ins:
        raise BuildError(f"{folder}: there is no hand-in file of this course here")
    papers, remarks = marked_papers(hand_ins, catalogue, seconds, problems)
    by_hand.follow_ids(papers)
    for paper in papers:
        paper.notes += by_hand.apply(paper)
        path = shown(paper.hand_in.path)
        problems += [Problem(path, 1, note, is_warning=True) for note in paper.notes]
    for name in by_hand.unused(papers):
        cause = f"your mark for {shown(name)} is kept, but matches none of the hand-in files"
        problems.append(Problem(str(by_hand.file), 1, cause, is_warning=True))
    _tell(problems)
    write_whole(out, gradebook.table(papers))
    for line in (*gradebook.report(papers), *remarks):
        say(line)
    students = len(gradebook.by_student(papers))
    say(f"Wrote the marks of {plural(students, 'student')} to {out}")
    return catalogue, papers, by_hand


def _tell(problems: list[Problem]) -> None:
    while problems:
        print(problems.pop(0), file=sys.stderr)
