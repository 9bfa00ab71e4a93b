"""A page for each student, with their own work, points and comments, and nothing else."""

import re
from pathlib import Path

from theorylab.grade.gradebook import by_student
from theorylab.grade.marked_pages import MarkedPages
from theorylab.grade.marks import Paper
from theorylab.locations import write_whole
from theorylab.model.problems import BuildError
from theorylab.model.sources import Course

OURS = b'<meta name="generator" content="theorylab feedback">'


def earlier_pages(folder: Path) -> list[Path]:
    """The feedback pages in the folder.

    Any other file is an error, since it could be overwritten or sent to students by mistake.
    """
    files = [x for x in folder.iterdir() if x.name[0] != "."] if folder.exists() else []
    if foreign := [x for x in files if not x.is_file() or OURS not in x.read_bytes()]:
        raise BuildError(f"{foreign[0]}: this is not a feedback page; give --feedback a new folder")
    return files


def write_feedback(folder: Path, papers: list[Paper], course: Course) -> int:
    """Replaces the folder's feedback pages with one for each student, and returns how many."""
    pages = MarkedPages(papers)
    files: dict[str, bytes] = {}
    for own in by_student(papers):
        student, language = own[0].hand_in, own[0].lesson.file.language
        stem = re.sub(r"[^\w-]+", "-", f"{student.number} {student.name}")[:60].strip("-")
        # Names that differ only in case are one file on Windows and macOS.
        while not stem or stem.casefold() in map(str.casefold, files):
            stem += "_"
        values = {"student": student, "language": language, "strings": course.strings[language]}
        files[stem] = pages.render("feedback.html", papers=own, **values)
    for file in earlier_pages(folder):
        file.unlink()
    for stem, content in files.items():
        write_whole(folder / f"{stem}.html", content)
    return len(files)
