"""The `grade` and `mark` commands."""

import sys
from pathlib import Path

from theorylab.builder import Builder
from theorylab.grade import gradebook
from theorylab.grade.by_hand import HandMarks
from theorylab.grade.feedback import earlier_pages, write_feedback
from theorylab.grade.hand_ins import read_folder, shown
from theorylab.grade.lms import SYSTEMS
from theorylab.grade.lms.filling import filled
from theorylab.grade.lms.roster import Roster
from theorylab.grade.marking_server import Desk, MarkingServer
from theorylab.grade.marks import Paper
from theorylab.grade.papers import marked_papers
from theorylab.load.course import source_folder
from theorylab.locations import write_whole
from theorylab.model.catalogue import Catalogue
from theorylab.model.homework import AnswerPolicy
from theorylab.model.problems import BuildError, Problem
from theorylab.status import say

HEADER = '"Name","Student ID",'


def grade(
    folder: Path,
    source: Path,
    out: Path,
    seconds: float,
    pyodide: str = "",
    marks: Path | None = None,
    feedback: Path | None = None,
    **exported: Path | None,
) -> None:
    """Grades the hand-in files. `exported` maps the name of each LMS to its exported roster."""
    rosters = {
        out.with_name(f"{out.stem}-{name}.csv"): Roster(file, SYSTEMS[name])
        for name, file in exported.items()
        if file
    }
    for table, roster in rosters.items():
        if table.resolve() == roster.file.resolve():
            raise BuildError(f"{table}: the table for the LMS would replace this; rename it")
    if feedback:
        earlier_pages(feedback)
    own_files = [*rosters, *(x.file for x in rosters.values()), *filter(None, [feedback])]
    catalogue, papers, _ = _graded(folder, source, out, seconds, pyodide, marks, own_files)
    for table, roster in rosters.items():
        content, notes = filled(roster, papers, catalogue)
        _tell([Problem(str(roster.file), 1, note, is_warning=True) for note in notes])
        write_whole(table, content)
        say(f"Wrote {table}, for the LMS to import")
    if feedback:
        count = write_feedback(feedback, papers, catalogue.course)
        say(f"Wrote {count} feedback page{'s' * (count != 1)} in {feedback}")
    if waiting := sum(len(paper.open) for paper in papers):
        say(f"Left for you to mark: {waiting}. 'theorylab mark' opens a page for that.")


def mark(
    folder: Path,
    source: Path,
    out: Path,
    seconds: float,
    port: int,
    pyodide: str = "",
    marks: Path | None = None,
) -> None:
    _, papers, by_hand = _graded(folder, source, out, seconds, pyodide, marks, [])
    desk = Desk(papers, by_hand, lambda: write_whole(out, gradebook.table(papers)))
    with MarkingServer(port, desk) as server:
        say(f"Mark at {server.address} (each mark is saved at once; Ctrl+C stops)")
        server.serve_forever()


def _graded(
    folder: Path,
    source: Path,
    out: Path,
    seconds: float,
    pyodide: str,
    marks: Path | None,
    own_files: list[Path],
) -> tuple[Catalogue, list[Paper], HandMarks]:
    _refuse_foreign_file(out)
    policy = AnswerPolicy(shows_answers=True, all_are_homework=True)
    # Cells are not run here, since the solutions run below in the same way as students' code.
    with Builder(source_folder(source), pyodide=pyodide, execute=False, answers=policy) as builder:
        catalogue = builder.catalogue()
    by_hand = HandMarks(marks or out.with_name("marks.json"), catalogue)
    problems: list[Problem] = []
    hand_ins = read_folder(folder, catalogue, problems, but=[out, by_hand.file, *own_files])
    _tell(problems)
    if not hand_ins:
        raise BuildError(f"{folder}: there is no hand-in file of this course here")
    papers, remarks = marked_papers(hand_ins, catalogue, seconds, problems)
    for paper in papers:
        paper.notes += by_hand.apply(paper)
        path = shown(paper.hand_in.path)
        problems += [Problem(path, 1, note, is_warning=True) for note in paper.notes]
    for name in by_hand.unused(papers):
        cause = f"your mark for {shown(name)} is kept, but matches no work that is handed in"
        problems.append(Problem(str(by_hand.file), 1, cause, is_warning=True))
    _tell(problems)
    write_whole(out, gradebook.table(papers))
    for line in (*gradebook.report(papers), *remarks):
        say(line)
    students = len(gradebook.by_student(papers))
    say(f"Wrote the marks of {students} student{'s' * (students != 1)} to {out}")
    return catalogue, papers, by_hand


def _refuse_foreign_file(out: Path) -> None:
    if out.is_dir() or (
        out.exists() and not out.read_text("utf-8-sig", "replace").startswith(HEADER)
    ):
        raise BuildError(
            f"{out}: this is not a table that theorylab wrote; name another with --out"
        )


def _tell(problems: list[Problem]) -> None:
    while problems:
        print(problems.pop(0), file=sys.stderr)
