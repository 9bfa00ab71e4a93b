"""Warns of files that look like lessons, but are neither read as lessons nor linked to."""

from collections.abc import Iterator, Mapping

from theorylab.load.lesson_files import NOT_LESSONS
from theorylab.model.catalogue import Targets, ToFile
from theorylab.model.problems import Problem
from theorylab.model.regex import regex
from theorylab.model.sources import Course

LIKE_A_LESSON = regex(r"(?i)\.(md\.txt|mdx|rmd|rst)$")


def unread_files(course: Course, targets: Mapping[str, Targets]) -> Iterator[Problem]:
    folder = course.folder
    linked = {x.file for found in targets.values() for x in found.values() if isinstance(x, ToFile)}
    for path, on_disk in folder.files.items():
        ending = LIKE_A_LESSON.search(path)
        if ending and not NOT_LESSONS.search(path) and folder.root / on_disk not in linked:
            cause = (
                f"a {ending[0]} file is not read as a lesson, and no lesson links to this one; "
                "make it a .md file, or start its name with _ to leave it out"
            )
            yield folder.problem(path, 1, cause, is_warning=True)
